"""The things that RDF describes under the user's own IRIs. Each becomes a document, like a row."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import unquote

from graph.model import OWN, LeftOut, PostKind, Statement, Topic
from graph.names import name_key, own_topic
from graph.storing.rows import short_hash
from ingest.blocks import Block, Body, Cell, paragraphs, row_block
from ingest.document import Document, Skipped
from ingest.files.keys import Keys
from ingest.files.plain import marked_body, plain_line, web_url
from ingest.files.status import why_unpublished
from ingest.reading.things import described, property_named
from ingest.wikidata.items import entity_id

# Wikidata's dumps also describe Wikipedia's pages and their own ontology.
_WIKIMEDIA = re.compile(r"https?://(?:[\w-]+\.)*(?:wik[a-z]+|mediawiki)\.org/|http://wikiba\.se/")
_VOCABULARY = re.compile(r"http://www\.w3\.org/.*[#/]\w*(?:Class|Property|Ontology|Restriction)")
_LABELS = ("pref label", "label", "name", "title", "headline")  # the best first
_ALIASES = ("alt label", "alternate name", "alternative")
_PROSE = ("description", "comment", "abstract", "definition", "text", "article body")
_LIST_PARTS = ("first", "rest")
_NIL = "http://www.w3.org/1999/02/22-rdf-syntax-ns#nil"
_DEEPEST = 50  # blank nodes within blank nodes, or the items of a list


class Term(NamedTuple):
    value: str  # a blank node's starts with "_:"
    is_node: bool
    language: str | None = None


class OwnTriples:
    def __init__(self) -> None:
        self._said: defaultdict[str, list[tuple[str, Term]]] = defaultdict(list)
        self._vocabulary: set[str] = set()
        self._names: dict[str, str | None] = {}

    def add(self, subject: str, predicate: str, term: Term) -> None:
        self._said[subject].append((predicate, term))
        self._vocabulary.add(predicate)
        if _words_of(predicate) == "type" and term.is_node:
            self._vocabulary.add(subject if _VOCABULARY.fullmatch(term.value) else term.value)

    @property
    def has_names(self) -> bool:
        """Labels, or IRIs that end in words."""
        return any(
            self._label(node) or (not _is_blank(node) and re.search(r"[a-z]{4}", _words_of(node)))
            for node in self._said
        )

    def documents(self, where: str, scope: str) -> Iterator[Document | Skipped]:
        keys = Keys(scope, shared=set())
        for node in self._said:
            if node in self._vocabulary or (_is_blank(node) and not self._label(node)):
                continue
            document = self._document(
                node, f"{where}, {self._name(node) if _is_blank(node) else node}"
            )
            document = replace(document, publisher=PurePath(where).name)
            # Several files may each say something of one IRI.
            key = f"id:{scope}:{node}"
            yield keys.assign(document) if _is_blank(node) else replace(document, key=key)

    def _document(self, node: str, where: str) -> Document:
        name, url = self._name(node), None
        prose: list[Block] = []
        aliases: list[str] = []
        statements, cells = [], []
        for predicate, term in self._english(node):
            role = _words_of(predicate)
            if _is_prose(predicate) and not term.is_node:
                prose += paragraphs(term.value)
            elif role == "accepted answer":
                answers = (part for each, part in self._english(term.value) if _is_prose(each))
                prose += (block for part in answers for block in marked_body(part.value).blocks)
            elif role == "url" and not url and web_url(term.value):
                url = web_url(term.value)
            elif role in (*_LABELS, *_ALIASES) and not term.is_node:
                aliases += {plain_line(term.value)} - {name, ""}
            else:
                for column, statement in self._statements(self._name(predicate), term, {node}):
                    statements.append(statement)
                    cells.append(Cell(column.capitalize(), statement.value or ""))
        cells += (Cell("Also called", alias) for alias in aliases)
        foreign = [term.value for _, term in set(self._said[node]) - set(self._english(node))]
        text = " ".join(sorted(foreign))
        left_out = (LeftOut("not English", len(text.split()), text),) if foreign else ()
        is_question = name.endswith("?") and bool(prose)
        row = (row_block([Cell("Name", name), *cells]),) if cells and not is_question else ()
        topic = Topic(id=self._id(node), label=name, aliases=tuple(aliases))
        document = Document(
            key="",
            kind=PostKind.REFERENCE,
            title=name,
            external_id=None if _is_blank(node) else node,
            url=url,
            thing=None if is_question else described(topic, statements),
            unpublished=why_unpublished(dict(cells), is_post=False),
            where=where,
        )
        return document.with_body(Body((*prose, *row), left_out))

    def _statements(
        self, column: str, term: Term, within: set[str]
    ) -> Iterator[tuple[str, Statement]]:
        """A blank node without a name, such as an address or a list, gives its parts."""
        node = term.value
        stated = Statement(property=property_named(column))
        if not term.is_node:
            yield column, replace(stated, value=_as_written(node))
        elif item := entity_id(node):
            yield column, replace(stated, object_id=item)
        elif _is_blank(node) and not self._label(node):
            if node not in within and len(within) < _DEEPEST:
                for predicate, part in self._english(node):
                    role = _words_of(predicate)
                    longer = column if role in _LIST_PARTS else f"{column} {self._name(predicate)}"
                    if role != "type" and part.value != _NIL:
                        yield from self._statements(longer, part, within | {node})
        elif node in self._vocabulary:
            yield column, replace(stated, value=self._name(node))
        elif node in self._said or not _is_a_page(node, within):
            yield column, replace(stated, object_id=self._id(node), value=self._name(node))
        else:
            yield column, replace(stated, value=node)

    def _english(self, node: str) -> list[tuple[str, Term]]:
        """A value in another language counts only where there is none in English."""
        said = list(dict.fromkeys(self._said.get(node, ())))
        covered = {predicate for predicate, term in said if _is_english(term)}
        return [(p, term) for p, term in said if _is_english(term) or p not in covered]

    def _label(self, node: str) -> str | None:
        if node not in self._names:
            labels = [
                (not _is_english(term), _LABELS.index(role), at, plain_line(term.value))
                for at, (predicate, term) in enumerate(self._said.get(node, ()))
                if (role := _words_of(predicate)) in _LABELS and not term.is_node
                if name_key(term.value)
            ]
            self._names[node] = min(labels)[-1] if labels else None
        return self._names[node]

    def _name(self, node: str) -> str:
        words = _words_of(node)
        return self._label(node) or (words if node in self._vocabulary else words.title()) or node

    def _id(self, node: str) -> str:
        return own_topic(self._name(node)).id if _is_blank(node) else OWN + short_hash(node)


def is_wikimedias(iri: str) -> bool:
    return bool(_WIKIMEDIA.match(iri))


@lru_cache(maxsize=10_000)
def _words_of(iri: str) -> str:
    """Its last part, as words: "dateCreated" is "date created", and "P14_has_part" "has part"."""
    last = unquote(re.split(r"[#/:]", iri.rstrip("/#"))[-1])
    words = property_named(re.sub(r"^[A-Z]\d+i?_", "", last).replace("-", " "))
    return words.removeprefix(OWN)


def _is_prose(predicate: str) -> bool:
    return _words_of(predicate) in _PROSE


def _is_blank(node: str) -> bool:
    return node.startswith("_:")


def _is_english(term: Term) -> bool:
    return term.language is None or term.language.partition("-")[0] in ("en", "mul")


def _is_a_page(iri: str, beside: set[str]) -> bool:
    """A picture, or a page elsewhere. An IRI like the subject's is a thing in another file."""
    is_near = any(iri.split("/")[:3] == other.split("/")[:3] for other in beside)
    return bool(re.search(r"^mailto:|^tel:|/[^/#]*\.\w{2,4}/?$", iri)) or (
        iri.startswith("http") and not is_near
    )


def _as_written(literal: str) -> str:
    """A date loses the midnight that RDF tools pad it with."""
    return re.sub(r"^(\d{4}-\d\d-\d\d)T00:00:00Z?$", r"\1", " ".join(literal.split()))
