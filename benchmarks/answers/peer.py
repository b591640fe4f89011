"""Haystack's BM25 and extractive reader. It runs in an environment of its own: see peer.txt.

Standard input holds `articles` and `questions`; standard output gets a reply to each question.
"""

import json
import os
import sys
import time

READER = "deepset/tinyroberta-squad2"
PASSAGE_WORDS = 100
PASSAGES_READ = 5


def main() -> None:
    os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"
    from haystack import Document
    from haystack.components.preprocessors import DocumentSplitter
    from haystack.components.readers import ExtractiveReader
    from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
    from haystack.document_stores.in_memory import InMemoryDocumentStore

    given = json.load(sys.stdin)
    articles = [Document(content=f"{each['title']}\n{each['text']}") for each in given["articles"]]
    splitter = DocumentSplitter(split_by="word", split_length=PASSAGE_WORDS, split_overlap=20)
    store = InMemoryDocumentStore()
    store.write_documents(splitter.run(articles)["documents"])
    retriever = InMemoryBM25Retriever(store, top_k=PASSAGES_READ)
    reader = ExtractiveReader(READER, top_k=1, no_answer=False)
    reader.warm_up()
    replies = []
    for question in ["Is it warm?", *given["questions"]]:
        began = time.perf_counter()
        [best] = reader.run(question, retriever.run(question)["documents"])["answers"]
        ms = 1000 * (time.perf_counter() - began)
        # It is given the 60 words around its answer, about as many as Segue may say.
        passage, at = best.document.content, best.document_offset.start
        words = [*passage[:at].split()[-30:], *passage[at:].split()[:30]]
        replies.append({"text": " ".join(words), "score": best.score, "ms": ms})
    print(json.dumps(replies[1:]))


if __name__ == "__main__":
    main()
