"""What a channel that shows a source's words must show of its licence."""

import re


def licence_to_name(licence: str | None) -> str | None:
    """One that asks for credit, without its address. A copyright line asks for nothing."""
    asks_for_credit = re.match(r"CC.BY|Creative Commons", licence or "", re.I)
    return re.sub(r" \(http\S+\)", "", licence or "") if asks_for_credit else None
