"""A conversation is a run of subdialogs, each a run of microsegments, which hold the posts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import itemgetter

from dialog.speaking.reply import Citation, Reply, TopicName
from learning.dialogues import DialogueTurn
from learning.texts import text_of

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


def segment(utterances: Sequence[DialogueTurn]) -> list[Subdialog]:
    if any(utterance.reply for utterance in utterances):
        return _by_replies(utterances)
    spans = _spans(_changes_of_subject(utterances), len(utterances))
    return [Subdialog(span, None, (Microsegment(span, None, ()),)) for span in spans]


def posts_of(reply: Reply) -> dict[str, Citation]:
    return {source.post_id: source for source in reply.sources if source.post_id}


def _by_replies(utterances: Sequence[DialogueTurn]) -> list[Subdialog]:
    replies = {place: each.reply for place, each in enumerate(utterances) if each.reply}
    topics = dict(zip(replies, _topics(replies.values()), strict=True))
    starts, subdialogs = [0], [(0, topics[min(replies)])]
    for before, place in pairwise(replies):
        posts = posts_of(replies[place]).keys()
        if posts & posts_of(replies[before]).keys():
            continue  # a story stays whole, whichever skill tells it
        handed_over = utterances[place].skill != utterances[before].skill
        topic = topics[place]
        moved = topic != topics[before] or (handed_over and bool(posts) and not topic)
        if moved or handed_over:
            starts.append(place)
            subdialogs.append((place, topic) if moved else subdialogs[-1])
    parts = [_microsegment(utterances, span) for span in _spans(starts, len(utterances))]
    found = []
    for (start, topic), pairs in groupby(zip(subdialogs, parts, strict=True), itemgetter(0)):
        its = tuple(part for _, part in pairs)
        found.append(Subdialog(range(start, its[-1].span.stop), topic, its))
    return found


def _topics(replies: Iterable[Reply]) -> Iterator[TopicName | None]:
    """What each reply was about. The focus outlasts a digression, so it alone cannot say."""
    focus = topic = None
    of_post: dict[str, TopicName | None] = {}
    for reply in replies:
        post = next(iter(posts_of(reply)), None)
        walked = {end for step in reply.path for end in (step.start, step.to)}
        if reply.topic != focus or (reply.topic and reply.topic.id in walked):
            topic = reply.topic
        elif post:
            topic = None
        if post:
            topic = of_post.setdefault(post, topic)
        focus = reply.topic
        yield topic


def _microsegment(utterances: Sequence[DialogueTurn], span: range) -> Microsegment:
    said = utterances[span.start : span.stop]
    posts = {key: post for each in said if each.reply for key, post in posts_of(each.reply).items()}
    skill = next(each.skill for each in said if each.reply)
    return Microsegment(span, skill, tuple(posts.values()))


def _changes_of_subject(utterances: Sequence[DialogueTurn]) -> list[int]:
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
