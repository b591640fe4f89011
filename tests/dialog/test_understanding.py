import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialog.understanding.types import Intent
from dialog.understanding.understand import understand
from graph.model import Topic
from language.linking import Link

NAMES = re.compile(
    r"apocalypse now|monsters, inc|no country for old men|tetris|iceland|it's a wonderful life"
    r"|you've got mail|the idiot|sex pistols",
    re.IGNORECASE,
)
OFFER = "Want to hear more?"


def link(text):
    return [
        Link(name.start(), name.end(), name[0], Topic(id="Q1", label=name[0]), 1.0)
        for name in NAMES.finditer(text)
    ]


@pytest.fixture(scope="module")
def hear(models):
    return lambda text, asked=None: understand(text, models=models, link=link, asked=asked)


@pytest.mark.parametrize(
    ("text", "intent", "subject"),
    [
        ("no, tell me about owls", Intent.TALK_ABOUT, "owls"),
        ("um can u pls tell me abt owls lol", Intent.TALK_ABOUT, "owls"),
        ("tel me abuot owls", Intent.TALK_ABOUT, "owls"),
        ("i love owls tell me about them", Intent.TALK_ABOUT, "owls"),
        ("Tetris", Intent.TALK_ABOUT, "tetris"),
        ("do you know tetris", Intent.TALK_ABOUT, "tetris"),
        ("tell me about Apocalypse Now", Intent.TALK_ABOUT, "apocalypse now"),
        ("lets talk about Monsters, Inc", Intent.TALK_ABOUT, "monsters, inc"),
        ("no country for old men", Intent.TALK_ABOUT, "no country for old men"),
        ("enlighten me about tetris", Intent.TALK_ABOUT, "tetris"),
        ("ok and iceland?", Intent.FOLLOW_UP, "iceland"),
        ("whats the latest on the rail strike", Intent.NEWS, "the rail strike"),
        ("got a penguin joke", Intent.JOKE, "penguin"),
        ("stop going on about golf", Intent.BAN_TOPIC, "golf"),
        ("wait no i meant the musical", Intent.CORRECT, "the musical"),
        ("nope, the singer", Intent.CORRECT, "the singer"),
        ("i like films but i hate horror", Intent.DISLIKE, "horror"),
        ("i like turtles, do you?", Intent.LIKE, "turtles"),
        ("tell me about your family", Intent.ASK_BOT, None),
        ("who directed you've got mail", Intent.QUESTION, None),
        ("it came out in what year", Intent.QUESTION, None),
        ("sure keep going", Intent.MORE, None),
        ("Sorry?", Intent.REPEAT, None),
        ("brilliant, thanks", Intent.THANKS, None),
        ("forget me and tell me a joke", Intent.FORGET_ME, None),
        ("👍", Intent.YES, None),
        (":(", Intent.REACT, None),
        ("ok thx", Intent.THANKS, None),
        ("whos behind that article", Intent.ASK_SOURCE, None),
        ("which paper ran this", Intent.ASK_SOURCE, None),
        ("gimme smth about owls", Intent.TALK_ABOUT, "owls"),
        ("tell me more about yourself", Intent.ASK_BOT, None),
        ("a bit too technical for me", Intent.CHANGE_TOPIC, None),
        ("youre useless", Intent.COMPLAINT, None),
        ("any cricket", Intent.TALK_ABOUT, "cricket"),
        ("have you seen the news", Intent.NEWS, None),
        ("i said tetris", Intent.CORRECT, "tetris"),
        ("i from norway", Intent.STATEMENT, None),
        ("sdfgh kjhgf", Intent.NONSENSE, None),
        ("???", Intent.NONSENSE, None),
    ],
)
def test_finds_the_intent_and_its_subject(hear, text, intent, subject):
    heard = hear(text)
    assert (heard.intent, heard.subject) == (intent, subject)


@pytest.mark.parametrize(
    ("text", "request_"),
    [
        ("Neat! whos the director btw?", "who is the director"),
        ("nice who wrote it", "who wrote it"),
        ("When was T. S. Eliot born?", "when was t s eliot born"),
        ("who's in It's a Wonderful Life", "who is in it's a wonderful life"),
        ("who the fuck wrote it", "who wrote it"),
    ],
)
def test_the_request_is_the_clause_to_act_on(hear, text, request_):
    assert hear(text).request == request_


@pytest.mark.parametrize(
    "text",
    ["stop", "right, gtg, cya", "thanks bye", "i should get some sleep now, night", "i quit"],
)
def test_goodbyes_stop(hear, text):
    assert hear(text, OFFER).intent is Intent.STOP


@pytest.mark.parametrize(
    "text",
    [
        "i cannot stop playing it",
        "stop talking about golf",
        "my aunt quit last year",
        "i quit my job",
        "i have to go to iceland one day",
        "he never said goodbye",
        "dont stop",
        "stop, tell me a joke",
        "im done with this story",
    ],
)
def test_other_uses_of_the_same_words_do_not_stop(hear, text):
    assert hear(text, OFFER).intent is not Intent.STOP


@pytest.mark.parametrize(
    ("text", "asked", "name"),
    [
        ("hi im ingrid, who made tetris?", None, "Ingrid"),
        ("my name is bob and i like trains", None, "Bob"),
        ("i'm sam", None, "Sam"),
        ("call me DeShawn", None, "DeShawn"),
        ("im ana, sorry, my name is anna", None, "Anna"),
        ("kofi", "What's your name?", "Kofi"),
        ("it's josé", "What should I call you?", "José"),
        ("kofi", OFFER, None),
        ("i love tacos! yum", "What's your name?", None),
        ("none of your business", "What's your name?", None),
        ("im sleepy", None, None),
        ("i am norwegian", None, None),
        ("afternoon, my mates all call me kofi", None, "Kofi"),
        ("most people know me as Kofi", None, "Kofi"),
        ("hi im dr. mensah", None, "Mensah"),
        ("id rather you call me kofi", None, "Kofi"),
        ("call me a taxi", None, None),
        ("my brother is called kofi", None, None),
        ("my name is sh1thead", None, None),
        ("call me idiot", None, None),
    ],
)
def test_names(hear, text, asked, name):
    assert hear(text, asked).user_name == name


@pytest.mark.parametrize(
    ("asked", "text", "intents"),
    [
        (OFFER, "i could listen to the rest of that", {Intent.YES, Intent.MORE}),
        (OFFER, "i reckon ive heard plenty", {Intent.NO, Intent.CHANGE_TOPIC}),
        ("Do you like hiking?", "i go every weekend", {Intent.YES}),
        ("Do you like hiking?", "my knees are too weak for that", {Intent.NO}),
        (OFFER, "i had a bad day", {Intent.STATEMENT}),
        (OFFER, "i go every weekend", {Intent.STATEMENT}),
        ("Do you like tea or coffee?", "i go every weekend", {Intent.STATEMENT}),
    ],
)
def test_indirect_answers_depend_on_what_was_asked(hear, asked, text, intents):
    assert hear(text, asked).intent in intents


def test_any_short_phrase_answers_a_request_for_a_topic(hear):
    asked = "What would you like to talk about?"
    assert hear("quantum computing", asked).subject == "quantum computing"
    assert hear("nothing much", asked).subject is None
    assert hear("quantum computing", OFFER).subject is None


def test_small_talk_has_its_finer_intent(hear):
    assert hear("which company built you").detail == "who_made_you"
    assert hear("could you speak more slowly").detail == "change_speed"


def test_category(hear):
    assert hear("any tech news").category.label == "technology"
    assert hear("movies i guess").category.label == "films"
    assert hear("good").category is None


def test_sentiment(hear):
    assert hear("i just passed my exams").sentiment > 0.3
    assert hear("i got laid off today").sentiment < -0.3
    assert hear("tell me about the great war").sentiment == 0


@pytest.mark.parametrize("text", ["yes", "tell me more", "haha another one", "ok bye", "help"])
def test_plain_commands_need_no_model_or_linker(text):
    heard = understand(text, models=None, link=None, asked=OFFER)
    assert heard.intent is not Intent.STATEMENT


PIECES = "tell me about no and um the i am , . ? 's who stop Tetris ß İ f*ck 👍 \n like please"


@given(
    st.text(max_size=80) | st.lists(st.sampled_from(PIECES.split(" ")), max_size=12).map(" ".join)
)
def test_any_text_is_understood_somehow(hear, text):
    heard = hear(text, OFFER)
    assert heard.text == text
    assert -1 <= heard.sentiment <= 1
    assert all(text[found.start : found.end] == found.text for found in heard.links)
