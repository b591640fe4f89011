"""What is fit to bring up when nobody asked for it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

from dialog.planning.turn import Turn
from graph.model import NEWS_KINDS, Post, Topic, chain_of
from language.categories import CATEGORIES
from language.linking.kinds import WORK, kind_of
from language.safety import is_light
from language.safety.offences import words_of
from language.wordlists import word_set

LONGEST_UNASKED = 45  # words of a fact, thought or joke
DRAWN_FROM = 40  # posts
_REMEMBERED = 20_000

_POLITICAL = word_set("""
    politician politicians political politics president presidents presidential minister ministers
    senator senators senate congress congressman congresswoman legislature legislator parliament
    parliamentary mp mps governor election elections electoral democrat democrats republican
    republicans gop tory tories impeachment brexit abortion immigration government lawmakers
    liberal liberals conservative conservatives leftist opinion controversy controversial
""")
_GRIM = word_set("""
    nazi nazis murderer killer killers terrorist dictator criminal criminals rapist offender
    gangster prisoner prisoners prisons inmate inmates execution sentenced convicted accused
    allegations harassment misconduct wars wwii ww2 ww1 wwi soldier soldiers battle cartel mafia
    robbery robber crime crimes police trial guilty doping racial ransom
""")


def is_fit_to_volunteer(turn: Turn, post: Post) -> bool:
    """Short, light-hearted and clear of politics; or else put first by a curator."""
    if turn.graph.is_pinned(post.id):
        return not post.grave
    # Its sentences are dear to read and screen, so they are looked at last.
    if post.grave or _speaks_of_politics(_headline(post)) or is_political(turn, post):
        return False
    if not is_light_hearted(turn, post):
        return False
    if post.grave or is_political(turn, post):  # known without screening its sentences
        return False
    words = _opening_words(turn, post)
    is_short = post.kind in NEWS_KINDS or words.count(" ") < LONGEST_UNASKED
    return is_short and is_light_hearted(turn, post) and _POLITICAL.isdisjoint(words_of(words))


def is_light_hearted(turn: Turn, post: Post) -> bool:
    """Nothing sad, crude, criminal or disputed, in its words or in whom it is about."""
    if not _may_be_light(turn, post) or not _is_cheerful(_opening_words(turn, post)):
        return False
    return all(s.rebutted_by is None for s in chain_of(turn.graph.sentences(post.id)))


def _may_be_light(turn: Turn, post: Post) -> bool:
    """By all but its sentences."""
    if post.grave or post.title_rebutted_by is not None or not _is_cheerful(_headline(post)):
        return False
    return all(_GRIM.isdisjoint(_described(topic)) for topic in turn.graph.topics_of(post.id))


@lru_cache(_REMEMBERED)
def _is_cheerful(words: str) -> bool:
    return is_light(words) and _GRIM.isdisjoint(words_of(words))


@lru_cache(_REMEMBERED)
def _speaks_of_politics(words: str) -> bool:
    return not _POLITICAL.isdisjoint(words_of(words))


def is_political(turn: Turn, post: Post) -> bool:
    topics = turn.graph.topics_of(post.id)
    is_filed_so = CATEGORIES["politics"] in topics
    return is_filed_so or any(_POLITICAL.intersection(_described(topic)) for topic in topics)


def _headline(post: Post) -> str:
    return (post.title or "") if post.kind in NEWS_KINDS else ""


def _opening_words(turn: Turn, post: Post) -> str:
    """Further into an article, a word such as "war" is seldom what the story is about."""
    told = [sentence.text for sentence in chain_of(turn.graph.sentences(post.id))]
    return " ".join([_headline(post), *told[:2]] if post.kind in NEWS_KINDS else told)


@lru_cache(_REMEMBERED)
def _described(topic: Topic) -> list[str]:
    """A film may be about anything, and still be fit to speak of."""
    return [] if kind_of(topic) & WORK else words_of(topic.description or "")


def by_chance(
    turn: Turn, purpose: str, best: Iterable[Post], among: int = DRAWN_FROM
) -> Iterator[Post]:
    """Pinned posts, then the best few in this conversation's own order, then the rest."""
    rest = iter(best)
    drawn = list(islice(rest, among))
    turn.dice(purpose).shuffle(drawn)
    return chain(sorted(drawn, key=lambda post: not turn.graph.is_pinned(post.id)), rest)
