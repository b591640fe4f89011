import json
import re

from graph.model import NEWS_KINDS, PostKind
from language.safety import screen_content
from segue.runtime import SAMPLE

ROWS = [
    json.loads(line)
    for file in sorted(SAMPLE.glob("*.jsonl"))
    for line in file.read_text(encoding="utf-8").splitlines()
]
TRIPLES = (SAMPLE / "entities.nt").read_text(encoding="utf-8")


def test_every_post_is_marked_as_sample_content():
    assert len({row["id"] for row in ROWS}) == len(ROWS)
    assert {row["publisher"] for row in ROWS} == {"Segue sample"}
    comments = [comment for row in ROWS for comment in row.get("comments", ())]
    assert {comment["attribution"] for comment in comments} == {"a sample comment"}


def test_nothing_in_it_waits_for_a_curator(models):
    kinds = {row["id"]: PostKind(row.get("kind", "article")) for row in ROWS}
    held = [r["text"] for r in ROWS if screen_content(r["text"], kinds[r["id"]], models).held]
    assert held == []


def test_every_item_that_is_pointed_at_is_described():
    described = set(re.findall(r"/(Q\d+)> <http://schema.org/description>", TRIPLES))
    assert len(described) >= 300
    assert set(re.findall(r"/entity/(Q\d+)>", TRIPLES)) == described
    assert {row["about"] for row in ROWS if "about" in row} <= described


def test_most_stories_lead_to_another(sample):
    graph = sample.store.reader
    stories = list(graph.front_page(NEWS_KINDS))
    assert len(stories) >= 40
    assert sum(bool(graph.related(post.id)) for post in stories) >= 0.75 * len(stories)


def test_it_has_namesakes_to_ask_about(talk):
    for name in ("angels and demons", "dune", "georgia"):
        assert talk().say(f"tell me about {name}").skill == "clarify"
