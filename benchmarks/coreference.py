"""How often a rewritten pronoun or surname is right: python -m benchmarks.coreference DATA"""

import re
from collections.abc import Iterator
from pathlib import Path

import typer

from graph.names import name_key
from ingest.reading.cohesion import loose_pronoun
from ingest.reading.parsing import parse
from ingest.reading.sentences import narration
from ingest.reading.splitting import split_sentences
from language.coreference.names import NameBook
from language.coreference.pronouns import resolve_pronoun
from language.coreference.rewrite import bare_surnames
from language.models import Models
from training.rows import Row, read_rows

Outcome = tuple[str, bool | None]  # what was tried, and whether it was right; None: left alone

_PERSONAL = ("he", "she", "his", "her")


def gap_outcomes(row: Row, models: Models) -> Iterator[Outcome]:
    """GAP labels one pronoun a passage; it counts if its sentence leans on an earlier one."""
    text, target = row["text"], row["pronoun"]["start"]
    sentences = split_sentences(text)
    starts = _starts(text, sentences)
    index = max(at for at, start in enumerate(starts) if start <= target)
    first = re.search(r"\b(?:he|she|his|her|him)\b", sentences[index], re.IGNORECASE)
    if (
        not (index and first and _leans(sentences[index]))
        or starts[index] + first.start() != target
    ):
        return
    *earlier, sentence = parse(sentences[: index + 1], models)
    resolution = resolve_pronoun(sentence, earlier, NameBook(sentences))
    if resolution is None or resolution.pronoun.idx != first.start():
        yield "GAP pronouns", None
        return
    named = set(name_key(resolution.name).split())
    meant = [
        candidate["coref"]
        for candidate in row["candidates"]
        if (words := set(name_key(candidate["text"]).split())) <= named or named <= words
    ]
    # A name that is neither candidate counts as wrong, though GAP may just not have listed it.
    yield "GAP pronouns", any(meant)


def gum_outcomes(row: Row, models: Models) -> Iterator[Outcome]:
    text, sentences = row["text"], row["text"].splitlines()
    starts, spans = _starts(text, sentences), parse(sentences, models)
    book = NameBook(sentences)

    def corefers(offset: int, name: str) -> bool:
        holding = [
            (end - start, cluster)
            for cluster in row["clusters"]
            for start, end in cluster
            if start <= offset < end
        ]
        return bool(holding) and any(name in text[start:end] for start, end in min(holding)[1])

    for index, (start, span) in enumerate(zip(starts, spans, strict=True)):
        leaning = index and loose_pronoun(narration(span.text))
        if leaning and (found := resolve_pronoun(span, spans[:index], book)):
            yield "GUM pronouns", corefers(start + found.pronoun.idx, found.name)
        elif leaning in _PERSONAL:
            yield "GUM pronouns", None
        for token in bare_surnames(span, book):
            full = book.full_name(token.text)
            yield "GUM surnames", corefers(start + token.idx, full) if full else None


def _leans(sentence: str) -> bool:
    return loose_pronoun(narration(sentence)) in _PERSONAL


def _starts(text: str, sentences: list[str]) -> list[int]:
    starts, end = [], 0
    for sentence in sentences:
        starts.append(text.index(sentence, end))
        end = starts[-1] + len(sentence)
    return starts


def main(data: Path) -> None:
    models = Models()
    results: dict[tuple[str, str], list[bool | None]] = {}
    for row in read_rows(data / "dialog" / "coreference.jsonl.gz"):
        outcomes = gap_outcomes if row["set"] == "gap" else gum_outcomes
        for name, right in outcomes(row, models):
            results.setdefault((name, row["split"]), []).append(right)
    print("| Set | Split | Cases | Rewritten | Precision | Coverage |\n|---|---|---|---|---|---|")
    for (name, split), cases in sorted(results.items()):
        tried = [right for right in cases if right is not None]
        precision = f"{sum(tried) / len(tried):.2f}" if tried else "-"
        coverage = f"{len(tried) / len(cases):.0%}"
        print(f"| {name} | {split} | {len(cases)} | {len(tried)} | {precision} | {coverage} |")


if __name__ == "__main__":
    typer.run(main)
