"""Telling a story, which reports something, from a page that is there to be consulted."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from graph.model import PostKind, SentenceForm
from ingest.blocks import Block, Body
from ingest.reading.outline import outlined
from language.coreference.vocabulary import REPORTING_VERBS
from language.wordlists import word_set
from language.words import PROSE_FUNCTION_WORDS, lemmas

_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 4000  # characters
_BLOCKS_SAMPLED = 300
_MOSTLY, _PARTLY = 0.5, 0.15
_WORDS_PER_REPORT = 200  # news cites somebody, or says when, at least this often
_WHEN = re.compile(
    r"\b(?:yesterday|tonight|(?:last|next|this) (?:night|week|month|year)"
    r"|(?:ed|said) (?:\w+ ){0,6}(?:on )?(?:mon|tues|wednes|thurs|fri|satur|sun)day\b)"
)
_SPEECH = frozenset({"said", "says", "told"})  # a history also has "wrote" and "declared"
_HEARSAY = re.compile(r"\b(?:is|are|was|were|be) (?:\w+ly )?(?:said|told)\b|\bclosed\b")
_TO_A_READER = frozenset({"you", "your", "our", "please", "visitors"})
_WORDS_PER_ADDRESS = 60
_QUOTED = re.compile(r'["“][^"“”]*["”]')
_AUXILIARIES = frozenset({"is", "are", "was", "were", "has", "have", "will", "may", "could"})
_OF_EVENTS = frozenset({"was", "were", "has", "have", "had", "will"})
_BEFORE_A_NOUN = word_set("""
    the a an our your its his her their of and for in at on by with from or
""")
_ASKING = frozenset({"how", "what", "where", "when", "why", "who", "about"})
_LONGEST_LABEL = 6  # words


def genre(title: str | None, body: Body, *, is_dated: bool) -> PostKind:
    if is_dated:
        is_news = _structured_share(body.blocks) < _MOSTLY or _reports(body)
        is_news = is_news or reads_as_headline(title or "", body)
    else:
        is_news = not _is_laid_out(body) and _tells_of_event(title, body)
    return PostKind.ARTICLE if is_news else PostKind.REFERENCE


def _is_laid_out(body: Body) -> bool:
    """Whether it has a heading, a list or a table."""
    forms = Counter(block.form for block in body.blocks)
    return forms[SentenceForm.HEADING] > 0 or forms[SentenceForm.ITEM] + forms[SentenceForm.ROW] > 1


def _tells_of_event(title: str | None, body: Body) -> bool:
    """With no date to show it, a text is news only on good evidence."""
    is_headline = reads_as_headline(title or "", body)
    is_its_subject = bool(title and not is_headline and _names_subject(title, body))
    if _reports(body, REPORTING_VERBS if is_headline else _SPEECH) and not is_its_subject:
        return True
    share = _structured_share(outlined(body.blocks[:_BLOCKS_SAMPLED], is_news=False))
    if _addresses_reader(body) and not (is_headline and _opens_with_event(body, signs=())):
        return False
    return share < _MOSTLY and is_headline if title else share < _PARTLY and _opens_with_event(body)


def _names_subject(title: str, body: Body) -> bool:
    """As "Ada Fenn" does, of a text that goes on to say who she was."""
    name = title.partition(" (")[0]
    return all(word[0].isupper() for word in name.split()[-1:]) and name in body.text[:_SAMPLE]


def _addresses_reader(body: Body) -> bool:
    words = _WORD.findall(_QUOTED.sub("", _prose(body)))
    return sum(word in _TO_A_READER for word in words) * _WORDS_PER_ADDRESS > len(words)


def reads_as_headline(title: str, body: Body) -> bool:
    """Whether it is a clause, as "Fares rise" is and "Ferry fares" is not."""
    words = _WORD.findall(title.lower())
    if len(words) < 2 or words[0] in _ASKING or title.endswith("?"):
        return False
    if _AUXILIARIES.intersection(words[1:]):
        return True
    verbs = [pair for pair in pairwise(words) if _may_be_finite(*pair)]
    if len(words) > _LONGEST_LABEL:
        return any(_agrees(*pair) for pair in verbs) or _reports(body, _SPEECH)
    if any(lemmas(verb).keys() == {"VERB"} for _, verb in verbs):
        return True
    # Most verbs are nouns too, and then the text must tell of an event.
    is_name = title.istitle() and (len(words) == 2 or title in body.text[:_SAMPLE])
    return not is_name and any(_agrees(*pair) for pair in verbs) and _opens_with_event(body)


def _agrees(subject: str, verb: str) -> bool:
    uses = lemmas(verb)
    return verb not in uses["VERB"] or subject.endswith("s") or "NOUN" not in uses


def _may_be_finite(before: str, word: str) -> bool:
    if before in _BEFORE_A_NOUN or word in PROSE_FUNCTION_WORDS or word.endswith("ing"):
        return False
    return "VERB" in lemmas(word)


def _prose(body: Body) -> str:
    texts = (block.text for block in body.blocks[:60] if block.form is SentenceForm.PROSE)
    return "\n".join(texts)[:_SAMPLE].lower()


def _opens_with_event(body: Body, signs: Collection[str] = _OF_EVENTS) -> bool:
    """Whether its first sentence has a verb in the past, or one of these other signs."""
    words = _WORD.findall(_prose(body)[:300].partition(". ")[0])
    return any(
        word in signs or (_is_past(word) and before not in ("is", "are", "be"))
        for before, word in pairwise(words)
    )


def _is_past(word: str) -> bool:
    plain_forms = lemmas(word).get("VERB", (word,))
    is_present = word.endswith(("s", "ing")) or word == "am"  # also of "11.30am"
    return word not in plain_forms and not is_present and word not in _AUXILIARIES


def _reports(body: Body, verbs: Collection[str] = REPORTING_VERBS) -> bool:
    prose = _HEARSAY.sub("", _prose(body))
    words = _WORD.findall(prose)
    signs = sum(word in verbs and word[:3] != "add" for word in words)
    signs += len(_WHEN.findall(prose))
    return signs > 0 and signs * _WORDS_PER_REPORT >= len(words)


def _structured_share(blocks: Sequence[Block]) -> float:
    """The share of its text that is in lists, tables, and questions with their answers."""
    structured, is_answer = 0, False
    for block in blocks:
        asks = block.text.endswith("?") and block.form is SentenceForm.HEADING
        if asks or is_answer or block.form in (SentenceForm.ITEM, SentenceForm.ROW):
            structured += len(block.text)
        is_answer = asks
    return structured / max(1, sum(len(block.text) for block in blocks))
