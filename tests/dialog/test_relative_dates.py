from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialog.posts.relative_dates import with_fixed_dates

WRITTEN, TODAY = date(2019, 3, 6), date(2027, 1, 15)  # the first is a Wednesday


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("The pier closed yesterday.", "The pier closed on 5 March 2019."),
        ("Yesterday, the pier closed.", "On 5 March 2019, the pier closed."),
        ("It has been shut since yesterday.", "It has been shut since 5 March 2019."),
        ("It burned last night.", "It burned on the night of 5 March 2019."),
        ("It will reopen tomorrow.", "It will reopen on 7 March 2019."),
        ("She said Monday that it is safe.", "She said on Monday 4 March 2019 that it is safe."),
        ("The pier will reopen on Monday.", "The pier will reopen on Monday 11 March 2019."),
        ("They agreed to meet on Friday.", "They agreed to meet on the Friday."),
        ("Police told her yesterday.", "Police told her on 5 March 2019."),
        ("It opened last year.", "It opened in 2018."),
        ("Work began earlier this month.", "Work began earlier in March 2019."),
        ("Work began last week.", "Work began the previous week."),
        ("Yesterday's vote was close.", "The previous day's vote was close."),
        ("Today, the pier is a ruin.", "As of March 2019, the pier is a ruin."),
    ],
)
def test_an_old_story_keeps_its_own_days(text, said):
    assert with_fixed_dates(text, WRITTEN, TODAY) == said


@pytest.mark.parametrize(
    "text",
    [
        '"We closed it yesterday," she said.',
        "USA Today and the Sunday Times covered Black Friday.",
        "The market is held every Monday.",
        "Prices rose over the last year.",
        "It opened on Monday 4 March.",
        "It is open Monday to Friday.",
    ],
)
def test_quotations_names_and_other_days_are_left_alone(text):
    assert with_fixed_dates(text, WRITTEN, TODAY) == text


def test_fresh_news_is_said_as_written():
    assert with_fixed_dates("It closed yesterday.", TODAY, TODAY) == "It closed yesterday."


def test_an_undated_story_is_given_no_date():
    assert with_fixed_dates("It closed yesterday.", None, TODAY) == "It closed the previous day."


@given(st.dates(date(1990, 1, 1), date(2026, 1, 1)), st.integers(0, 5))
def test_a_weekday_is_given_a_date_that_falls_on_it(written, days_ago):
    day = written - timedelta(days_ago)
    said = with_fixed_dates(f"The pier was closed on {day:%A}.", written, TODAY)
    assert said == f"The pier was closed on {day:%A} {day.day} {day:%B %Y}."


def test_a_weekday_in_a_newspapers_name_is_no_date():
    sentence = "The line will be built, according to The Herald on Sunday."
    assert with_fixed_dates(sentence, None, date(2027, 1, 15)) == sentence
