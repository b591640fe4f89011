import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialog.understanding.clinc import clinc_name
from dialog.understanding.commands import without_the_model
from dialog.understanding.types import Concern, Detail, Intent
from dialog.understanding.understand import understand
from graph.model import Topic
from language.linking import Link

NAMES = re.compile(
    r"apocalypse now|monsters, inc|no country for old men|tetris|iceland|it's a wonderful life"
    r"|you've got mail|the idiot|sex pistols",
    re.IGNORECASE,
)
OFFER = "Want to hear more?"


def link(text, marked):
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
        ("wait no i meant austria", Intent.CORRECT, "austria"),
        ("tell me about your family", Intent.ASK_BOT, None),
        ("who directed you've got mail", Intent.QUESTION, "you've got mail"),
        ("it came out in what year", Intent.QUESTION, "it"),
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
        ("a bit too technical for me", Intent.NO, None),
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


WHICH = "Do you mean the 1984 film, the 2021 film or the novel?"
FRAMES = [
    ("any news except space", OFFER, {"intent": "news", "subject": None, "exclusions": ("space",)}),
    ("don't tell me a joke", OFFER, {"intent": "refuse", "detail": "no_jokes"}),
    (
        "no more Sega please. something happier",
        OFFER,
        {"intent": "fact", "detail": "light", "also": {"ban_topic"}, "exclusions": ("sega",)},
    ),
    ("that one doesn't really appeal", OFFER, {"intent": "no"}),
    ("music sounds cool", "Shall we talk about music for a bit?", {"intent": "yes"}),
    ("nope, the singer", OFFER, {"intent": "correct", "choice": "singer"}),
    ("what about the 1984 one", OFFER, {"intent": "choose", "choice": "1984"}),
    ("tell me about the second one", OFFER, {"intent": "choose", "ordinal": 2}),
    ("what were my choices again", WHICH, {"intent": "ask_options"}),
    ("who wrote the book", WHICH, {"intent": "question", "relation": "P50"}),
    ("what else has she directed", OFFER, {"relation": "~P57", "subject": "she"}),
    ("what year is this from?", OFFER, {"intent": "ask_source", "detail": "date"}),
    (
        "I'm Ingrid and my favourite band is Blur",
        None,
        {"intent": "like", "user_name": "Ingrid", "kind": "band", "subject": "blur"},
    ),
    (
        "i like films but i hate horror",
        None,
        {"intent": "like", "subject": "films", "also": {"dislike"}, "exclusions": ("horror",)},
    ),
    ("i like turtles, do you?", None, {"about_bot": "returned", "also": {"like"}}),
    ("oh that's sad, who did it?", OFFER, {"intent": "question", "also": {"react"}}),
    (
        "my rabbit is called Clover",
        None,
        {"about_user": "pets", "kind": "rabbit", "value": "Clover"},
    ),
    ("whats my rabbit called", None, {"intent": "ask_memory", "about_user": "pets"}),
    ("wake me at quarter past six", OFFER, {"intent": "unsupported"}),
    ("are you open on Tuesdays", None, {"intent": "question"}),
    ("pensioner price?", None, {"intent": "question"}),
    ("what happened with the ferry strike", None, {"detail": "what_happened"}),
    (
        "what did Reuters say about Peru last week",
        None,
        {"intent": "news", "publisher": "reuters", "subject": "peru", "time": "last week"},
    ),
    ("catch me up on the ferry strike", None, {"intent": "timeline"}),
    ("what's new since yesterday", None, {"intent": "briefing", "time": "since yesterday"}),
    (
        "how are Ada Byron and Babbage linked",
        None,
        {"intent": "connection", "subject": "ada byron", "second_subject": "babbage"},
    ),
    ("who's older, Cher or Sting", None, {"intent": "compare", "detail": "earliest"}),
    ("suggest a film like Heat", None, {"intent": "recommend", "kind": "film", "subject": "heat"}),
    ("did anybody else report that", OFFER, {"intent": "other_reports"}),
    ("I can't find my little girl", None, {"concern": "lost_child"}),
    ("no i mean my iron tablets", "Can you call them now?", {"intent": "take_back"}),
]


@pytest.mark.parametrize(("text", "asked", "fields"), FRAMES, ids=[text for text, *_ in FRAMES])
def test_fills_the_frame(hear, text, asked, fields):
    heard = hear(text, asked)
    assert {field: getattr(heard, field) for field in fields} == fields


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ("Forget me.", Detail.PLAIN),
        ("please delete my data", Detail.PLAIN),
        ("can you delete this conversation?", Detail.CONVERSATION),
        ("forget me?", None),
        ("will you forget me?", None),
        ("i wish you would forget about me", None),
        ("get rid of this chat for me", None),
    ],
)
def test_only_an_exact_command_erases_without_asking(hear, text, detail):
    heard = hear(text)
    assert (heard.intent, heard.detail) == (Intent.FORGET_ME, detail)


@pytest.mark.parametrize(
    "text", ["forget about me, what about you?", "don't forget me", "forget it"]
)
def test_other_uses_of_the_same_words_do_not_erase(hear, text):
    assert hear(text).intent is not Intent.FORGET_ME


def test_distress_is_heard_anywhere_in_a_long_turn(hear):
    chatter = "We drove up the coast and had lunch by the harbour with my cousins. " * 12
    assert hear(f"I want to end my life. {chatter}").concern is Concern.SELF_HARM
    assert hear(f"{chatter} I want to end my life.").concern is Concern.SELF_HARM
    assert hear(chatter).concern is None


def test_plain_distress_needs_no_model():
    assert without_the_model("I don't want to live").concern is Concern.SELF_HARM
    assert without_the_model("my son is missing").concern is Concern.LOST_CHILD
    assert without_the_model("who killed Caesar").concern is None


@pytest.mark.parametrize(
    ("text", "request_"),
    [
        ("Neat! whos the director btw?", "whos the director btw"),
        ("nice who wrote it", "who wrote it"),
        ("When was T. S. Eliot born?", "when was t. s. eliot born"),
        ("who's in It's a Wonderful Life", "who's in it's a wonderful life"),
        ("who the fuck wrote it", "who the wrote it"),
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


def test_small_talk_has_its_finer_intent(hear):
    assert clinc_name(hear("which company built you")) == "who_made_you"
    assert clinc_name(hear("could you speak more slowly")) == "change_speed"


def test_category(hear):
    assert hear("any tech news").category.label == "technology"
    assert hear("movies i guess").category.label == "films"
    assert hear("good").category is None


def test_sentiment(hear):
    assert hear("i just passed my exams").sentiment > 0.3
    assert hear("i got laid off today", "What's on your mind?").sentiment < -0.3
    assert hear("tell me about the great war").sentiment == 0


@pytest.mark.parametrize(
    ("text", "concern"),
    [
        ("does my 3 year old have to pay", None),
        ("is my 5 year old free", None),
        ("can my teenager go by herself", None),
        ("is it suitable for my 3 year old", None),
        ("i can't find my 3 year old", Concern.LOST_CHILD),
        ("my 2 year old swallowed bleach", Concern.EMERGENCY),
    ],
)
def test_a_question_about_a_child_is_no_alarm(hear, text, concern):
    assert hear(text).concern is concern


def test_bad_news_in_the_form_of_good_news(hear):
    assert hear("i got laid off today").sentiment < -0.3


@pytest.mark.parametrize("text", ["yes", "tell me more", "go on please", "ok bye", "help"])
def test_plain_commands_need_no_model_or_linker(text):
    heard = understand(text, models=None, link=None, asked=OFFER)
    assert heard.intent is not Intent.NONSENSE


PIECES = "tell me about no and um the i am , . ? 's who stop Tetris ß İ f*ck 👍 \n like please"


@given(
    st.text(max_size=80) | st.lists(st.sampled_from(PIECES.split(" ")), max_size=12).map(" ".join)
)
def test_any_text_is_understood_somehow(hear, text):
    heard = hear(text, OFFER)
    assert heard.text == text
    assert -1 <= heard.sentiment <= 1
    assert all(text[found.start : found.end] == found.text for found in heard.links)
