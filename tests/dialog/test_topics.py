import pytest


@pytest.mark.parametrize("seed", range(4))
def test_each_suggested_topic_can_be_talked_about(talk, seed):
    for suggestion in talk(seed=seed).say("what can we talk about").suggestions:
        reply = talk(seed=seed).say("what can we talk about", suggestion)
        assert reply.sources or reply.skill in ("drivers", "clarify"), reply.text


def test_asking_again_lists_other_topics(talk):
    chat = talk()
    first, second = (chat.say("what topics do you have").suggestions for _ in range(2))
    assert not set(first) & set(second)


def test_a_topic_can_be_picked_by_its_place(talk):
    listed = talk().say("what can we talk about").suggestions[0]
    by_place = talk().say("what can we talk about", "the first one")
    assert by_place.topic == talk().say("what can we talk about", listed).topic


def test_a_banned_category_is_not_listed(talk):
    chat = talk()
    chat.say("stop talking about sport")
    assert all("sport" not in chat.say("what can we talk about").text for _ in range(6))
