"""ROUGE of three-sentence summaries beside their peers: python -m benchmarks.summaries DATA"""

import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev

import typer
from rouge_score.rouge_scorer import RougeScorer
from sumy.nlp.stemmers import Stemmer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from graph.model import SUMMARY_LENGTH, Reading
from ingest.document import Document
from ingest.reading.cleaning import paragraphs_of
from ingest.reading.reader import read_documents
from ingest.reading.sentences import story_lines
from ingest.reading.splitting import split_sentences
from language.models import Models
from training.chains import highlighted_articles
from training.rows import Row, read_rows

_MEASURES = ("rouge1", "rouge2", "rougeL")


class _Tokenizer:
    """Gives sumy the same sentences as Segue has; its own splitter needs a download."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return split_sentences(paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_][\w'-]*", sentence)


def segue(article: Row) -> Sequence[str]:
    (reading,) = read_documents([Document(key=article["id"], text=article["text"])], Models())
    sentences = reading.sentences if isinstance(reading, Reading) else ()
    return [sentence.text for sentence in sentences if sentence.in_summary]


def first_three(article: Row) -> Sequence[str]:
    paragraphs = paragraphs_of(article["text"])
    return [text for paragraph in paragraphs for text in split_sentences(paragraph)][
        :SUMMARY_LENGTH
    ]


def first_three_cleaned(article: Row) -> Sequence[str]:
    return [line.text for line in story_lines(article["text"], None)[:SUMMARY_LENGTH]]


def lexrank(article: Row) -> Sequence[str]:
    summarise = LexRankSummarizer(Stemmer("english"))
    summarise.stop_words = get_stop_words("english")
    document = PlaintextParser.from_string(article["text"], _Tokenizer()).document
    return [str(sentence) for sentence in summarise(document, SUMMARY_LENGTH)]


def report(name: str, articles: Sequence[Row]) -> None:
    scorer = RougeScorer(_MEASURES, use_stemmer=True)
    print(f"\n{name}: {len(articles)} articles\n")
    print(
        "| Summary | ROUGE-1 | ROUGE-2 | ROUGE-L | Segue's lead in ROUGE-1 |\n|---|---|---|---|---|"
    )
    ours: list[float] = []
    for method in (segue, first_three, first_three_cleaned, lexrank):
        scores = [scorer.score(row["reference_summary"], " ".join(method(row))) for row in articles]
        columns = [[100 * score[measure].fmeasure for score in scores] for measure in _MEASURES]
        ours = ours or columns[0]
        gaps = [mine - theirs for mine, theirs in zip(ours, columns[0], strict=True)]
        lead = f"{fmean(gaps):+.1f} ± {1.96 * stdev(gaps) / len(gaps) ** 0.5:.1f}"
        figures = " | ".join(f"{fmean(column):.1f}" for column in columns)
        print(f"| {method.__name__} | {figures} | {lead} |")


def main(data: Path) -> None:
    report("CNN highlights, held out", highlighted_articles(data, held_out=True))
    report("Writers' summaries", read_rows(data / "news" / "writer_summaries.jsonl.gz"))


if __name__ == "__main__":
    typer.run(main)
