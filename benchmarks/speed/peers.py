"""The peers. They run in an environment of their own, since they pin other versions.

The argument names the peer. Standard input holds what it is given, as JSON.
"""

import json
import os
import sys
import time
from collections.abc import Sequence


def haystack(articles: Sequence[str], queries: Sequence[str]) -> list[float]:
    """Milliseconds for each query."""
    os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
    from haystack import Document
    from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore

    store = InMemoryDocumentStore()
    store.write_documents([Document(content=text) for text in set(articles)])
    retriever, times = InMemoryBM25Retriever(store, top_k=3), []
    retriever.run("warm up")
    for query in queries:
        began = time.perf_counter()
        retriever.run(query)
        times.append(1000 * (time.perf_counter() - began))
    return times


def pytextrank(articles: Sequence[str], parser: str) -> int:
    """Summarises the articles and finds their names, and counts what it found."""
    import pytextrank  # noqa: F401  (registers its pipe)
    import spacy

    nlp = spacy.load(parser)
    nlp.add_pipe("textrank")
    docs = nlp.pipe(articles, batch_size=16)
    return sum(len([*doc._.textrank.summary(limit_sentences=3), *doc.ents]) for doc in docs)


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](**json.load(sys.stdin))))
