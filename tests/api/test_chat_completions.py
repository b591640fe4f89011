import json

import openai
import pytest


@pytest.fixture(scope="module")
def api(served_sample):
    return openai.OpenAI(base_url=f"{served_sample}/v1", api_key="unused", max_retries=0)


class FrontEnd:
    def __init__(self, api, history=()):
        self.api = api
        self.history = list(history or [{"role": "system", "content": "Be brief."}])

    def say(self, text):
        self.history.append({"role": "user", "content": text})
        answer = self.api.chat.completions.create(model="segue", messages=self.history)
        self.history.append({"role": "assistant", "content": answer.choices[0].message.content})
        return answer.segue


def test_the_model_is_listed(api):
    assert [model.id for model in api.models.list()] == ["segue"]


def test_a_history_continues_its_conversation(api):
    chat = FrontEnd(api)
    headline, more = chat.say("what's in the news"), chat.say("yes")
    assert more["conversation_id"] == headline["conversation_id"]
    assert more["sources"][0]["post_id"] == headline["sources"][0]["post_id"]


def test_users_with_the_same_history_share_no_state(api):
    first = FrontEnd(api)
    first.say("who directed jurassic park")
    second = FrontEnd(api, first.history)
    first.say("my name is ingrid")
    assert "1946" in second.say("when was he born")["text"]
    assert "Ingrid" not in second.say("what's my name")["text"]
    assert "Ingrid" in first.say("what's my name")["text"]


def test_a_task_prompt_stays_out_of_the_conversation(api):
    chat = FrontEnd(api)
    before = chat.say("tell me a joke")
    task = [*chat.history, {"role": "user", "content": "### Task:\n" + "Write a title. " * 400}]
    answer = api.chat.completions.create(model="segue", messages=task)
    assert json.loads(answer.choices[0].message.content)["title"]
    after = chat.say("another one")
    assert (after["conversation_id"], after["turn"]) == (before["conversation_id"], 2)


def test_a_reply_is_streamed_and_content_may_come_in_parts(api):
    parts = [{"type": "text", "text": "who directed jurassic park"}]
    messages = [{"role": "user", "content": parts}]
    chunks = list(api.chat.completions.create(model="segue", messages=messages, stream=True))
    assert "Spielberg" in "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
    assert chunks[-1].choices[0].finish_reason == "stop"
