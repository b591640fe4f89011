"""The queries that the search index answers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from tantivy import FieldType, Occur, Query, Schema

from graph.reading.post_filter import PostFilter
from graph.searching.fields import PASSAGES, POSTS, plain_words, stem

Members = Callable[[str], Sequence[str]]  # a topic's id, and those of the topics merged with it
Terms = Mapping[str, float]  # stems, and how much each counts

MOST_WORDS = 24
TITLE_BOOST = 3.0
MAIN_TOPIC_SCORE = 5.0
ASKED_IN_TITLE = 0.4
ASKED_AROUND = 0.4


def filter_query(wanted: PostFilter, members: Members, as_typed: bool = False) -> Query:
    """Posts with every word, scored by words and main topics. `as_typed`: the last is a prefix."""
    scored = [] if wanted.words is None else [_every_word(wanted.words, as_typed)]
    for topic in wanted.topics:
        main = Query.const_score_query(_among("main", members(topic)), MAIN_TOPIC_SCORE)
        scored.append(main if wanted.mainly else _any([main, _among("topics", members(topic))]))
    return _narrowed(_all(scored), wanted, members)


def posts_query(terms: Terms, wanted: PostFilter, among: Sequence[str] | None) -> Query:
    """Posts with any of the terms."""
    query = _any(_weighted(POSTS, terms, {"text": 1.0, "title": ASKED_IN_TITLE}))
    if among is not None:
        query = _all([query, _among("id", among)])
    return query if wanted == PostFilter() else _narrowed(query, wanted, lambda topic: [topic])


def passages_query(terms: Terms, posts: Mapping[str, float]) -> Query:
    """The passages of these posts, each starting from the score given for its post."""
    own = (
        Query.const_score_query(Query.term_query(PASSAGES, "id", key, "basic"), score)
        for key, score in posts.items()
    )
    words = _weighted(PASSAGES, terms, {"text": 1.0, "around": ASKED_AROUND})
    return _all([_any(own), _any(words)])


def _weighted(schema: Schema, terms: Terms, fields: Mapping[str, float]) -> Iterator[Query]:
    for term, weight in terms.items():
        for field, boost in fields.items():
            yield Query.boost_query(Query.term_query(schema, field, term, "freq"), weight * boost)


def _narrowed(query: Query, wanted: PostFilter, members: Members) -> Query:
    needed = [Query.const_score_query(each, 0) for each in _conditions(wanted)]
    unwanted = [
        *(_among("topics", members(topic)) for topic in wanted.without_topics),
        *map(_every_word, wanted.without_words),
        *map(_published_by, wanted.without_publishers),
    ]
    clauses = [(Occur.Must, each) for each in (query, *needed)]
    return Query.boolean_query(clauses + [(Occur.MustNot, each) for each in unwanted])


def _conditions(wanted: PostFilter) -> Iterator[Query]:
    if wanted.kinds:
        yield _among("kind", [str(kind) for kind in wanted.kinds])
    for word in plain_words(wanted.in_title or "").split()[:MOST_WORDS]:
        yield _among("title", [stem(word)])
    if wanted.among is not None:
        yield _among("id", wanted.among)
    if wanted.source is not None:
        yield _among("source", [wanted.source])
    if wanted.publishers:
        yield _any(map(_published_by, wanted.publishers))
    if wanted.since is not None or wanted.until is not None:
        yield Query.range_query(POSTS, "published", FieldType.Integer, wanted.since, wanted.until)


def _every_word(text: str, as_typed: bool = False) -> Query:
    words = plain_words(text).split()[:MOST_WORDS]
    fields = {"text": 1.0, "title": TITLE_BOOST}
    clauses = [_any(_weighted(POSTS, {stem(word): 1.0}, fields)) for word in words]
    if as_typed and words:
        begun = Query.fuzzy_term_query(POSTS, "typed", words[-1], distance=0, prefix=True)
        clauses[-1] = _any([clauses[-1], begun])
    return _all(clauses) if words else Query.empty_query()


def _published_by(name: str) -> Query:
    words = [word for word in plain_words(name).split() if word != "the"]
    return _all(_among("publisher", [word]) for word in words) if words else Query.empty_query()


def _among(field: str, values: Sequence[str]) -> Query:
    return Query.const_score_query(Query.term_set_query(POSTS, field, list(values)), 0)


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _all(queries: Iterable[Query]) -> Query:
    clauses = [(Occur.Must, query) for query in queries]
    return Query.boolean_query(clauses) if clauses else Query.all_query()
