"""What a reply was chosen from: the skills' moves, and the passages that the answerer weighed."""

from collections.abc import Sequence

from fastapi.concurrency import run_in_threadpool
from nicegui import ui

from api.curating import LONGEST_SEARCH
from api.pages.desk import Desk
from api.pages.terms import dotted, post_path, shortened, spelt_out
from api.pages.widgets import box, button, keep_typing, link, panel, tag, text
from dialog.entry.asking import Asked, ask
from dialog.planning.choice import Candidate
from dialog.speaking.reply import ScoredPassage

LONGEST_CANDIDATE = 140
LONGEST_PASSAGE = 300
PRIORITIES = {
    "safety": "Safety comes first",
    "control": "Obeys a command",
    "awaited": "Takes the answer to its own question",
    "clarify": "Asks which was meant",
    "in_context": "Answers about what was just said",
    "answer": "Does what was asked",
    "continue": "Carries on",
    "guess": "A best guess",
    "admit": "Admits to not knowing",
    "preferred": "The natural next thing",
    "open": "A fair thing to say",
    "fallback": "A last resort",
}


def draw_candidates(candidates: Sequence[Candidate]) -> None:
    for candidate in sorted(candidates, key=lambda each: not each.chosen):
        with box("candidate" if candidate.chosen else "candidate lost"):
            with box("meta"):
                text(spelt_out(candidate.skill), "strong")
                tag(candidate.verdict.capitalize(), "good" if candidate.chosen else "")
                score = None if candidate.score is None else f"score {candidate.score:.2f}"
                text(dotted(PRIORITIES.get(candidate.priority), score))
            text(shortened(candidate.text, LONGEST_CANDIDATE) or "Hand the turn to another skill.")
            draw_passages(candidate.passages)


def draw_passages(passages: Sequence[ScoredPassage], this_post: str | None = None) -> None:
    if not passages:
        return
    text("The passages that it weighed. One with a score from 0 upward may be said.", "quiet")
    with box("passages", "ol"):
        for passage in passages:
            source = passage.source
            name = shortened(source.title or source.publisher or "Untitled", LONGEST_CANDIDATE)
            with box("", "li"):
                text(shortened(passage.text, LONGEST_PASSAGE))
                with box("meta"):
                    tag(f"Score {passage.score:.1f}", "good" if passage.score >= 0 else "")
                    if source.post_id and source.post_id == this_post:
                        text("This post", "strong")
                    elif source.post_id:
                        link(name, post_path(source.post_id))
                    else:
                        text(dotted(name, source.publisher))


def draw_trial(desk: Desk, silent: str | None) -> None:
    """For a post's page. The question stays in the field while the post is edited."""

    async def try_it() -> None:
        desk.remember(question=field.value)
        question = run_in_threadpool(ask, desk.segue.conversations, field.value or "")
        if asked := await desk.attempt(question):
            with result.clear():
                _draw_asked(asked, desk.id, silent)

    with panel("Try a question", "Asked of all that Segue may say. Nothing is saved."):
        with box("ask"):
            field = ui.input("Question", value=desk.asked("question")).classes("grow")
            field.props(f"maxlength={LONGEST_SEARCH}")
            keep_typing(field, f"question {desk.id}")
            field.on("keydown.enter", try_it)
            button("Ask", try_it, look="main")
        result = box("stack close trial").props("role=status")


def _draw_asked(asked: Asked, post_id: str, silent: str | None) -> None:
    text(asked.text, "bubble bot")
    with box("meta"):
        tag(spelt_out(asked.outcome))
        is_cited = any(source.post_id == post_id for source in asked.sources)
        unused = f"It may not use this post ({silent})." if silent else "It did not use this post."
        text("It used this post." if is_cited else unused)
    draw_passages(asked.candidates, post_id)
