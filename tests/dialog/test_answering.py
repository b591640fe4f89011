from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialog.answering.find import find_answer
from graph.model import Sentence

TEXTS = [
    "A ferry struck a pier in Port Alder on Tuesday morning.",
    "Fourteen passengers were injured, and two remain in hospital.",
    "The crossing is the busiest on the island.",
    "Nina Farrow, the harbour master, said the pier would be closed.",
    '"We were lucky that the tide was low," she added.',
    "The ferry lost power because seaweed had blocked a pump.",
    "Repairs are expected to cost $3 million.",
    "The captain has been suspended.",
    "He is 58 years old and has a clean record.",
    "Seaway Lines bought the vessel in 2011.",
    "The work will take six weeks, and the capital will send a spare boat.",
]
STORY = [Sentence(id=f"s{i}", position=i, text=text, quote=text) for i, text in enumerate(TEXTS)]


@pytest.fixture(scope="module")
def answer(models):
    def answer(question, last=0, story=STORY):
        found = find_answer(question, story, None if last is None else story[last], models)
        return found and (found.sentence.position, found.sure)

    return answer


@pytest.mark.parametrize(
    ("question", "position"),
    [
        ("how many were hurt", 1),
        ("How many people were injured?", 1),
        ("was anyone hurt", 1),
        ("why did the ferry lose power", 5),
        ("how much will it cost", 6),
        ("when did they buy the boat", 9),
        ("who is nina farrow", 3),
        ("what did the harbour master say", 3),
        ("what happened to the captain", 7),
        ("how long will the work take", 10),
    ],
)
def test_answers_from_any_sentence(answer, question, position):
    assert answer(question) == (position, True)
    assert answer(question, last=None) == (position, True)


@pytest.mark.parametrize(
    ("last", "question", "expected"),
    [
        (3, "who said that", (3, True)),
        (4, "who said that", (3, True)),
        (4, "says who", (3, True)),
        (3, "what else did she say", (4, True)),
        (1, "when did that happen", (0, True)),
        (1, "where was this", (0, True)),
        (9, "when was that", (9, True)),
        (4, "why", (5, False)),
        (5, "how much", (6, False)),
        (7, "how old is he", (8, False)),
        (0, "how old is the captain", (8, False)),
        (4, "who is she", (3, False)),
    ],
)
def test_follow_ups_lean_on_what_was_just_said(answer, last, question, expected):
    assert answer(question, last) == expected


def test_nobody_is_credited_with_the_publishers_own_words(answer):
    assert answer("who said that", last=6) is None


@pytest.mark.parametrize(
    "question",
    [
        "whats the capital of peru",
        "who wrote hamlet",
        "what is the busiest airport in asia",
        "what is a pump",
        "what did the president say",
        "what time is it",
        "how are you",
        "where are you",
        "",
    ],
)
def test_declines_what_the_story_does_not_cover(answer, question):
    assert answer(question) is None


def test_hedges_a_partial_match(answer):
    assert answer("did seaweed block the rudder or the propeller pump") == (5, False)


def test_a_stored_question_finds_a_sentence_that_words_it_differently(answer):
    story = [*STORY[:7], replace(STORY[7], question="What did the owners decide?")]
    assert answer("what have the owners decided", story=story) == (7, True)
    assert answer("what have the owners decided") is None


def test_a_story_with_no_sentences_has_no_answers(models):
    assert find_answer("why", [], None, models) is None


def test_a_paraphrase_with_few_shared_words_is_answered_with_a_hedge(answer):
    assert answer("what penalty did the authorities give the captain", last=None) == (7, False)


WORDS = "who what why when how many much old said say is the a that he ferry pier cost in of peru"


@given(
    question=st.lists(st.sampled_from(WORDS.split()), max_size=7).map(" ".join) | st.text(),
    story=st.lists(st.sampled_from(STORY), min_size=1, unique=True),
    last=st.none() | st.sampled_from(STORY),
)
def test_an_answer_is_always_one_of_the_sentences(models, question, story, last):
    found = find_answer(question, story, last, models)
    assert found is None or (found.sentence in story and found.span is None)
    assert found == find_answer(question.replace(" ", "  ") + "?", story, last, models)


def test_the_neural_reader_narrows_a_sentence_to_its_answer(models):
    pytest.importorskip("transformers")
    neural = replace(models, neural=True)
    assert find_answer("how much will repairs cost", STORY, None, neural).span == "$3 million"
    assert find_answer("who said that", STORY, STORY[3], neural).span == "Nina Farrow"
    assert find_answer("was anyone hurt", STORY, None, neural).span is None
