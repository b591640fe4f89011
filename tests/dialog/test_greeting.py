from tests.sample import Chat, runtime_in


def test_a_newcomer_is_told_who_is_talking_and_every_suggestion_works(talk):
    greeting = talk().replies[0]
    assert "Segue" in greeting.text
    assert greeting.text.endswith("?")
    for suggestion in greeting.suggestions:
        assert talk().say(suggestion).skill not in ("fallback", "smalltalk", "clarify")


def test_a_returning_user_is_offered_what_they_like(talk):
    talk(user_id="greeting-1").say("my name is Ingrid", "i love music")
    chat = talk(user_id="greeting-1")
    assert chat.replies[0].text.startswith("Welcome back, Ingrid. Since you like music")
    assert chat.say("sure").sources[0].category == "music"


def test_a_later_hello_asks_for_a_name_only_once(talk):
    chat = talk()
    assert "call you" in chat.say("hello").text
    assert "call you" not in chat.say("hello").text


def test_an_empty_graph_promises_no_topic(tmp_path):
    with runtime_in(tmp_path) as runtime:
        chat = Chat(runtime.conversations)
        assert "from" not in chat.replies[0].text
        assert "no stories" in chat.say("what can we talk about").text
