import re

import pytest

from dialog.speaking.phrasebook import Phrasebook

ANSWERS = Phrasebook().data("persona.answers")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("am i chatting with a human", "what"),
        ("which movie do you like best", "film"),
        ("have you got any siblings", "family"),
        ("have you got a puppy", "pets"),
        ("what scares you", "fear"),
        ("what do you do for a living", "job"),
        ("do you keep a record of our chats", "privacy"),
        ("i'm a plumber, and you?", "job"),
    ],
)
def test_questions_are_matched_by_meaning(talk, question, answer):
    text = talk().say(question).text
    assert any(variant.format(bot="Segue") in text for variant in ANSWERS[answer]["say"])


@pytest.mark.parametrize(
    "question", ["do you own a boat", "have you ever ridden a camel", "are you left handed"]
)
def test_it_claims_no_human_life(talk, question):
    reply = talk().say(question)
    assert reply.skill == "persona"
    assert re.search(r"bot|no body", reply.text, re.IGNORECASE)


def test_one_favourite_is_not_taken_for_another(talk):
    assert "favourite is" not in talk().say("what is your favourite cheese").text


def test_a_question_on_a_known_topic_leads_to_it(talk):
    reply = talk().say("have you seen jurassic park")
    assert reply.topic.id == "Q167726"
    assert reply.sources


def test_it_does_not_ask_what_it_was_just_told(talk):
    reply = talk().say("i'm doing great, how are you?")
    assert "to hear" in reply.text
    assert not reply.reprompt.startswith("How")


def test_and_you_returns_the_bots_own_question(talk):
    assert "Bowie" in talk().say("i like music", "what about you").text


@pytest.mark.parametrize(
    ("errand", "expected"),
    [
        ("play me a song", "^That's beyond me"),
        ("whats 12 times 7", "sums"),
        ("will it rain", "forecast"),
    ],
)
def test_errands_are_declined_for_what_they_are(talk, errand, expected):
    assert re.search(expected, talk().say(errand).text)


def test_a_pause_leaves_the_offer_open(talk):
    chat = talk()
    story = chat.say("what's in the news").sources[0]
    assert not chat.say("brb").sources
    assert chat.say("yes").sources[0].post_id == story.post_id


def test_what_follows_seen_is_taken_for_a_title(talk):
    assert talk().say("have u seen jaws").topic.label == "Jaws"


def test_its_own_pick_can_be_asked_about(talk):
    assert "Bowie" in talk().say("what's your favourite band", "when was he born").text
