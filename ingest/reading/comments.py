"""Attaching each comment to the sentence that it reacts to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from graph.model import Comment, Sentence
from language.safety import is_sayable
from language.words import content_stems

_ENOUGH = 1.5  # two shared words, one of them found in no other sentence


def place_comments(
    comments: Sequence[Comment], title: str | None, sentences: Sequence[Sentence]
) -> tuple[Comment, ...]:
    """The sayable comments, each with the position of its sentence, or None for the headline."""
    if not comments:
        return ()
    headline = content_stems(title or "")
    stems = [content_stems(sentence.text) - headline for sentence in sentences]
    spread = Counter(stem for found in stems for stem in found)

    def position_for(comment: Comment) -> int | None:
        said = content_stems(comment.text)
        matches = [
            (sum(1 / spread[stem] for stem in sorted(found & said)), sentence)
            for found, sentence in zip(stems, sentences, strict=True)
        ]
        strong = [(score, sentence) for score, sentence in matches if score >= _ENOUGH]
        return max(strong, key=lambda match: match[0])[1].position if strong else None

    return tuple(
        replace(comment, position=position_for(comment))
        for comment in comments
        if is_sayable(comment.text)
    )
