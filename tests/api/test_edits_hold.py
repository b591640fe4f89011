"""An edit holds from the next turn, inside a story too, and after the source is read again."""

import json

import pytest

from tests.api.conftest import CURATOR, client_for
from tests.graph.builders import item
from tests.sample import Chat, runtime_in

LIGHTHOUSE = {
    "id": "lighthouse",
    "title": "Skerrow lighthouse reopens as a museum",
    "publisher": "Coast Gazette",
    "url": "https://gazette.example/lighthouse",
    "text": (
        "The Skerrow lighthouse reopened as a museum on Friday after six years of repairs to its "
        "granite tower. Volunteers raised 340,000 pounds for the repairs through concerts, "
        "raffles and a sponsored swim around the harbour. The museum displays 900 logbooks that "
        "keepers of the lighthouse filled in over more than a century. Engineers rebuilt the "
        "great lantern of the lighthouse with glass prisms that a workshop made in Portugal. "
        "The museum expects 20,000 visitors in its first summer on the island of Skerrow. "
        "A new ferry will carry visitors to the lighthouse three times a day from the mainland."
    ),
}
COPY = LIGHTHOUSE | {"id": "copy", "publisher": "Isles Post", "url": "https://isles.example/1"}
OPENING = "any news about the skerrow lighthouse"
PROBES = ["repeat that", "yes", "how much did volunteers raise", "where did you get that", OPENING]
ITS_WORDS = ["museum", "340,000", "logbooks", "volunteers", "lantern", "gazette", "isles post"]


class Desk:
    def __init__(self, runtime):
        self.runtime = runtime
        self.client = client_for(runtime)
        self.client.headers.update(CURATOR)

    def call(self, method, path, body=None):
        response = self.client.request(method, f"/v1/{path}", json=body)
        assert response.is_success, response.text
        return response.json()

    def ingest(self, *rows):
        file = ("news.jsonl", "\n".join(map(json.dumps, rows)))
        assert not self.client.post("/v1/ingest", files={"files": file}).json()["failed"]

    def chat(self, *texts):
        chat = Chat(self.runtime.conversations)
        chat.say(*texts)
        return chat

    def post(self):
        key = self.chat(OPENING).replies[-1].sources[0].post_id
        return self.call("GET", f"posts/{key}")

    def patch(self, post, **change):
        return self.call("PATCH", f"posts/{post['id']}", change)


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    with runtime_in(tmp_path_factory.mktemp("edits")) as runtime:
        desk = Desk(runtime)
        desk.ingest(LIGHTHOUSE, COPY)
        yield desk


@pytest.fixture
def desk(stocked):
    """Undoes the test's edits afterwards."""
    earlier = len(stocked.call("GET", "edits?limit=1000")["items"])
    yield stocked
    edits = stocked.call("GET", "edits?limit=1000")["items"]
    for edit in edits[: len(edits) - earlier]:
        stocked.call("POST", f"edits/{edit['id']}/undo")
    stocked.ingest(LIGHTHOUSE, COPY)


def leaks(reply):
    spoken = " ".join([reply.text, reply.ssml, reply.reprompt, *reply.suggestions]).lower()
    return [word for word in ITS_WORDS if word in spoken] or list(reply.sources)


SILENCINGS = {
    "hide": lambda desk, post: desk.patch(post, hidden=True),
    "delete": lambda desk, post: desk.call("DELETE", f"posts/{post['id']}"),
    "embargo": lambda desk, post: desk.patch(post, embargo_until="2999-01-01T00:00:00Z"),
    "block topic": lambda desk, post: desk.call(
        "PATCH", f"topics/{post['topics'][0]['id']}", {"blocked": True}
    ),
    "block publishers": lambda desk, post: desk.call(
        "PATCH", "publishers", {"names": ["Coast Gazette", "Isles Post"], "blocked": True}
    ),
}


@pytest.mark.parametrize("silence", SILENCINGS.values(), ids=SILENCINGS)
def test_a_silenced_story_is_gone_from_conversations_inside_it(desk, silence):
    post = desk.post()
    places = [[], ["yes"], ["yes", "where did you get that"], ["yes", "repeat that"]]
    chats = [(desk.chat(OPENING, *place), probe) for place in places for probe in PROBES]
    silence(desk, post)
    for chat, probe in chats:
        assert not leaks(chat.say(probe)), [reply.text for reply in chat.replies]
        assert not leaks(chat.say("go on"))
    longer = [row | {"text": row["text"] + " Tickets are free."} for row in (LIGHTHOUSE, COPY)]
    desk.ingest(*longer)
    assert not leaks(desk.chat(OPENING).replies[-1])


def test_the_next_sentence_is_said_in_the_curators_words_and_order(desk):
    post, chat = desk.post(), desk.chat(OPENING)
    first, second, *_, last = (sentence["id"] for sentence in post["chain"])
    words = "Boats will sail out to the old tower every morning, noon and evening, all year round."
    teaser = "Shall I tell you who paid?"
    desk.patch(post, chain=[first, last, second], sentences={last: words}, teasers={second: teaser})
    desk.ingest(LIGHTHOUSE, COPY)
    for hearing in (chat, desk.chat(OPENING)):
        told = " ".join(hearing.say("tell me more").text for _ in range(3))
        assert words in told
        assert post["chain"][-1]["text"] not in told
        assert told.index(words) < told.index(teaser) < told.index(post["chain"][1]["text"])


def test_words_that_a_curator_took_out_are_not_answered_from_a_copy(desk):
    post = desk.post()
    sums = next(sentence for sentence in post["sentences"] if "340,000" in sentence["text"])
    desk.patch(post, sentences={sums["id"]: "Volunteers raised a large sum for the repairs."})
    chat = desk.chat(
        "how much did volunteers raise for the skerrow lighthouse", OPENING, "yes", "yes"
    )
    assert not any("340,000" in reply.text for reply in chat.replies)
    assert [copy["silent"] for copy in desk.post()["copies"]] == ["copy of a reworded post"]


def said_in(reply, post):
    return next(
        sentence for sentence in post["sentences"] if sentence["quote"] == reply.sources[0].quote
    )


def test_a_repeat_does_not_bring_back_what_was_reworded(desk):
    post = desk.post()
    everything = [sentence["id"] for sentence in post["sentences"]]
    desk.patch(post, teasers=dict.fromkeys(everything, "Want to hear a scandal?"))
    chat = desk.chat(OPENING, "yes")
    assert "scandal" in chat.replies[-1].text
    desk.patch(post, teasers=dict.fromkeys(everything, "Shall I go on?"))
    assert "scandal" not in chat.say("repeat that").text

    chat = desk.chat(OPENING, "yes")
    said = said_in(chat.replies[-1], post)
    opening = " ".join(said["text"].split()[:4])
    desk.patch(post, sentences={said["id"]: opening})
    assert " ".join(said["text"].split()[-4:]) not in chat.say("repeat that").text

    chat = desk.chat(OPENING)
    desk.patch(post, title="Old tower welcomes guests")
    assert post["title"] not in chat.say("repeat that").text


def test_a_repeat_stands_after_an_edit_that_changes_no_words(desk):
    post, chat = desk.post(), desk.chat(OPENING, "yes", "where did you get that")
    said = chat.replies[-1].text
    desk.patch(post, pinned=True)
    assert chat.say("repeat that").text == said


def test_a_publishers_correction_is_said_and_the_rewording_goes_to_review(desk):
    post = desk.post()
    sums = next(sentence for sentence in post["sentences"] if "340,000" in sentence["text"])
    desk.patch(post, sentences={sums["id"]: "Volunteers raised a splendid 340,000 pounds."})
    corrected = LIGHTHOUSE["text"].replace("340,000", "34,000")
    desk.ingest(LIGHTHOUSE | {"text": corrected}, COPY | {"text": corrected})
    assert "34,000" in desk.chat(OPENING, "how much did volunteers raise").replies[-1].text
    [change] = desk.call("GET", "review/source-changes")["items"]
    assert "340,000" in change["source_before"]
    assert "34,000" in change["source_now"]
    desk.patch(post, sentences={change["sentence_id"]: None})
    assert not desk.call("GET", "review/source-changes")["items"]


def test_a_written_post_and_an_alias_work_at_once(desk):
    topic = desk.post()["topics"][0]["id"]
    fact = "The stairs of that tower have exactly 212 steps."
    desk.call("POST", "posts", {"kind": "fact", "sentences": [fact], "topics": [topic]})
    desk.call("PATCH", f"topics/{topic}", {"add_aliases": ["Old Blinky"]})
    assert "212 steps" in desk.chat("tell me a fact about old blinky").replies[-1].text


def test_a_written_comment_is_said_until_it_is_hidden(desk):
    post = desk.post()
    comments = f"posts/{post['id']}/comments"
    written = desk.call("POST", comments, {"text": "The view alone is worth the crossing."})
    chat = desk.chat(OPENING, "what do people think")
    assert "worth the crossing" in chat.replies[-1].text
    desk.call("PATCH", f"{comments}/{written['id']}", {"hidden": True})
    assert "crossing" not in chat.say("repeat that").text


def test_a_hidden_story_is_not_offered_as_related(own_sample):
    desk = Desk(own_sample)
    posts = desk.call("GET", "posts?kind=article&limit=100")["items"]
    details = (desk.call("GET", f"posts/{post['id']}") for post in posts)
    post = next(post for post in details if post["related"])
    chat = desk.chat(f"any news about {post['title']}")
    assert chat.replies[-1].sources[0].post_id == post["id"]
    related = [link["id"] for link in post["related"]]
    desk.call("PATCH", "posts", {"ids": related, "hidden": True})
    told = {source.post_id for _ in range(15) for source in chat.say("yes").sources}
    assert told - {post["id"]}
    assert not told & set(related)


def test_a_fact_that_names_a_blocked_topic_is_not_repeated(own_sample):
    desk = Desk(own_sample)
    chat = desk.chat("who directed forrest gump")
    [director] = chat.replies[-1].answer
    desk.call("PATCH", f"topics/{director.id}", {"blocked": True})
    assert director.value not in chat.say("repeat that").text


def test_approved_only_mode_says_what_was_passed_and_no_more(tmp_path):
    with runtime_in(tmp_path, dialog={"approved_only": True}) as runtime:
        desk = Desk(runtime)
        desk.ingest(LIGHTHOUSE)
        assert not leaks(desk.chat(OPENING).replies[-1])
        [post] = desk.call("GET", "review/unapproved")["items"]
        desk.patch(post, approved=True)
        chat = desk.chat(OPENING)
        assert post["title"] in chat.replies[-1].text
        desk.patch(post, approved=False)
        assert not leaks(chat.say("yes"))


def test_approved_only_mode_does_not_say_what_an_unapproved_topic_is(tmp_path):
    film = item("Q1", "Rebecca", sitelinks=90, types=("Q11424",), wikipedia_title="Rebecca (film)")
    with runtime_in(tmp_path, dialog={"approved_only": True}) as runtime:
        runtime.store.writer.store_items([film])
        desk = Desk(runtime)
        assert not desk.chat("tell me about rebecca").replies[-1].sources
        desk.call("PATCH", "topics/Q1", {"approved": True})
        assert "Rebecca is a film" in desk.chat("tell me about rebecca").replies[-1].text
