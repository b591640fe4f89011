"""A baseline for teasers, on constituency trees: python -m benchmarks.constituency DATA

It follows Heilman and Smith's generator: take the main clause, and ask for its subject or for the
phrase after its verb. It needs `link-parser`, from Debian's link-grammar, and has no ranker.
"""

import random
import re
import subprocess
from pathlib import Path

import typer

from benchmarks.teasers import UNSEEN, articles, chain_steps
from graph.model import Reading
from ingest.reading.reader import read_documents
from language.models import Models

Tree = list["Tree | str"]  # a label, and then its children

_SETTINGS = "!constituents=3\n!graphics=0\n!verbosity=0\n!timeout=1\n!panic=0\n!spell=0\n"
_MARKS = re.compile(r"\{[!?~].*|(?<=\w)\.[a-z#][\w#.-]*$")  # "said.v-d", "Yukos{!}"
_PRONOUNS = ("he", "she", "they", "it", "this", "that", "there", "we", "i", "you")


def parsed(sentence: str) -> Tree:
    printed = subprocess.run(
        ["link-parser"], input=f"{_SETTINGS}{sentence}\n", capture_output=True, text=True
    ).stdout
    stack: list[Tree] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", printed[printed.find("(S") :].partition("\n")[0]):
        if token == "(":
            stack.append([])
        elif token == ")" and len(stack) > 1:
            stack[-2].append(stack.pop())
        else:
            stack[-1].append(_MARKS.sub("", token))
    return next((each for each in stack[0] if isinstance(each, list)), ["S"])


def words(tree: Tree | str) -> list[str]:
    return [tree] if isinstance(tree, str) else [word for part in tree[1:] for word in words(part)]


def under(tree: Tree, *labels: str) -> Tree | None:
    return next((each for each in tree[1:] if isinstance(each, list) and each[0] in labels), None)


def teaser(clause: Tree) -> str | None:
    """The clause that follows "Do you want to know"."""
    subject, phrase = under(clause, "NP"), under(clause, "VP")
    if not (subject and phrase):
        return teaser(inner) if (inner := under(clause, "S")) else None
    verbs = []
    while True:
        verbs += [each for each in phrase[1:2] if isinstance(each, str)]
        if not (deeper := under(phrase, "VP")):
            break
        phrase = deeper
    named = words(subject)
    if not verbs or not named or named[0].lower() in _PRONOUNS:
        return None
    if under(phrase, "NP", "SBAR", "S"):
        return " ".join(["what", *named, *verbs])
    return " ".join(["who" if named[-1].istitle() else "what", *verbs, *words(phrase)[1:]])


def main(data: Path, count: int = 100) -> None:
    """Print both teasers of each of some chain sentences, to be judged."""
    results = read_documents(articles(data, UNSEEN)[:count], Models())
    steps = [step for r in results if isinstance(r, Reading) for step in chain_steps(r)]
    for step in random.Random(0).sample(steps, count):
        print(f"{step['text']}\n  ours: {step['teaser']}")
        print(f"  constituency: {teaser(parsed(str(step['text'])))}")


if __name__ == "__main__":
    typer.run(main)
