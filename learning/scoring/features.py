"""What a scorer sees of each utterance. A segment's features are their shrunken means."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from language.encoder import Vector
from language.models import Models
from learning.dialogues import Dialogue
from learning.scoring.acts import Act, acts_in
from learning.scoring.segments import Subdialog, segment
from learning.texts import Text, overlap, text_of

_MANNER = "words variety asks positive negative repeats echoes overlap nearness unprompted"
_OF_EACH_SIDE = [f"{side} {name}" for side in ("user", "bot") for name in _MANNER.split()]
FEATURES = (*Act, *_OF_EACH_SIDE, "bot is lost")
USUAL_TURNS = 2  # imagined turns of average worth, so that one turn cannot decide a score
FULL_TURN = 14  # words; more earns nothing, or news would outscore everything by its bulk

_USER = slice(0, len(Act) + len(_MANNER.split()))
_BOT = slice(_USER.stop, None)
_LOST = re.compile(
    r"\b(?:(?:do|did)(?: ?n['’]?t| not) (?:know|understand|follow|catch|get|have any)"
    r"|not sure|no idea|what do you mean)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Observed:
    dialogue: Dialogue
    acts: Sequence[frozenset[Act]]
    subdialogs: Sequence[Subdialog]
    rows: Vector  # one for each utterance; NaN where a feature does not apply to it

    @property
    def act_counts(self) -> list[int]:
        counts = Counter(act for acts in self.acts for act in acts)
        return [counts[act] for act in Act]

    @property
    def whole(self) -> range:
        return range(len(self.rows))

    def features(self, span: range, means: Vector) -> Vector:
        """How far the span stands from the usual in each feature, and then its length."""
        rows = self.rows[span.start : span.stop]
        counts = (~np.isnan(rows)).sum(axis=0)
        shrunken = np.nansum(rows - means, axis=0) / (counts + USUAL_TURNS)
        return np.append(shrunken, math.log1p(counts[0]) / 4).astype(np.float32)


def observe(dialogue: Dialogue, models: Models) -> Observed:
    said, acts = dialogue.utterances, list(acts_in(dialogue, models))
    rows = np.full((len(said), len(FEATURES)), np.nan, np.float32)
    earlier: dict[bool, list[Text]] = {True: [], False: []}
    for place, utterance in enumerate(said):
        text, own = text_of(utterance.text), earlier[utterance.by_user]
        answers = place > 0 and said[place - 1].by_user != utterance.by_user
        prompt = text_of(said[place - 1].text) if answers else None
        manner = [*_of_text(text, own[-10:]), *_of_answer(text, prompt, models)]
        manner.append(place > 0 and not answers)
        if utterance.by_user:
            rows[place, _USER] = [*(act in acts[place] for act in Act), *manner]
        else:
            rows[place, _BOT] = [*manner, bool(_LOST.search(utterance.text[:200]))]
        own.append(text)
    return Observed(dialogue, acts, segment(said), rows)


def _of_text(text: Text, earlier: Sequence[Text]) -> list[float]:
    words = text.words[:FULL_TURN]
    return [
        math.log1p(len(words)) / math.log1p(FULL_TURN),
        len(set(words)) / max(1, len(words)),
        text.asks,
        text.positive,
        text.negative,
        max((overlap(text.stems, each.stems) ** 2 for each in earlier), default=0),
    ]


def _of_answer(text: Text, prompt: Text | None, models: Models) -> list[float]:
    if prompt is None:
        return [math.nan] * 3
    nearness = math.nan
    if text.short_form and prompt.short_form:
        encode = models.encoder.encode
        nearness = float(encode(text.short_form) @ encode(prompt.short_form))
    return [text.words == prompt.words, bool(text.stems & prompt.stems), nearness]
