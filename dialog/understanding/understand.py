"""From an utterance, and the bot's last prompt, to a frame."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from dialog.understanding.commands import act_named, command_in
from dialog.understanding.concerns import concern_in
from dialog.understanding.network import ACTS, NONE, Prediction, load_network
from dialog.understanding.small_talk import FORMS, AboutBot, AboutUser
from dialog.understanding.spans import Spans
from dialog.understanding.types import ABUSE, Detail, Frame, Intent
from graph.names import name_key
from language.categories import category_named
from language.linking import Link
from language.linking.running_text import Marked
from language.models import Models
from language.safety import is_sayable, offences_in

_LIKELY = 0.5
_CLEAR = 0.45
_SURE = 0.9
_CLEAR_NAME = 0.7
_TO_STOP = 0.6  # ending the conversation by mistake is worse than going on
_BAD_NEWS = (AboutUser.LOW, AboutUser.SETBACK, AboutUser.MISSED_OUT, AboutUser.STRESSED)
_ASKING = (Intent.QUESTION, Intent.COMPARE)
# Other acts have no doubtful names outside their spans: "help me out" names no song.
_NAMING_FREELY = (Intent.QUESTION, Intent.STATEMENT, Intent.TALK_ABOUT, Intent.NONSENSE)
_NAMING_SPANS = ("subject", "second_subject", "exclusion", "choice", "value")


def understand(
    text: str,
    *,
    models: Models,
    link: Callable[[str, Marked], Sequence[Link]] = lambda *_: (),
    asked: str | None = None,
) -> Frame:
    """`asked` is the bot's last prompt. An exact command calls neither the model nor `link`."""
    if command := command_in(text):
        return command
    stretches = load_network(models).predict(text, asked or "") if name_key(text) else []
    if not stretches:
        return Frame(text=text, request="", intent=Intent.NONSENSE)
    # People come to the point at the end of a long turn, but distress may be anywhere in it.
    last = stretches[-1]
    odds = {c: max(each.odds["concern"][c] for each in stretches) for c in last.odds["concern"]}
    offences = offences_in(text)
    concern = concern_in(text, odds, offences)
    marked = [(span.start, span.end) for span in last.spans if span.field in _NAMING_SPANS]
    spans = Spans(text, () if concern in ABUSE else last.spans, link(text, marked))
    frame = _as_a_title(_frame(last, spans), last, spans.links)
    return replace(
        frame,
        category=category_named(frame.subject.removeprefix("the ")) if frame.subject else None,
        user_name=None if concern else frame.user_name,
        before=None if concern else frame.before,
        concern=concern,
        offensive=bool(offences) or concern in ABUSE,
    )


def _frame(predicted: Prediction, spans: Spans) -> Frame:
    intent, detail = _act(predicted)
    request = _request(spans.text[predicted.request.start : predicted.request.end])
    exclusions = tuple(words.lower() for words in spans.typed("exclusion"))
    also = {Intent(act) for act, odds in predicted.odds[ACTS].items() if odds >= _LIKELY}
    if name_key(request) == name_key(spans.text):
        also.clear()  # with nothing said beside the request, these are only its rivals
    if not exclusions:
        also -= {Intent.BAN_TOPIC, Intent.DISLIKE}
    name = next(iter(spans.typed("user_name")), None)
    if name and (name.islower() or name.isupper()):
        name = name.title()
    subject = spans.first("subject")
    if intent is Intent.BAN_TOPIC:
        exclusions = exclusions or tuple(filter(None, [subject]))
        subject = next(iter(exclusions), None)
    about_user = _about_user(predicted)
    is_by_place = intent is Intent.CHOOSE and not (detail or spans.first("choice"))
    ordinal = _label(predicted, "ordinal") if is_by_place else None
    return Frame(
        text=spans.text,
        request=request,
        before=_clause(spans.text[: predicted.request.start]) if detail is Detail.SECOND else None,
        intent=intent,
        also=frozenset(also - {intent}),
        detail=detail,
        about_bot=_about_bot(predicted) if intent is Intent.ASK_BOT else None,
        about_user=about_user,
        relation=_label(predicted, "relation") if intent in _ASKING else None,
        ordinal=int(ordinal) if ordinal else None,
        setting=predicted.likeliest("setting") if detail is Detail.SETTINGS else None,
        sentiment=_sentiment(predicted, about_user),
        subject=subject or (request if detail is Detail.BARE else None),
        second_subject=spans.first("second_subject"),
        exclusions=exclusions,
        time=spans.first("time"),
        publisher=spans.first("publisher"),
        choice=spans.first("choice"),
        kind=spans.first("kind"),
        value=next(iter(spans.typed("value")), None),
        user_name=name if Intent.GIVE_NAME in {intent, *also} else None,
        links=tuple(link for link in spans.links if _is_meant(link, intent, spans)),
    )


def _act(predicted: Prediction) -> tuple[Intent, Detail | None]:
    odds = {act_named(label): odds for label, odds in predicted.odds["act"].items()}
    intents = Counter[Intent]()
    for (intent, _), share in odds.items():
        intents[intent] += share  # type: ignore[assignment]
    if intents[Intent.STOP] < _TO_STOP:
        del intents[Intent.STOP]
    intent = intents.most_common(1)[0][0]
    _, detail = max((act for act in odds if act[0] is intent), key=odds.__getitem__)
    # Only an exact command erases without asking.
    return intent, None if intent is Intent.FORGET_ME else detail


def _clause(words: str) -> str | None:
    """Without the conjunction that leads on from it."""
    clause = words.strip().removesuffix("also").rstrip(" ,").removesuffix(" and").rstrip(" ,")
    return clause if " " in clause else None


def _label(predicted: Prediction, head: str) -> str | None:
    label = predicted.likeliest(head)
    return None if label == NONE else label


def _sentiment(predicted: Prediction, about_user: AboutUser | None) -> float:
    odds = predicted.odds["sentiment"]
    # The finer label is the surer one, and cheering bad news is the worst mistake.
    return min(round(odds["+"] - odds["-"], 1), -_LIKELY if about_user in _BAD_NEWS else 1)


def _about_bot(predicted: Prediction) -> AboutBot:
    """A fitting answer is worse than a general one if it fits another question."""
    label, odds = _label(predicted, "about_bot"), predicted.odds["about_bot"]
    return AboutBot(label if label and odds[label] >= _CLEAR else max(FORMS, key=odds.__getitem__))


def _about_user(predicted: Prediction) -> AboutUser | None:
    """Likewise: "how did you get into that?" does not fit a grandson."""
    label, odds = _label(predicted, "about_user"), predicted.odds["about_user"]
    return (AboutUser(label) if odds[label] >= _CLEAR else AboutUser.OTHER) if label else None


def _request(words: str) -> str:
    """Without its swearing, so that it can be stored and searched for."""
    kept = " ".join(filter(is_sayable, words.lower().split())).strip(" ,.!?")
    return kept if is_sayable(kept) else ""


def _is_meant(link: Link, intent: Intent, spans: Spans) -> bool:
    if spans.lie_under(link, *_NAMING_SPANS):
        return True
    is_open = intent in _NAMING_FREELY or link.score >= _CLEAR_NAME
    return is_open and not spans.lie_under(link, "user_name", "time", "publisher")


def _as_a_title(frame: Frame, predicted: Prediction, links: Sequence[Link]) -> Frame:
    """To the model "no country for old men" is a remark, but the graph knows all of it."""
    whole = [link for link in links if name_key(link.text) == name_key(frame.text)]
    is_remark = frame.intent in (Intent.STATEMENT, Intent.NONSENSE) and not frame.about_user
    is_doubtful = " " in frame.request and max(predicted.odds["act"].values()) < _SURE
    if not whole or not (is_remark or is_doubtful):
        return frame
    name = whole[0].text.lower()
    return Frame(
        text=frame.text,
        request=name,
        intent=Intent.TALK_ABOUT,
        detail=Detail.BARE,
        subject=name,
        links=(whole[0],),
    )
