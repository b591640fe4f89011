"""Turns that hold two questions, or several facts about the user."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "who directed jaws and when did it come out",
        "Who directed Jaws? And when was it released?",
    ],
)
def test_both_questions_are_answered_in_one_turn(talk, text):
    reply = talk().say(text)
    assert reply.turn == 1
    assert reply.text.index("Spielberg") < reply.text.index("1975")
    assert len(reply.answer) == 2


def test_the_transcript_keeps_the_whole_turn(talk, sample):
    text, chat = "who directed jaws and when did it come out", talk()
    taken = sample.conversations.controller.take_turn(
        sample.conversations.transcripts.position(chat.id, None).state, chat.replies[0], text, 1, 0
    )
    assert taken.heard.text == text


def test_each_fact_in_a_turn_can_be_asked_back(talk):
    chat = talk()
    assert "Sam" in chat.say("I'm Sam, I'm a nurse and I live in Leeds").text
    assert "nurse" in chat.say("what's my job").text
    assert "Leeds" in chat.say("where do i live").text


def test_a_name_completes_the_pet_that_was_just_mentioned(talk):
    assert "Rex" in talk().say("i have a dog", "he's called Rex", "what's my dog called").text
