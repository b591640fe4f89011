import json
import math
import time
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from graph.errors import ConflictError
from graph.records.database import Database
from learning.contest import TooFewError
from learning.dialogues import split
from learning.logs import logged
from learning.model_store import SHIPPED, ModelStore, shipped
from learning.ranking import training
from learning.ranking.examples import Target, examples_in
from learning.ranking.features import Proposal, RankingContext, features_of
from learning.ranking.linear import training_rows
from learning.ranking.measure import precision
from learning.ranking.models import handcrafted, scorer_from
from learning.ranking.serving import SECONDS_BETWEEN_CHECKS
from segue.cli import app
from tests.learning.conftest import dialogue

ASKED = RankingContext(
    user=("do you know anything about volcanoes?",), bot=("Hello there.",), turn=1
)


def skills_in(runtime, chat):
    [read] = logged(runtime.database, [chat.id])
    return [said.skill for said in read.utterances[1:] if not said.by_user]


@pytest.fixture
def model_store(tmp_path):
    return ModelStore(Database(tmp_path))


@pytest.mark.parametrize(
    ("reaction", "feedback"),
    [
        ("wow, that's really cool!", 1),
        ("haha good one", 1),
        ("You're so smart. When was he born?", 1),
        ("that's not funny", 0),
        ("you already said that", 0),
        ("how cool is the surface of Mars", None),
        ("tell me something interesting", None),
    ],
)
def test_praise_and_complaints_count_as_feedback(reaction, feedback):
    [example] = examples_in([dialogue("hi", "Bees dance.", reaction)])
    assert example.feedback == feedback
    assert example.context.user == ("hi",)  # the reaction is never a feature


def test_a_thumb_outweighs_the_reaction_and_the_rating():
    [example] = examples_in([dialogue("hi", "Bees dance.", "good one", thumbs={1: -1}, rating=1)])
    assert [example.value(target) for target in (Target.COMBINED, Target.RATING)] == [0, 1]


def test_a_reply_on_the_subject_beats_one_off_it_and_a_repeat(models):
    texts = ["Volcanoes can erupt under the sea.", "My uncle sells used tyres.", "Hello there."]
    for scorer in (handcrafted, scorer_from(shipped("ranker"), models)):
        assert np.argmax(scorer(ASKED, [*map(Proposal, texts)])) == 0


@given(st.text(), st.text())
def test_any_text_gets_a_finite_score(models, heard, candidate):
    scorer = scorer_from(shipped("ranker"), models)
    assert math.isfinite(scorer(RankingContext((heard,), (), 0), [Proposal(candidate, "news")])[0])


def test_a_long_candidate_costs_no_encoding(models):
    before = models.encoder.encode.cache_info()
    features_of(ASKED, Proposal("The council met again on Monday. " * 4), models)
    assert models.encoder.encode.cache_info() == before


def test_a_ranker_that_cannot_tell_replies_apart_is_at_chance(contrary_users):
    found = precision(lambda _, proposals: [0.0] * len(proposals), contrary_users)
    assert (found.against_random, found.against_disliked) == (0.5, 0.5)


def test_a_ranker_replaces_only_one_that_it_beats(model_store, models, contrary_users):
    first = training.train(model_store, models, contrary_users, 0)
    again = training.train(model_store, models, contrary_users, 0)
    assert first.replaced and first.score > 0.9 > first.baseline
    assert not again.replaced and model_store.version("ranker") == first.version
    figures = training.evaluate(model_store, models, contrary_users)
    assert (figures["model"], figures["left_out_as_fitted"]) == (first.version, first.fitted_to)
    assert figures["score"] > 0.9 > figures["baseline"]
    assert model_store.restore("ranker") == SHIPPED
    with pytest.raises(ConflictError, match="no earlier"):
        model_store.restore("ranker")


def test_too_few_conversations_change_nothing(model_store, models, contrary_users):
    with pytest.raises(TooFewError, match="60 in 20 are needed"):
        training.train(model_store, models, contrary_users[:20], 0)
    assert model_store.version("ranker") == SHIPPED


def test_the_neural_ranker_learns_and_serves_as_torch_computes(models, contrary_users):
    torch = pytest.importorskip("torch")
    from learning.ranking.neural import RankerNetwork

    fitting, held_back = split(contrary_users)
    weights = training.fit(fitting[:40], models, "neural", Target.FEEDBACK)
    assert precision(scorer_from(weights, models), held_back).overall > 0.9
    network, proposal = RankerNetwork().eval(), Proposal("Otters hold hands.", "fun_facts")
    network.load_state_dict({name: torch.tensor(weights[name]) for name in network.state_dict()})
    expected = network([features_of(ASKED, proposal, models)]).item()
    assert scorer_from(weights, models)(ASKED, [proposal]) == [pytest.approx(expected, abs=1e-3)]


def test_the_dual_encoder_learns(contrary_users):
    pytest.importorskip("torch")
    from benchmarks.dual_encoder import fit_dual_encoder

    fitting, held_back = split(contrary_users)
    scorer = fit_dual_encoder(training_rows(fitting[:12], Target.RATING))
    assert precision(scorer, held_back).overall > 0.9


def test_no_skill_takes_every_turn(sample, talk):
    chat = talk()
    chat.say(*["something else"] * 20)
    skills = Counter(skills_in(sample, chat))
    assert len(skills) >= 3 and max(skills.values()) <= 10


def test_the_loop_converse_rate_train_and_see_the_new_ranker(own_sample, hold, monkeypatch):
    def skills():
        chats = [hold(*["something else"] * 8, seed=seed) for seed in range(3)]
        return Counter(skill for chat in chats for skill in skills_in(own_sample, chat))

    def segue(*arguments):
        result = CliRunner().invoke(app, [*arguments, "--json"], catch_exceptions=False)
        time.sleep(SECONDS_BETWEEN_CHECKS)
        return json.loads(result.stdout)

    monkeypatch.setenv("SEGUE_DATA_DIR", str(own_sample.data_dir))
    before = skills()
    favourite = before.most_common(3)[-1][0]
    with pytest.raises(TooFewError):
        segue("train", "ranker")
    for seed in range(200):
        chat = hold(*["something else"] * 4, seed=seed, rating=3)
        for turn, skill in enumerate(skills_in(own_sample, chat), start=1):
            own_sample.conversations.transcripts.thumb(
                chat.id, turn, 1 if skill == favourite else -1
            )

    verdict = segue("train", "ranker")

    assert verdict["replaced"] and skills()[favourite] > before[favourite]
    assert own_sample.conversations.controller.ranker.version == verdict["version"]
    assert segue("train", "ranker", "--restore") == {"version": SHIPPED}
    assert skills() == before
