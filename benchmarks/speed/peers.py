"""The peers' times, as JSON. It runs in an environment of its own, since they pin other versions.

Standard input holds `articles`, `queries` and the folder of the spaCy model, `parser`.
"""

import json
import os
import re
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

ARTICLES_READ = 300


def median_ms(answer: Callable[[str], object], queries: Sequence[str]) -> float:
    answer("warm up")
    seconds = []
    for query in queries:
        began = time.perf_counter()
        answer(query)
        seconds.append(time.perf_counter() - began)
    return 1000 * statistics.median(seconds)


def haystack_ms(articles: Sequence[str], queries: Sequence[str]) -> float:
    os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
    from haystack import Document
    from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore

    store = InMemoryDocumentStore()
    store.write_documents([Document(content=text) for text in set(articles)])
    return median_ms(InMemoryBM25Retriever(store, top_k=3).run, queries)


def chatterbot_ms(articles: Sequence[str], queries: Sequence[str]) -> float:
    """Each article's first sentence is a statement, answered by its second."""
    from chatterbot import ChatBot
    from chatterbot.trainers import ListTrainer

    bot = ChatBot("peer", read_only=True)
    trainer = ListTrainer(bot, show_training_progress=False)
    trainer.train([s[:250] for text in articles for s in re.split(r"(?<=[.!?])\s+", text)[:2]])
    return median_ms(bot.get_response, queries)


def pytextrank_per_second(articles: Sequence[str]) -> float:
    import pytextrank  # noqa: F401  (registers its pipe)
    import spacy

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("textrank")
    sample = articles[:: len(articles) // ARTICLES_READ]
    began = time.perf_counter()
    for doc in nlp.pipe(sample, batch_size=16):
        list(doc._.textrank.summary(limit_sentences=3)), doc.ents
    return len(sample) / (time.perf_counter() - began)


def main() -> None:
    given = json.load(sys.stdin)
    articles, queries = given["articles"], given["queries"]
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("en_core_web_sm").symlink_to(given["parser"])  # they load it by this name
        times = {
            "haystack_ms": haystack_ms(articles, queries),
            "chatterbot_ms": chatterbot_ms(articles, queries),
            "pytextrank_articles_per_s": pytextrank_per_second(articles),
        }
    print(json.dumps(times))


if __name__ == "__main__":
    main()
