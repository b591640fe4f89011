"""Times, which are kept as UTC epoch seconds."""

from datetime import date, timedelta

DAY = 86_400


def day_of(seconds: int) -> date:
    return date(1970, 1, 1) + timedelta(days=seconds // DAY)
