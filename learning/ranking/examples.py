"""Each bot reply in its context, with what the user made of it."""

import math
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from graph.names import name_key
from learning.dialogues import Dialogue, DialogueTurn
from learning.ranking.features import CONTEXT, Proposal, RankingContext

LONG_DIALOGUE = 20  # user turns that count as full marks under the length target

_DEGREE = r"(?:(?:so|very|really|pretty|quite|too|super|a|an|such a) )*"
_OPENS = r"(?:(?:oh|wow|haha|lol|ok|okay|yes|yeah|well|hmm) )*"
_SUBJECT = r"(?:that is|thats|that was|this is|you are|youre|ur|how|what a)"
_PRAISE = re.compile(
    rf"{_OPENS}(?:{_SUBJECT} {_DEGREE}(?:cool|funny|smart|clever|interesting|awesome|amazing"
    r"|hilarious|fascinating|brilliant)\b(?! (?:is|are|was|do|can)\b)"
    r"|(?:good|great|nice) (?:one|answer|joke|job|fact|story)\b|well done"
    rf"|{_DEGREE}(?:interesting|fascinating|hilarious)$|i (?:like|love|loved|liked) (?:that|it)$)"
)
_COMPLAINT = re.compile(
    rf"{_OPENS}(?:{_SUBJECT} {_DEGREE}(?:stupid|dumb|boring|bad bot|useless|nonsense|wrong|lame"
    r"|not (?:funny|interesting|an answer|what i asked))\b"
    rf"|{_DEGREE}(?:boring|nonsense)$|(?:that|you) (?:makes? no|do(?:es)?(?: not|nt) make) sense"
    r"|you already (?:said|asked|told)|who cares)"
)


class Target(StrEnum):
    COMBINED = "combined"  # the feedback where there is any, else the rating
    FEEDBACK = "feedback"
    RATING = "rating"
    LENGTH = "length"


@dataclass(frozen=True, slots=True)
class RatedReply:
    dialogue: Dialogue
    context: RankingContext
    proposal: Proposal
    feedback: float | None  # 1 for liked, 0 for disliked

    def value(self, target: Target) -> float | None:
        """How good a reply this was, from 0 to 1, if the target has anything to say."""
        if target is Target.LENGTH:
            return min(1, math.log1p(self.dialogue.length) / math.log1p(LONG_DIALOGUE))
        if target is Target.RATING or (target is Target.COMBINED and self.feedback is None):
            return self.dialogue.rating
        return self.feedback


def examples_in(dialogues: Sequence[Dialogue]) -> list[RatedReply]:
    return [example for dialogue in dialogues for example in _examples(dialogue)]


class RandomReplies:
    """Draws bot replies from other dialogues. The same example always draws the same ones."""

    def __init__(self, dialogues: Sequence[Dialogue]) -> None:
        self._all = [
            (dialogue, _proposal(said))
            for dialogue in dialogues
            for said in dialogue.utterances
            if not said.by_user
        ]
        self._by_set = defaultdict(list)
        for dialogue, proposal in self._all:
            self._by_set[dialogue.set].append((dialogue, proposal))

    def rivals_of(self, example: RatedReply, count: int, own_set: bool = True) -> list[Proposal]:
        own, said = example.dialogue, example.proposal.text
        dice = random.Random(f"{own.fingerprint}/{example.context.turn}/{said}")
        drawn = dice.choices(self._by_set[own.set] if own_set else self._all, k=4 * count)
        return [each for of, each in drawn if of is not own and each.text != said][:count]


def _proposal(said: DialogueTurn) -> Proposal:
    return Proposal((said.move or said).text, said.skill)


def _examples(dialogue: Dialogue) -> Iterator[RatedReply]:
    said, turn = dialogue.utterances, 0
    for place, utterance in enumerate(said):
        turn += utterance.by_user
        if utterance.by_user:
            continue
        recent = said[max(0, place - CONTEXT) : place][::-1]
        context = RankingContext(
            user=tuple(each.text for each in recent if each.by_user),
            bot=tuple(each.text for each in recent if not each.by_user),
            passage=dialogue.passage,
            turn=turn,
        )
        feedback = _feedback(utterance, said[place + 1 : place + 2])
        yield RatedReply(dialogue, context, _proposal(utterance), feedback)


def _feedback(reply: DialogueTurn, following: Sequence[DialogueTurn]) -> float | None:
    if reply.thumb:
        return float(reply.thumb > 0)
    if not following or not following[0].by_user:
        return None
    reaction = name_key(following[0].text[:80])
    return 1.0 if _PRAISE.match(reaction) else 0.0 if _COMPLAINT.match(reaction) else None
