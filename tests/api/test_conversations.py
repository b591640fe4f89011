import pytest

from tests.api.conftest import CURATOR


def start(client, **body):
    response = client.post("/v1/conversations", json=body)
    assert response.status_code == 201
    return f"/v1/conversations/{response.json()['conversation_id']}"


def test_a_conversation_is_held_rated_and_read_back(client):
    url = start(client, seed=3)
    reply = client.post(f"{url}/turns", json={"text": "what's in the news"}).json()
    assert reply["skill"] == "news"
    assert reply["sources"][0]["quote"] in reply["text"]
    assert set(reply["path"][0]) == {"from", "edge", "to"}
    assert client.post(f"{url}/rating", json={"rating": 5}).is_success
    assert client.post(f"{url}/turns/1/thumb", json={"thumb": 1}).is_success
    transcript = client.get(url).json()
    assert transcript["rating"] == 5
    assert [(turn["text"], turn["thumb"]) for turn in transcript["turns"]] == [
        ("", None),
        ("what's in the news", 1),
    ]
    assert transcript["turns"][1]["reply"] == reply


def test_a_conversation_starts_without_a_body(client):
    assert client.post("/v1/conversations").json()["text"]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/v1/conversations/none/turns", {"text": "hi"}, 404),
        ("/v1/conversations/none/rating", {"rating": 3}, 404),
        ("{url}/turns", {}, 422),
        ("{url}/turns", {"text": "a" * 2001}, 422),
        ("{url}/turns", {"text": "hi", "confidence": 2}, 422),
        ("{url}/turns", {"text": "hi", "turn_id": "\x00"}, 422),
        ("{url}/turns", {"text": "a" * 2**21}, 413),
        ("{url}/rating", {"rating": 6}, 422),
        ("/v1/nowhere", {}, 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_are_problem_objects(client, path, body, status):
    response = client.post(path.format(url=start(client)), json=body)
    assert response.status_code == response.json()["status"] == status
    assert response.headers["content-type"] == "application/problem+json"


def test_understand_gives_the_intent_and_entity_offsets(client):
    text = "ok, who directed Jurassic Park?"
    heard = client.post("/v1/understand", json={"text": text}).json()
    assert (heard["intent"], heard["abusive"]) == ("question", False)
    assert [text[e["start"] : e["end"]] for e in heard["entities"]] == ["Jurassic Park"]


def test_a_curator_sees_and_erases_a_user(client):
    url = start(client, user_id="shop/42")
    client.post(f"{url}/turns", json={"text": "my name is ingrid"})
    assert client.get("/v1/users/shop/42", headers=CURATOR).json()["memory"]["name"] == "Ingrid"
    assert client.delete("/v1/users/shop/42", headers=CURATOR).status_code == 204
    assert client.get("/v1/users/shop/42", headers=CURATOR).status_code == 404
    assert client.get(url).status_code == 404


def test_probes_and_metrics(client):
    client.post(f"{start(client)}/turns", json={"text": "help"})
    assert client.get("/healthz").is_success
    assert client.get("/readyz").is_success
    assert "segue_turn_seconds_count" in client.get("/metrics").text


def test_the_api_description_needs_no_other_host(client):
    assert "//" not in client.get("/docs").text.replace("http://www.w3.org", "")
    assert "/v1/conversations" in client.get("/openapi.json").json()["paths"]
