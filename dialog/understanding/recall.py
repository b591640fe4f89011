"""The intent of a turn that no precise pattern matched."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dialog.understanding.clauses import Clause
from dialog.understanding.lexicon import is_mashed, is_ordinary
from dialog.understanding.meaning import Meaning
from dialog.understanding.sentiment import BAD_NEWS, GOOD_NEWS
from dialog.understanding.subjects import subject_within
from dialog.understanding.types import Intent
from dialog.understanding.wording import joined
from language.linking import Link
from language.polarity import polarity

OTHER = "other"

# The CLINC150 intents that are not questions about the bot.
_DETAILS = {
    "goodbye": Intent.STOP,
    "cancel": Intent.CHANGE_TOPIC,
    "repeat": Intent.REPEAT,
    "what_can_i_ask_you": Intent.HELP,
    "yes": Intent.YES,
    "no": Intent.NO,
    "maybe": Intent.UNSURE,
    "greeting": Intent.GREET,
    "thank_you": Intent.THANKS,
    "tell_joke": Intent.JOKE,
    "fun_fact": Intent.FACT,
    "user_name": Intent.ASK_NAME,
    "change_user_name": Intent.STATEMENT,  # a name that was found is GIVE_NAME already
}
_OWN = {intent.value: intent for intent in Intent if intent.value not in _DETAILS}
_NEEDS_SUBJECT = frozenset({Intent.TALK_ABOUT, Intent.BAN_TOPIC, Intent.LIKE, Intent.DISLIKE})
_TAKES_SUBJECT = frozenset(
    {Intent.NEWS, Intent.FACT, Intent.JOKE, Intent.THOUGHT, Intent.ASK_OPINION}
)
_ENOUGH = 0.5
_ENOUGH_TO_OVERRULE = 0.6  # a question's form, or a pattern
# What cannot be undone takes more, and one of the usual words.
_ENOUGH_FOR = {Intent.STOP: 0.6, Intent.FORGET_ME: 0.8}
_CUES = {
    Intent.STOP: re.compile(
        r"^(?!.*\b(?:he|she|they|sa(?:id|ys)|you are|decided|trying"
        r"|not (?:ready|want to (?:go|leave))|you ha\w+ to)\b)"
        r".*(?:bye|\b(?:go|leav|end|finish|stop|done|off|out|later|soon|tomorrow|night|bed|sleep"
        r"|run|dash|see|wrap|chat|talk|speak|convers|care|easy|way|(?<=am )through"
        r"|hay|day|pleasure|time"
        r"|f\w+well|adios|catch|nice|tata|t\w+les|s\w+nara))"
    ),
    Intent.FORGET_ME: re.compile(r"forg[eo]t|wipe|erase|remov|delet|rid|scrub|remember|keep"),
}
_BOTS_LIFE = ("where_are_you_from", "how_old_are_you", "what_are_your_hobbies", "do_you_have_pets")
_TELLS_OWN_LIFE = re.compile(r"(?:i|my|we)\b(?!.*\b(?:your?|know|ai)\b)")
_SPEAKS_OF_THE_BOT = re.compile(
    r"^do you know (?!about)|\b(?:about|on|describe|like|love|hate) your?\b"
)
_ASKS_FOR_A_TOPIC = re.compile(r"\bWhat\b[^.?]*(?:(?:talk|chat)(?:ing)? about|on your mind)")
_BARE_SUBJECT = re.compile(
    r"(?!.*\b(?:i|he|she|it|we|they|me|my|your?|that|is|are|not|no|\w*thing|stuff|much|just)\b)"
    r"[a-z]\S{2,}(?: \S+){0,2}"
)
_ABOUT_ANOTHER = re.compile(
    r"(?:he|she|my (?:friend|mate|brother|sister|mum|mom|dad|wife|husband))\b"
)
_COMMENT = re.compile(r"(?:that|this|they) (?:is|are|was|were|seems?|must)\b")
_AMOUNTS_TO = {"yes": ("yes", "more"), "no": ("no", "change_topic", "cancel")}
_OFFER = re.compile(
    r"did you know|want|like (to|me|an?|some|more|the)|shall|should i|fancy|ready|care to"
    r"|how about|up for|interested"
)
_POLAR = re.compile(
    r"(?:^|[.!?:,] )((?:do|does|did|are|is|was|were|have|has|would|will|shall|should|can|could"
    r"|want|fancy|ready|care|ever|interested|how about|up for)\b[^.!?]*)\?$"
)
_REPLY_TO_AN_OFFER = re.compile(
    r"\b(?:like|want|mind|rather|prefer|sounds?|interest\w*|bother\w*|keen|care|curious|up for|mood"
    r"|time|busy|fun|boring|idea|happy|need|later|why not|my thing)\b"
)


def recalled(clause: Clause, meaning: Meaning, links: Sequence[Link], asked: str | None) -> Clause:
    label, chance = meaning.likeliest("intents")
    if guess := _as_labelled(clause, label, chance, links):
        return guess
    if clause.slot and not links and _SPEAKS_OF_THE_BOT.search(joined(clause.words)):
        is_taste = clause.intent in (Intent.LIKE, Intent.DISLIKE)
        return Clause(clause.words, Intent.STATEMENT if is_taste else Intent.ASK_BOT)
    if clause.intent is not None:
        return clause
    if not links and _is_nonsense(clause):
        return replace(clause, intent=Intent.NONSENSE)
    if label in (GOOD_NEWS, BAD_NEWS):
        return replace(clause, intent=Intent.STATEMENT)
    if asked and _ASKS_FOR_A_TOPIC.search(asked) and _BARE_SUBJECT.fullmatch(meaning.plain):
        return replace(clause, intent=Intent.TALK_ABOUT, slot=clause.words)
    return replace(clause, intent=_indirect_answer(meaning, asked) or Intent.STATEMENT)


def _as_labelled(clause: Clause, label: str, chance: float, links: Sequence[Link]) -> Clause | None:
    if label in (OTHER, GOOD_NEWS, BAD_NEWS):
        return None
    intent = _OWN.get(label) or _DETAILS.get(label, Intent.ASK_BOT)
    detail = None if label in _OWN else label
    usual = _ENOUGH if clause.intent in (None, Intent.ASK_BOT) else _ENOUGH_TO_OVERRULE
    if chance < _ENOUGH_FOR.get(intent, usual):
        return None
    if intent is Intent.ASK_BOT and len(clause.words) == 1:
        return None  # "dogs" is a subject, not a question about the bot's pets
    if label in _BOTS_LIFE and _TELLS_OWN_LIFE.match(joined(clause.words)):
        return None  # "i from brazil" does not ask where the bot is from
    if intent in _CUES and not _CUES[intent].search(joined(clause.words)):
        return None
    if intent is Intent.STOP and (links or clause.intent is Intent.QUESTION):
        return None
    if not detail and (clause.slot or (intent, clause.intent) == (Intent.ASK_BOT, Intent.QUESTION)):
        return None  # no finer than what the pattern found
    if intent is Intent.PRAISE and polarity(joined(clause.words)) < 0:
        return Clause(clause.words, Intent.COMPLAINT)  # the same form: "you are so annoying"
    if intent is Intent.GREET and clause.words[0].plain in ("how", "what", "are"):
        intent = Intent.ASK_BOT  # "how has your week been"
    if intent not in _NEEDS_SUBJECT | _TAKES_SUBJECT:
        return Clause(clause.words, intent, detail)
    slot = subject_within(clause.words, links)
    if intent in _NEEDS_SUBJECT and not slot:
        return None
    return Clause(clause.words, intent, detail, slot)


def _is_nonsense(clause: Clause) -> bool:
    words = [word.plain for word in clause.words]
    known = sum(is_ordinary(word) or word.isdigit() for word in words)
    lone_letter = len(joined(clause.words)) == 1 and not known
    return lone_letter or (any(map(is_mashed, words)) and known * 2 < len(words))


def _indirect_answer(meaning: Meaning, asked: str | None) -> Intent | None:
    """YES or NO, if the bot asked for one and the statement clearly amounts to it."""
    question = _POLAR.search(asked.lower().strip()) if asked else None
    if not question or " or " in question[1] or _ABOUT_ANOTHER.match(meaning.plain):
        return None
    label, chance = meaning.likeliest("yes_no")
    if not _OFFER.search(question[1]):
        return Intent(label) if chance >= 0.7 else None
    if _COMMENT.match(meaning.plain) and not _REPLY_TO_AN_OFFER.search(meaning.plain):
        return None  # "that seems unfair" is about the story, not about hearing more of it
    # People often pass over an offer to say something of their own, so it takes a second sign.
    odds = meaning.odds("intents")
    if sum(odds[alike] for alike in _AMOUNTS_TO[label]) >= 0.15:
        return Intent(label)
    return Intent(label) if chance >= 0.85 and _REPLY_TO_AN_OFFER.search(meaning.plain) else None
