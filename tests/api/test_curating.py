"""The curators' routes."""

from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.api.conftest import CURATOR, client_for


@pytest.fixture
def desk(own_client):
    own_client.headers.update(CURATOR)
    return own_client


@pytest.fixture(scope="module")
def viewer(sample):
    client = client_for(sample)
    client.headers.update(CURATOR)
    return client


def items(client, path, **query):
    response = client.get(f"/v1/{path}", params=query)
    assert response.status_code == 200, response.text
    return response.json()["items"]


def ids(client, path, **query):
    return [item["id"] for item in items(client, path, **query)]


def test_posts_are_found_by_a_prefix_and_shown_in_full(viewer):
    [found, *_] = items(viewer, "posts", q="apollo", kind="article")
    assert found["id"] in ids(viewer, "posts", q="apol")
    post = viewer.get(f"/v1/posts/{found['id']}").json()
    assert post.items() >= found.items()
    assert [sentence["step"] for sentence in post["chain"]] == list(range(len(post["chain"])))
    assert all(post[part] for part in ("summary", "chain", "topics", "rank_reasons"))


def test_pages_cover_every_post_once(viewer):
    seen, cursor = [], ""
    while cursor is not None:
        page = viewer.get("/v1/posts", params={"limit": 40, "cursor": cursor}).json()
        seen, cursor = seen + [post["id"] for post in page["items"]], page["next"]
    assert len(set(seen)) == len(seen) == viewer.get("/v1/stats").json()["posts"]


def test_posts_are_filtered_by_kind_and_date(viewer):
    found = items(viewer, "posts", kind="article", since="1960-01-01", until="1969-12-31")
    assert {(post["kind"], post["published"][:3]) for post in found} == {("article", "196")}
    assert not items(viewer, "posts", source="nowhere")


def test_a_topic_has_facts_and_a_paged_neighbourhood(viewer):
    [topic, *_] = items(viewer, "topics", q="the beatl")
    assert topic["label"] == "The Beatles"
    assert viewer.get(f"/v1/topics/{topic['id']}").json()["facts"]
    around = viewer.get(f"/v1/topics/{topic['id']}/neighbourhood", params={"limit": 2}).json()
    assert len(around["edges"]) == 2 < around["total"]
    assert around["next"]


def test_an_edit_records_who_and_what_and_is_undone_once(desk):
    [post, *_] = items(desk, "posts", kind="article")
    change = {"title": "A new title", "pinned": True}
    edited = desk.patch(f"/v1/posts/{post['id']}", json=change, headers={"X-Curator": "desk"})
    assert edited.json().items() >= change.items()
    [edit] = items(desk, "edits", target=post["id"])
    assert edit == edited.json()["edit"]
    assert edit["who"] == "desk"
    assert {c["aspect"]: c["before"] for c in edit["changes"]} == {"pinned": None, "title": None}
    assert desk.post(f"/v1/edits/{edit['id']}/undo").status_code == 200
    assert desk.get(f"/v1/posts/{post['id']}").json().items() >= post.items()
    assert desk.post(f"/v1/edits/{edit['id']}/undo").status_code == 409


def test_a_bulk_edit_changes_all_or_none(desk):
    jokes = ids(desk, "posts", kind="joke", limit=1000)
    assert desk.patch("/v1/posts", json={"ids": [*jokes, "no"], "deleted": True}).status_code == 404
    assert ids(desk, "posts", kind="joke", limit=1000) == jokes
    desk.patch("/v1/posts", json={"ids": jokes, "deleted": True})
    assert not ids(desk, "posts", kind="joke")
    assert desk.get(f"/v1/posts/{jokes[0]}").status_code == 404
    assert set(ids(desk, "review/marked/deleted", limit=1000)) == set(jokes)
    desk.patch("/v1/posts", json={"ids": jokes, "deleted": False})
    assert set(ids(desk, "posts", kind="joke", limit=1000)) == set(jokes)


def test_topics_merge_and_split(desk):
    kept, merged = ids(desk, "topics", kind="item", limit=2)
    before = desk.get(f"/v1/topics/{merged}").json()
    assert desk.patch(f"/v1/topics/{merged}", json={"merged_into": kept}).json()["id"] == kept
    assert desk.patch(f"/v1/topics/{kept}", json={"merged_into": merged}).status_code == 409
    desk.patch("/v1/topics", json={"ids": [merged], "merged_into": None})
    assert desk.get(f"/v1/topics/{merged}").json() == before


def test_blocks_are_listed(desk):
    [topic] = ids(desk, "topics", limit=1)
    desk.patch(f"/v1/topics/{topic}", json={"blocked": True})
    desk.patch("/v1/publishers", json={"names": ["The Daily Bugle"], "blocked": True})
    assert ids(desk, "review/blocked-topics") == [topic]
    assert items(desk, "review/blocked-publishers") == ["daily bugle"]


def test_approving_takes_a_post_off_the_queue(desk):
    first, second = ids(desk, "review/unapproved", limit=2)
    desk.patch(f"/v1/posts/{first}", json={"approved": True})
    assert ids(desk, "review/unapproved", limit=1) == [second]


@pytest.mark.parametrize(
    "change",
    [
        {"hiden": True},
        {"hidden": "no"},
        {"title": " "},
        {"title": "x" * 5001},
        {"chain": []},
        {"embargo_until": "1999-01-01T00:00:00Z"},
        {"embargo_until": "0001-01-01T00:00:00+23:00"},
        {"embargo_until": "9999-12-31T23:59:59-23:00"},
        {"pinned": True, "summary": []},
    ],
)
def test_a_bad_change_is_refused_whole(viewer, change):
    [key] = ids(viewer, "posts", kind="article", limit=1)
    assert viewer.patch(f"/v1/posts/{key}", json=change).status_code == 422
    assert not items(viewer, "edits")


ODD = st.text(max_size=12) | st.sampled_from(["' OR 1=1 //", '"a" AND (b', "title:*", "\0", "٣"])


@settings(max_examples=15)
@given(text=ODD)
def test_no_query_is_a_fault(viewer, text):
    for path in ("posts", "topics", "topics/Q1299/neighbourhood", "edits"):
        for query in ({"q": text, "source": text}, {"cursor": text}, {"target": text}):
            assert viewer.get(f"/v1/{path}", params=query).status_code in (200, 422)
    for path in ("posts", "topics"):
        assert viewer.get(f"/v1/{path}/x{quote(text)}").status_code in (307, 404, 422)


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=ODD)
def test_no_wording_is_a_fault(desk, text):
    [post] = ids(desk, "posts", kind="article", limit=1)
    requests = [
        ("PATCH", f"posts/{post}", {"title": text, "summary": text}),
        ("PATCH", f"posts/{post}", {"mentions": {text: None}}),
        ("PATCH", f"posts/{post}", {"teasers": {text: text}}),
        ("PATCH", "topics/Q1299", {"add_aliases": [text]}),
        ("PATCH", "publishers", {"names": [text], "blocked": True}),
        ("POST", "posts", {"kind": "fact", "sentences": [text], "publisher": text}),
        ("POST", f"posts/{post}/comments", {"text": text, "attribution": text}),
    ]
    for method, path, body in requests:
        assert desk.request(method, f"/v1/{path}", json=body).status_code in (200, 201, 404, 422)


def test_a_replaced_upload_is_listed_and_restored(desk):
    for price in ("four", "six"):
        text = f"# Ferry\n\nThe ferry to Skarn costs {price} pounds for every passenger."
        assert desk.post("/v1/ingest", files={"files": ("ferry.md", text)}).status_code == 200
    [version] = items(desk, "versions")
    assert (version["fate"], "six" in version["now"]["text"]) == ("replaced", True)
    restore = f"/v1/versions/{version['id']}/restore"
    assert desk.post(restore, headers={"X-Curator": "Ines"}).json()["restored_by"] == "Ines"
    assert "four pounds" in desk.get(f"/v1/posts/{version['post_id']}").text
    assert len(items(desk, "versions", post=version["post_id"])) == 2
    assert desk.post(restore).status_code == 409
    assert desk.post("/v1/versions/none/restore").status_code == 404
