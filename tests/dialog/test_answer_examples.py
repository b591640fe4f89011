import random
from itertools import islice

import numpy as np

from graph.names import name_key
from training.answers.matters import read_matters, read_slots
from training.answers.pairs import WrittenPairs


class Indifferent:
    """An encoder to which no matter is nearer than another."""

    def encode(self, text):
        return np.zeros(2)

    def encode_all(self, texts):
        return np.zeros((len(texts), 2))


def test_matters_name_only_each_other():
    matters = list(read_matters(read_slots()[1]))
    named = {name for each in matters for name in (*each.also, *each.near)}
    assert named <= {each.name for each in matters}


def test_drawn_pairs_are_filled_in_and_leave_out_tested_questions():
    tested = {name_key("are there lockers"), name_key("do you have lockers")}
    pairs = list(islice(WrittenPairs(Indifferent(), tested, random.Random(0)), 3000))
    assert not any("{" in "".join(pair[:3]) for pair in pairs)
    assert tested.isdisjoint(name_key(pair.question) for pair in pairs)
    assert 0.2 < sum(pair.answers for pair in pairs) / len(pairs) < 0.5
