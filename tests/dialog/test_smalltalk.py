import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.dialog.misreadings import misread_case


@pytest.mark.parametrize(
    ("news", "expected"),
    [
        ("i got promoted today", "congratulations|well done"),
        misread_case("i passed my final exams", "congratulations|well done", how="plain good news"),
        ("we just got engaged", "congratulations"),
        ("i didn't pass my final exams", "sorry"),
        ("i got laid off last week", "sorry"),
        ("my cat is really sick", "sorry"),
        ("my best friend is moving away", "sorry|easy"),
    ],
)
def test_news_is_met_in_kind_and_not_with_trivia(talk, news, expected):
    reply = talk().say(news)
    assert re.search(expected, reply.text, re.IGNORECASE)
    assert not reply.sources


@pytest.mark.parametrize("news", ["i passed out at the gym", "i got a speeding fine"])
def test_a_cheerful_word_in_bad_news_earns_no_cheer(talk, news):
    assert not re.search("Congrat|Well done|glad|good", talk().say(news).text)


def test_good_news_is_heard_in_the_middle_of_a_story(talk):
    reply = talk().say("what's in the news", "i got promoted today")
    assert re.search("Congratulations|Well done", reply.text)


def test_no_trivia_follows_bad_news(talk):
    chat = talk()
    chat.say("my boyfriend broke up with me", "we were together for six years", "thanks")
    assert not any(reply.sources for reply in chat.replies)


def test_it_listens_but_does_not_interrogate(talk):
    chat = talk()
    chat.say("i sorted out my attic", "i found some old boxes", "i put them in the garage")
    assert [reply.skill for reply in chat.replies[1:]] == ["smalltalk"] * 3
    assert len({reply.text for reply in chat.replies}) == 4
    assert not chat.replies[-1].text.endswith("?")


def test_a_remark_to_the_bot_is_not_taken_for_the_users_life(talk):
    assert "the work" not in talk().say("i heard you run a restaurant").text


def test_a_laugh_keeps_the_jokes_coming(talk):
    assert talk().say("tell me a joke", "haha", "yes").sources[0].kind == "joke"


def test_thanks_are_answered_in_varied_words(talk):
    chat = talk()
    assert len({chat.say("thank you").text.split(".")[0] for _ in range(3)}) == 3


SAYINGS = """hello|yes|no|maybe|and you?|wow|thanks|sorry|i am sad|i am a baker|i like films|jaws
|quiz me|do you like music|why are you like this|that is wrong|zzkq|i hate that|call me Ingrid
|what do i like|what can we talk about|the last one|you never listen|my uncle keeps bees"""


@given(turns=st.lists(st.sampled_from(SAYINGS.split("|")), max_size=6), seed=st.integers(0, 99))
def test_any_run_of_small_talk_is_answered_in_whole_sentences(sample, turns, seed):
    reply = sample.conversations.start(None, seed)
    for text in turns:
        reply = sample.conversations.say(reply.conversation_id, text)
        assert reply.skill != "fallback"
        assert not re.search(r"[{}]|None", reply.text)


def test_a_place_named_in_passing_can_be_asked_about(talk):
    reply = talk().say("i used to live in France", "whats the capital")
    assert "Paris" in reply.text


def test_thanks_for_an_answer_brings_no_trivia(talk):
    reply = talk().say("who directed jaws", "thanks")
    assert not reply.sources
    assert reply.text.endswith("?")


def test_enough_jokes_is_not_met_with_something_else(talk):
    assert not talk().say("tell me a joke", "no thanks").sources


def test_doubt_is_met_with_the_source(talk):
    chat = talk()
    source = chat.say("tell me a fact").sources[0]
    assert source.publisher in chat.say("i don't believe that").text


def test_the_source_can_be_asked_for_after_a_reaction(talk):
    chat = talk()
    source = chat.say("tell me a fact").sources[0]
    assert chat.say("haha", "where did you read that").sources[0].post_id == source.post_id
