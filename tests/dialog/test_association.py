import pytest


@pytest.mark.parametrize(
    "text", ["how hot is a lightning bolt", "have you ever been hit by lightning"]
)
def test_words_that_nothing_answers_get_a_sourced_fact_on_the_same_thing(talk, text):
    reply = talk().say(text)
    assert "lightning" in reply.sources[0].quote


def test_a_related_fact_is_not_passed_off_as_the_answer(talk):
    reply = talk().say("why do sunsets look red")
    assert reply.skill == "association"
    assert "answer" in reply.text
    assert not reply.answer


@pytest.mark.parametrize(
    "turns",
    [
        ["my house was hit by lightning and i lost everything"],
        ["i need a bolt for my bike"],
        ["why do sunsets look red", "have you ever been hit by lightning"],
    ],
)
def test_none_follows_bad_news_another_sense_of_a_word_or_the_last_one(talk, turns):
    assert talk().say(*turns).skill != "association"
