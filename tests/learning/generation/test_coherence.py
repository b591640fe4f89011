import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from learning.coherence.evaluator import NAME, Evaluator
from learning.coherence.judgments import fair_scores, mean_r, read_judged
from learning.contest import TooFewError
from learning.insights import reports
from learning.model_store import ModelStore, shipped
from learning.ranking import serving
from segue.cli import app
from tests.learning.generation.conftest import HOBBIES, write_rows
from tests.sample import Chat

CONTEXT = ["What did you do at the weekend?", "I took my dog to the beach."]


@pytest.fixture(scope="module")
def evaluator(models):
    return Evaluator(shipped(NAME), models)


@pytest.fixture
def segue(tmp_path, glove):
    settings = {"SEGUE_DATA_DIR": str(tmp_path / "d"), "SEGUE_DIALOG__GLOVE_FILE": str(glove)}

    def segue(verb, *arguments):
        line = [verb, "coherence", *map(str, arguments), "--json"]
        return json.loads(
            CliRunner().invoke(app, line, env=settings, catch_exceptions=False).stdout
        )

    return segue


def judged(path, rate, groups=60):
    rows = [
        {"context": [f"I went {HOBBIES[n % 8]} {n} times."], "response": reply, "group": n}
        | {"rating": rate(apt)}
        for n in range(groups)
        for apt, reply in enumerate([f"Bolt {n} is loose.", f"Do you enjoy {HOBBIES[n % 8]}?"])
    ]
    return write_rows(path, rows)


@pytest.mark.parametrize(
    "worse",
    ["The bank raised its rates.", CONTEXT[1], "Your dog, your dog, your dog, your dog."],
)
def test_an_apt_reply_beats_a_stray_one_an_echo_and_a_stutter(evaluator, worse):
    for judge in (evaluator, evaluator.quickly):
        assert judge(CONTEXT, "Lovely! Does your dog like to swim?") > judge(CONTEXT, worse)


@given(st.lists(st.text(), max_size=3), st.text())
def test_any_text_scores_from_0_to_1(evaluator, context, reply):
    assert 0 <= evaluator(context, reply) <= 1
    assert 0 <= evaluator.quickly(context, reply) <= 1


def test_a_long_reply_costs_a_turn_no_encoding(evaluator, models, monkeypatch):
    monkeypatch.delattr(type(models), "reranker")
    before = models.encoder.encode.cache_info()
    evaluator.quickly(CONTEXT, "The tide was out, and " * 5)
    assert models.encoder.encode.cache_info() == before


def test_a_model_of_the_first_release_scores_without_the_reranker(evaluator, models):
    former = {name: each for name, each in shipped(NAME).items() if name not in ("read", "probe")}
    reply = "Does your dog swim?"
    assert Evaluator(former, models)(CONTEXT, reply) == evaluator.quickly(CONTEXT, reply)


def test_an_operator_fits_their_own_judgments_and_can_go_back(segue, tmp_path):
    contrary = judged(tmp_path / "contrary.jsonl", lambda apt: 5 - 4 * apt)
    before = segue("evaluate", contrary)
    assert (before["n"], before["fitted_to"], before["model"]) == (120, 0, "shipped")
    assert max(before["score"], before["baseline"], before["word_vectors"]) < -0.5
    assert segue("train", contrary)["replaced"]
    after = segue("evaluate", contrary)
    assert after["score"] > 0.9
    assert after["fitted_to"] == 120
    segue("train", "--restore")
    assert segue("evaluate", contrary) == before


def test_fitting_to_noise_does_not_flatter_the_model(segue, tmp_path):
    dice = random.Random(1)
    noise = judged(tmp_path / "noise.jsonl", lambda _: dice.random())
    verdict = segue("train", noise)
    assert verdict["score"] < 0.15
    assert segue("evaluate", noise)["score"] == max(verdict["score"], verdict["baseline"])


def test_too_little_is_refused(segue, tmp_path):
    with pytest.raises(TooFewError, match="there are 4"):
        segue("train", judged(tmp_path / "few.jsonl", float, groups=4))
    with pytest.raises(TooFewError, match="ratings differ"):
        segue("evaluate", judged(tmp_path / "flat.jsonl", lambda _: 3))


def test_the_shipped_evaluator_agrees_with_people(real_data, evaluator):
    rows = read_judged(real_data / "dialog/judged_responses.jsonl.gz")
    scores, fitted_to = fair_scores(evaluator, rows)
    assert mean_r(rows, scores) >= 0.35
    assert not fitted_to


def test_the_evaluator_in_use_feeds_the_ranker_and_the_insights(own_sample, monkeypatch):
    monkeypatch.setattr(serving, "SECONDS_BETWEEN_CHECKS", 0)
    controller, scores = own_sample.conversations.controller, []
    ranker = controller.ranker
    controller.ranker = lambda turn, moves: scores.append(ranker(turn, moves)) or scores[-1]

    def with_every_reply_scored(log_odds):
        weights = dict(shipped(NAME))
        for head in ("read", "full", "words"):
            weights[head] = np.append(0 * weights[head][:-1], log_odds)
        ModelStore(own_sample.database).put(NAME, weights, 0)
        scores.clear()
        Chat(own_sample.conversations).say("you choose")
        own_sample.digester.catch_up()
        return scores[0][0], reports.days(own_sample.database)[0].coherence

    (low, least), (high, most) = with_every_reply_scored(-20), with_every_reply_scored(20)
    assert high - low == pytest.approx(serving.COHERENCE, abs=1e-3)
    assert (least, most) == pytest.approx((0, 1), abs=1e-3)
