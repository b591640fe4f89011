import pytest


def test_the_result_steers_the_topics(talk):
    chat = talk(user_id="quiz-1")
    result = chat.say("give me a quiz", "no", "yes, i love books", "no", "no")
    assert "imaginative" in result.text
    assert chat.say("yes").sources[0].category == "films"
    assert "Since you like films" in talk(user_id="quiz-1").replies[0].text


def test_no_firm_answer_gives_no_verdict(talk):
    assert "mystery" in talk().say("quiz me", *["maybe"] * 4).text


@pytest.mark.parametrize("way_out", ["stop the quiz", "something else", "tell me a joke"])
def test_it_can_be_left_without_ending_the_conversation(talk, way_out):
    chat = talk()
    assert not chat.say("quiz me", "yes", way_out).ended
    assert chat.say("no").skill != "quiz"


def test_an_unclear_answer_is_asked_again_only_once(talk):
    chat = talk()
    question = chat.say("quiz me").reprompt
    assert chat.say("xqzt vbnm").reprompt == question
    assert chat.say("xqzt vbnm").reprompt != question
