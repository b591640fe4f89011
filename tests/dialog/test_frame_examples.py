"""What the frame's model is trained on."""

import random

import numpy as np
import pytest

from dialog.understanding.commands import act_named
from dialog.understanding.network import NONE, WEIGHTS
from dialog.understanding.small_talk import AboutBot, AboutUser
from dialog.understanding.types import Concern, Intent
from graph.names import name_key
from training.frames.example import Example, Piece
from training.frames.rounds import rounds
from training.frames.written import Group, read_groups, read_pools
from training.tested import held_out_rows, turns_under_test


@pytest.fixture(scope="module")
def groups():
    return read_groups()


def test_marks_become_spans():
    group = Group({"act": ("news",), "also": ("react",)})
    wording = "<wow,> (any/any) news on [the {t:vessel} strike] {time}, not {x:vessel}"
    example = group.example(wording, {"vessel": ["ferry"], "time": ["today"]}, random.Random(0))
    assert example.text == "wow, any news on the ferry strike today, not ferry"
    assert [(piece.span, piece.text) for piece in example.pieces if piece.span != NONE] == [
        ("subject", "the ferry strike"),
        ("time", "today"),
        ("exclusion", "ferry"),
    ]
    assert [piece.text for piece in example.pieces if not piece.is_request] == ["wow,"]


def test_every_wording_is_well_formed(groups):
    pools, dice = read_pools(), random.Random(0)
    texts = [group.example(each, pools, dice).text for group in groups for each in group.wordings]
    assert [text for text in texts if set(text) & set("(){}[]<>")] == []


def test_no_tested_turn_is_trained_on(groups):
    tested = turns_under_test(None)
    leaked = [Example((Piece(row["text"]),), {}) for row in held_out_rows()]
    drawn = next(rounds(groups, [(leaked, 500)], {}, tested, random.Random(0)))
    assert len(tested) > 100
    assert len(drawn) > 10_000
    overlap = sum(name_key(example.text) in tested for example in drawn)
    assert overlap == 0  # a count, so that a failure shows no held-out turn


def test_the_weights_have_the_labels_of_the_frame():
    with np.load(WEIGHTS) as stored:
        labels = {name[7:]: set(stored[name]) for name in stored if name.startswith("labels.")}
    assert {act_named(label)[0] for label in labels["act"]} == set(Intent) - {Intent.MISHEARD}
    for head, values in (("concern", Concern), ("about_bot", AboutBot), ("about_user", AboutUser)):
        assert labels[head] == {NONE, *values}
