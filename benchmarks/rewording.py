"""How many planted inventions the check on a language model stops, and how many sound replies.

    python -m benchmarks.rewording DATA [MODEL]

Inventions are planted by program in sentences of `answers/news_articles.jsonl.gz`. MODEL names a
chat model on Hugging Face, whose rewordings are printed with the check's verdict, to be read.
"""

import json
import random
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import sentencex

from dialog.speaking.rewording.checks import OrdinaryReply, why_unfaithful
from dialog.speaking.rewording.reworder import REWORD
from training.rows import read_rows

SENTENCES = 300
CREDIT = "the Harbour Post"
NAME = r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*"
NUMBER = r"\b\d+\b"
CHANGES = {
    "number changed": (NUMBER, "7431"),
    "name changed": (NAME, "Marlow"),
    "day changed": (r"\b(?:Mon|Tues|Wednes|Thurs|Fri|Sun)day\b", "Saturday"),
    "negation added": (r"\b(is|was|are|were|has|have|will) (?!not)", r"\1 not "),
    "negation dropped": (r" not\b|n['’]t\b", ""),
    "verb changed": (r"(?<= )[a-z]{4,}ed\b", "banned"),
    "clause added": (r"\.$", ", which angered many residents."),
}


def inventions(sentence: str) -> Iterator[tuple[str, str]]:
    for kind, (pattern, replacement) in CHANGES.items():
        yield kind, re.sub(pattern, replacement, sentence, count=1)
    for kind, pattern in (("names swapped", NAME), ("numbers swapped", NUMBER)):
        if len(found := list(re.finditer(pattern, sentence))) > 1:
            one, other = found[:2]
            between = sentence[one.end() : other.start()]
            yield (
                kind,
                sentence[: one.start()] + other[0] + between + one[0] + sentence[other.end() :],
            )


def planted(data: Path) -> None:
    rows = read_rows(data / "answers/news_articles.jsonl.gz")
    sentences = [each.strip() for row in rows for each in sentencex.segment("en", row["text"])[:3]]
    tried: Counter[str] = Counter()
    stopped: Counter[str] = Counter()
    for sentence in random.Random(1).sample(sentences, SENTENCES):
        draft = OrdinaryReply(f"According to {CREDIT}: {sentence}", [sentence], [CREDIT])
        for kind, changed in inventions(sentence):
            if changed != sentence:
                tried[kind] += 1
                stopped[kind] += bool(why_unfaithful(f"According to {CREDIT}, {changed}", draft))
    for kind in tried:
        print(f"{kind}: {stopped[kind]} of {tried[kind]} stopped")
    print(f"All planted: {stopped.total()} of {tried.total()} stopped")


def main() -> None:
    planted(Path(sys.argv[1]))
    cases = tomllib.loads(Path(__file__).with_name("rewordings.toml").read_text("utf-8"))["cases"]
    faults = [why_unfaithful(text, OrdinaryReply(draft, credits=[by])) for by, draft, text in cases]
    print(f"Sound rewordings turned down: {sum(map(bool, faults))} of {len(cases)}")
    print(*filter(None, faults), sep="; ")
    for name in sys.argv[2:]:
        from tests.servers.language_model import real_model

        complete = real_model(name, most_tokens=80)
        for by, draft, _ in cases:
            material = json.dumps({"question": "tell me about that", "draft": draft})
            text = complete(
                [{"role": "system", "content": REWORD}, {"role": "user", "content": material}]
            )
            print(f"{why_unfaithful(text, OrdinaryReply(draft, credits=[by])) or 'USED'}: {text!r}")


if __name__ == "__main__":
    main()
