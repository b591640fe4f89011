"""Draws pairs of a question and a passage: ones that answer, and ones that only seem to."""

import random
from collections.abc import Iterator, Sequence, Set
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from graph.names import name_key
from language.encoder import SentenceEncoder
from training.answers.matters import Matter, Subject, read_matters, read_slots
from training.rows import read_rows

SHARPNESS = 15  # how strongly a decoy is drawn from the matters that are nearest in meaning
MAY_OVERLAP = 0.55  # a cosine, for single passages, which do not list the matters near them
AS_FAQ, AFTER_AN_ANSWER = 0.22, 0.05
OPENING = 2  # words
LONGEST_SENTENCE = 36  # words
COMPARED = 40  # characters


class Pair(NamedTuple):
    question: str
    lead: str
    passage: str
    answers: bool


class WrittenPairs:
    def __init__(self, encoder: SentenceEncoder, tested: Set[str], dice: random.Random) -> None:
        """A question whose `name_key` is in `tested` is never drawn."""
        self._dice, self._tested = dice, tested
        self._fillers, self._subjects = read_slots()
        self._matters = {each.name: each for each in read_matters(self._subjects)}
        self._asked = [each for each in self._matters.values() if each.asks]
        said = [each for each in self._matters.values() if each.says]
        self._answering = {
            asked.name: [each for each in said if self._answers(each, asked)]
            for asked in self._asked
        }
        rows = encoder.encode_all([self._gist(each, [*each.says[:2]]) for each in said])
        self._decoys: dict[str, tuple[list[Matter], list[float]]] = {}
        for asked in self._asked:
            cosines = rows @ encoder.encode(self._gist(asked, asked.asks[:4]))
            fair = [self._is_decoy(each, asked, c) for each, c in zip(said, cosines, strict=True)]
            pull = np.exp(SHARPNESS * cosines) * fair
            self._decoys[asked.name] = said, pull.tolist()

    def __iter__(self) -> Iterator[Pair]:
        dice, weights = self._dice, [each.weight for each in self._asked]
        while True:
            [asked] = dice.choices(self._asked, weights)
            slots = {name: dice.choice(pool) for name, pool in self._fillers.items()}
            pairs = self._about(asked, self._any_subject(asked), slots)
            yield from (each for each in pairs if name_key(each.question) not in self._tested)

    def _about(
        self, asked: Matter, subject: Subject | None, slots: dict[str, str]
    ) -> Iterator[Pair]:
        dice = self._dice
        question = self._typed(self._filled(dice.choice(asked.asks), asked, subject, slots))
        answer = ""
        if answering := self._answering[asked.name]:
            own = asked if asked.says and dice.random() < 0.7 else dice.choice(answering)
            lead, answer = self._passage(own, subject or self._any_subject(own), slots, question)
            yield Pair(question, lead, answer, True)
            if asked.lacks:
                yield Pair(self._typed(dice.choice(asked.lacks)), lead, answer, False)
            if subject:
                pool = self._subjects[asked.slot or ""]
                other = dice.choice([each for each in pool if each is not subject])
                said = [each for each in other.said if each not in subject.said]
                if said:
                    mistaken = self._passage(own, Subject(other.asked, said), slots, question)
                    yield Pair(question, *mistaken, False)
        for is_faq in (False, True)[: 1 + (not subject and not asked.lacks)]:
            decoy, opening = self._decoy(asked, question, is_faq)
            about = subject if decoy.slot == asked.slot else self._any_subject(decoy)
            lead, passage = self._passage(decoy, about, slots, question, opening)
            if dice.random() < AFTER_AN_ANSWER:  # the lead is not what would be said
                lead = answer.rpartition("? ")[2]
            elif asked.under and dice.random() < AFTER_AN_ANSWER:
                lead = dice.choice(asked.under)
            yield Pair(question, lead, passage, False)

    def _decoy(self, asked: Matter, question: str, is_faq: bool) -> tuple[Matter, list[str]]:
        """With those of its questions that open as this one does, if it is to be an FAQ."""
        opening = question.lower().split()[:OPENING]
        decoys = self._dice.choices(*self._decoys[asked.name], k=12)
        for decoy in decoys if is_faq else ():
            if alike := [each for each in decoy.asks if each.split()[:OPENING] == opening]:
                return decoy, alike
        return decoys[0], []

    def _passage(
        self,
        matter: Matter,
        subject: Subject | None,
        slots: dict[str, str],
        question: str,
        faqs: Sequence[str] = (),
    ) -> tuple[str, str]:
        """Its lead and its text, as the answerer would give them to the reranker."""
        dice = self._dice
        said = subject and Subject(subject.said, subject.said)
        before, _, text = self._filled(dice.choice(matter.says), matter, said, slots).rpartition(
            " >> "
        )
        is_faq = bool(faqs) or (":" not in text and dice.random() < AS_FAQ)
        others = [each for each in faqs or matter.asks if name_key(each) != name_key(question)]
        title = dice.choice((slots["title"], slots["title"], "{name} {venue}".format_map(slots)))
        if is_faq and others:
            faq = self._filled(dice.choice(others), matter, said, slots).rstrip("?")
            return title, " ".join(filter(None, [f"{faq}?", before, text]))
        heading = dice.choice(matter.under) if matter.under and ":" not in text else ""
        leads = dice.choice(([title], [title, heading], [title, heading], [heading], []))
        return ". ".join(filter(None, [*leads, before])), text

    def _filled(
        self, wording: str, matter: Matter, subject: Subject | None, slots: dict[str, str]
    ) -> str:
        named = {matter.slot or "": self._dice.choice(subject.asked)} if subject else {}
        return wording.format_map(slots | named)

    def _typed(self, question: str) -> str:
        if self._dice.random() < 0.3:
            question = question.replace("'", "")
        return question.rstrip("?") + self._dice.choice(("", "?"))

    def _any_subject(self, matter: Matter) -> Subject | None:
        return self._dice.choice(self._subjects[matter.slot]) if matter.slot else None

    def _gist(self, matter: Matter, wordings: Sequence[str]) -> str:
        slots = {name: pool[0] for name, pool in self._fillers.items()}
        subject = self._subjects[matter.slot][0] if matter.slot else None
        return self._filled(" ".join(wordings), matter, subject, slots)

    def _answers(self, said: Matter, asked: Matter) -> bool:
        return said is asked or any(self._answers(self._matters[each], asked) for each in said.also)

    def _is_decoy(self, said: Matter, asked: Matter, cosine: float) -> bool:
        is_near = said.name in asked.near or asked.name in said.near
        may_overlap = (said.is_single or asked.is_single) and cosine > MAY_OVERLAP
        return not (self._answers(said, asked) or is_near or may_overlap)


def squad_pairs(data: Path, dice: random.Random) -> Iterator[Pair]:
    """A sentence that answers, then the likest one that does not. The rule's own are left out."""
    kept = " ".join(name_key(row["passage"]) for row in read_rows(data / "dialog/reading.jsonl.gz"))
    rows = read_rows(data / "dialog/question_generation.jsonl.gz")
    texts = [row["sentence"].replace("-lrb-", "(").replace("-rrb-", ")") for row in rows]
    short = [at for at, text in enumerate(texts) if len(text.split()) <= LONGEST_SENTENCE]
    usable = [at for at in short if name_key(texts[at])[:COMPARED] not in kept]
    words = TfidfVectorizer(sublinear_tf=True)
    table = words.fit_transform([texts[at] for at in usable])
    for at in dice.sample(usable, len(usable)):
        question = dice.choice(rows[at]["questions"])
        likest = np.argsort(-(table @ words.transform([question]).T).toarray().ravel())[:3]
        decoy = dice.choice([usable[each] for each in likest if usable[each] != at])
        yield Pair(question, "", texts[at], True)
        yield Pair(question, "", texts[decoy], False)
