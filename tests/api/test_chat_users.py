"""The OpenAI route's `user` is the `user_id`."""

from tests.api.conftest import CURATOR


class FrontEnd:
    def __init__(self, client, user, history=()):
        self.client, self.user, self.history = client, user, list(history)

    def say(self, text):
        self.history.append({"role": "user", "content": text})
        request = {"messages": self.history, "user": self.user}
        answer = self.client.post("/v1/chat/completions", json=request).json()
        self.history.append(answer["choices"][0]["message"])
        return answer["segue"]


def is_served(client, reply):
    return client.get(f"/v1/conversations/{reply['conversation_id']}").status_code == 200


def test_memory_carries_over_and_is_erased_with_every_transcript(client):
    first = FrontEnd(client, "front-end-1")
    replies = [first.say("my name is ingrid"), first.say("tell me a joke")]
    replies.append(FrontEnd(client, "front-end-1", first.history[:2]).say("tell me a fact"))
    replies.append(FrontEnd(client, "front-end-1").say("what's my name"))
    assert "Ingrid" in replies[-1]["text"]
    assert "Ingrid" not in FrontEnd(client, "front-end-2").say("what's my name")["text"]

    client.delete("/v1/users/front-end-1", headers=CURATOR)
    assert not any(is_served(client, reply) for reply in replies)
    assert "Ingrid" not in FrontEnd(client, "front-end-1").say("what's my name")["text"]


def test_forget_me_erases_once_and_what_follows_can_be_erased_too(client):
    earlier = FrontEnd(client, "front-end-3").say("my name is ingrid")
    chat = FrontEnd(client, "front-end-3")
    chat.say("forget me")
    assert not is_served(client, earlier)
    forgotten = list(chat.history)
    later = chat.say("my name is oskar")

    replayed = FrontEnd(client, "front-end-3", forgotten).say("what's my name")
    assert "Oskar" in replayed["text"]
    client.delete("/v1/users/front-end-3", headers=CURATOR)
    assert not is_served(client, later)
    assert not is_served(client, replayed)


def test_a_regenerated_reply_goes_on_with_the_story_that_was_shown(client):
    FrontEnd(client, "front-end-4").say("what's in the news")
    chat = FrontEnd(client, "front-end-4")
    headline, shown = chat.say("what's in the news"), list(chat.history)
    chat.say("yes")
    again = FrontEnd(client, "front-end-4", shown).say("yes")
    assert again["sources"][0]["post_id"] == headline["sources"][0]["post_id"]
