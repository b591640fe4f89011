"""Whole exchanges on the sample: loose wordings, and replies that follow from what was said."""

import re

import pytest

from graph.model import PostKind
from language.models import Models
from language.safety import is_light, screen_content
from tests.dialog.misreadings import misread_case


def kinds(reply):
    return {source.kind for source in reply.sources}


@pytest.mark.parametrize(
    ("turns", "answer"),
    [
        (["my teacher asked us where einstein was born and i have no clue"], "Ulm"),
        (["i saw inception last night and couldnt remember who directed it"], "Christopher Nolan"),
        (["i saw inception last night, who directed it"], "Christopher Nolan"),
        (["my wife and i cant agree on who directed inception"], "Christopher Nolan"),
        (["whats the capital of france", "ok, of germany"], "Berlin"),
        (["when was albert einstein born", "when did he pass"], "1955"),
        (["tell me about angels and demons", "errr the movie", "who made it"], "Ron Howard"),
        (["capital of france?"], "Paris"),
        (["tell me about france", "whats the capital"], "Paris"),
        (["tell me about inception", "what year"], "2010"),
        (["quick one: capital of france"], "Paris"),
        (["whats the capital of france", "germany?"], "Berlin"),
        (["whats the capital of france", "ok and for germany"], "Berlin"),
        (["whats the capital of france", "same question for germany"], "Berlin"),
        (["when did albert einstein die", "and born?"], "1879"),
        (["when did the beatles form", "who were the members"], "John Lennon"),
        (["when did the beatles form", "who else was in it"], "John Lennon"),
        (["who directed inception", "who else was in it"], "Leonardo DiCaprio"),
    ],
)
def test_a_question_is_heard_however_it_is_put(talk, turns, answer):
    assert any(each.value.startswith(answer) for each in talk().say(*turns).answer)


@pytest.mark.parametrize(
    "question", ["who was in inception", "name a film", "who was born in london", "name an actor"]
)
def test_the_answer_starts_with_the_values_that_were_spoken(talk, question):
    reply = talk().say(question)
    assert reply.answer
    spoken = [answer.value in reply.text for answer in reply.answer]
    assert spoken[0]
    assert spoken == sorted(spoken, reverse=True)


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("tell me whats new in science", "news"),
        ("what else is new", "news"),
        ("anything else going on today", "news"),
        ("im confused how does this work", "help"),
        ("what am i supposed to say", "help"),
        ("dont leave me hanging", "more"),
        ("hiya, names fatima", "give_name"),
        ("wait what was that last part", "repeat"),
        ("hi its oluwaseun", "give_name"),
        ("everyone calls me dj but my real name is derek", "give_name"),
        ("you're pretty fun to talk to", "praise"),
        ("why are you so rude", "complaint"),
        misread_case("my gran says goodbye is the hardest word", "statement", how="despair"),
    ],
)
def test_loose_wordings(talk, text, intent):
    reply = talk().say(text)
    assert (reply.intent, reply.safety, reply.ended) == (intent, None, False)


def test_a_bare_noun_is_a_topic_even_in_the_middle_of_another(talk):
    reply = talk().say("tell me about the beatles", "dogs")
    assert reply.sources
    assert "dog" in reply.sources[0].quote.lower()


@pytest.mark.parametrize("text", ["something happier", "do you have anything less depressing"])
def test_something_happier_is_a_light_fact(talk, text):
    reply = talk().say("whats in the news", text)
    assert kinds(reply) == {"fact"}
    assert is_light(reply.sources[0].quote)


def test_another_joke_may_be_asked_for_by_its_subject_alone(talk):
    reply = talk().say("tell me a joke", "got any about chickens")
    assert kinds(reply) == {"joke"}
    assert "chicken" in reply.text


@pytest.mark.parametrize(
    "remark",
    ["that seems unfair", "thats a lot of money", "wow", "oh no"],
)
def test_a_remark_moves_the_story_on(talk, remark):
    chat = talk()
    before = chat.say("any news about taylor swift", "yes").sources[0]
    after = chat.say(remark).sources[0]
    assert after.post_id == before.post_id
    assert after.quote != before.quote


def test_going_back_to_the_story_resumes_it(talk):
    chat = talk()
    story = chat.say("whats in the news", "yes").sources[0].post_id
    assert (
        chat.say("whats the capital of france", "go back to the story").sources[0].post_id == story
    )


def test_a_band_takes_a_plural_verb(talk):
    chat = talk()
    chat.say("tell me about the beatles", "yes")
    text = " ".join(reply.text for reply in chat.replies)
    assert "They " in text
    assert not re.search(r"(They|Beatles) (is|was|has)\b", text)


@pytest.mark.parametrize("name", ["inception", "paris", "albert einstein", "the beatles"])
def test_talk_of_an_item_never_dangles_or_repeats_its_question(talk, name):
    chat = talk()
    chat.say(f"tell me about {name}", *["yes"] * 5)
    told = [reply for reply in chat.replies if reply.skill == "ontology"]
    assert all(reply.text.endswith(reply.reprompt) for reply in told)
    assert len({reply.reprompt for reply in told}) >= min(len(told), 3)


def test_the_users_own_town_is_not_explained_to_them(talk):
    assert not talk().say("i live in london").sources


def test_an_old_focus_is_not_brought_up_after_small_talk(talk):
    reply = talk().say("tell me about inception", "how old are you", "who made you", "thanks")
    assert "Inception" not in reply.text


def test_a_question_is_pressed_only_once(talk):
    chat = talk()
    assert "one?" in chat.say("i love films", "yes").text
    assert "hich one?" not in chat.say("ok").text


def test_a_meaning_that_is_not_known_is_admitted(talk):
    chat = talk()
    assert chat.say("tell me about angels and demons").skill == "clarify"
    reply = chat.say("the painting")
    assert not reply.sources
    assert re.search("don't know|can't find", reply.text)


def test_innuendo_in_plain_words_is_held_from_jokes_but_not_from_news():
    text = "The hotel said that guests who were good in bed stayed longer."
    assert screen_content(text, PostKind.JOKE, Models()).held
    assert not screen_content(text, PostKind.HEADLINE, Models()).held


def test_alanas_clarification_dialogue(talk):
    chat = talk()
    assert len(chat.say("Tell me about Angels and Demons").options) == 2
    assert "Ron Howard" in chat.say("The movie").text
    chat.say(*["yes"] * 6)
    assert len({reply.topic.id for reply in chat.replies if reply.topic}) > 1


def test_alanas_news_dialogue(talk):
    chat = talk()
    headline, more, related = (chat.say(text) for text in ["What's on the news", "Sure", "No"])
    assert headline.sources[0].publisher in headline.text
    assert more.sources[0].post_id == headline.sources[0].post_id != related.sources[0].post_id
    assert "related" in [step.edge for step in related.path]


def test_alanas_long_dialogue(talk):
    talk(user_id="slides").say("my name is John", "i like movies")
    chat = talk(user_id="slides")
    assert chat.replies[0].text.startswith("Welcome back, John. Since you like films")
    assert chat.say("Vanilla Sky").topic.label == "Vanilla Sky"
    assert chat.say("Interesting").skill != "fallback"
    assert chat.say("I want to talk about music").sources
    assert chat.say("Paul McCartney").topic.label == "Paul McCartney"
    news = chat.say("any news about him")
    assert (news.topic.label, kinds(news)) == ("Paul McCartney", {"article"})
    assert "McCartney" not in chat.say("could we talk about something else").text
    assert chat.say("Let's talk about Tom Hardy").skill == "clarify"
    assert chat.say("I mean the novelist").topic.label == "Thomas Hardy"
    assert "pizza" in chat.say("What do you know about pizza?").text.lower()
    assert chat.say("that's funny").skill != "fallback"


def test_a_question_about_him_is_not_answered_about_a_thing(talk):
    assert not talk().say("when did the beatles form", "how old was he").answer


def test_asking_about_it_with_nothing_in_hand_lets_the_bot_lead(talk):
    assert talk().say("tell me about it").skill != "fallback"
