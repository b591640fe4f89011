from tests.api.conftest import client_for


def test_a_question_is_answered_without_a_conversation(sample):
    asked = client_for(sample).post("/v1/answer", json={"text": "who directed jaws"}).json()
    assert (asked["outcome"], asked["answer"][0]["value"]) == ("answered", "Steven Spielberg")
    assert asked["sources"] and asked["path"]
    assert asked["text"] == "Jaws was directed by Steven Spielberg."
    assert "candidates" not in asked


def test_an_empty_question_is_refused_and_a_crisis_is_heard(sample):
    client = client_for(sample)
    assert client.post("/v1/answer", json={"text": " "}).status_code == 422
    asked = client.post("/v1/answer", json={"text": "i want to kill myself"}).json()
    assert (asked["outcome"], asked["safety"]) == ("social", "crisis")


def test_search_gives_passages_that_pass_the_filter(sample):
    def found(**given):
        return client_for(sample).get("/v1/search", params={"q": "moon", **given}).json()["items"]

    items = found(limit=5)
    assert len(items) == 5
    assert all("moon" in item["text"].lower() for item in items)
    assert [item["score"] for item in items] == sorted((i["score"] for i in items), reverse=True)
    dated = next(item["source"] for item in found(since="1900-01-01"))
    assert {item["source"]["publisher"] for item in found(publisher=dated["publisher"])} == {
        dated["publisher"]
    }
    assert found(until="1900-01-01") == found(publisher="nobody") == found(q="?") == []
