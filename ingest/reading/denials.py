"""Reading one parsed sentence for a denial or a verdict, and for what it is aimed at."""

from __future__ import annotations

import re
import tomllib
from calendar import day_name, month_name
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise, takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from ingest.questions.phrases import child, children, is_name, lemma
from language.coreference.vocabulary import TITLES
from language.wordlists import word_set
from language.words import PROSE_FUNCTION_WORDS, content_stems

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_WORDS = {name: word_set(words) for name, words in _LISTS.items()}
_FILLER = content_stems(" ".join(_LISTS[name] for name in ("filler", "claims", "untrue")))
_REJECTING, _CLAIMS = content_stems(_LISTS["rejecting"]), content_stems(_LISTS["claims"])
_HINTS = content_stems(" ".join(_LISTS[name] for name in ("denying", "untrue", "innocence")))
WRONGS, PROCEEDINGS = content_stems(_LISTS["wrongs"]), content_stems(_LISTS["proceedings"])
_NEGATION = re.compile(r"\b[Nn](?:o|ot|ever|one|either|othing)\b|n['’]t|without")


def _any_of(name: str) -> str:
    return "|".join(sorted(_WORDS[name], reverse=True)).replace("_", " ")


_NOT = r"(?:\bnot|\bnever|n['’]t)"
_VERDICT = re.compile(
    rf"\b(?:{_any_of('untrue')})\b|{_NOT} (?:\w+ly |at all |quite )?(?:{_any_of('true')})\b"
    rf"|^(?:none|neither|nothing)\b.{{0,30}}\b(?:{_any_of('true')})\b"
    r"|^not so\b(?! \w)|\bnever (?:said|did|wrote) (?:it|this|that)(?=\W*$)",
    re.I,
)
_LACK = re.compile(
    rf"(?:\bno|\bwithout(?: any)?|{_NOT} (?:\w+ ){{0,2}}any) (?:\w+ )?(?:{_any_of('proof')})\b"
    rf"|\bno record(?= of)|(?:^|\b(?:was|were|is|been|found|did|that|said) )no such\b"
    r"(?! (?:thing as|other))"
    rf"|(?:\bnothing to|{_NOT}) (?:support|back up|bear out)"
    r"(?= (?:th(?:e|is|at|ese) (?:claim|assertion|allegation)|(?:this|that|it)\W*$))",
    re.I,
)
_DENYING = re.compile(rf"\b(?:{'|'.join(verb[:-1] for verb in sorted(_WORDS['denying']))})[yiekt]")
_INNOCENCE = re.compile(
    r"\b(?:plea\w*|pled|found(?: \w+){0,2}) not guilty|\bnot[ -]guilty plea"
    r"|\b(?:was|were|been|jury|court) (?:\w+ )?"
    r"(?:acquitted|exonerated|cleared of(?! (?!charges|counts)\w+s\b))"
    r"|\bcleared (?:\w+ ){0,2}o[fn] (?:all|any)\b"
    r"|\b(?:h(?:is|er)|their) innocence|\b(?:is|are|am|was|were) innocent\b"
    r"|\b(?:did|done) nothing (?:wrong|illegal|improper)|(?:not|n['’]t) d(?:o|one) anything wrong"
    r"|(?:not|never|n['’]t) (?:\w+ly )?(?:br[eo]a?ke?n?|violated?|commit(?:ted)?) (?:the|any|a) "
    r"(?:law|rule|crime)"
    r"|\bno (?:\w+ )?(?:wrongdoing|case to answer|impropriety|misconduct|collusion)"
    r"|\b(?:h(?:is|er)|their|its|an?|\w+['’]s) (?:\w+ )?denials?\b(?! of)"
    r"|\bact(?:ed|ing) (?:\w+ )?(?:lawfully|legally|properly|appropriately|in good faith)"
    r"|\b(?:fight|contest|defend\w*(?: \w+){0,2} against) (?:the|these|all) (?:\w+ )?"
    r"(?:charge|allegation|claim|accusation|lawsuit|suit)|\bclear (?:h(?:is|er)|their|my) name"
    r"|\b(?:are|is|was|were|as|it|them) \W?(?:politically[ -]motivated|a \W?witch[ -]hunt)"
    r"|\b(?:had|has|have) nothing to do with (?:it|the (?:attack|killing|crime|death))"
)
_NO_NAMES = TITLES | PROSE_FUNCTION_WORDS | {name.lower() for name in (*day_name, *month_name)}
_PRONOUNS = word_set("it this that these those they them none neither all both any so nothing")
_JUDGING = word_set("be 's ’s prove turn call describe rate brand label dismiss find deem remain")
_OF_CLAIMS_ONLY = word_set("untrue unfounded baseless groundless unsubstantiated fabricated hoax")
_LEGAL_CLAIMS = word_set("charge count allegation conviction claim")
_CLAUSE_OPENERS = ("PRP", "NNP", "VBG", "EX")
_BREAKS = (",", ";", ":", "-", "—", "--", "but", "saying", "after", "because")
_OPENING = 10  # tokens in which a pronoun must mean something outside the sentence
_FRAGMENT = 6  # tokens: "Verdict: mostly false."


@dataclass(frozen=True, slots=True, kw_only=True)
class Denial:
    matter: frozenset[str] = frozenset()  # the stems of what it denies, without names
    points_back: bool = False  # "denied it", "the claims are false"
    of_blame: bool = False  # "denies any wrongdoing", "pleaded not guilty"
    is_verdict: bool = False
    wording: str = ""  # the words that hold its matter
    denier: frozenset[str] = frozenset()  # the words of their name, if the sentence gives it


def may_deny(text: str, stems: frozenset[str]) -> bool:
    """A quick test, which spares most sentences the parser."""
    if stems & _REJECTING and stems & _CLAIMS:
        return True
    is_hinted = stems & _HINTS or _NEGATION.search(text)
    return bool(is_hinted) and any(p.search(text) for p in (_DENYING, _VERDICT, _LACK, _INNOCENCE))


def denial_in(sentence: Span) -> Denial | None:
    text = sentence.text
    if text.rstrip("\"”’'").endswith("?"):
        return None
    readings = chain(
        ((Denial(points_back=True, of_blame=True), cue[0]) for cue in _found(_INNOCENCE, sentence)),
        ((_by_verb(token), token) for token in sentence),
        ((_by_verdict(cue), cue[0]) for cue in _found(_VERDICT, sentence)),
        ((_by_lack(cue), cue[0]) for cue in _found(_LACK, sentence)),
    )
    for denial, cue in readings:
        if denial:
            rest = sentence.doc[cue.i + 1 :].text
            wording = rest if denial.matter <= content_stems(rest) else text
            of_blame = denial.of_blame or not (
                denial.is_verdict or WRONGS.isdisjoint(denial.matter)
            )
            return replace(denial, wording=wording, denier=_denier(cue), of_blame=of_blame)
    return None


def _denier(cue: Token) -> frozenset[str]:
    """The names in the nearest subject above the cue that has any."""
    for verb in (cue, *cue.ancestors):
        subjects = children(verb, "nsubj", "nsubjpass", "agent")
        subjects += [verb.head] if verb.dep_ == "relcl" else []
        parts = (t for each in subjects for t in each.subtree if t.i < verb.i or each.i > verb.i)
        if names := [token.text for token in parts if is_name(token)]:
            return name_stems(names)
    return frozenset()


def name_stems(words: Iterable[str]) -> frozenset[str]:
    """So short that "Iran" and "Iranian" are one."""
    plain = (word.lower().rstrip(".").replace("’", "'") for word in words)
    return frozenset(word[:4] for word in plain if word not in _NO_NAMES)


def _found(pattern: re.Pattern[str], sentence: Span) -> Iterator[Span]:
    places = (match.span() for match in pattern.finditer(sentence.text))
    return filter(None, (sentence.doc.char_span(*at, alignment_mode="expand") for at in places))


def _by_verb(verb: Token) -> Denial | None:
    denies = lemma(verb) in _WORDS["denying"]
    if not (denies or lemma(verb) in _WORDS["rejecting"]) or not verb.tag_.startswith("VB"):
        return None
    if verb.dep_ in ("amod", "compound") or _is_negated(verb) or _is_supposed(verb):
        return None
    if _is_nothing(child(verb, "nsubj")):
        return None
    target = child(verb, "nsubjpass", "dobj", "ccomp", "xcomp")
    if verb.dep_ == "relcl" and (target is None or target.i < verb.i):
        return Denial() if denies else None  # "a charge that she denies" holds its own claim
    if target is None:
        return _of_clause(verb) if denies else None
    if target.lower_ in _PRONOUNS and any(lemma(t) in _WORDS["withheld"] for t in target.subtree):
        return None  # "all of the motions were denied"
    is_claim = lemma(target) in _WORDS["claims"] | _WORDS["blame"]
    if is_claim or (denies and target.lower_ in _PRONOUNS - {"they"}):
        return _aimed_at(target)
    is_refusal = target.dep_ == "nsubjpass" or lemma(target) in _WORDS["withheld"]
    is_refusal |= verb.dep_ == "pcomp" and target.dep_ == "dobj"  # "stop firms from denying cover"
    if not denies or is_refusal or child(verb, "dative") or is_name(target):
        return None
    return _aimed_at(target) if target.dep_ == "dobj" else _of_clause(verb)


def _by_verdict(verdict: Span) -> Denial | None:
    """Read by position: the parser is least sure of "we rate this claim false"."""
    doc, last = verdict.doc, verdict[-1]
    earlier = list(doc[: verdict.start])
    if verdict.text.startswith("never") and last.lower_ in _PRONOUNS:  # "he never said it"
        return Denial(points_back=True, is_verdict=True)
    if all(t.is_punct for t in earlier) or (len(doc) <= _FRAGMENT and earlier[-1].text == ":"):
        is_alone = len(doc) <= _FRAGMENT or doc[verdict.end : verdict.end + 1].text in (",", ".")
        is_alone |= len(verdict) > 1 and last.dep_ != "amod"
        return Denial(points_back=True, is_verdict=True) if is_alone else None
    after = doc[last.i + 1 : last.i + 2].text
    is_modifier = last.dep_ in ("amod", "compound") and last.head.i > last.i
    is_modifier |= last.lower_ in ("lie", "lies") and last.tag_.startswith("VB")
    is_undone = any(t.dep_ == "neg" for t in earlier[-3:]) or _is_supposed(last.head)
    if (
        is_modifier
        or is_undone
        or after in ("to", "for")
        or earlier[-1].lower_ == "or"
        or _is_supposed(last)
    ):
        return None
    if after == "that" and any(token.lower_ == "it" for token in earlier[-4:]):
        return _of_clause(last)
    is_deed = any(token.tag_.startswith("VB") for token in verdict)
    subjects = [t for t in earlier if t.dep_ in ("nsubj", "nsubjpass", "dobj")]
    if verdict.text in ("dropped", "thrown out", "overturned"):
        subjects = [t for t in subjects[-1:] if lemma(t) in _LEGAL_CLAIMS and t.dep_ == "nsubjpass"]
    elif not any(lemma(t) in _JUDGING for t in earlier[-_OPENING:]) and not is_deed:
        return None
    for subject in subjects[::-1]:
        if lemma(subject) in _WORDS["claims"] and (subject == subjects[-1] or _is_long(subject)):
            return _aimed_at(subject, end=verdict.start, is_verdict=True)
    if not subjects or subjects[-1].lower_ not in _PRONOUNS:  # "the minister was wrong" is none
        is_non_event = is_deed and len(verdict) > 1 and len(doc) <= 2 * _OPENING
        is_unfounded = last.lower_ in _OF_CLAIMS_ONLY  # "the tip is unfounded"
        is_judged = bool(subjects) and (is_non_event or is_unfounded)
        matter = _matter(subjects[-1].subtree) if is_judged else None
        return (
            None
            if matter is None
            else Denial(matter=matter, points_back=is_unfounded, is_verdict=True)
        )
    is_moral = last.lower_ == "wrong" and len(doc) > _FRAGMENT
    is_judged = not is_moral and subjects[-1].i <= _OPENING
    return Denial(points_back=True, is_verdict=True) if is_judged else None


def _is_long(claim: Token) -> bool:
    """Whether the words between it and the verdict may be the claim itself, spelled out."""
    following = claim.doc[claim.i + 1]
    return following.lower_ in ("that", "of", "about") or following.tag_ in _CLAUSE_OPENERS


def _by_lack(lack: Span) -> Denial:
    """ "There is no evidence of it", "no such raid took place"."""
    rest = _clause_after(lack[-1])
    matter = _matter(rest)
    points_back = lack[-1].lower_ == "such" or not (matter or any(map(is_name, rest)))
    return Denial(matter=matter, points_back=points_back, is_verdict=True)


def _aimed_at(target: Token, end: int | None = None, is_verdict: bool = False) -> Denial:
    """A claim that is spelled out after its noun is the matter; a bare one points back."""
    rest = [t for t in _clause_after(target) if end is None or end < target.i or t.i < end]
    spells_out = bool(rest) and _is_long(target)
    of_blame = lemma(target) in _WORDS["blame"]
    if spells_out and target.lower_ not in _PRONOUNS and (matter := _matter(rest)):
        return Denial(matter=matter, of_blame=of_blame, is_verdict=is_verdict)
    if of_blame or target.lower_ in _PRONOUNS or lemma(target) in _WORDS["claims"]:
        is_its_own = any(lemma(t) in ("claim", "allege", "accuse") for t in target.doc[: target.i])
        return Denial(points_back=not is_its_own, of_blame=of_blame, is_verdict=is_verdict)
    return Denial(matter=_matter(target.subtree))


def _of_clause(opener: Token) -> Denial:
    clause = _clause_after(opener)
    matter = _matter(clause)
    of_blame = any(lemma(token) in _WORDS["blame"] for token in clause)
    points_back = not matter and not any(map(is_name, clause))
    points_back |= any(
        a.lower_ in ("these", "those") and lemma(b) in _WORDS["claims"] for a, b in pairwise(clause)
    )
    return Denial(matter=matter, points_back=points_back, of_blame=of_blame)


def _clause_after(token: Token) -> list[Token]:
    """By position, as the parser often loses a clause that has no "that"."""
    return list(takewhile(lambda t: t.lower_ not in _BREAKS, token.doc[token.i + 1 :]))


def _matter(tokens: Iterable[Token]) -> frozenset[str]:
    return content_stems(" ".join(token.text for token in tokens if not is_name(token))) - _FILLER


def _is_negated(token: Token) -> bool:
    before = token.doc[max(0, token.i - 1)]
    return before.lower_ in ("neither", "nor") or child(token, "neg") is not None


def _is_nothing(subject: Token | None) -> bool:
    words = (subject, *subject.lefts) if subject else ()
    return any(word.lower_ in ("none", "neither", "nothing", "nobody") for word in words)


def _is_supposed(verb: Token) -> bool:
    """ "Would deny", "refused to deny", "if it is false": nothing has been denied."""
    helpers = children(verb, "aux", "mark")
    if any(t.tag_ == "MD" or t.lower_ in ("if", "whether", "unless") for t in helpers):
        return True
    if verb.doc[max(0, verb.i - 2) : verb.i].text == "to be" and verb.tag_ == "VBN":
        return lemma(verb) in _WORDS["rejecting"]  # "asked for the charges to be dismissed"
    if verb.dep_ == "conj" and verb.tag_ == "VB" and verb.head.tag_ != "VBP":
        return True  # "would not confirm or deny"
    is_done = verb.dep_ == "advcl" or lemma(verb.head) in ("turn", "prove", "find", "continue")
    return verb.tag_ == "VB" and any(t.lower_ == "to" for t in helpers) and not is_done
