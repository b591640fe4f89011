"""How often Insights groups a question with its paraphrase, and with a near miss."""

import tomllib
from pathlib import Path

from language.models import Models
from learning.insights.grouping import grouped

QUESTIONS = Path(__file__).parent / "held_out" / "gaps.toml"


def main() -> None:
    encoder = Models().encoder
    for name, rows in tomllib.loads(QUESTIONS.read_text(encoding="utf-8")).items():
        same, near = (
            sum(len(grouped([row[0], row[column]], encoder)) == 1 for row in rows)
            for column in (1, 2)
        )
        print(f"{name}: of {len(rows)}, it joins {same} paraphrases and {near} near misses")


if __name__ == "__main__":
    main()
