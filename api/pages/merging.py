"""Merging topics, and asking first where a merge would do more than it seems to."""

from collections.abc import Sequence

from fastapi.concurrency import run_in_threadpool

from api.pages.desk import Desk
from api.pages.dialogs import EditDialog, ask_topic, confirm
from api.pages.terms import count, listed
from graph.curation.draft import Draft
from graph.curation.views import Duplicate, TopicCard
from graph.model import Topic

Merge = tuple[TopicCard, TopicCard]  # a topic, and the one that it goes into


async def ask_merge(desk: Desk, topic: Topic) -> None:
    lead = "Choose the topic to keep. It takes over the names and posts, and can be split again."
    question = EditDialog(desk, f"Merge {topic.label} into…", lead)

    async def merge(into: Topic) -> None:
        card = await run_in_threadpool(desk.catalog.topic_card, topic.id)
        kept = await run_in_threadpool(desk.catalog.topic_card, into.id)
        await _merge(desk, [(card, kept)], [])

    await ask_topic(desk, question, merge, topic.label, without=topic.id)


async def merge_duplicates(desk: Desk, pairs: list[Duplicate]) -> None:
    """Of many, those whose name could mean something else are left to be decided one by one."""
    unsure = [pair for pair in pairs if pair.has_rivals and len(pairs) > 1]
    warnings = []
    if unsure:
        names = listed(pair.topic.topic.label for pair in unsure)
        warnings.append(f"Left for you to decide, as each could mean more than one topic: {names}.")
    if merges := [(pair.topic, pair.into) for pair in pairs if pair not in unsure]:
        await desk.attempt(_merge(desk, merges, warnings))
    else:
        desk.tell(f"Nothing was merged. {warnings[0]}", tone="bad")


async def _merge(desk: Desk, merges: Sequence[Merge], warnings: list[str]) -> None:
    def merge_all(draft: Draft) -> None:
        for topic, into in merges:
            draft.merge_topics(topic.topic.id, into.topic.id)

    for one, other in (*merges, *(merge[::-1] for merge in merges)):
        if one.blocked and not other.blocked:
            warnings.append(
                f"{one.topic.label} is blocked, so {other.topic.label} will be blocked too, "
                f"with its {count(other.posts, 'post')}."
            )
    if warnings:
        pairs = count(len(merges), "pair")
        confirm(desk, f"Merge {pairs} of topics?", " ".join(warnings), f"Merge {pairs}", merge_all)
    else:
        await desk.save(merge_all)
