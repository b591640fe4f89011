from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialog.knowledge.grammar import noun_phrase, spoken_date
from graph.model import Item, Statement, Topic
from tests.dialog.misreadings import misread_case
from tests.sample import Chat


def values(reply):
    return [answer.value for answer in reply.answer]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("who directed jaws", "Steven Spielberg"),
        ("who diretced interstelar", "Christopher Nolan"),
        ("whats the capital of nepal", "Kathmandu"),
        ("do you know where einstein was born", "Ulm"),
        ("who wrote the shining", "Stephen King"),
        ("who directed the shining", "Stanley Kubrick"),
        ("what films did james cameron direct", "Titanic"),
        ("who is tom hanks's wife", "Rita Wilson"),
        ("what language do you speak in brazil", "Portuguese"),
        ("when was the director of jaws born", "1946-12-18"),
        ("who is older, tom hanks or tom cruise", "Tom Hanks"),
    ],
)
def test_questions_are_answered_with_a_source(talk, question, expected):
    reply = talk().say(question)
    assert expected in values(reply)
    assert reply.sources[0].url.startswith("https://www.wikidata.org/wiki/Q")
    assert reply.path


def test_the_quote_is_the_statement(talk):
    assert talk().say("who directed jaws").sources[0].quote == "Jaws: director: Steven Spielberg"


@pytest.mark.parametrize(
    "question",
    [
        "what is the capital of florbistan",
        "what is tom hanks's favourite sandwich",
        "when did tom cruise die",
        "when was tom hanks's dog born",
        "who did not direct jaws",
        "what was the first capital of france",
        "who directed jaws 7",
        "who directed the remake of jaws",
        "where was tom hanks's dog born",
        "where was einstein florbin born",
    ],
)
def test_what_is_not_known_is_not_invented(talk, question):
    reply = talk().say(question)
    assert not reply.answer
    assert "n't" in reply.text or "no record" in reply.text


def test_who_someone_is(talk):
    assert "band" in talk().say("who are queen").text
    assert talk().say("any news about neil armstrong", "who is he").text.startswith("Neil Arm")


def test_ages(talk):
    assert "70 years old" in talk().say("how old is tom hanks").text
    assert "aged 40" in talk().say("how old was john lennon when he died").text


def test_a_claim_is_confirmed_or_doubted(talk):
    assert talk().say("is lima the capital of peru").text.startswith(("Yes", "That's right"))
    assert talk().say("is madrid the capital of peru").text.startswith("Not")


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["what's the capital of italy", "and poland?"], "Warsaw"),
        (["what's the capital of japan", "and the currency?"], "Japanese yen"),
        (["what language do they speak in italy", "what about china", "and brazil"], "Portuguese"),
        (["where was einstein born", "when?"], "1879-03-14"),
        (["who directed jaws", "when was he born"], "1946-12-18"),
        (["when was marie curie born", "and einstein", "where was she born"], "Warsaw"),
        (
            ["tell me about jaws", "what's the capital of peru", "who directed it"],
            "Steven Spielberg",
        ),
        misread_case(
            ["when was marie curie born", "what about her husband"],
            "1859-05-15",
            how="asking who he was",
        ),
    ],
)
def test_pronouns_and_ellipsis(talk, turns, expected):
    assert values(talk().say(*turns)) == [expected]


def test_a_pronoun_does_not_wander_to_someone_who_has_the_fact(talk):
    assert not talk().say("who was einstein", "who is tom cruise", "when did he die").answer


def test_a_follow_up_that_cannot_fit_is_a_new_topic(talk):
    reply = talk().say("what's the capital of peru", "what about tetris")
    assert (reply.intent, reply.topic.label) == ("talk_about", "Tetris")


def test_a_follow_up_repeats_a_request_for_news(talk):
    reply = talk().say("any news about nasa", "what about the beatles")
    assert (reply.intent, reply.topic.label) == ("news", "The Beatles")


def test_former_values_are_never_given_as_the_only_one(own_sample):
    crown, mark = Topic(id="Q9001", label="crown"), Topic(id="Q9002", label="mark")
    uses = [Statement(property="P38", object_id=money.id) for money in (crown, mark)]
    lands = {
        "Ruritania": (replace(uses[0], ended=True), uses[1]),
        "Borduria": (uses[0], replace(uses[1], preferred=True)),
        "Syldavia": tuple(uses),
        "Zubrowka": (replace(uses[0], ended=True),),
    }
    items = [
        Item(topic=Topic(id=f"Q910{n}", label=label, types=("Q6256",)), statements=statements)
        for n, (label, statements) in enumerate(lands.items())
    ]
    own_sample.store.writer.store_items([Item(topic=crown), Item(topic=mark), *items], [])
    chat = Chat(own_sample.conversations)
    replies = [chat.say(f"what is the currency of {land}") for land in lands]
    assert [values(reply) for reply in replies] == [["mark"], ["mark"], ["crown", "mark"], []]
    assert "former" in replies[2].text
    assert "used to" in replies[3].text


@pytest.mark.parametrize(
    ("date", "spoken"),
    [("1977", "in 1977"), ("1977-09", "in September 1977"), ("0800-12-25", "on 25 December 800")],
)
def test_a_date_is_said_to_its_precision(date, spoken):
    assert spoken_date(date) == spoken


@pytest.mark.parametrize(
    "phrase", ["an American actress", "a European country", "the capital of Peru", "an 1851 novel"]
)
def test_descriptions_get_the_right_article(phrase):
    assert noun_phrase(phrase.partition(" ")[2]) == phrase


_PIECES = st.sampled_from(
    [
        *("who", "when was", "what is the", "is", "and", "no i meant", "directed", "born", "of"),
        *("his", "wife", "it", "the film", "capital", "dune", "tom hardy", "peru", "or", "older"),
    ]
)


@given(st.lists(st.lists(_PIECES, min_size=1, max_size=6).map(" ".join), min_size=1, max_size=4))
def test_any_answer_has_a_source(sample, texts):
    chat = Chat(sample.conversations)
    for text in texts:
        reply = chat.say(text)
        assert reply.sources or not reply.answer
        assert reply.skill != "clarify" or len(reply.options) > 1


@pytest.mark.parametrize("name", ["the moon", "taylor swift"])
def test_a_name_reaches_the_articles_that_mention_it(talk, name):
    reply = talk().say(f"any news about {name}")
    assert reply.topic.id.startswith("Q")
    assert reply.topic.label.lower() in name
    assert reply.sources[0].kind == "article"


def test_a_birthplace_is_not_passed_off_as_where_someone_grew_up(talk):
    born, raised = (
        talk().say(f"where {words}") for words in ("was bowie born", "did bowie grow up")
    )
    assert raised.answer == born.answer != ()
    assert "birthplace" in raised.text.partition(".")[0]
