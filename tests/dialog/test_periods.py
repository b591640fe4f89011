from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialog.across.periods import period_of

WEDNESDAY = date(2027, 3, 17)


@pytest.mark.parametrize(
    ("expression", "first", "last"),
    [
        ("today", "2027-03-17", "2027-03-17"),
        ("this morning", "2027-03-17", "2027-03-17"),
        ("yesterday's", "2027-03-16", "2027-03-16"),
        ("since yesteday", "2027-03-16", None),
        ("the day before yesterday", "2027-03-15", "2027-03-15"),
        ("last week", "2027-03-08", "2027-03-16"),
        ("this week", "2027-03-10", "2027-03-17"),
        ("over the weekend", "2027-03-13", "2027-03-14"),
        ("on Friday", "2027-03-12", "2027-03-12"),
        ("last wednesday", "2027-03-10", "2027-03-10"),
        ("in the past three days", "2027-03-14", "2027-03-17"),
        ("the last 24 hours", "2027-03-16", "2027-03-17"),
        ("the last month", "2027-02-17", "2027-03-17"),
        ("last month", "2027-02-01", "2027-02-28"),
        ("last year", "2026-01-01", "2026-12-31"),
        ("this year", "2027-01-01", "2027-12-31"),
        ("two years ago", "2025-01-01", "2025-12-31"),
        ("from 2019", "2019-01-01", "2019-12-31"),
        ("in twenty nineteen", "2019-01-01", "2019-12-31"),
        ("two thousand and five", "2005-01-01", "2005-12-31"),
        ("September 2019", "2019-09-01", "2019-09-30"),
        ("in septmber", "2026-09-01", "2026-09-30"),
        ("last March", "2026-03-01", "2026-03-31"),
        ("May last year", "2026-05-01", "2026-05-31"),
        ("on the 3rd of June, 2020", "2020-06-03", "2020-06-03"),
        ("2020-06-03", "2020-06-03", "2020-06-03"),
        ("summer 2018", "2018-06-01", "2018-08-31"),
        ("late 2018", "2018-09-01", "2018-12-31"),
        ("the 90s", "1990-01-01", "1999-12-31"),
        ("before 2018", None, "2017-12-31"),
        ("after March 2019", "2019-04-01", None),
        ("between 2017 and 2019", "2017-01-01", "2019-12-31"),
        ("from March to May 2019", "2019-03-01", "2019-05-31"),
        ("up to 2005", None, "2005-12-31"),
    ],
)
def test_an_expression_covers_its_days(expression, first, last):
    period = period_of(expression, WEDNESDAY)
    assert [day and day.isoformat() for day in (period.first, period.last)] == [first, last]


@pytest.mark.parametrize("expression", ["lately", "", "31 June 2020", "99999999999 years ago"])
def test_some_expressions_name_no_days(expression):
    assert period_of(expression, WEDNESDAY) is None


WORDS = "last past since before to and 3 31 0 00s 0000 2019 feb week years ago monday winter twenty"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=6), st.dates(date(1990, 1, 1)))
def test_a_period_never_ends_before_it_begins(words, today):
    period = period_of(" ".join(words), today)
    assert period is None or None in (period.since, period.until) or period.since < period.until
