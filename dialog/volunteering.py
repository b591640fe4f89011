"""What is fit to bring up when nobody asked for it."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from dialog.turn import Turn
from graph.model import NEWS_KINDS, Post, Topic, chain_of
from language.categories import CATEGORIES
from language.linking.kinds import WORK, kind_of
from language.safety import is_light
from language.safety.words import words_of
from language.wordlists import word_set

LONGEST_UNASKED = 45  # words of a fact, thought or joke
DRAWN_FROM = 40  # posts

_POLITICAL = word_set("""
    politician politicians political politics president presidential minister senator senators
    senate congress congressman congresswoman legislature legislator parliament parliamentary mp
    mps governor election elections electoral democrat democrats republican republicans gop tory
    tories impeachment brexit abortion immigration government
""")
_GRIM = word_set("""
    nazi nazis murderer killer terrorist dictator criminal rapist offender gangster prisoner prison
    prisons inmate inmates jail jailed executed execution sentenced convicted arrested charged
    accused allegations harassment misconduct trafficking lawsuit sued scandal war wars wwii
""")


def is_fit_to_volunteer(turn: Turn, post: Post) -> bool:
    """Nothing sad, crude, criminal or political, in what would be told or in whom it is about."""
    if turn.graph.is_pinned(post.id):
        return not post.grave
    sentences = chain_of(turn.graph.sentences(post.id))
    text = " ".join(sentence.text for sentence in sentences)
    if post.grave or any(sentence.rebutted_by is not None for sentence in sentences):
        return False
    if post.kind in NEWS_KINDS:
        # Further in, a word such as "government" or "war" is seldom what the story is about.
        text = " ".join([post.title or "", *(sentence.text for sentence in sentences[:2])])
    elif text.count(" ") >= LONGEST_UNASKED:
        return False
    topics = turn.graph.topics_of(post.id)
    return (
        is_light(text)
        and (_POLITICAL | _GRIM).isdisjoint(words_of(text))
        and not is_political(turn, post)
        and not any(_GRIM.intersection(_described(topic)) for topic in topics)
    )


def is_political(turn: Turn, post: Post) -> bool:
    topics = turn.graph.topics_of(post.id)
    is_filed_so = CATEGORIES["politics"] in topics
    return is_filed_so or any(_POLITICAL.intersection(_described(topic)) for topic in topics)


def _described(topic: Topic) -> list[str]:
    """A film may be about anything, and still be fit to speak of."""
    return [] if kind_of(topic) & WORK else words_of(topic.description or "")


def by_chance(turn: Turn, purpose: str, best: Iterable[Post]) -> Iterator[Post]:
    """Pinned posts, then the best few in this conversation's own order, then the rest."""
    rest = iter(best)
    drawn = list(islice(rest, DRAWN_FROM))
    pinned = [post for post in drawn if turn.graph.is_pinned(post.id)]
    turn.dice(purpose).shuffle(drawn)
    return chain(pinned, (post for post in drawn if post not in pinned), rest)
