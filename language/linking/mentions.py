"""Links the names of one post. A wrong link fuses strangers, so in doubt it makes none."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from graph.model import Mention, Post, Topic, TopicKind
from graph.names import name_key, plain_topic
from language.linking.index import Meaning, NameIndex
from language.linking.kinds import GROUP, PLACE, SOMEONE, WORK, Kind
from language.linking.naming import WELL_KNOWN
from language.linking.variants import Via
from language.linking.words import FUNCTION_WORDS, singulars, usage, zipf

_KINDS_OF_ROLE = {
    "PERSON": SOMEONE | Kind.BAND,
    "GPE": PLACE,
    "LOC": PLACE,
    "FAC": PLACE | Kind.INSTITUTION,
    "NORP": PLACE | Kind.INSTITUTION | Kind.CONCEPT,
    "ORG": GROUP,
    "WORK_OF_ART": WORK,
    "PRODUCT": WORK | Kind.COMPANY,
    "EVENT": Kind.EVENT,
}
_TRIMMED = re.compile(r"^(?:mr|mrs|ms|dr|sir|president|senator|sen|the) ")
_POSSESSIVE = re.compile(r"['’]s?$")
_LONG_DEAD = re.compile(r"[-–] ?(?:1[0-8]\d\d|19[0-7]\d)\)")
_FAMOUS = 100  # sitelinks
_MARGIN = 2.0  # over the next meaning


def link_mentions(index: NameIndex, post: Post, mentions: Sequence[Mention]) -> list[Mention]:
    keys = [name_key(_POSSESSIVE.sub("", mention.text)) for mention in mentions]
    options = [_options(index, key, each) for key, each in zip(keys, mentions, strict=True)]
    words = set(name_key(f"{post.title or ''} {post.category or ''}").split())
    words.update(word for key in keys for word in key.split())
    company = [found[0].row for found in options if found and found[0].via <= Via.DEMONYM][:12]
    topics: dict[int, Topic] = {}
    # Longest first, so that a bare surname can follow its full name.
    for place in sorted(range(len(mentions)), key=lambda place: -len(keys[place])):
        mention, key = mentions[place], keys[place]
        topic = _fuller_name(key, mention, mentions, keys, topics)
        if topic is None and mention.role == "phrase":
            topic = _concept(options[place], key)
        elif topic is None:
            topic = _item(index, key, mention, options[place], words, company)
        kind = TopicKind.PHRASE if mention.role == "phrase" else TopicKind.NAME
        topics[place] = topic or plain_topic(mention.text, kind)
    return [replace(mention, topic=topics[place]) for place, mention in enumerate(mentions)]


def _options(index: NameIndex, key: str, mention: Mention) -> tuple[Meaning, ...]:
    forms = [key, _TRIMMED.sub("", key), name_key(mention.text)]
    if mention.role in ("phrase", "NORP"):
        forms += singulars(key)
    return next((found for form in forms if (found := index.meanings(form))), ())


def _fuller_name(
    key: str,
    mention: Mention,
    mentions: Sequence[Mention],
    keys: Sequence[str],
    topics: dict[int, Topic],
) -> Topic | None:
    """The one person in the post whose name this is a part of."""
    part = _TRIMMED.sub("", key)
    if mention.role == "phrase":
        return None
    people = {
        topic.id: topic
        for place, topic in topics.items()
        if mentions[place].role == "PERSON"
        and (
            keys[place].endswith(f" {part}")
            or (mention.role == "PERSON" and keys[place].startswith(f"{part} "))
        )
    }
    return next(iter(people.values())) if len(people) == 1 else None


def _concept(options: Sequence[Meaning], key: str) -> Topic | None:
    """A phrase in lower case is the everyday thing, never the film of that name."""
    for meaning in options:
        is_named = meaning.via == Via.LABEL or meaning.primary
        if is_named and meaning.kind & Kind.CONCEPT:
            return meaning.topic
        is_unmistakable = not all(usage(word) or word in FUNCTION_WORDS for word in key.split())
        if is_named and is_unmistakable and meaning is options[0] and meaning.fame >= WELL_KNOWN:
            return meaning.topic
    return None


def _item(
    index: NameIndex,
    key: str,
    mention: Mention,
    options: Sequence[Meaning],
    words: set[str],
    company: Sequence[int],
) -> Topic | None:
    expected = _KINDS_OF_ROLE.get(mention.role)
    backed = []
    for meaning in options:
        if _may_be_written(mention, meaning, options):
            fits = expected is None or not meaning.kind or bool(meaning.kind & expected)
            clues = sum(zipf(word) < 5.2 for word in meaning.clues & words)
            ties = sum(index.are_joined(meaning.row, row) for row in company if row != meaning.row)
            backed.append((meaning, (1 + min(clues, 2) + min(ties, 2) / 2) * (1 if fits else 0.3)))
    if not backed:
        return None
    (best, backing), *others = sorted(backed, key=lambda each: -each[0].weight * each[1])
    # A city and its province, or a country and its island, are no strangers to each other.
    strangers = [
        other.weight * its
        for other, its in others
        if not (best.kind & PLACE and index.are_joined(best.row, other.row))
    ]
    is_usual = best is options[0] and best.fame >= _FAMOUS and best.via <= Via.ACRONYM
    if best.weight * backing < max(strangers, default=0) * (1 if is_usual else _MARGIN):
        return None
    return best.topic if best.fame * backing >= _fame_needed(key, best, backing > 1) else None


def _may_be_written(mention: Mention, meaning: Meaning, options: Sequence[Meaning]) -> bool:
    """A report does not introduce someone by a nickname or a first name."""
    if meaning.via in (Via.ACRONYM, Via.INITIALS):
        return mention.text.rstrip(".")[-1:].isupper()
    if meaning.kind & SOMEONE and Via.LABEL < meaning.via < Via.SURNAME:
        return meaning.via != Via.NICKNAME and all(each.via != Via.FIRST_NAME for each in options)
    return meaning.via != Via.FIRST_NAME


def _fame_needed(key: str, meaning: Meaning, is_backed: bool) -> float:
    """The more strangers could bear a name, the better known its item must be."""
    words = _TRIMMED.sub("", key).split() or [key]
    rarest = min(zipf(word) for word in words)
    if meaning.kind & SOMEONE:
        age = 2 if _LONG_DEAD.search(meaning.topic.description or "") else 1
        if len(words) == 1:
            return age * (110 if meaning.via == Via.SURNAME else 60 if rarest > 3.5 else 20)
        return age * (80 if rarest >= 4.6 else 45 if rarest >= 4.2 else 1)
    if meaning.kind & Kind.CONCEPT:
        return WELL_KNOWN
    is_ordinary = all(usage(word) or word in FUNCTION_WORDS for word in words)
    is_generic = is_ordinary and len(words) == 2 and meaning.via > Via.LABEL and not meaning.primary
    if not is_backed and (is_generic or meaning.via == Via.INITIALS):
        return inf  # every country has a "Supreme Court"
    if meaning.via >= Via.ACRONYM:
        return 30
    if len(words) == 1:
        return 45 if is_ordinary else 10 if meaning.primary else 20
    return 15 if is_ordinary or not meaning.primary else 1
