"""What a clause is about, in the user's own words."""

from collections.abc import Sequence

from dialog.understanding.wording import Word, Words, joined
from graph.model import Topic
from language.categories import category_named
from language.linking import Link
from language.wordlists import word_set

PRONOUNS = frozenset({"it", "that", "this", "them", "him", "her", "those", "that one", "this one"})

_DEICTIC = frozenset({"it", "that", "this", "you", "me", "something", "anything"})
# Wordings of a category that are mostly just words.
_VAGUE = frozenset({"good", "happy", "positive", "world", "shows", "reading", "research"})
_PADDING = word_set("""
    the a an some any more about maybe probably definitely i guess think say would be it is its
    has to have mostly really stuff things thing general in topic of
""")


def covers(link: Link, word: Word) -> bool:
    return link.start < word.end and word.start < link.end


def widened(words: Words, turn: Words, links: Sequence[Link]) -> Words:
    """`words`, grown to hold the whole of any name that a comma or a filler cut short."""
    touched = [link for link in links if any(covers(link, word) for word in words)]
    if not touched:
        return words
    start = min(words[0].start, *(link.start for link in touched))
    end = max(words[-1].end, *(link.end for link in touched))
    own = {word.start for word in words}
    added = [word for word in turn if start <= word.start < end and word.start not in own]
    return sorted([*words, *added], key=lambda word: word.start)


def typed(words: Words, text: str) -> str:
    return " ".join(text[words[0].start : words[-1].end].lower().split())


def request_of(words: Words, text: str, links: Sequence[Link]) -> str:
    """Plain spelling, except inside names: "It's a Wonderful Life" keeps its apostrophe."""
    spelled: dict[int, list[str]] = {}
    for word in words:
        if any(covers(link, word) for link in links):
            spelled[word.start] = [typed([word], text)]
        else:
            spelled.setdefault(word.start, []).append(word.plain)
    return " ".join(part for parts in spelled.values() for part in parts)


def category_in(words: Words) -> Topic | None:
    """The category that the words name, with nothing else but padding."""
    return category_named(joined([word for word in words if word.plain not in _PADDING]))


def bare_name(words: Words, links: Sequence[Link]) -> Words:
    """The one name or category that the words consist of, apart from padding."""
    core = [word for word in words if word.plain not in _PADDING]
    if category_in(core) and joined(core) not in _VAGUE:
        return core
    for link in links:
        named = [word for word in words if covers(link, word)]
        if named and all(word in named or word.plain in _PADDING for word in words):
            return named
    return ()


def subject_within(words: Words, links: Sequence[Link]) -> Words:
    """The likeliest subject of a clause that no pattern took apart."""
    for link in sorted(links, key=lambda link: -link.score):
        if named := [word for word in words if covers(link, word)]:
            return named
    for index, word in enumerate(words[:-1]):
        rest = words[index + 1 :]
        if word.plain in ("about", "regarding") and len(rest) <= 3:
            return () if any(word.plain in _DEICTIC for word in rest) else rest
    for word in words:
        if word.plain not in _VAGUE and category_named(word.plain):
            return [word]
    return ()
