"""A curator's correction of one fact of an own thing, laid over what its row says."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TypedDict

from graph.model import OWN, Item, Sentence, SentenceForm, Statement
from graph.names import name_key


class Correction(TypedDict):
    source: list[str]  # the row's own values; the correction lapses when they change
    text: list[str]
    topics: list[str | None]  # the own thing that each new value names


Corrections = Mapping[str, Correction]  # by property


def values_in(thing: Item | None, property_id: str) -> list[str]:
    statements = thing.statements if thing else ()
    return [s.value for s in statements if s.property == property_id and s.value]


def corrected_thing(thing: Item, corrections: Corrections, post_id: str) -> Item:
    for property_id, correction in corrections.items():
        if correction["source"] != values_in(thing, property_id):
            continue
        kept = (s for s in thing.statements if s.property != property_id)
        given = (
            Statement(property=property_id, value=value, object_id=topic_id, source=post_id)
            for value, topic_id in zip(correction["text"], correction["topics"], strict=True)
        )
        topic = thing.topic
        if topic.description in [*map(str.lower, correction["source"])]:  # it is the thing's type
            topic = replace(topic, description=next(map(str.lower, correction["text"]), None))
        thing = Item(topic=topic, statements=(*kept, *given))
    return thing


def unlinked_by(corrections: Corrections, thing: Item | None) -> dict[str, None]:
    """The name keys of the values that the row is no longer about."""
    if not (thing and corrections):
        return {}
    kept = {s.value for s in corrected_thing(thing, corrections, "").statements}
    return {name_key(s.value): None for s in thing.statements if s.value and s.value not in kept}


def corrected_words(sentence: Sentence, corrections: Corrections) -> str:
    """A row reads "Mending Nets, artist Mary Lowe, year 1924." """
    words = sentence.text
    for property_id, correction in corrections.items():
        if sentence.form is SentenceForm.ROW and correction["source"]:
            column = r"\W?".join(map(re.escape, property_id.removeprefix(OWN).split()))
            values = ".*?".join(map(re.escape, correction["source"]))
            if cell := re.search(rf"([,:] (?i:{column} )?){values}(?=, |\.?$)", words):
                new = cell[1] + " and ".join(correction["text"]) if correction["text"] else ""
                words = words[: cell.start()] + new + words[cell.end() :]
    return words
