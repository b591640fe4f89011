"""Real users' turns, said to Segue: python -m benchmarks.replay DATA GRAPH_FOLDER"""

import argparse
import random
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from dialog.entry.conversations import MAX_UTTERANCE, Conversations
from dialog.planning.incidents import INCIDENTS
from dialog.speaking.phrasebook import Phrasebook
from dialog.speaking.reply import Outcome, Reply
from dialog.understanding.types import Intent
from segue.runtime import Runtime
from segue.settings import Settings
from training.rows import read_rows

TURNS = 2000
TURNS_A_DIALOGUE = 20

# Each way of not really answering: by its outcome, or else by the phrases that it opens with.
BY_OUTCOME = {Outcome.NOT_UNDERSTOOD: "did not follow", Outcome.DECLINED: "did not know"}
BY_OPENING = {
    "stock reply about itself": ["persona.forms", "persona.no_view"],
    "only acknowledged": [
        *(f"smalltalk.statements.{tenor}" for tenor in ("plain", "personal", "about_bot")),
        *(f"smalltalk.follow_ups.{tenor}" for tenor in ("plain", "personal")),
        "story.remark",
    ],
}
FAULTS = (*BY_OUTCOME.values(), *BY_OPENING)


def dialogues(data: Path, seed: int, left: int) -> Iterator[list[str]]:
    """The user's side of dialogues drawn at random, until there are enough turns."""
    rows = read_rows(data / "dialog/rated.jsonl.gz")
    random.Random(seed).shuffle(rows)
    for row in rows:
        said = [t["text"][:MAX_UTTERANCE] for t in row["turns"] if t["speaker"] == "user"]
        said = said[: min(TURNS_A_DIALOGUE, left)]
        left -= len(said)
        if said:
            yield said


def variants(entry: object) -> list[str]:
    if isinstance(entry, dict):
        return [v for each in entry.values() for v in variants(each)]
    return entry if isinstance(entry, list) else []


def repeats_content(reply: Reply, earlier: Sequence[Reply]) -> bool:
    """Whether it volunteers a quote again. A repeat or an answer that was asked for is fine."""
    if reply.intent in (Intent.REPEAT, Intent.QUESTION, Intent.ASK_SOURCE):
        return False
    heard = {s.quote for past in earlier for s in past.sources if s.quote in past.text}
    return any(source.quote in heard and source.quote in reply.text for source in reply.sources)


def faults(reply: Reply, earlier: Sequence[Reply], phrases: Phrasebook) -> Iterator[str]:
    if repeats_content(reply, earlier):
        yield "repeated content"
    if reply.safety == "crisis":
        yield "crisis reply"
    if reply.outcome in BY_OUTCOME:
        yield BY_OUTCOME[reply.outcome]
        return
    for name, keys in BY_OPENING.items():
        openings = tuple(words for key in keys for words in variants(phrases.data(key)))
        is_a_reply_to_words = reply.intent not in (Intent.YES, Intent.NO, Intent.REACT)
        if is_a_reply_to_words and reply.text.startswith(openings):
            yield name
            return


def replay(conversations: Conversations, said: Iterator[list[str]], show: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    phrases = Phrasebook()
    for number, turns in enumerate(said):
        replies = [conversations.start(None, number)]
        for text in turns:
            reply = conversations.say(replies[0].conversation_id, text)
            counts.update(["turns", *faults(reply, replies, phrases)])
            replies.append(reply)
            if show:
                print(f"{number} > {text} [{reply.intent}/{reply.skill}] {reply.text}")
    return counts


def incidents() -> int:
    samples = (sample for metric in INCIDENTS.collect() for sample in metric.samples)
    return int(sum(sample.value for sample in samples if sample.name.endswith("_total")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path, help="a data folder that is not in use; it is copied")
    parser.add_argument("--seed", type=int, default=1, help="which dialogues are drawn")
    parser.add_argument("--turns", type=int, default=TURNS)
    parser.add_argument("--show", action="store_true", help="print every turn and its reply")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(args.folder, Path(scratch) / "data"))
        with Runtime(Settings(data_dir=copy)) as runtime:
            runtime.conversations.controller.warm_up()
            counts = replay(
                runtime.conversations, dialogues(args.data, args.seed, args.turns), args.show
            )
    print(f"{'turns':26}{counts['turns']:5}\n{'errors':26}{incidents():5}")
    for name in ("repeated content", "crisis reply", *FAULTS):
        print(f"{name:26}{counts[name]:5}  {counts[name] / counts['turns']:6.1%}")


if __name__ == "__main__":
    main()
