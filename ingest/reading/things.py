"""The thing that a table's row or a page describes, and the names among its values."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from graph.model import (
    OWN,
    Item,
    Mention,
    PostKind,
    Reading,
    Role,
    SentenceForm,
    Statement,
    Topic,
)
from graph.names import name_key, own_topic
from ingest.blocks import Cell
from ingest.document import Document
from language.linking.kinds import HUMAN, Kind, kind_named
from language.wordlists import word_set
from language.words import FUNCTION_WORDS, Usage, is_dictionary_word, singulars, usage

LONGEST_NAME = 8  # words, of a value or a page's title
LONGEST_LABEL = 200  # characters
_VALUE_WEIGHT = 0.6
_LISTED = re.compile(r" *[;|] *")
_PEOPLE = re.compile(r" *(?:[;|/&,]|\band\b) *")
_SURNAME_FIRST = re.compile(r"([^\s,;]+), ([^,;]+)")
_ASIDE = re.compile(r" \([^()]*\)$")
_PERSONAL = re.compile(r"\b(?:s?he|h(?:is|er))\b", re.I)
_KIND_COLUMNS = word_set("type kind class classification role occupation")
_ALIAS_COLUMNS = re.compile(r"alias(?:es)?|also known as|(?:alt\w*|other) (?:name|title|label)s?")
_LIFE_COLUMNS = word_set("born birth birthplace died death nationality occupation job")


def with_thing(document: Document, reading: Reading) -> Reading:
    title = reading.post.title or ""
    if not name_key(title) or len(title) > LONGEST_LABEL:
        return reading
    if thing := document.thing or (document.columns and thing_in(title, document.columns)):
        return _as_row(reading, thing)
    if reading.post.kind is PostKind.REFERENCE or (
        reading.post.kind is PostKind.ARTICLE and not (document.expires or document.in_feed)
    ):
        return _as_page(reading, _ASIDE.sub("", title))
    return reading


def thing_in(label: str, cells: Sequence[Cell]) -> Item:
    statements = [
        Statement(property=property_named(column), value=value)
        for column, cell in cells
        if name_key(column)
        for value in _parts(column, cell)
        if value
    ]
    return described(own_topic(label), statements)


def property_named(column: str) -> str:
    """Both "dateAcquired" and "Date_Acquired" are "own:date acquired"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", column)
    return OWN + " ".join(spaced.lower().split())[:LONGEST_LABEL].rstrip(":")


def described(topic: Topic, statements: Iterable[Statement]) -> Item:
    """With what its columns show of its kind and its other names."""
    stated = tuple(dict.fromkeys(statements))
    cells = [(name_key(s.property.removeprefix(OWN)), s.value) for s in stated if s.value]
    kinds = (v for c, v in cells if c.rpartition(" ")[2] in _KIND_COLUMNS and len(v.split()) <= 4)
    kind = next(filter(_is_noun_phrase, kinds), None)
    is_person = any(_LIFE_COLUMNS.intersection(column.split()) for column, _ in cells) and not any(
        _is_for_people(word) for column, _ in cells for word in column.split()
    )
    aliases = tuple(value for column, value in cells if _ALIAS_COLUMNS.fullmatch(column))
    topic = replace(
        topic,
        description=kind and kind.lower(),
        aliases=(*topic.aliases, *aliases),
        types=(HUMAN,) if is_person or name_key(kind or "") == "person" else (),
    )
    return Item(topic=topic, statements=stated)


def _is_noun_phrase(value: str) -> bool:
    return len(value) > 2 and any(usage(word) & Usage.NOUN for word in name_key(value).split())


def _is_for_people(column: str) -> bool:
    """Such as "artist", "lead author", or anything done "by"."""
    last = name_key(column).rpartition(" ")[2]
    return last in ("by", "creator", "maker") or bool(kind_named(last) & Kind.PERSON)


def _parts(column: str, cell: str) -> list[str]:
    """The names in a cell that lists several, or else the cell."""
    if _is_for_people(column):
        people = _PEOPLE.split(cell)
        if all(" " in person and _is_name(person) for person in people):
            return people
    parts = _LISTED.split(cell)
    return parts if all(map(_could_be_name, parts)) else [cell]


def _as_row(reading: Reading, thing: Item) -> Reading:
    """The cells say what its names are, better than a tagger can from so few words."""
    values = list(_value_mentions(thing))
    columns = (statement.property.removeprefix(OWN) for statement in thing.statements)
    cells = [f" {name_key(t)} " for t in (thing.topic.label, *columns, *(m.text for m in values))]
    names = [f" {name_key(m.text)} " for m in values if m.topic] + cells[:1]
    others = [
        mention
        for mention in reading.mentions
        if (key := f" {name_key(mention.text)} ") not in cells
        and not any(key in name or name in key for name in names)
    ]
    return replace(reading, thing=thing, mentions=(*values, *others))


def _value_mentions(thing: Item) -> Iterator[Mention]:
    for statement in thing.statements:
        value, column = statement.value or "", statement.property.removeprefix(OWN)
        is_person = _is_for_people(column)
        name = _ASIDE.sub("", value) if is_person else value
        if is_person and (inverted := _SURNAME_FIRST.fullmatch(name)):
            name = f"{inverted[2]} {inverted[1]}"
        topic = replace(own_topic(name), types=(HUMAN,) if is_person else ())
        mention = Mention(text=value, role=Role.VALUE, weight=_VALUE_WEIGHT, column=column)
        if statement.object_id and value:
            yield replace(mention, role=Role.GIVEN, topic=replace(topic, id=statement.object_id))
        elif _could_be_name(name) and value not in (thing.topic.label, *thing.topic.aliases):
            is_kind = value.lower() == thing.topic.description
            yield replace(mention, topic=topic if _is_name(name) and not is_kind else None)


def _as_page(reading: Reading, title: str) -> Reading:
    """Any short title may name a thing that is known. Only a proper name makes a new topic."""
    if not _could_be_name(title):
        return reading
    key = name_key(title).removeprefix("the ")
    same = [m for m in reading.mentions if name_key(m.text).removeprefix("the ") == key]
    topic = None
    if reading.post.kind is PostKind.REFERENCE and _is_written_as_name(title, reading, same):
        is_person = any(mention.role == "PERSON" for mention in same) and any(
            _PERSONAL.search(sentence.quote) for sentence in reading.sentences
        )
        topic = replace(own_topic(title), types=(HUMAN,) if is_person else ())
    titled = Mention(text=title, role=Role.TITLE, weight=1.0, topic=topic)
    return replace(reading, mentions=(titled, *reading.mentions))


def _is_written_as_name(title: str, reading: Reading, same: Sequence[Mention]) -> bool:
    """Whether the text bears the title out: "Opening Hours" is capitalised only as a heading."""
    first = name_key(title).partition(" ")[0]
    if not _is_title_case(title) or (first.endswith("ing") and _is_activity(first, title)):
        return False
    if not all(map(_is_ordinary, name_key(title).split())) or any(m.role == "PERSON" for m in same):
        return True
    bare = re.escape(title.removeprefix("The "))
    written = re.compile(rf"{'' if ' ' in title else '[a-z,] '}\b{bare}\b")
    prose = (s.quote for s in reading.sentences if s.form is not SentenceForm.HEADING)
    return any(map(written.search, prose))


def _is_activity(first: str, title: str) -> bool:
    """As in "Visiting Yarrow Hall", and not "King Street"."""
    stem = first.removesuffix("ing")
    is_verb = any(usage(verb) & Usage.VERB for verb in (stem, f"{stem}e", stem[:-1]))
    return " " in title and len(stem) > 2 and is_verb


def _could_be_name(text: str) -> bool:
    is_short = len(text) <= LONGEST_LABEL and len(text.split()) <= LONGEST_NAME
    return is_short and text[:1].isupper() and bool(name_key(text))


def _is_name(value: str) -> bool:
    """Such as "Mary Lowe" and "Room 4", but not "Bronze", "On Loan", "March 1921" or "PM.12"."""
    words = name_key(value).split()
    if not _could_be_name(value) or not _is_title_case(value) or re.search(r"\d{3}|\S\d", value):
        return False
    if len(words) == 1:
        return len(value) > 3 and not _is_ordinary(words[0])
    return words[0] == "the" or len(words[0]) == 1 or words[0] not in FUNCTION_WORDS


def _is_ordinary(word: str) -> bool:
    forms = (word, *singulars(word))
    return word in FUNCTION_WORDS or word.isdigit() or any(map(is_dictionary_word, forms))


def _is_title_case(text: str) -> bool:
    """Short words and foreign particles may be in lower case, but not the last word."""
    *words, last = text.split()
    return not last.islower() and not any(
        word.islower() and len(word) > 3 and word not in FUNCTION_WORDS for word in words
    )
