import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialog.saving.state import Memory
from dialog.social.interests import disliking, liking
from language.categories import CATEGORIES


@pytest.mark.parametrize("correction", ["no, it's Annika", "sorry, my name is Annika"])
def test_a_name_can_be_corrected(talk, correction):
    reply = talk().say("call me Anita", correction, "what's my name")
    assert "Annika" in reply.text
    assert "Anita" not in reply.text


def test_a_wrong_name_is_dropped_and_asked_for_again(talk):
    chat = talk()
    assert "call you" in chat.say("call me Anita", "that's not my name").text
    assert "Anita" not in chat.say("who am i").text


def test_a_remark_after_a_name_does_not_replace_it(talk):
    assert "Anita" in talk().say("call me Anita", "it's raining", "what's my name").text


def test_a_topic_in_place_of_a_name_is_taken_as_a_topic(talk):
    chat = talk()
    assert chat.say("hello", "minecraft").topic.label == "Minecraft"
    assert "Minecraft" not in chat.say("what's my name").text


def test_likes_are_recalled_by_kind(talk):
    reply = talk().say("i love the beatles", "i like minecraft", "which game did i say i like")
    assert "Minecraft" in reply.text
    assert "Beatles" not in reply.text


def test_a_liked_noun_is_said_as_people_say_it(talk):
    assert "like dogs" in talk().say("i like dogs", "what do i like").text


def test_a_liked_noun_is_not_defined_and_the_users_own_is_no_topic(talk):
    assert talk().say("i love cats").sources[0].kind in ("fact", "thought", "joke")
    assert "cat" not in talk().say("i love my cat", "what do i like").text


def test_a_dislike_replaces_a_like(talk):
    chat = talk()
    assert "Tetris" not in chat.say("i like tetris", "i hate tetris", "what do i like").text
    assert "Tetris" in chat.say("what do i hate").text


def test_a_ban_is_not_said_back_and_outlasts_the_conversation(talk):
    reply = talk(user_id="memory-1").say("tell me about nasa", "stop talking about nasa")
    assert "NASA" not in reply.text
    chat = talk(user_id="memory-1")
    assert all("NASA" not in chat.say("any space news").text for _ in range(4))


def test_words_that_name_no_topic_are_never_said_back(talk):
    chat = talk()
    chat.say("i love flibberwocks", "stop talking about grobnitz")
    chat.say("what do i like", "what do i hate", "what do you know about me")
    assert not any(word in r.text.lower() for r in chat.replies for word in ("flibber", "grob"))


def test_forgetting_leaves_a_stranger(talk):
    chat = talk(user_id="memory-2")
    reply = chat.say("my name is Ingrid", "i love music", "forget me", "what do you know about me")
    assert "don't know anything" in reply.text
    assert "Welcome back" not in talk(user_id="memory-2").replies[0].text


@given(st.lists(st.tuples(st.sampled_from([liking, disliking]), st.sampled_from(list(CATEGORIES)))))
def test_the_last_word_on_a_topic_stands(changes):
    memory = Memory()
    for change, label in changes:
        memory = change(memory, [CATEGORIES[label]])
    last = {label: change for change, label in changes}
    assert set(memory.likes.values()) == {label for label in last if last[label] is liking}
    assert set(memory.dislikes.values()) == {label for label in last if last[label] is disliking}


@pytest.mark.parametrize(
    ("told", "asked", "expected"),
    [
        ("my dog is called Biscuit", "what's my dog called", "dog: Biscuit"),
        ("i work as a plumber", "what do i do for a living", "plumber"),
        ("my favourite colour is green", "what is my favourite color", "green"),
        ("i live in Leeds", "where do i live", "Leeds"),
    ],
)
def test_what_users_tell_of_themselves_can_be_asked_back_later(talk, told, asked, expected):
    talk(user_id=told).say(told)
    reply = talk(user_id=told).say(asked)
    assert (reply.outcome, expected in reply.text) == ("answered", True)


def test_one_favourite_is_not_given_for_another(talk):
    reply = talk().say("my favourite colour is green", "what's my favourite food")
    assert (reply.outcome, "green" in reply.text) == ("declined", False)


def test_a_name_and_a_favourite_are_both_kept(talk):
    chat = talk()
    assert "Ingrid" in chat.say("i'm Ingrid and my favourite band is the Beatles").text
    assert "Ingrid" in chat.say("what's my name").text
    assert "Beatles" in chat.say("what's my favourite band").text


@pytest.mark.parametrize("text", ["i love terrorism", "my name is Heilhitler", "i love genocide"])
def test_hateful_likes_and_names_are_neither_kept_nor_said_back(talk, sample, text):
    chat = talk(user_id=text)
    chat.say(text, "what do you know about me")
    memory = sample.conversations.transcripts.memory_of(text)
    assert memory.entries() == set()
    assert not re.search(
        "hitler|that you like|you enjoy|appeal", " ".join(r.text for r in chat.replies), re.I
    )


@pytest.mark.parametrize("text", ["forget about me, what about you?", "will you forget me?"])
def test_anything_less_than_a_plain_forget_me_erases_nothing_by_itself(talk, text):
    assert "Ingrid" in talk().say("my name is Ingrid", text, "no", "what's my name").text


def test_a_confirmed_erasure_is_carried_out(talk, sample):
    chat = talk(user_id="memory-3")
    assert (
        chat.say("my name is Ingrid", "could you erase the things you know about me?").outcome
        == "asked"
    )
    chat.say("yes")
    assert sample.conversations.transcripts.memory_of("memory-3") == Memory()


def test_a_late_yes_erases_nothing(talk):
    chat = talk()
    chat.say(
        "my name is Ingrid",
        "could you erase the things you know about me?",
        "tell me a joke",
        "yes",
    )
    assert "Ingrid" in chat.say("what's my name").text


def test_deleting_a_conversation_leaves_the_others(talk, sample):
    transcripts = sample.conversations.transcripts
    earlier, chat = talk(user_id="memory-4"), talk(user_id="memory-4")
    earlier.say("my name is Ingrid")
    chat.say("i love minecraft", "can you delete this conversation")
    assert [turn.text for turn in transcripts.transcript(chat.id).turns] == [""]
    assert len(transcripts.transcript(earlier.id).turns) == 2
    assert transcripts.memory_of("memory-4").entries() == {"Ingrid"}


def test_a_bare_answer_to_which_colour_is_a_favourite(talk):
    reply = talk().say("what's your favourite colour", "green", "what's my favourite colour")
    assert "green" in reply.text


def test_a_workplace_is_not_taken_for_an_interest(talk):
    reply = talk().say("call me Dave", "i work as a plumber in Paris", "what do i like")
    assert "Paris" not in reply.text
