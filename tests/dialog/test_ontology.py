import re

import pytest

from dialog.planning.turn import Turn
from dialog.saving.state import State
from dialog.skills.ontology import Ontology
from dialog.speaking.phrasebook import Phrasebook
from dialog.understanding.types import Frame, Intent
from graph.model import Item, Statement
from tests.sample import NOW


def tour(runtime, topic, length):
    """What the skill says when it alone leads, following its own moves."""
    state, moves, phrases = State(seed=1), [], Phrasebook()
    while len(moves) < length:
        turn = Turn(
            heard=Frame(text="", request="", intent=Intent.MORE),
            state=state,
            graph=runtime.store.reader,
            linker=runtime.linker,
            models=runtime.models,
            phrases=phrases,
            now=NOW,
        )
        if not (move := next(iter(Ontology().lead(turn, topic)), None)):
            break
        moves.append(move)
        state, topic = state.model_copy(update={"said": [*state.said, *move.said]}), move.topic
    return moves


def named(runtime, name):
    return runtime.linker.link_name(name).topic


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("tom hanks", "Tom Hanks is an "),
        ("john lennon", "John Lennon was an "),
        ("jaws", "Jaws is a "),
    ],
)
def test_it_opens_with_what_the_item_is(sample, name, opening):
    assert tour(sample, named(sample, name), 1)[0].text.startswith(opening)


def test_it_moves_along_a_fact_and_says_the_link(sample):
    jaws = named(sample, "jaws")
    hop = next(move for move in tour(sample, jaws, 8) if move.topic != jaws)
    assert re.search(rf"Steven Spielberg.* also directed {hop.topic.label}", hop.text)
    assert [step.edge for step in hop.path[:2]] == ["director", "director"]


def test_tours_read_cleanly_are_sourced_and_never_repeat(sample):
    for topic in sorted(sample.store.reader.all_items(), key=lambda topic: topic.id)[::6]:
        moves = tour(sample, topic, 4)
        assert len({move.text for move in moves}) == len(moves)
        for move in moves:
            assert move.sources
            assert not re.search(r"[{}]|\bNone\b|\b[PQ]\d+\b|  |,\.|\b(a|the) \1\b", move.text)


def test_ratings_are_told_and_private_matters_are_not(own_sample):
    jaws, hanks = named(own_sample, "jaws"), named(own_sample, "tom hanks")
    score = Statement(property="P444", value="9/10", reviewer="Film Weekly")
    illness = Statement(property="P1050", object_id=jaws.id)
    items = [Item(topic=jaws, statements=(score,)), Item(topic=hanks, statements=(illness,))]
    own_sample.store.writer.store_items(items, [])
    assert "9 out of 10 on Film Weekly" in tour(own_sample, jaws, 1)[0].text
    assert not any("Jaws" in move.text for move in tour(own_sample, hanks, 3))


def test_yes_takes_up_the_offer_without_repeating_an_answer(talk):
    chat = talk()
    chat.say("who is in titanic")
    replies = [chat.say("tell me more") for _ in range(2)]
    assert replies[0].skill == "ontology"
    assert all(reply.sources and reply.topic.label == "Titanic" for reply in replies)
    assert not any("features" in reply.text for reply in replies)
