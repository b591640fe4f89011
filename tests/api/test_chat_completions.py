import json

import openai
import pytest

from api.channels.front_end_chores import chore_answer
from api.channels.licences import licence_to_name
from ingest.sources.wikipedia import LICENCE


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


def test_usage_is_given_also_at_the_end_of_a_stream(api):
    asked = {"model": "segue", "messages": [{"role": "user", "content": "tell me a joke"}]}
    usage = api.chat.completions.create(**asked).usage
    assert usage.prompt_tokens == 4 and usage.total_tokens == 4 + usage.completion_tokens > 4
    *_, last = api.chat.completions.create(
        **asked, stream=True, stream_options={"include_usage": True}
    )
    assert (last.choices, last.usage.prompt_tokens) == ([], 4)


def test_the_model_can_be_fetched_and_errors_are_read_by_the_client(api):
    assert api.models.retrieve("segue").id == "segue"
    with pytest.raises(openai.NotFoundError) as refusal:
        api.models.retrieve("another")
    assert refusal.value.body["message"] == "The only model is segue."
    assert refusal.value.code == "not_found"


def test_sources_are_shown_in_the_text(api):
    chat = FrontEnd(api)
    source = chat.say("who directed jurassic park")["sources"][0]
    assert f"Source: [Jurassic Park, Wikidata]({source['url']})" in chat.history[-1]["content"]


def test_a_front_end_that_trims_its_history_keeps_its_conversation(api):
    chat = FrontEnd(api)
    first = chat.say("my name is oddvar")
    for text in ("who wrote the hobbit", "when was he born", "what's my name"):
        last = chat.say(text)
        chat.history = chat.history[-2:]
    assert last["conversation_id"] == first["conversation_id"] and "Oddvar" in last["text"]


def test_a_trimmed_history_that_two_strangers_share_leads_to_neither(api):
    first = FrontEnd(api)
    first.say("my name is solveig")
    second = FrontEnd(api, first.history)  # its replay has the same seed, and so the same words
    assert first.say("who wrote dune")["text"] == second.say("who wrote dune")["text"]
    assert "Solveig" not in FrontEnd(api, first.history[-2:]).say("what's my name")["text"]


@pytest.mark.parametrize(
    "messages",
    [
        [("user", "Give this chat a concise title.\n\nUser: hello\nAssistant: Hi there.")],
        [("user", "hi\n\nWhat would be a short and relevant title for this chat?")],
        [("user", "Return only the title for the following conversation.\n\nUser: hello")],
        [("system", "Generate a title of 3 to 6 words for the thread."), ("user", "hello")],
        [("user", "hi"), ("assistant", "Hi."), ("user", "Write a short title for our dialogue")],
    ],
)
def test_a_request_for_a_title_starts_no_conversation(api, messages):
    sent = [{"role": role, "content": text} for role, text in messages]
    answer = api.chat.completions.create(model="segue", messages=sent)
    assert answer.choices[0].message.content == "Chat with Segue" and not answer.model_extra


def test_a_licence_is_named_if_it_asks_for_credit():
    assert licence_to_name(LICENCE) == "CC BY-SA 4.0, shortened"
    assert licence_to_name("Copyright 2024 The Gull") is None


def test_a_standing_order_about_titles_is_no_request_for_one():
    order = "You are our guide. Give the title of each work, and keep your messages short."
    assert chore_answer([("system", order), ("user", "who wrote dune")], "Ivy") is None


def test_a_question_about_a_title_is_a_question(api):
    assert FrontEnd(api).say("give me the title of a short film")["turn"] == 1
