"""What the rule leaves unsaid, as curators are shown it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from graph.curation.cards import post_cards
from graph.curation.edits import Edit
from graph.curation.views import Doubt, Unsaid
from graph.reading.overlay import WORDINGS, Aspect
from graph.reading.post_filter import PostFilter
from graph.reading.snapshot import Snapshot
from graph.reading.stored import StoredPost, stored_post
from graph.searching.index import SearchIndex
from graph.vetting.blocks import Likelihood
from graph.vetting.rule import Reason, Silence

_NEW_WORDS = (Aspect.WRITTEN, Aspect.REWRITTEN, Aspect.COMMENT, *WORDINGS)
_SETTING_SAYS = (Aspect.APPROVED, Aspect.PINNED, *_NEW_WORDS)
_LIFTING_SAYS = (Aspect.HIDDEN, Aspect.EMBARGO, Aspect.DELETED)


def unsaid_parts(snapshot: Snapshot, post: StoredPost) -> Iterator[Unsaid]:
    """The sentences, teasers and comments that are left out even when the post is told."""
    rule, overlay = snapshot.rule, snapshot.overlay
    silences = rule.why_sentences_silent(post)
    for sentence in overlay.worded(post.id, post.sentences):
        if silence := silences.get(sentence.id):
            yield _unsaid(post, silence, "sentence", sentence.id)
        elif silence := rule.why_teaser_silent(sentence):
            yield _unsaid(post, silence, "teaser", sentence.id)
    for comment in (*overlay.written_comments(post.id), *post.comments):
        if silence := rule.why_comment_silent(post.id, comment):
            yield _unsaid(post, silence, "comment", comment.id)


def unsaid_after(snapshot: Snapshot, edit: Edit) -> Iterator[Unsaid]:
    """What an edit was meant to have said, and is not."""
    touched: dict[str, set[Aspect]] = defaultdict(set)
    for made in edit.amendments:
        is_release = made.aspect is Aspect.MEANS_TOPIC and made.after and not made.after["means"]
        if is_release or made.aspect in (_SETTING_SAYS if made.after else _LIFTING_SAYS):
            touched[made.target].add(made.aspect)
    comments = {made.part for made in edit.amendments if made.aspect is Aspect.COMMENT}
    for key, aspects in touched.items():
        if not (post := stored_post(snapshot.engine, key)):
            continue
        word = snapshot.rule.barred_word_of(post)
        silence = Silence(Reason.BARRED_WORD, word) if word else snapshot.rule.why_silent(post)
        if silence:
            yield _unsaid(post, silence, "post")
        if not aspects.isdisjoint(_NEW_WORDS):
            parts = unsaid_parts(snapshot, post)
            yield from (p for p in parts if p.part != "comment" or p.part_id in comments)


def doubts_in(snapshot: Snapshot, post: StoredPost) -> Iterator[Doubt]:
    """The names in a post that may mean a blocked topic, where no link to it settles that."""
    blocked = snapshot.overlay.blocked_topics
    if not blocked or any(row["id"] in blocked for row in post.topic_rows):
        return
    for naming, silences in snapshot.rule.namings(post):
        for card in post_cards(snapshot, [post.id]):
            is_decided = snapshot.rule.ruling_on(post.row, naming.topic.id) is not None
            yield Doubt(
                card=card,
                topic=naming.topic,
                name=naming.name,
                passage=naming.text,
                silences=silences,
                settled=is_decided or naming.likelihood is Likelihood.SURE,
            )


def open_doubts(snapshot: Snapshot, index: SearchIndex) -> Iterator[Doubt]:
    for key in _posts_with_blocked_names(snapshot, index):
        if not snapshot.overlay.get(Aspect.HIDDEN, key) and (
            post := stored_post(snapshot.engine, key)
        ):
            yield from (doubt for doubt in doubts_in(snapshot, post) if not doubt.settled)


def _posts_with_blocked_names(snapshot: Snapshot, index: SearchIndex) -> Iterable[str]:
    seen = set()
    for topic, name in snapshot.rule.blocked.names():
        wanted = PostFilter(words=name, without_topics=(topic.id,))
        for key in index.posts(wanted, members=snapshot.overlay.members):
            if key not in seen:
                seen.add(key)
                yield key


def _unsaid(post: StoredPost, silence: Silence, part: str, part_id: str | None = None) -> Unsaid:
    return Unsaid(
        post_id=post.id, part=part, part_id=part_id, reason=silence.reason, detail=silence.detail
    )
