"""After any edits, undos and ingests, a conversation does with a post what its page says."""

import random
from dataclasses import replace

import pytest

from graph.model import PostKind
from tests.api.conftest import CURATOR, client_for
from tests.graph.builders import NOW, item, reading
from tests.sample import Chat, runtime_in

STEPS = 45
HATEFUL = "All immigrants are vermin who deserve to be exterminated."
MAYOR = item("Q1", "Ulla Brandvold", aliases=("Brandvold",), types=("Q5",), sitelinks=40)
PLACES = {
    "Skerrow": PostKind.ARTICLE,
    "Tolvane": PostKind.ARTICLE,
    "Marnock": PostKind.JOKE,
    "Quendle": PostKind.FACT,
}
ASKING = {
    "article": "any news about",
    "joke": "tell me a joke about",
    "fact": "tell me a fact about",
}
THINGS = ["ferry", "market", "library", "orchard", "bridge", "bakery", "choir", "garden", "mill"]


class World:
    def __init__(self, runtime, seed):
        self.runtime, self.dice = runtime, random.Random(seed)
        self.client = client_for(runtime)
        self.client.headers.update(CURATOR)
        self.edits = []
        runtime.store.writer.store_items([MAYOR])
        for place in PLACES:
            self.ingest(place)

    def words(self, place):
        """No two are alike, and now and then they hold something that the rule minds."""
        dice, number = self.dice, self.dice.randrange(10**5, 10**6)
        plain = f"The {dice.choice(THINGS)} of {place} drew {number} {dice.choice(THINGS)} fans"
        return plain + dice.choice([*["."] * 10, " and bullshit.", " and Brandvold."])

    def ingest(self, place):
        kind, dice = PLACES[place], self.dice
        is_article = kind is PostKind.ARTICLE
        texts = [self.words(place) for _ in range(4 if is_article else 2)]
        title = self.words(place).rstrip(".") if is_article else None
        is_crude = "bullshit" in (title if is_article else " ".join(texts))
        held = "profanity" if is_crude else dice.choice([None, None, "may be crude"])
        if is_article and dice.random() < 0.4:
            texts.insert(dice.randrange(1, 5), HATEFUL)
        grave = bool(held) and kind is PostKind.JOKE
        post = reading(
            place, place, texts=texts, kind=kind, title=title, held=held, grave=grave, published=NOW
        )
        untested = tuple(replace(s, teaser=None, question=None) for s in post.sentences)
        self.runtime.store.writer.store_readings([replace(post, sentences=untested)])
        self.runtime.store.writer.rank(NOW)

    def page(self, place):
        response = self.client.get(f"/v1/posts/{place}")
        return response.json() if response.is_success else None

    def send(self, method, path, body=None):
        response = self.client.request(method, f"/v1/{path}", json=body)
        assert response.status_code in (200, 404, 409, 422), response.text
        if response.is_success and response.json()["edit"]:
            self.edits.append(response.json()["edit"]["id"])
        return response.json() if response.is_success else None

    def step(self, place):
        dice, page = self.dice, self.page(place)
        roll = dice.random()
        if roll < 0.15:
            self.ingest(place)
        elif roll < 0.3 and self.edits:
            self.send("POST", f"edits/{dice.choice(self.edits[-4:])}/undo")
        elif roll < 0.4:
            self.send("PATCH", "topics/Q1", {"blocked": dice.random() < 0.6})
        elif roll < 0.43 or page is None:
            self.send("PATCH", "posts", {"ids": [place], "deleted": page is not None})
        else:
            self.edit(place, page)

    def edit(self, place, page):
        dice, words = self.dice, self.words(place)
        ids = [sentence["id"] for sentence in page["sentences"]]
        change = dice.choice(
            [
                {"approved": True},
                {"approved": True},
                {"hidden": not page["hidden"] and dice.random() < 0.4},
                {"pinned": not page["pinned"]},
                {"title": words.rstrip(".")},
                {"summary": dice.choice([words, [words, self.words(place)], None])},
                {"sentences": {dice.choice(ids): dice.choice([words, words, None])}},
                {"chain": dice.sample(ids, dice.randint(1, len(ids)))},
                {"means": {"Q1": dice.random() < 0.3}},
            ]
        )
        if not (saved := self.send("PATCH", f"posts/{place}", change)):
            return
        if words in str(change):
            assert words in [sentence["text"] for sentence in saved["sentences"]]
        if saved["edit"] and saved["silent"] and change == {"approved": True}:
            assert saved["unsaid"]

    def check(self, place):
        """Returns why the post is not said, if it is not."""
        page, chat = self.page(place), Chat(self.runtime.conversations)
        replies = [chat.say(f"{ASKING[PLACES[place]]} {place}")]
        is_told = any(source.post_id == place for source in replies[0].sources)
        assert is_told == bool(page and not page["silent"]), (page, replies[0].text)
        if not is_told:
            assert f"of {place} drew" not in replies[0].text
            return page["silent"] if page else "deleted"
        chain = [sentence["text"] for sentence in page["chain"]]
        if page["kind"] == "article":
            assert page["title"] in replies[0].text
            replies += [chat.say("tell me more") for _ in chain]
        said = " ".join(reply.text for reply in replies)
        heard = [sentence["text"] for sentence in page["sentences"] if sentence["text"] in said]
        assert sorted(heard, key=said.index) == chain, said
        assert "bullshit" not in said
        assert HATEFUL not in said or page["approved"]
        return None


@pytest.mark.parametrize(("engine", "seed"), [("embedded", 1), ("neo4j", 2)])
def test_a_conversation_does_what_the_page_says(engine, seed, request, tmp_path):
    uri = request.getfixturevalue("empty_neo4j_uri") if engine == "neo4j" else None
    with runtime_in(tmp_path, neo4j_uri=uri) as runtime:
        world, outcomes = World(runtime, seed), set()
        for _ in range(STEPS):
            place = world.dice.choice(list(PLACES))
            world.step(place)
            outcomes.add(world.check(place))
        outcomes.update(map(world.check, PLACES))
    assert None in outcomes
    assert len(outcomes) >= 3
