import pytest

from tests.sample import Chat


@pytest.mark.parametrize("seed", range(3))
def test_an_excluded_category_is_left_out(talk, seed):
    assert talk(seed=seed).say("any news except space").sources[0].category != "space"


def test_a_refused_kind_is_not_given_or_volunteered(talk):
    chat = talk()
    assert not chat.say("don't tell me a joke").sources
    chat.say("i like cats", *["tell me more"] * 4)
    assert "joke" not in {source.kind for reply in chat.replies for source in reply.sources}
    assert chat.say("tell me a joke").sources[0].kind == "joke"


def test_a_ban_beside_a_request_is_kept_and_the_request_is_met(talk):
    chat = talk()
    reply = chat.say("any news about nasa", "no more NASA please. something happier")
    assert reply.sources
    assert "NASA" not in reply.text
    assert "NASA" in chat.say("what do i dislike").text


@pytest.mark.parametrize("refusal", ["not interested in that one", "sounds boring", "i hate it"])
def test_a_story_turned_down_in_any_words_leads_to_a_related_one(talk, refusal):
    reply = talk().say("what's on the news", "sure", refusal)
    assert "related" in [step.edge for step in reply.path]


def test_a_blocked_topic_is_refused_and_no_namesake_stands_in(own_sample):
    with own_sample.store.curator.edit("desk") as draft:
        draft.block_topic("Q84")
    chat = Chat(own_sample.conversations)
    for text in (
        "tell me about london",
        "any news about london",
        "what is the population of london",
    ):
        reply = chat.say(text)
        assert (reply.outcome, reply.sources, "London" in reply.text) == ("declined", (), False)
