"""What a ranker sees of a candidate in its context."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from language.encoder import NO_VECTOR, Vector
from language.models import Models
from learning.texts import Text, bucket, overlap, text_of

BUCKETS = 2**15
CONTEXT = 7  # utterances: the user's, and the history that a conversation's state keeps
SIGNALS = 33


@dataclass(frozen=True)
class RankingContext:
    """The last few utterances of each side, newest first."""

    user: tuple[str, ...]
    bot: tuple[str, ...]
    turn: int
    passage: str | None = None  # counts as the oldest thing that the bot said

    @cached_property
    def texts(self) -> tuple[list[Text], list[Text]]:
        bot = (*self.bot, self.passage) if self.passage else self.bot
        return [*map(text_of, self.user or [""])], [*map(text_of, bot or [""])]


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    skill: str | None = None


@dataclass(frozen=True, slots=True)
class Features:
    signals: Vector  # overlap, entity, sentiment and dialogue features
    terms: tuple[int, ...]  # hashed words, skill, and pairings with the user's opening
    reply: Vector  # sentence vectors; zero where a text is too long to encode in a turn
    user: Vector
    bot: Vector


def features_of(context: RankingContext, proposal: Proposal, models: Models) -> Features:
    reply, (users, bots) = text_of(proposal.text), context.texts
    # A long candidate has no vector to compare with, so its context is not encoded either.
    vectors = [
        vector if reply.short_form and (vector := text.vector(models)) is not None else NO_VECTOR
        for text in (reply, users[0], bots[0])
    ]
    signals = [
        *_of_meaning(*vectors),
        *_of_overlap(reply, users, bots),
        *_of_manner(reply, users[0], bots[0], context.turn),
        *_of_voice(reply, bots[: len(context.bot)]),
    ]
    terms = _own_terms(reply.words) + _paired_terms(reply, users[0], bots[0], proposal.skill)
    return Features(np.array(signals, np.float32), terms, *vectors)


def _of_meaning(reply: Vector, user: Vector, bot: Vector) -> list[float]:
    to_user, to_bot = float(reply @ user), float(reply @ bot)
    return [
        *(to_user, to_user**2, max(0, to_user - 0.3), to_user != 0),
        *(to_bot, to_bot**2, to_bot != 0, reply is NO_VECTOR),
    ]


def _of_overlap(reply: Text, users: Sequence[Text], bots: Sequence[Text]) -> list[float]:
    context = [*users, *bots]
    shared = len(reply.stems & users[0].stems)
    topical = {stem for text in context for stem in reply.stems & text.stems}
    return [
        overlap(reply.stems, users[0].stems),
        math.log1p(shared),
        overlap(reply.vocabulary, users[0].vocabulary),
        max((overlap(reply.stems, text.stems) for text in users[1:]), default=0),
        max(overlap(reply.stems, text.stems) for text in bots),
        math.log1p(len(topical)),
        math.log1p(len(reply.stems - topical)) / 2,
        any(reply.words == text.words for text in bots if text.words),
        reply.words == users[0].words,
        any(reply.names & text.stems or reply.stems & text.names for text in context),
        min(1, len(reply.names - topical) / 2),
    ]


def _of_manner(reply: Text, user: Text, bot: Text, turn: int) -> list[float]:
    length = math.log1p(len(reply.words)) / 2
    return [
        length,
        not reply.words,
        1 - len(reply.vocabulary) / max(1, len(reply.words)),
        abs(length - math.log1p(len(user.words)) / 2),
        reply.asks,
        reply.asks and user.asks,
        reply.asks and bot.asks,
        reply.positive,
        reply.negative,
        (reply.positive - reply.negative) * (user.positive - user.negative),
        length / (1 + turn),
    ]


def _of_voice(reply: Text, bots: Sequence[Text]) -> list[float]:
    """Whether the bot would sound like someone else: each habit's distance from its usual."""
    return [
        sum(habit != text.voice[which] for text in bots) / max(1, len(bots))
        for which, habit in enumerate(reply.voice)
    ]


@lru_cache(maxsize=4096)
def _own_terms(words: tuple[str, ...]) -> tuple[int, ...]:
    terms = {*words, *map(" ".join, pairwise(["^", *words, "$"]))}
    return tuple(sorted(bucket(term, BUCKETS) for term in terms))


def _paired_terms(reply: Text, user: Text, bot: Text, skill: str | None) -> tuple[int, ...]:
    asked = ("?" if user.asks else ".", " ".join(user.words[:1]), " ".join(user.words[:2]))
    given = [" ".join(reply.words[:1]), " ".join(reply.words[:3])]
    terms = [f"{first}>{second}" for first in asked for second in given]
    terms += [f"{' '.join(bot.words[:2])}|{second}" for second in given]
    if skill:
        terms += [f"{first}>skill:{skill}" for first in ("", *asked)]
    return tuple(bucket(term, BUCKETS) for term in terms)
