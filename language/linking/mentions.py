"""Links the names of one post. A wrong link fuses strangers, so in doubt it makes none."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import inf

from graph.model import Mention, Post, Role, Topic, TopicKind
from graph.names import name_key, plain_topic
from language.linking.countries import ENGLISH_SPEAKING, NOWHERE
from language.linking.index import Meaning, NameIndex
from language.linking.kinds import GROUP, HUMAN, PLACE, SOMEONE, WORK, Kind
from language.linking.naming import WELL_KNOWN
from language.linking.own import is_own_name, named_thing
from language.linking.variants import Via, initials
from language.words import FUNCTION_WORDS, content_words, is_generic, singulars, usage, zipf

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
_STRUCTURAL = frozenset(Role)
_TRIMMED = re.compile(r"^(?:mr|mrs|ms|dr|sir|president|senator|sen|the) ")
_POSSESSIVE = re.compile(r"['’]s?$")
_LONG_DEAD = re.compile(r"[-–] ?(?:1[0-8]\d\d|19[0-7]\d)\)")
_FAMOUS = 100  # sitelinks
_PRESUMED_FAME = 30
_LONGEST_NAME = 7  # words
_LOCAL = 0.3  # of the post's sure names are of that country
_MARGIN = 2.0  # over the next meaning


@dataclass(frozen=True, slots=True)
class _Setting:
    """What a post says about all of its names."""

    words: frozenset[str]
    company: Sequence[int]  # the rows of the items that it seems to name
    homes: Counter[int]  # the countries of those that are in no doubt

    def share(self, meaning: Meaning) -> float:
        return self.homes[meaning.home] / max(self.homes.total(), 1)


def link_mentions(
    index: NameIndex,
    post: Post,
    mentions: Sequence[Mention],
    is_at_home: Callable[[Topic], bool] = lambda _: True,
) -> list[Mention]:
    """`is_at_home` says whether the post is of the same collection as one of the user's things."""
    keys = [name_key(_POSSESSIVE.sub("", mention.text)) for mention in mentions]
    options = [_options(index, key, each) for key, each in zip(keys, mentions, strict=True)]
    if index.has_own:
        options = [
            _for_post(found, key, is_at_home) for found, key in zip(options, keys, strict=True)
        ]
    setting = _setting(post, keys, options)
    topics: dict[int, Topic | None] = {}

    def order(place: int) -> tuple[bool, int]:
        """Titles and values, then the longest, so that a bare surname can follow its full name."""
        return mentions[place].role not in _STRUCTURAL, -len(keys[place])

    for place in sorted(range(len(mentions)), key=order):
        mention, key = mentions[place], keys[place]
        if mention.role in _STRUCTURAL:
            backed = [(each, _backing(index, each, setting)) for each in options[place]]
            topics[place] = named_thing(post.id, mention, backed)
            continue
        topic = _own(key, mention, options[place], topics.values())
        topic = topic or _fuller_name(key, mention, mentions, keys, topics)
        if topic and _is_another(topic, options[place], mention, mentions):
            topic = None
        if topic is None and mention.role == "phrase":
            topic = _concept(options[place], key)
        elif topic is None:
            topic = _item(index, key, mention, options[place], setting)
            topic = topic or _whole_name(index, mention.text, post.title or "")
        kind = TopicKind.PHRASE if mention.role == "phrase" else TopicKind.NAME
        topics[place] = topic or plain_topic(mention.text, kind)
    return [replace(mention, topic=topics[place]) for place, mention in enumerate(mentions)]


def _setting(post: Post, keys: Sequence[str], options: Sequence[Sequence[Meaning]]) -> _Setting:
    words = " ".join([name_key(f"{post.title or ''} {post.category or ''}"), *keys]).split()
    likely = [
        (key, found)
        for key, found in zip(keys, options, strict=True)
        if found and found[0].via <= Via.DEMONYM
    ]
    homes = Counter(
        best.home
        for key, (best, *others) in likely
        if best.home != NOWHERE
        and (best.primary or best.fame >= _FAMOUS or not is_generic(key))
        and all(other.home == best.home or other.weight * _MARGIN < best.weight for other in others)
    )
    return _Setting(frozenset(words), [found[0].row for _, found in likely[:12]], homes)


def _options(index: NameIndex, key: str, mention: Mention) -> tuple[Meaning, ...]:
    forms = [key, _TRIMMED.sub("", key), name_key(mention.text)]
    if mention.column and mention.topic:  # "Lowe, Mary (1880-1950)" is known as "Mary Lowe"
        forms.append(name_key(mention.topic.label))
    if mention.role in ("phrase", "NORP"):
        forms += singulars(key)
    return next((found for form in forms if (found := index.meanings(form))), ())


def _for_post(
    meanings: Sequence[Meaning], key: str, is_at_home: Callable[[Topic], bool]
) -> tuple[Meaning, ...]:
    """Elsewhere, an own thing is meant only by a whole name that nothing else could have."""
    is_theirs_alone = all(map(is_own_name, meanings)) and not is_generic(key)
    return tuple(
        each
        for each in meanings
        if not each.topic.is_own or is_theirs_alone or is_at_home(each.topic)
    )


def _own(
    key: str, mention: Mention, options: Sequence[Meaning], linked: Iterable[Topic | None]
) -> Topic | None:
    """Of several things of one name, the one that the post is known to be about."""
    own = [meaning.topic for meaning in options if is_own_name(meaning)]
    if not own or (mention.role == "phrase" and " " not in key):
        return None
    ids = {topic.id for topic in linked if topic}
    return next((topic for topic in own if topic.id in ids), own[0])


def _fuller_name(
    key: str,
    mention: Mention,
    mentions: Sequence[Mention],
    keys: Sequence[str],
    topics: dict[int, Topic | None],
) -> Topic | None:
    """The one person in the post whose name this is a part of."""
    part = _TRIMMED.sub("", key)
    if mention.role == "phrase":
        return None
    people = {
        topic.id: topic
        for place, topic in topics.items()
        if topic
        and (mentions[place].role == "PERSON" or (topic.is_own and HUMAN in topic.types))
        and (
            keys[place].endswith(f" {part}")
            or (mention.role == "PERSON" and keys[place].startswith(f"{part} "))
        )
    }
    return next(iter(people.values())) if len(people) == 1 else None


def _is_another(
    person: Topic, options: Sequence[Meaning], mention: Mention, mentions: Sequence[Mention]
) -> bool:
    """A famous surname that outweighs its one full name is not that person, but a relative."""
    if not options or options[0].via != Via.ALIAS or options[0].fame < 2 * _FAMOUS:
        return False
    fuller = (each for each in mentions if each.text.endswith(f" {mention.text}"))
    return options[0].topic.id != person.id and all(each.weight < mention.weight for each in fuller)


def _whole_name(index: NameIndex, part: str, title: str) -> Topic | None:
    """The item whose name, in the headline, this was cut from: "Rings", "Madding Crowd"."""
    if part not in title:
        return None
    words = title.split()
    for first, last in combinations(range(len(words)), 2):
        if last - first < _LONGEST_NAME and words[first].istitle() and words[last][0].isupper():
            whole = " ".join(words[first : last + 1])
            if part in whole and len(content_words(whole)) > len(content_words(part)):
                for meaning in index.meanings(name_key(_POSSESSIVE.sub("", whole)))[:1]:
                    if meaning.via <= Via.SHORT and not meaning.kind & Kind.CONCEPT:
                        return meaning.topic
    return None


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
    index: NameIndex, key: str, mention: Mention, options: Sequence[Meaning], setting: _Setting
) -> Topic | None:
    expected = _KINDS_OF_ROLE.get(mention.role)
    readings = []
    for meaning in options:
        if _may_be_written(mention, meaning, options):
            fits = expected is None or not meaning.kind or bool(meaning.kind & expected)
            backing = _backing(index, meaning, setting) * (1 if fits else 0.3)
            currency = 0.5 if _is_bygone(meaning) else 1
            odds = meaning.weight * backing * currency * _nearness(meaning, setting)
            readings.append((odds, backing, meaning))
    if not readings:
        return None
    (odds, backing, best), *others = sorted(readings, key=lambda each: -each[0])
    # A city and its province, or a country and its island, are no strangers to each other.
    strangers = [
        its
        for its, _, other in others
        if not (best.kind & PLACE and index.are_joined(best.row, other.row))
    ]
    is_famous = best.fame >= _FAMOUS and best.via <= Via.ACRONYM
    is_usual = best is options[0] and (is_famous or (best.primary and not best.kind & WORK))
    if odds < max(strangers, default=0) * (1 if is_usual else _MARGIN):
        return None
    return best.topic if _is_sure(index, key, best, backing, setting) else None


def _is_sure(
    index: NameIndex, key: str, meaning: Meaning, backing: float, setting: _Setting
) -> bool:
    """Whether the best of the graph's meanings is also likelier than one that the graph lacks."""
    is_local = setting.share(meaning) > _LOCAL
    is_national = meaning.kind & Kind.INSTITUTION and meaning.home != NOWHERE
    if is_national and is_generic(key) and not meaning.primary:  # many countries have a "Senate"
        is_default = not setting.homes and index.id_at(meaning.home) in ENGLISH_SPEAKING
        if not (is_local or is_default):
            return False
        if meaning.via <= Via.SHORT and set(key.split()) < set(
            name_key(meaning.topic.label).split()
        ):
            return meaning.fame >= _PRESUMED_FAME / 2
    fame = meaning.fame
    if meaning.primary and meaning.topic.sitelinks is None:  # unknown is not obscure
        fame = max(fame, _PRESUMED_FAME * (1.5 if is_local else 1))
    is_backed = backing > 1 or (is_local and not meaning.kind & SOMEONE)
    return fame * backing >= _fame_needed(key, meaning, is_backed)


def _backing(index: NameIndex, meaning: Meaning, setting: _Setting) -> float:
    """From 1 to 4, as the post uses the words that describe it and names its neighbours."""
    clues = sum(zipf(word) < 5.2 for word in meaning.clues & setting.words)
    ties = sum(index.are_joined(meaning.row, row) for row in setting.company if row != meaning.row)
    return 1 + min(clues, 2) + min(ties, 2) / 2


def _nearness(meaning: Meaning, setting: _Setting) -> float:
    """A post mostly names the places and bodies of the countries that it is about."""
    if meaning.home == NOWHERE or not setting.homes or meaning.kind & SOMEONE:
        return 1
    if meaning.kind & Kind.COUNTRY:  # any post may name a country
        return 3 if meaning.fame >= _FAMOUS and (meaning.via == Via.LABEL or meaning.primary) else 1
    share = setting.share(meaning)
    return 1 + 2 * share**2 if share else 0.5


def _is_bygone(meaning: Meaning) -> bool:
    return bool(_LONG_DEAD.search(meaning.topic.description or ""))


def _may_be_written(mention: Mention, meaning: Meaning, options: Sequence[Meaning]) -> bool:
    """A report does not introduce someone by a nickname or a first name."""
    letters = mention.text.replace(".", "")
    capitals = "".join(filter(str.isupper, meaning.topic.label))
    if len(letters) == 2 and meaning.via != Via.LABEL and letters not in capitals:
        return False  # "VA" is many things besides Virginia
    if meaning.via in (Via.ACRONYM, Via.INITIALS):
        return mention.text.rstrip(".")[-1:].isupper()
    is_town = any(each.primary and each.kind & PLACE for each in options)
    if meaning.via == Via.SURNAME and (is_town or mention.role in ("GPE", "LOC", "FAC")):
        return False
    if meaning.kind & SOMEONE and Via.LABEL < meaning.via < Via.SURNAME:
        return meaning.via != Via.NICKNAME and all(each.via != Via.FIRST_NAME for each in options)
    return meaning.via != Via.FIRST_NAME


def _fame_needed(key: str, meaning: Meaning, is_backed: bool) -> float:
    """The more strangers could bear a name, the better known its item must be."""
    words = _TRIMMED.sub("", key).split() or [key]
    rarest = min(zipf(word) for word in words)
    if meaning.kind & SOMEONE:
        age = 2 if _is_bygone(meaning) else 1
        if len(words) == 1 and rarest > 4 and not is_backed and meaning.via != Via.ALIAS:
            return age * 150  # a "Cook" or a "Rachel" could be anyone
        if len(words) == 1:
            return age * (110 if meaning.via == Via.SURNAME else 60 if rarest > 3.5 else 20)
        return age * (80 if rarest >= 4.6 else 45 if rarest >= 4.2 else 1)
    if meaning.kind & Kind.CONCEPT:
        return WELL_KNOWN
    is_ordinary = all(usage(word) or word in FUNCTION_WORDS for word in words)
    is_loose = is_ordinary and len(words) == 2 and meaning.via > Via.LABEL and not meaning.primary
    if not is_backed and (is_loose or meaning.via == Via.INITIALS):
        return inf
    if meaning.via == Via.ACRONYM and initials(meaning.topic.label).startswith(key):
        return 15 if len(key) > 2 else 30
    if meaning.via >= Via.ACRONYM:
        return 30
    if len(words) == 1:
        return (25 if is_ordinary else 10) * (1 if meaning.primary else 2.4)
    return 15 if is_ordinary or not meaning.primary else 1
