"""Ingests, edits and talks until it is killed, reporting each write once it has returned."""

from importlib import import_module
from itertools import count

from dialog.understanding.understand import understand
from ingest.document import Document
from ingest.reading.reader import read_documents
from language.models import Models
from tests.sample import NOW, runtime_in

TOWNS = ["Lisbon", "Oslo", "Kyoto", "Quito", "Perth"]
THINGS = ["library", "harbour", "stadium", "observatory", "market", "school", "bridge"]


def article(number):
    town, thing = TOWNS[number % len(TOWNS)], THINGS[number % len(THINGS)]
    return Document(
        key=f"article {number}",
        title=f"{town} plans {thing} number {number}",
        text=f"The council of {town} approved {number + 2} million euros for a new {thing}. "
        f"Builders expect the {thing} to take {3 * number + 2} weeks and {7 * number + 9} workers.",
        published=NOW - 3600 * number,
    )


def load_before_forking():
    """Otherwise each victim would spend seconds on starting."""
    slow = "dialog.skills.ensemble learning.ranking.serving ingest.job graph.ranking.compute"
    for module in (*slow.split(), "graph.engines.embedded", "pyarrow"):
        import_module(module)
    read_documents([article(0)], Models())
    understand("we drove along the coast", models=Models())


def store(runtime, numbers):
    runtime.job.pipeline.load("test", map(article, numbers))


def work(folder, first, acknowledge):
    with runtime_in(folder) as runtime:
        conversation = runtime.conversations.start().conversation_id
        acknowledge.send(("ready", None))
        for number in count(first):
            store(runtime, [number])
            acknowledge.send(("post", number))
            with runtime.store.curator.edit("tester") as draft:
                draft.hide([article(number).post_id], number % 2 == 1)
            acknowledge.send(("edit", number))
            runtime.job.pipeline.finish(NOW)
            for text in ("what's in the news", "yes", "go on"):
                acknowledge.send(("turn", runtime.conversations.say(conversation, text)))
