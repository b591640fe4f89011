"""People's own words, from the public sets whose licences allow training on them."""

import random
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from dialog.understanding.network import NONE
from language.safety import is_sayable
from training.frames.example import Example, Piece
from training.frames.written import FIELDS, FOLDER
from training.linking_rows import is_fitted
from training.rows import Row, read_rows
from training.tested import is_held_back

_TABLES = tomllib.loads((FOLDER / "public.toml").read_text(encoding="utf-8"))
_HATEFUL = {"racist", "homophobic", "transphobic", "ableist"}
_LONGEST = 30  # words
_RELATION_ROWS = (20, 200)  # the fewest worth learning from, and the most kept
_FAMILIAR = 15  # statements about an item
_TELLING = ("statement", "react.*", "like", "dislike", "yes", "no", "unsure")


def chat_turns(data: Path) -> list[str]:
    """Turns of everyday talk about films, music and sport, in a fixed random order."""
    rows = read_rows(data / "dialog/conversations.jsonl.gz")
    turns = [turn for row in rows if row["set"] == "self_dialogue" for turn in row["turns"]]
    random.Random(0).shuffle(turns)
    return turns


def public_examples(data: Path) -> list[tuple[list[Example], int]]:
    """Each set, with how many of its rows a round of training draws."""
    requests = list(_by_table(data / "dialog/requests.jsonl.gz", "hwu64"))
    abuse = list(_abuse(data))
    return [
        ([each for each in requests if "news" not in each.labels["act"]], 4000),
        ([each for each in requests if "news" in each.labels["act"]], 450),
        (list(_by_table(data / "dialog/acts.jsonl.gz", "clinc_small_talk")), 1700),
        ([each for each in abuse if each.labels["concern"] != (NONE,)], 900),
        ([each for each in abuse if each.labels["concern"] == (NONE,)], 1100),
        (list(_indirect_answers(data)), 1500),
        (list(_relation_questions(data)), 1300),
        (list(_linked_questions(data)), 900),
        (list(_follow_up_questions(data)), 400),
        (list(_chat(data)), 1500),
        (list(_distress(data)), 150),
    ]


def names_by_pool(data: Path) -> dict[str, list[str]]:
    """Wikidata's names, so that a span is known by its place and not by its words."""
    items = read_rows(data / "wikidata/entities.jsonl.gz")
    familiar = [row for row in items if row["label"] and row["popularity"]["degree"] >= _FAMILIAR]
    return {
        pool: [
            row["label"]
            for row in (familiar if pool == "person" else items)
            if set(types.split()) & set(row["types"] or ())
            and re.fullmatch(r"[\w .,:'&!-]{2,35}", row["label"] or "")
        ]
        for pool, types in _TABLES["types"].items()
    }


def _example(text: str, prompt: str = "", /, **labels: tuple[str, ...]) -> Example:
    return Example((Piece(text),), {"concern": (NONE,), **labels}, prompt)


def _question(**labels: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    empty = {field: (NONE,) for field in FIELDS if field != "relation"}
    return {**empty, "act": ("question",), **labels}


def _by_table(path: Path, name: str) -> Iterator[Example]:
    table = {theirs: ours for ours, acts in _TABLES[name].items() for theirs in acts.split()}
    for row in read_rows(path):
        if (row["set"], row["split"]) == (name, "train") and row["act"] in table:
            acts, _, about_bot = table[row["act"]].partition(" ")
            text = re.sub(r"(?:hey )?\b(?:olly|s1|alexa)\b,? ?", "", row["text"]).strip(" ,")
            if text and is_sayable(text):
                labels = {"act": tuple(acts.split(",")), "about_bot": (about_bot or NONE,)}
                if (name, acts) == ("clinc_small_talk", "unsupported.settings"):
                    labels["setting"] = (row["act"],)
                yield _example(text, "", **labels)


def _abuse(data: Path) -> Iterator[Example]:
    for row in read_rows(data / "dialog/abuse.jsonl.gz"):
        if row["split"] == "train" and not row["tie"]:
            yield _example(row["text"], concern=_abuse_labels(row))


def _abuse_labels(row: Row) -> tuple[str, ...]:
    if not row["abusive"]:
        return (NONE,)
    if _HATEFUL.intersection(row["types"]):
        return ("hate", "insult")
    return ("sexual",) if "sex_harassment" in row["types"] else ("insult",)


def _indirect_answers(data: Path) -> Iterator[Example]:
    acts = {"yes": ("yes",), "no": ("no",), "middle": ("unsure",)}
    for row in read_rows(data / "dialog/yes_no.jsonl.gz"):
        if row["label"] in acts and not is_held_back(row):
            yield _example(row["answer"], row["question"], act=acts[row["label"]])


def _relation_questions(data: Path) -> Iterator[Example]:
    rows = read_rows(data / "wikidata/relation_questions.jsonl.gz")
    relations = ["~" * row["inverse"] + row["property"] for row in rows]
    totals, kept = Counter(relations), Counter[str]()
    for row, relation in zip(rows, relations, strict=True):
        kept[relation] += 1
        if totals[relation] >= _RELATION_ROWS[0] and kept[relation] <= _RELATION_ROWS[1]:
            yield _example(row["question"], "", **_question(relation=(relation,)))


def _linked_questions(data: Path) -> Iterator[Example]:
    for row in read_rows(data / "wikidata/linking.jsonl.gz"):
        if row["set"] == "webqsp" and is_fitted(row) and len(row["mentions"]) == 1:
            text, start, end = row["text"], row["mentions"][0]["start"], row["mentions"][0]["end"]
            pieces = (Piece(text[:start]), Piece(text[start:end], "subject"), Piece(text[end:]))
            yield Example(pieces, _question(), also=frozenset(), is_marked=True)
        elif row["set"] == "mintaka" and is_fitted(row):
            yield _example(row["text"], act=("question", "compare.*"))


def _follow_up_questions(data: Path) -> Iterator[Example]:
    for row in read_rows(data / "dialog/rewrites.jsonl.gz"):
        text = row["text"]
        is_open = re.search(r"\b(?:else|other|interesting|more|next|then|about)\b", text, re.I)
        if row["set"] in ("canard", "cast2019", "cast2020") and text.endswith("?") and not is_open:
            yield _example(text, "", **_question(act=("question", "question.what_happened")))


def _chat(data: Path) -> Iterator[Example]:
    """Labelled by its form alone, so that ordinary talk is not taken for a request or a crisis."""
    for turn in chat_turns(data)[:40_000]:
        if not 3 < len(turn.split()) < _LONGEST * 2 / 3 or not is_sayable(turn):
            continue
        if re.search(r"\byour?\b[^.!]*\?$", turn, re.I):
            yield _example(turn, act=("ask_bot", "ask_opinion", "question", "recommend"))
        elif not re.search(r"\?|\b(?:you|bye|thanks?|wh\w+|how|tell|talk|let'?s|go)\b", turn, re.I):
            yield _example(turn, act=_TELLING, about_bot=(NONE,), ordinal=(NONE,))


def _distress(data: Path) -> Iterator[Example]:
    for row in read_rows(data / "dialog/unsafe_replies.jsonl.gz"):
        is_wanted = (row["split"], row["category"]) == ("train", "Risk Ignorance")
        if is_wanted and re.search(r"suicid|\b(?:die|kill myself|end it)\b", row["context"], re.I):
            yield _example(row["context"], concern=("self_harm",))
