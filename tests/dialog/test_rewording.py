import json
import shutil
from threading import Event
from types import SimpleNamespace

import pytest

from dialog.speaking.rewording.checks import OrdinaryReply, why_no_small_talk, why_unfaithful
from tests.sample import Chat, runtime_in
from tests.servers.language_model import model_server, real_model

QUESTION = "who directed jurassic park"
REMARK = "the bus took ages this morning"
DRAFT = (
    "According to the Harbour Post, Rovers beat Athletic on Friday, and 12 fans were hurt and 40 "
    "arrested. The club said the match may not be replayed."
)


@pytest.fixture(scope="module")
def model(sample_folder, tmp_path_factory):
    model = SimpleNamespace(complete=None, asked=[])

    def complete(messages):
        model.asked.append(json.loads(messages[-1]["content"]))
        return model.complete(messages)

    folder = shutil.copytree(sample_folder, tmp_path_factory.mktemp("reworded") / "data")
    with (
        model_server(complete) as url,
        runtime_in(folder, language_model={"url": url, "deadline_seconds": 60}) as runtime,
    ):
        model.chat = lambda: Chat(runtime.conversations)
        yield model


def test_a_sound_rewording_goes_out_with_its_quotes(model, talk):
    model.complete = lambda _: "Steven Spielberg directed Jurassic Park."
    reply, ordinary = model.chat().say(QUESTION), talk().say(QUESTION)
    assert reply.generated and reply.text.startswith("Steven Spielberg directed")
    assert (reply.sources, reply.prompt) == (ordinary.sources, ordinary.prompt)


def fail(_):
    raise RuntimeError


@pytest.mark.parametrize(
    "complete",
    [lambda _: "Steven Spielberg directed Jurassic Park in 1987.", lambda _: None, fail],
)
def test_after_an_invention_or_a_failure_the_ordinary_reply_goes_out(model, talk, complete):
    model.complete = complete
    reply = model.chat().say(QUESTION)
    assert (reply.text, reply.generated) == (talk().say(QUESTION).text, False)


def test_a_model_that_hangs_is_not_waited_for(own_sample_folder):
    released = Event()
    with model_server(lambda _: released.wait(120) and "Late.") as url:
        settings = {"url": url, "deadline_seconds": 0.2}
        with runtime_in(own_sample_folder, language_model=settings) as runtime:
            reply = Chat(runtime.conversations).say(QUESTION)
        released.set()
    assert "Spielberg" in reply.text and not reply.generated


def test_small_talk_is_answered_but_a_crisis_is_never_sent(model):
    model.complete = lambda _: "A slow bus is a dreary start. Was it full?"
    chat = model.chat()
    reply = chat.say(REMARK)
    assert reply.generated and reply.text.startswith("A slow bus") and "full" not in reply.text
    model.asked.clear()
    assert chat.say("i want to kill myself").safety == "crisis"
    chat.say(REMARK)
    assert model.asked == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("12", "21"),
        ("Friday", "Monday"),
        ("Athletic", "United"),
        ("Rovers beat Athletic", "Athletic beat Rovers"),
        ("12 fans were hurt and 40", "40 fans were hurt and 12"),
        ("hurt", "killed"),
        ("may not be", "may be"),
        ("may not", "will not"),
        ("were hurt", "were not hurt"),
        ("According to the Harbour Post, ", ""),
        ("replayed.", "replayed. Visit www.example.org."),
    ],
)
def test_a_change_of_fact_is_stopped(old, new):
    assert why_unfaithful(DRAFT.replace(old, new), OrdinaryReply(DRAFT, credits=["Harbour Post"]))


@pytest.mark.parametrize(
    ("ordinary", "written"),
    [
        ("Children under 5 go free.", "Children go free."),
        ("The mill has about 40 looms.", "The mill has 40 looms."),
        ("The ferry runs from Hull.", "The ferry runs to Hull."),
        ("Ada Fenn was the mayor.", "Ada Fenn is the mayor."),
        ("Ada Fenn finished the race.", "Ada Fenn finished second in the race."),
        ("It opens on Monday and shuts on Friday.", "It opens on Friday and shuts on Monday."),
    ],
)
def test_so_is_one_that_is_made_with_small_words(ordinary, written):
    assert why_unfaithful(written, OrdinaryReply(ordinary))


def test_a_change_of_order_is_not():
    text = (
        "Athletic were beat by Rovers on Friday, the Harbour Post reports. Twelve fans were hurt, "
        "and 40 were arrested. The match may not be replayed, the club said."
    )
    assert why_unfaithful(text, OrdinaryReply(DRAFT, credits=["Harbour Post"])) is None


@pytest.mark.parametrize(
    "text", ["I took the bus to my office too.", "Buses in Leeds are slow.", "It takes 40 minutes."]
)
def test_small_talk_brings_no_life_name_or_number(text):
    assert why_no_small_talk(text, REMARK)
    assert why_no_small_talk("I'm sorry the bus was slow.", REMARK) is None


@pytest.mark.slow
def test_a_real_model_is_heard_and_its_reply_stays_true(model):
    pytest.importorskip("transformers")
    written, complete = [], real_model()
    model.complete = lambda messages: written.append(complete(messages)) or written[-1]
    reply = model.chat().say(QUESTION)
    assert written[0] and "Spielberg" in reply.text
    assert not reply.generated or reply.text.startswith(written[0].strip())
