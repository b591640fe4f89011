"""A conversation is a run of subdialogs, each a run of microsegments, which hold the posts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from dialog.learning.dialogues import Utterance
from dialog.learning.texts import text_of
from dialog.reply import Citation, Reply, TopicName

SHORTEST_UNMARKED = 3  # bot turns in a subdialog that has to be found by its words


@dataclass(frozen=True, slots=True)
class Microsegment:
    """What one skill said without a break. A user's turn goes with the reply that it answers."""

    span: range  # of the dialogue's utterances
    skill: str | None
    posts: tuple[Citation, ...]


@dataclass(frozen=True, slots=True)
class Subdialog:
    span: range
    topic: TopicName | None
    microsegments: tuple[Microsegment, ...]


def segment(utterances: Sequence[Utterance]) -> list[Subdialog]:
    if any(utterance.reply for utterance in utterances):
        return _by_replies(utterances)
    spans = _spans(_changes_of_subject(utterances), len(utterances))
    return [Subdialog(span, None, (Microsegment(span, None, ()),)) for span in spans]


def posts_of(reply: Reply) -> dict[str, Citation]:
    return {source.post_id: source for source in reply.sources if source.post_id}


def _by_replies(utterances: Sequence[Utterance]) -> list[Subdialog]:
    replies = [(place, each.reply) for place, each in enumerate(utterances) if each.reply]
    starts, subdialog_of = [0], [0]
    for (before, last), (place, reply) in pairwise(replies):
        if posts_of(last).keys() & posts_of(reply).keys():
            continue  # a story stays whole, whichever skill tells it and wherever the focus goes
        handed_over = utterances[place].skill != utterances[before].skill
        moved = reply.topic != last.topic or (handed_over and not reply.topic)
        if moved or handed_over:
            starts.append(place)
            subdialog_of.append(subdialog_of[-1] + moved)
    spans = zip(subdialog_of, _spans(starts, len(utterances)), strict=True)
    return [
        _subdialog(utterances, [span for _, span in its])
        for _, its in groupby(spans, key=lambda pair: pair[0])
    ]


def _subdialog(utterances: Sequence[Utterance], spans: Sequence[range]) -> Subdialog:
    told = [[reply for place in span if (reply := utterances[place].reply)] for span in spans]
    microsegments = tuple(
        Microsegment(
            span,
            next(filter(None, (utterances[place].skill for place in span))),
            tuple({key: post for r in replies for key, post in posts_of(r).items()}.values()),
        )
        for span, replies in zip(spans, told, strict=True)
    )
    return Subdialog(range(spans[0].start, spans[-1].stop), told[0][0].topic, microsegments)


def _changes_of_subject(utterances: Sequence[Utterance]) -> list[int]:
    """Data sets name no topics: cut at a bot turn that shares no word with the last few turns."""
    starts, bot_turns = [0], 0
    for place, utterance in enumerate(utterances):
        if utterance.by_user:
            continue
        stems = text_of(utterance.text).stems
        recent = (text_of(each.text).stems for each in utterances[max(0, place - 3) : place])
        if bot_turns >= SHORTEST_UNMARKED and stems and all(map(stems.isdisjoint, recent)):
            starts.append(place)
            bot_turns = 0
        bot_turns += 1
    return starts


def _spans(starts: Sequence[int], end: int) -> list[range]:
    return [range(start, stop) for start, stop in pairwise([*starts, end])]
