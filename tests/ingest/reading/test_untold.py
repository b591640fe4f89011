import pytest

from ingest.files.spoken import joke_text
from ingest.reading.cleaning import for_speech
from ingest.reading.placeholders import is_placeholder
from ingest.reading.sentences import story_lines

STORY = "The council has voted to rebuild the pier."


@pytest.mark.parametrize(
    "caption",
    [
        "Mayor Ana Diaz speaks during a meeting at the town hall on March 4, 2019.",
        "Visitors walk along the pier in Whitby on Monday, June 3.",
        "The pier, seen here in 1950, was built of oak.",
    ],
)
def test_a_caption_without_a_credit_is_no_part_of_the_story(caption):
    assert [line.text for line in story_lines(f"{caption}\n{STORY}", "Pier")] == [STORY]


@pytest.mark.parametrize(
    "text",
    ["The mayor will speak at the pier on March 4.", "The deadline stands at March 4 for now."],
)
def test_a_dated_sentence_is_no_caption(text):
    assert len(story_lines(f"{text}\n{STORY}", "Pier")) == 2


@pytest.mark.parametrize(
    "tail",
    [
        "\n\nP. S. cheers to the early birds",
        "\n\n(I'll get my coat)",
        " (My niece made this up)",
        "\n\n^read ^it ^aloud",
        "\n\nThanks to my uncle for that",
        "\n\nMy first joke here, be kind",
    ],
)
def test_a_joke_ends_at_its_punchline(tail):
    assert joke_text(f"A stick!{tail}") == "A stick!"


def test_a_letter_that_a_quoter_changed_is_no_footnote():
    assert for_speech('It means "[a]ny boat".[b]') == 'It means "any boat".'


@pytest.mark.parametrize("body", ["Thanks for nothing.", 'He looks up.\n\n"Is this a joke?"'])
def test_a_punchline_is_no_tail(body):
    assert joke_text(body) == body.replace("\n\n", "\n")


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Test post 2", "Words.", True),
        ("Hello world!", "Welcome. This is your first post.", True),
        ("About", "Lorem ipsum dolor sit amet.", True),
        ("Test match ends in a draw", "Rain fell.", False),
        ("Test: the best kettles", "We boiled water. " * 40, False),
    ],
)
def test_a_test_page_is_told_from_news_of_tests(title, text, expected):
    assert is_placeholder(title, text) is expected
