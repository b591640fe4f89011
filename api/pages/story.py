"""A post's words: its summary, the chain in which it is told, and the comments on it."""

from collections.abc import Sequence
from functools import partial

from nicegui import ui

from api.pages.desk import Change, Desk, Handler
from api.pages.dialogs import EditDialog, ask_wording
from api.pages.terms import count, dotted, lines_in, shortened, why_not
from api.pages.widgets import box, button, folded, icon_button, panel, row_button, tag, text
from graph.curation.draft import Draft
from graph.curation.views import CommentView, PostDetail
from graph.model import NEWS_KINDS, LeftOut, Sentence
from graph.vetting.rule import READ_OUT, Reason
from language.plain import capitalised

HEADLINE = -1
LONGEST_CHOICE = 70
LONGEST_LEFT_OUT = 5000


def draw(desk: Desk, post: PostDetail) -> None:
    story = StoryEditor(desk, post)
    if post.summary and post.card.post.kind in NEWS_KINDS:
        story.summary()
    story.chain()
    if post.comments or post.card.post.kind in NEWS_KINDS:
        story.comments()
    if post.left_out:
        _left_out(post.left_out)


def _left_out(parts: Sequence[LeftOut]) -> None:
    with panel("Left out", "Words of the source that are never said."):
        for reason in dict.fromkeys(part.reason for part in parts):
            own = [part for part in parts if part.reason == reason]
            words = count(sum(part.words for part in own), "word")
            with folded(f"{capitalised(reason)}: {words}"):
                shown = " | ".join(part.text for part in own if part.text)
                text(shortened(shown, LONGEST_LEFT_OUT) or "These are not kept.", "quiet")


class StoryEditor:
    def __init__(self, desk: Desk, post: PostDetail) -> None:
        self._desk = desk
        self._post = post
        self._id = post.card.post.id
        self._originals = {sentence.id: sentence for sentence in post.source_sentences}
        self._order = [sentence.id for sentence in post.chain]
        self._unsaid = {(each.part, each.part_id): each for each in post.unsaid}

    def summary(self) -> None:
        def reword(draft: Draft, lines: str | None) -> None:
            texts = None if lines is None else lines_in(lines)
            draft.reword_summary(self._id, texts)

        original = "\n".join(s.text for s in self._post.source_sentences if s.in_summary)
        lead = "One sentence on each line. The story is told in these words too."
        current = "\n".join(self._post.summary)
        ask = partial(
            ask_wording, self._desk, "Reword the summary", current, original, reword, lead
        )
        with panel("Summary", actions=partial(icon_button, "o_edit", "Reword the summary", ask)):
            said = (s for s in self._post.sentences if ("sentence", s.id) not in self._unsaid)
            text(" ".join(sentence.text for sentence in said if sentence.in_summary), "prose")

    def chain(self) -> None:
        lead = "A sentence or two a turn, each led up to by its teaser."
        with panel("How it is told", lead, self._reset_button):
            with box("chain", "ol"):
                for at, sentence in enumerate(self._post.chain):
                    self._step(at, sentence)
            if not self._order:
                text("There is only the headline to tell.", "quiet")
            others = [s for s in self._post.sentences if s.id not in self._order]
            silent = [s for s in others if ("sentence", s.id) in self._unsaid]
            if untold := [sentence for sentence in others if sentence not in silent]:
                self._untold(untold)
        if silent:
            with panel("Never said", "These are left out of the story and of answers."):
                for sentence in silent:
                    self._silent(sentence)

    def _reset_button(self) -> None:
        if self._post.reordered:
            button("Original order", self._ordering(None), look="flat").classes("small")

    def _step(self, at: int, sentence: Sentence) -> None:
        order = self._order
        without = [key for key in order if key != sentence.id]

        def moved(to: int) -> Handler:
            return self._ordering([*without[:to], sentence.id, *without[to:]])

        with box("step", "li"):
            with box("grow"):
                if at:
                    self._teaser(sentence)
                self._words(sentence)
            with box("tools"):
                icon_button("o_edit", "Reword", partial(self._reword, sentence))
                icon_button("o_arrow_upward", "Tell earlier", moved(at - 1)).set_enabled(at > 0)
                later = icon_button("o_arrow_downward", "Tell later", moved(at + 1))
                later.set_enabled(at < len(without))
                leave_out = icon_button("o_remove", "Leave out", self._ordering(without))
                leave_out.set_enabled(bool(without))

    def _words(self, sentence: Sentence) -> None:
        text(sentence.text, "prose")
        if sentence.text != self._originals[sentence.id].text:
            text(f"The source says: {sentence.quote}", "quiet")

    def _why_not(self, part: str, part_id: str) -> None:
        if unsaid := self._unsaid.get((part, part_id)):
            tag(why_not(unsaid.reason.capitalize(), unsaid.detail), "bad")

    def _silent(self, sentence: Sentence) -> None:
        with box("item"):
            with box("grow"):
                self._words(sentence)
                self._why_not("sentence", sentence.id)
            if self._unsaid["sentence", sentence.id].reason is Reason.UNFIT:
                adopt = self._editing(
                    lambda d: d.reword_sentence(self._id, sentence.id, sentence.text)
                )
                button("Say it anyway", adopt, look="flat").classes("small")
            icon_button("o_edit", "Reword", partial(self._reword, sentence))

    def _teaser(self, sentence: Sentence) -> None:
        def reword(draft: Draft, words: str | None) -> None:
            is_cleared = words is not None and not words.strip()
            draft.reword_teaser(self._id, sentence.id, "" if is_cleared else words)

        def ask() -> None:
            original, lead = self._originals[sentence.id].teaser, f"It leads up to: {sentence.text}"
            question = ask_wording(self._desk, "Teaser", sentence.teaser, original, reword, lead)
            if sentence.teaser:
                question.offer("Remove it", partial(reword, words=""), main=False)

        with row_button(ask, "teaser" if sentence.teaser else "teaser none") as row:
            row.props('title="Reword the teaser"')
            text(sentence.teaser or "Add a teaser", tag="span")
        self._why_not("teaser", sentence.id)

    def _reword(self, sentence: Sentence) -> None:
        def reword(draft: Draft, words: str | None) -> None:
            draft.reword_sentence(self._id, sentence.id, words)

        original = self._originals[sentence.id].text
        ask_wording(self._desk, "Reword the sentence", sentence.text, original, reword)

    def _untold(self, sentences: Sequence[Sentence]) -> None:
        is_cut = self._post.reordered and self._post.card.post.kind in READ_OUT
        use = "left out" if is_cut else "said only in answers"
        with folded(f"{count(len(sentences), 'other sentence')}, {use}"):
            for sentence in sentences:
                with box("item"):
                    with box("grow"):
                        self._words(sentence)
                    with box("tools"):
                        icon_button("o_edit", "Reword", partial(self._reword, sentence))
                        icon_button(
                            "o_add", "Tell it too", self._ordering([*self._order, sentence.id])
                        )

    def _ordering(self, order: list[str] | None) -> Handler:
        return self._editing(lambda draft: draft.reorder_chain(self._id, order))

    def _editing(self, change: Change) -> Handler:
        """For a change that rests on the words and order that were drawn."""

        def checked(draft: Draft) -> None:
            draft.expect({self._id: self._post.card.revision})
            change(draft)

        return self._desk.editing(checked)

    def comments(self) -> None:
        write = partial(button, "Write a comment", self._write_comment, look="flat")
        with panel("Comments", "Said as somebody's opinion, never as fact.", write), box("list"):
            for comment in self._post.comments:
                self._comment(comment)
            if not self._post.comments:
                text("None yet.", "quiet")

    def _comment(self, view: CommentView) -> None:
        comment = view.comment
        on = "the headline" if comment.position is None else f"sentence {comment.position + 1}"
        with box("item"):
            with box("grow"):
                text(comment.text, "prose")
                with box("meta"):
                    text(dotted(comment.attribution, f"on {on}"))
                    self._why_not("comment", comment.id)
            icon_button(
                "o_visibility" if view.hidden else "o_visibility_off",
                "Show the comment" if view.hidden else "Hide the comment",
                self._desk.editing(lambda d: d.hide_comment(self._id, comment.id, not view.hidden)),
            )

    def _write_comment(self) -> None:
        question = EditDialog(self._desk, "Write a comment")
        places = {s.position: shortened(s.text, LONGEST_CHOICE) for s in self._post.chain}
        with question.body:
            words = ui.textarea("Comment").props("autogrow autofocus")
            who = ui.input("Said by", value="an editor")
            on = ui.select({HEADLINE: "The headline"} | places, label="About", value=HEADLINE)

        def write(draft: Draft) -> None:
            position = None if on.value == HEADLINE else on.value
            draft.write_comment(self._id, words.value or "", who.value or "", position)

        question.offer("Save", write)
