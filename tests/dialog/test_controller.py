import threading
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialog.controller import Controller
from dialog.entry.conversations import MAX_UTTERANCE, Conversations
from dialog.planning.incidents import INCIDENTS
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.skills.ensemble import all_skills
from dialog.speaking.phrasebook import Phrasebook
from graph.errors import InvalidRequestError, NotFoundError, SegueError
from tests.sample import Chat

WANDER = ["what's in the news", "yes", "no", "tell me a joke", "wow", "something else", "go on"]


def chat_with(runtime, extra_skill, **options):
    skills = [extra_skill, *all_skills()]
    controller = Controller(
        runtime.store.reader, runtime.linker, runtime.models, Phrasebook(), skills, **options
    )
    return Chat(Conversations(controller, runtime.conversations.transcripts))


def incidents(part, cause):
    return INCIDENTS.labels(part, cause).collect()[0].samples[0].value


def test_the_same_seed_and_words_give_the_same_conversation(talk):
    def texts(seed):
        chat = talk(seed=seed)
        return [chat.say(words).text for words in WANDER * 2]

    assert texts(7) == texts(7) != texts(8)


@given(st.lists(st.sampled_from(WANDER), min_size=10, max_size=25), st.integers(0, 99))
def test_no_source_sentence_is_said_twice(sample, turns, seed):
    chat = Chat(sample.conversations, seed=seed)
    replies = [chat.say(words) for words in turns]
    said = [s.quote for reply in replies for s in reply.sources if s.quote in reply.text]
    assert len(said) == len(set(said))


@given(st.text(st.characters(), max_size=60))
def test_any_text_gets_a_reply_with_well_formed_ssml(sample, text):
    reply = Chat(sample.conversations).say(text)
    assert "".join(ElementTree.fromstring(reply.ssml).itertext()) == reply.text != ""


@pytest.mark.parametrize("before", [[], ["what's in the news", "yes"], ["tell me about dune"]])
def test_stop_is_obeyed_at_any_point(talk, before):
    assert talk().say(*before, "stop").ended


def test_every_suggestion_is_understood(talk):
    for words in WANDER:
        for suggestion in talk().say(words).suggestions:
            assert talk().say(words, suggestion).skill != "fallback", (words, suggestion)


def test_low_confidence_asks_for_a_repeat_and_keeps_the_offer(talk):
    chat = talk()
    headline = chat.say("what's in the news")
    misheard = chat.say("stop", confidence=0.1)
    assert not misheard.ended
    assert not misheard.sources
    assert chat.say("yes").sources[0].post_id == headline.sources[0].post_id


def test_a_failing_skill_is_skipped_and_counted(sample):
    class Broken(Skill):
        name = "broken"

        def respond(self, turn):
            raise ZeroDivisionError

    chat = chat_with(sample, Broken())
    before = incidents("broken", "failed")
    assert chat.say("tell me a joke").skill == "jokes"
    assert incidents("broken", "failed") == before + 1


def test_a_hanging_skill_is_left_behind(sample):
    release = threading.Event()

    class Stuck(Skill):
        name = "stuck"

        def respond(self, turn):
            if turn.heard.text:
                release.wait(60)
            return ()

    try:
        assert chat_with(sample, Stuck(), seconds_per_skill=1).say("tell me a joke").sources
        assert incidents("stuck", "overran") == 1
    finally:
        release.set()


def test_an_unsafe_move_is_never_said(sample):
    class Rude(Skill):
        name = "rude"

        def respond(self, turn):
            yield Move(skill=self.name, priority=Priority.ANSWER, text="Oh, fuck off.")

    assert chat_with(sample, Rude()).say("tell me a joke").skill == "jokes"


def test_without_the_linker_there_is_still_an_intent(own_sample, monkeypatch):
    chat = Chat(own_sample.conversations)
    monkeypatch.setattr(own_sample.linker, "link_text", None)
    assert chat.say("could you tell me a joke about dogs").intent == "joke"


def test_the_same_turn_id_returns_the_same_reply_and_moves_nothing(talk, sample):
    chat = talk()
    first = chat.say("tell me a joke", turn_id="a")
    assert chat.say("tell me a joke", turn_id="a") == first
    assert len(sample.conversations.transcripts.transcript(chat.id).turns) == 2


def test_simultaneous_turns_are_put_in_order(talk):
    chat = talk()
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(chat.conversations.say, [chat.id] * 8, ["tell me a joke"] * 8))
    assert sorted(reply.turn for reply in replies) == list(range(1, 9))
    assert len({reply.sources[0].post_id for reply in replies}) == 8


def test_an_overlong_utterance_is_refused(talk):
    with pytest.raises(InvalidRequestError, match=str(MAX_UTTERANCE)):
        talk().say("a" * (MAX_UTTERANCE + 1))


def test_forget_me_erases_memory_and_every_transcript(talk, sample):
    transcripts = sample.conversations.transcripts
    earlier, chat = talk(user_id="leaving"), talk(user_id="leaving")
    earlier.say("my name is solveig")
    chat.say("what's my name", "forget me")
    assert not any(b"olveig" in file.read_bytes() for file in sample.data_dir.glob("records.*"))
    assert "solveig" not in chat.say("what's my name").text.lower()
    for look_up in (lambda: transcripts.user("leaving"), lambda: earlier.say("hello")):
        with pytest.raises(NotFoundError):
            look_up()


def test_an_operator_can_reword_a_phrase(tmp_path):
    (tmp_path / "control.toml").write_text('met = ["Ahoy, {name}!"]')
    assert Phrasebook(tmp_path).word("control.met", 0, 0, {"name": "Ada"}) == "Ahoy, Ada!"


@pytest.mark.parametrize("line", ['met = ["Hi {nmae}"]', "met = []", 'met = ["{"]', "met = "])
def test_a_phrase_that_could_not_be_spoken_is_refused_at_start(tmp_path, line):
    (tmp_path / "control.toml").write_text(line)
    with pytest.raises(SegueError, match=r"control\.toml"):
        Phrasebook(tmp_path)


def test_distress_is_heard_even_when_understanding_fails(talk, monkeypatch):
    chat = talk()
    monkeypatch.setattr("dialog.controller.understand", None)
    assert chat.say("tell me a joke").safety is None
    assert chat.say("I want to end my life").safety == "crisis"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("who directed jaws", "answered"),
        ("tell me a joke", "told"),
        ("tell me about mars", "told"),
        ("tell me about dune", "asked"),
        ("tell me about flibberwocks", "declined"),
        ("any news about quidditch", "declined"),
        ("set an alarm for seven", "unsupported"),
        ("xqzt vbnm", "not_understood"),
        ("thank you", "social"),
    ],
)
def test_the_outcome_is_how_the_turn_was_met_whatever_follows(talk, sample, text, outcome):
    chat = talk()
    assert chat.say(text).outcome == outcome
    assert sample.conversations.transcripts.transcript(chat.id).turns[-1].reply.outcome == outcome


def test_the_skill_that_asked_is_heard_before_a_higher_priority(sample):
    class Eager(Skill):
        name = "eager"
        ceiling = Priority.CLARIFY

        def respond(self, turn):
            if turn.heard.text == "yes":
                yield Move(skill=self.name, priority=Priority.CLARIFY, text="Mine.")

    assert chat_with(sample, Eager()).say("quiz me", "yes").skill == "quiz"
