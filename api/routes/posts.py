"""Finding, writing and editing posts."""

from datetime import datetime
from typing import Annotated

from pydantic import Field, StrictBool

from api.curating import (
    MOST_AT_ONCE,
    EditBody,
    Edited,
    Editing,
    Filtered,
    Ids,
    Listing,
    Paged,
    Search,
    Text,
    curators_router,
    epoch,
)
from api.fields import Id, PathId
from api.services import Segue
from api.shapes import PostInBrief, PostInFull
from graph.curation.draft import Draft
from graph.curation.wordings import MOST_SENTENCES
from graph.model import PostKind

router = curators_router("Posts")

Texts = Annotated[list[Text], Field(max_length=MOST_SENTENCES)]
BySentence = Annotated[dict[Id, Text | None], Field(max_length=MOST_SENTENCES)]
_SEEN = "The `revision` that you read. If the post has changed since, the answer is 409."


class Marks(EditBody):
    hidden: StrictBool | None = None
    pinned: StrictBool | None = None
    approved: StrictBool | None = None
    embargo_until: datetime | None = Field(None, description="Null lifts the embargo.")

    def mark(self, draft: Draft, post_ids: list[str]) -> None:
        marks = (draft.hide, self.hidden), (draft.pin, self.pinned), (draft.approve, self.approved)
        for mark, wanted in marks:
            if wanted is not None:
                mark(post_ids, wanted)
        if self.given("embargo_until"):
            draft.embargo(post_ids, epoch(self.embargo_until))


class BulkChange(Marks):
    ids: Ids
    deleted: StrictBool | None = Field(None, description="False restores deleted posts.")
    revisions: dict[Id, Id] = Field({}, max_length=MOST_AT_ONCE, description=f"By id. {_SEEN}")

    def apply(self, draft: Draft) -> None:
        draft.expect(self.revisions)
        self.mark(draft, self.ids)
        if self.deleted is not None:
            (draft.delete if self.deleted else draft.undelete)(self.ids)


class PostChange(Marks):
    """Only the fields that are sent change. Null goes back to the source's words or order."""

    revision: Id | None = Field(None, description=_SEEN)
    title: Text | None = None
    summary: Text | Texts | None = None
    chain: list[Id] | None = Field(None, description="Sentence ids, in the order to tell them.")
    sentences: BySentence = Field({}, description="New words, by sentence id.")
    teasers: BySentence = Field({}, description='By the sentence that each leads to; "" for none.')
    mentions: dict[Text, Id | None] = Field(
        {}, max_length=MOST_SENTENCES, description="A name in the post, to a topic id or to none."
    )
    means: dict[Id, StrictBool | None] = Field(
        {}, max_length=MOST_SENTENCES, description="By blocked topic: whether the post means it."
    )

    def apply(self, draft: Draft, post_id: str) -> None:
        draft.expect({post_id: self.revision} if self.revision else {})
        self.mark(draft, [post_id])
        if self.given("title"):
            draft.reword_title(post_id, self.title)
        if self.given("summary"):
            draft.reword_summary(post_id, self.summary)
        if self.given("chain"):
            draft.reorder_chain(post_id, self.chain)
        for sentence_id, text in self.sentences.items():
            draft.reword_sentence(post_id, sentence_id, text)
        for sentence_id, text in self.teasers.items():
            draft.reword_teaser(post_id, sentence_id, text)
        for mention, topic_id in self.mentions.items():
            draft.relink(post_id, mention, topic_id)
        for topic_id, means in self.means.items():
            draft.decide_meaning(post_id, topic_id, means)


class NewPost(EditBody):
    kind: PostKind = PostKind.ARTICLE
    title: Text | None = None
    sentences: Texts = Field([], description="Told in this order.")
    topics: list[Id] = Field([], max_length=MOST_SENTENCES)
    publisher: Text | None = None
    url: Text | None = None
    grave: StrictBool = Field(False, description="No cheer or joke may stand beside it.")

    def write(self, draft: Draft, in_place_of: str | None = None) -> str:
        options = self.model_dump(include={"publisher", "url", "grave"})
        return draft.write_post(
            self.kind, self.title, self.sentences, self.topics, **options, in_place_of=in_place_of
        )


class NewComment(EditBody):
    text: Text
    attribution: Text = Field("an editor", description='Fits "... said".')
    position: int | None = Field(None, description="Of the sentence it is on; null: the headline.")


class CommentChange(EditBody):
    hidden: StrictBool


class EditedPost(PostInFull, Edited):
    pass


class WrittenComment(Edited):
    id: str


@router.get("/posts")
def search_posts(
    segue: Segue, filters: Filtered, paging: Paged, q: Search = ""
) -> Listing[PostInBrief]:
    """Posts with every word, the last as a prefix, whether or not the bot may say them."""
    return Listing[PostInBrief].of(segue.store.catalog.posts(q, filters, paging), PostInBrief.of)


@router.post("/posts", status_code=201)
def write_post(segue: Segue, editor: Editing, post: NewPost) -> EditedPost:
    written: list[str] = []
    edited = editor.make(lambda draft: written.append(post.write(draft)))
    return EditedPost(**dict(get_post(segue, *written)), **dict(edited))


@router.patch("/posts")
def edit_posts(editor: Editing, change: BulkChange) -> Edited:
    """One edit of many posts: all of them change, or none."""
    return editor.make(change.apply)


@router.get("/posts/{post_id}")
def get_post(segue: Segue, post_id: PathId) -> PostInFull:
    return PostInFull.of_detail(segue.store.catalog.post(post_id))


@router.patch("/posts/{post_id}")
def edit_post(segue: Segue, editor: Editing, post_id: PathId, change: PostChange) -> EditedPost:
    edited = editor.make(lambda draft: change.apply(draft, post_id))
    return EditedPost(**dict(get_post(segue, post_id)), **dict(edited))


@router.put("/posts/{post_id}")
def rewrite_post(segue: Segue, editor: Editing, post_id: PathId, post: NewPost) -> EditedPost:
    """Replaces the whole of a post that a curator wrote."""
    edited = editor.make(lambda draft: post.write(draft, post_id))
    return EditedPost(**dict(get_post(segue, post_id)), **dict(edited))


@router.delete("/posts/{post_id}")
def delete_post(editor: Editing, post_id: PathId) -> Edited:
    """No later ingest brings it back, and its copies are no longer said."""
    return editor.make(lambda draft: draft.delete(post_id))


@router.post("/posts/{post_id}/comments", status_code=201)
def write_comment(editor: Editing, post_id: PathId, comment: NewComment) -> WrittenComment:
    written: list[str] = []
    edited = editor.make(
        lambda draft: written.append(draft.write_comment(post_id, **dict(comment)))
    )
    return WrittenComment(id=written[0], **dict(edited))


@router.patch("/posts/{post_id}/comments/{comment_id}")
def edit_comment(
    editor: Editing, post_id: PathId, comment_id: PathId, change: CommentChange
) -> Edited:
    return editor.make(lambda draft: draft.hide_comment(post_id, comment_id, change.hidden))
