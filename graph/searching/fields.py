"""What the search index holds of each post and of each of its passages."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tantivy import (
    Document,
    Filter,
    SchemaBuilder,
    TextAnalyzer,
    TextAnalyzerBuilder,
    Tokenizer,
)

from graph.engines import Row
from graph.model import Sentence, SentenceForm
from graph.names import POSSESSIVE, name_key

TITLE = -1  # the position of a post's title among its passages
MAINLY_ABOUT = 0.4


def _with_marker() -> SchemaBuilder:
    return (
        SchemaBuilder()
        .add_text_field("id", stored=True, tokenizer_name="raw", index_option="basic")
        .add_text_field("state", stored=True, tokenizer_name="raw")
    )


POSTS = (
    _with_marker()
    .add_text_field("kind", tokenizer_name="raw", index_option="basic")
    .add_text_field("source", tokenizer_name="raw", index_option="basic")
    .add_text_field("topics", tokenizer_name="raw", index_option="basic")
    .add_text_field("main", tokenizer_name="raw", index_option="basic")
    .add_text_field("publisher", tokenizer_name="whitespace", index_option="basic")
    .add_integer_field("published", indexed=True, fast=True)
    .add_text_field("title", tokenizer_name="stems", index_option="freq")
    .add_text_field("text", tokenizer_name="stems", index_option="freq")
    .add_text_field("typed", tokenizer_name="whitespace", index_option="basic")
    .build()
)
PASSAGES = (
    _with_marker()
    .add_integer_field("position", stored=True)
    .add_text_field("text", tokenizer_name="stems", index_option="freq")
    .add_text_field("around", tokenizer_name="stems", index_option="freq")
    .build()
)


def stemmer() -> TextAnalyzer:
    return TextAnalyzerBuilder(Tokenizer.whitespace()).filter(Filter.stemmer("english")).build()


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    # An analyzer cannot be shared between threads, and is cheap to build.
    return "".join(stemmer().analyze(word))


def plain_words(text: str) -> str:
    return name_key(POSSESSIVE.sub("", text))


def stems(text: str) -> list[str]:
    return [stem(word) for word in plain_words(text).split()]


def documents_of(
    post: Row, title: str | None, sentences: Sequence[Sentence], links: str | None
) -> tuple[Document, Iterator[Document]]:
    """One for the post, and one for each passage. `links` are those of its Outline."""
    heading = plain_words(title or "")
    texts = [plain_words(sentence.text) for sentence in sentences]
    text, topics = " ".join(texts), json.loads(links or "[]")
    document = Document(
        id=post["id"],
        kind=post["kind"],
        source=post["source"],
        topics=[topic for topic, _ in topics],
        main=[topic for topic, about in topics if about >= MAINLY_ABOUT],
        publisher=plain_words(post["publisher"] or ""),
        title=heading,
        text=f"{heading} {text}",
        typed=f"{heading} {text}",
    )
    if post["published"] is not None:
        document.add_integer("published", post["published"])
    return document, _passages(post["id"], heading, sentences, texts)


def _passages(
    post_id: str, heading: str, sentences: Sequence[Sentence], texts: Sequence[str]
) -> Iterator[Document]:
    if heading:
        yield _passage(post_id, TITLE, heading, "")
    for at, sentence in enumerate(sentences):
        if sentence.form is not SentenceForm.HEADING:
            before = texts[at - 1] if at else heading
            around = [*map(plain_words, sentence.section), before, *texts[at + 1 : at + 2]]
            yield _passage(post_id, sentence.position, texts[at], " ".join(around))


def _passage(post_id: str, position: int, text: str, around: str) -> Document:
    document = Document(id=post_id, text=text, around=around)
    document.add_integer("position", position)
    return document
