"""How alike conversations open: python -m benchmarks.variety GRAPH_FOLDER"""

import shutil
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from segue.runtime import Runtime
from segue.settings import Settings

OPENINGS = ("tell me a fun fact", "tell me a joke", "surprise me", "something else")


def main(folder: Path, conversations: int = 200, show: bool = False) -> None:
    """Each conversation says every opening. With --show, print the replies to be judged."""
    heard: dict[str, Counter[str]] = defaultdict(Counter)
    with TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch) / "data"))
        with Runtime(Settings(data_dir=copy)) as runtime:
            for seed in range(conversations):
                key = runtime.conversations.start(None, seed).conversation_id
                for words in OPENINGS:
                    reply = runtime.conversations.say(key, words)
                    heard[words][reply.sources[0].quote if reply.sources else reply.reprompt] += 1
    for words, counts in heard.items():
        commonest = counts.most_common(1)[0][1] / conversations
        print(f"{words:20} {len(counts):4} different; the commonest in {commonest:.1%}")
        for text, count in counts.most_common() if show else ():
            print(f"  {count:3} {text}")


if __name__ == "__main__":
    typer.run(main)
