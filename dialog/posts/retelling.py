"""Saying a post's sentences fairly. Whatever speaks a stored sentence does it through `retell`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dialog.planning.turn import Turn
from dialog.posts.attribution import day_published, full_stop, today_for
from dialog.posts.relative_dates import with_fixed_dates
from dialog.speaking.reply import Citation
from graph.model import NEWS_KINDS, Post, Sentence, SentenceForm, chain_of
from language.words import content_stems

LONGEST_SPEECH = 4  # sentences between a quotation and the one that names its speaker
SUMMARY_SENTENCES = 2
BARE_VERDICT = 6  # words

_OF_ONE_CLAIM = ("This is ", "That is ", "This was ", "That was ", "That's ", "That’s ")
_NEGATION = re.compile(r"\b(?:[Nn]o|not|never)\b|n['’]t")
_LABELLED = re.compile(r"\w+:")  # "Correction:"
_ONLY_QUOTED = re.compile(r"(?:[\"“][^\"“”]+[\"”]\W*)+")
_PRONOUN_SPEAKS = re.compile(r"[\"”],? (?:s?he|they) \w+|^(?:She|He|They) \w+[:,]? [\"“]")


@dataclass(frozen=True, slots=True)
class Retelling:
    """False where nothing can be said fairly."""

    text: str = ""
    sentences: tuple[Sentence, ...] = ()  # in the order spoken
    sources: tuple[Citation, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.sentences)

    @property
    def keys(self) -> tuple[str, ...]:
        """For `Move.said`."""
        return tuple(sentence.id for sentence in self.sentences)


def retell(turn: Turn, post: Post, wanted: Sequence[Sentence]) -> Retelling:
    """The sentences, each with its speaker and its rebuttal, and with dates that still hold."""
    whole = turn.graph.sentences(post.id)
    just_heard = turn.state.story.sentence_id if turn.state.story and turn.is_in_story() else None
    said: list[Sentence] = []
    for sentence in wanted:
        company = told_with(sentence, whole)
        if company and company[0] != sentence and company[0].id == just_heard:
            del company[0]
        # Claims that share a rebuttal are all said before it.
        answered = company[company.index(sentence) + 1 :] if company else []
        said = [each for each in said if each not in answered]
        said += [each for each in company if each not in said]
    return _spoken(turn, post, said)


def retell_title(turn: Turn, post: Post) -> Retelling:
    """The headline with its rebuttal. No text if it has none, or if it cannot be said fairly."""
    if not post.title:
        return Retelling()
    title, cited = full_stop(dated(turn, post, post.title)), Citation.of(post, post.title)
    if post.title_rebutted_by is None:
        return Retelling(title, sources=(cited,))
    if not (answer := told_with_title(post, turn.graph.sentences(post.id))):
        return Retelling()
    told = _spoken(turn, post, answer)
    is_labelled = _LABELLED.match(told.text)
    words = told.text if is_labelled else turn.say("story.title_rebuttal", sentence=told.text)
    return Retelling(f"{title} {words}", told.sentences, (cited, *told.sources))


def summary(turn: Turn, post: Post) -> Retelling:
    """Its main sentences, and the answer to its headline if that is disputed."""
    whole = turn.graph.sentences(post.id)
    main = [each for each in whole if each.in_summary and each.standalone] or chain_of(whole)
    return retell(turn, post, [*main[:SUMMARY_SENTENCES], *told_with_title(post, whole)])


def told_with_title(post: Post, whole: Sequence[Sentence]) -> list[Sentence]:
    """The answer to a disputed headline, after the claim if it only says "this is false"."""
    at = post.title_rebutted_by
    by_position = {each.position: each for each in whole}
    if at is None or at not in by_position:
        return []
    rebuttal, claims = by_position[at], [each for each in whole if each.rebutted_by == at]
    is_bare = not rebuttal.standalone or rebuttal.text.count(" ") < BARE_VERDICT
    return told_with(claims[0] if claims and is_bare else rebuttal, whole)


def _spoken(turn: Turn, post: Post, said: Sequence[Sentence]) -> Retelling:
    parts = [
        full_stop(_worded(turn, post, sentence, before))
        for before, sentence in zip([None, *said], said, strict=False)
    ]
    sources = tuple(Citation.of(post, sentence.quote) for sentence in said)
    return Retelling(" ".join(parts), tuple(said), sources)


def told_with(sentence: Sentence, whole: Sequence[Sentence]) -> list[Sentence]:
    """The sentence among those that it cannot do without. Empty if its rebuttal may not be said."""
    by_position = {each.position: each for each in whole}
    company = [*_introduction(sentence, by_position), sentence]
    for claim in company:  # it grows, as a rebuttal may itself be rebutted
        if claim.rebutted_by is None:
            continue
        rebuttal = by_position.get(claim.rebutted_by)
        if rebuttal is None:
            return []
        grounds = _grounds(claim, rebuttal, by_position)
        answer = (*_antecedent(rebuttal, by_position), rebuttal, *grounds)
        company += [each for each in answer if each not in company]
    return company


def _introduction(sentence: Sentence, by_position: dict[int, Sentence]) -> list[Sentence]:
    """The sentence that says whose words these are, if they do not say so themselves."""
    before = by_position.get(sentence.position - 1)
    if before and before.text.endswith(":") and before.form is sentence.form is SentenceForm.PROSE:
        return [before]
    for back in range(LONGEST_SPEECH + 1):
        earlier = by_position.get(sentence.position - back)
        if earlier is None or not _lacks_speaker(earlier):
            return [earlier] if earlier and back else []
    return []


def _lacks_speaker(sentence: Sentence) -> bool:
    is_bare = _ONLY_QUOTED.fullmatch(sentence.text)
    return bool(is_bare or (not sentence.standalone and _PRONOUN_SPEAKS.search(sentence.text)))


def _antecedent(rebuttal: Sentence, by_position: dict[int, Sentence]) -> list[Sentence]:
    """What "he denied it" needs before it, unless that is only another of "these claims"."""
    before = by_position.get(rebuttal.position - 1)
    is_needed = before and not rebuttal.standalone and before.rebutted_by != rebuttal.position
    is_needed = is_needed or rebuttal.text.startswith(_OF_ONE_CLAIM)
    return [before] if before and is_needed else []


def _grounds(
    claim: Sentence, verdict: Sentence, by_position: dict[int, Sentence]
) -> list[Sentence]:
    """What follows a bare "these claims are false": "there was no raid", or the true figure."""
    after = by_position.get(verdict.position + 1)
    if not after or after.rebutted_by is not None or verdict.text.count(" ") >= BARE_VERDICT:
        return []
    is_on_it = len(content_stems(after.text) & content_stems(claim.text)) > 1
    return [after] if is_on_it or _NEGATION.search(after.text) else []


def dated(turn: Turn, post: Post, words: str) -> str:
    """Only news is tied to its day: a page's "closed on Monday" means every Monday."""
    if post.kind not in NEWS_KINDS:
        return words
    return with_fixed_dates(words, day_published(post), today_for(turn, post))


def _worded(turn: Turn, post: Post, sentence: Sentence, before: Sentence | None) -> str:
    text = dated(turn, post, sentence.text)
    if before is None:
        is_nameless = post.kind in NEWS_KINDS and _ONLY_QUOTED.fullmatch(text)
        return turn.say("story.unnamed_speaker", quotation=text) if is_nameless else text
    is_from_afar = before.rebutted_by == sentence.position != before.position + 1
    if is_from_afar and not _LABELLED.match(text):
        return turn.say("story.rebuttal", sentence=text)
    if sentence.section and sentence.section == before.section:  # the heading is said once
        return text.removeprefix(f"{sentence.section[-1]}: ")
    return text
