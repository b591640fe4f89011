import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr

from graph.records.database import Database
from learning.contest import TooFewError
from learning.dialogues import Dialogue, DialogueTurn, split
from learning.logs import logged
from learning.model_store import SHIPPED, ModelStore, shipped
from learning.scoring import training
from learning.scoring.acts import Act, acts_of
from learning.scoring.features import observe
from learning.scoring.measure import correlation, observe_rated, within_sets
from learning.scoring.models import Scorer, inputs_of
from learning.scoring.segments import segment
from tests.learning.conftest import dialogue

OFFER, STATEMENT = "A comet is coming. Want to hear more?", "Owls cannot chew. Did you know that?"


@pytest.mark.parametrize(
    ("prompt", "text", "act"),
    [
        (STATEMENT, "who wrote Emma?", Act.ASK_QUESTION),
        (STATEMENT, "can you repeat that", Act.REQUEST_HELP_OR_REPEAT),
        (STATEMENT, "let's talk about sailing", Act.PROPOSE_TOPIC),
        (OFFER, "yes", Act.ACCEPT_TOPIC),
        (OFFER, "no", Act.REJECT_TOPIC),
        (STATEMENT, "no", Act.FOLLOW_AND_NON_NEGATIVE),
        (STATEMENT, "oh that is so interesting", Act.INTERESTED_IN_CONTENT),
        (STATEMENT, "honestly i don't care at all", Act.NOT_INTERESTED_IN_CONTENT),
        (STATEMENT, "that's lovely", Act.POSITIVE_TO_CONTENT),
        (STATEMENT, "that is really horrible", Act.NEGATIVE_TO_CONTENT),
        (STATEMENT, "you are really clever", Act.POSITIVE_TO_BOT),
        (STATEMENT, "you are such a useless bot", Act.NEGATIVE_TO_BOT),
    ],
)
def test_each_act_is_tagged(models, prompt, text, act):
    assert act in acts_of(DialogueTurn(True, text), prompt, models)


@pytest.mark.parametrize("text", ["yes", "ok", "bye", "any sport news", "where was he born"])
def test_a_plain_turn_shows_no_attitude(models, text):
    assert not acts_of(DialogueTurn(True, text), STATEMENT, models) & set(list(Act)[6:])


def test_a_correlation_has_the_textbook_interval():
    first, second = [1, 2, 3, 4, 5, 6, 7, 9], [2, 1, 4, 3, 7, 5, 5, 8]
    found, expected = correlation(first, second), pearsonr(first, second)
    assert found.r == pytest.approx(expected.statistic)
    assert (found.low, found.high) == pytest.approx(expected.confidence_interval(), abs=1e-3)
    assert correlation(first, [3] * 8) is None and correlation([], []) is None


@given(st.lists(st.builds(DialogueTurn, st.booleans(), st.text("ab cd?", max_size=9)), min_size=1))
def test_segments_cover_any_dialogue_once_and_get_a_score(models, utterances):
    seen = observe(Dialogue("d", "s", tuple(utterances)), models)
    spans = [part.span for subdialog in seen.subdialogs for part in subdialog.microsegments]
    assert [place for span in spans for place in span] == list(range(len(utterances)))
    assert -2 < Scorer(shipped("scorer")).conversation(seen) < 3


def test_a_story_is_one_microsegment_and_a_joke_another_subdialog(sample, talk):
    chat = talk()
    chat.say("any space news", "yes", "go on", "tell me a joke", "haha", "go on")
    [read] = logged(sample.database, [chat.id])
    _, story, joke, *_ = segment(read.utterances)
    [part] = story.microsegments
    assert [post.post_id for post in part.posts] == [chat.replies[1].sources[0].post_id]
    assert [read.utterances[n].text for n in part.span][1::2] == ["yes", "go on", "tell me a joke"]
    assert story.topic == chat.replies[1].topic
    assert (joke.topic, joke.microsegments[0].skill) == (None, "jokes")


def test_the_shipped_scorer_orders_reactions_to_one_reply(models):
    def score(reaction):
        seen = observe(dialogue("any news", OFFER, reaction), models)
        return Scorer(shipped("scorer")).conversation(seen)

    assert score("yes, that sounds great") > score("no") > score("no, this is boring")


def test_a_scorer_replaces_only_one_that_it_beats(tmp_path, models, contrary_users):
    model_store = ModelStore(Database(tmp_path))
    with pytest.raises(TooFewError, match="50 and 10 are needed"):
        training.train(model_store, models, contrary_users[:30], 0)
    assert model_store.version("scorer") == SHIPPED
    assert training.train(model_store, models, contrary_users, 0).replaced
    assert not training.train(model_store, models, contrary_users, 0).replaced
    figures = training.evaluate(model_store, models, contrary_users)
    assert figures["score"] > 0.9 and figures["n"] == len(split(contrary_users)[1])


def test_the_bilstm_learns_and_serves_as_torch_computes(models, contrary_users):
    torch = pytest.importorskip("torch")
    from learning.scoring.bilstm import ScorerNetwork

    fitting, held_back = (observe_rated(part, models) for part in split(contrary_users))
    weights = training.fit(fitting, "bilstm")
    assert within_sets(Scorer(weights).conversation, held_back)["made up"].r > 0.9
    network = ScorerNetwork(0)
    network.load_state_dict({name: torch.tensor(weights[name]) for name in network.state_dict()})
    seen = observe(dialogue(*(text for n in range(8) for text in ("ok", str(n)))), models)
    inputs = inputs_of(seen, [part.span for part in seen.subdialogs], weights["means"])
    expected = network([torch.tensor(inputs / weights["scales"])]).item()
    assert len(inputs) > 1
    assert Scorer(weights).conversation(seen) == pytest.approx(expected, abs=5e-3)
