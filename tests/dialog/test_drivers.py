import pytest

from dialog.speaking.phrasebook import Phrasebook
from language.categories import category_named

ASK_FOR_A_FILM = "what is your favourite film"


@pytest.mark.parametrize(
    ("answer", "qid"),
    [
        ("Vanilla Sky", "Q110278"),
        ("probably jaws", "Q189505"),
        ("angels and demons", "Q192934"),  # the film, with no need to ask
    ],
)
def test_a_short_answer_is_a_like_and_the_next_topic(talk, answer, qid):
    chat = talk()
    reply = chat.say(ASK_FOR_A_FILM, answer)
    assert (reply.topic.id, bool(reply.sources)) == (qid, True)
    assert reply.topic.label in chat.say("what do i like").text


@pytest.mark.parametrize("other", ["tell me about jaws", "paris"])
def test_a_request_or_another_kind_of_thing_is_no_answer(talk, other):
    chat = talk()
    label = chat.say(ASK_FOR_A_FILM, other).topic.label
    assert label not in chat.say("what do i like").text


def test_a_bare_yes_is_asked_which_and_yes_with_a_name_is_taken(talk):
    assert talk().say(ASK_FOR_A_FILM, "yes").text.lower().endswith("which one?")
    assert talk().say(ASK_FOR_A_FILM, "yes, inception").topic.label == "Inception"


def test_liking_a_category_brings_a_question_on_it(talk):
    reply = talk().say("i like books")
    assert reply.skill == "drivers"
    assert "book" in reply.reprompt or "author" in reply.reprompt


def test_no_question_is_asked_twice_and_they_do_not_crowd_out_content(talk):
    chat = talk()
    chat.say(*["something else"] * 30)
    questions = {entry["ask"][0] for entry in Phrasebook().data("drivers.questions").values()}
    asked = [reply.reprompt for reply in chat.replies if reply.reprompt in questions]
    assert 1 < len(asked) == len(set(asked)) <= 6


def test_every_cross_reference_in_the_phrases_leads_somewhere():
    phrases = Phrasebook()
    questions, answers = phrases.data("drivers.questions"), phrases.data("persona.answers")
    for table in (questions, answers, phrases.data("smalltalk.gists")):
        for entry in table.values():
            assert entry.get("then", "name") in questions
            assert entry.get("mine", "name") in answers
            assert all(
                category_named(entry[key]) for key in ("category", "suggest") if key in entry
            )


def test_someone_who_wants_no_questions_is_asked_none(talk):
    chat = talk()
    chat.say("stop asking me questions", "i like films", *["something else"] * 12)
    assert "drivers" not in {reply.skill for reply in chat.replies}
