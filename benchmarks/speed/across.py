"""What replies across stories cost, beside a question: python -m benchmarks.speed.across FOLDER

FOLDER is a data folder, and the environment may name a Neo4j server, as it does for Segue.
"""

import json
import statistics
import time
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path

import typer

from language.linking.kinds import Kind, kind_of
from segue.runtime import Runtime
from segue.settings import Settings

SUBJECTS = 8
# Each is a conversation, of which the last turn is timed.
ASKED = {
    "question": ["why was {one} criticised last time"],
    "latest": ["what's the latest on {one}"],
    "period": ["{one} stories from 2019"],
    "publisher": ["what did CNN say about {one}"],
    "exclusion": ["any news but {one}"],
    "timeline": ["catch me up on {one}"],
    "briefing": ["give me my briefing"],
    "briefing_on_a_subject": ["give me a briefing on {one}"],
    "connection": ["how are {one} and {other} connected"],
    "connection_of_films": ["how are {film} and {other_film} connected"],
    "comparison": ["compare {film} and {other_film}"],
    "recommendation": ["recommend a film like {film}"],
    "other_reports": ["any news about {one}", "who else reported that"],
}


def across(runtime: Runtime) -> dict[str, dict[str, float]]:
    """In ms, with nothing cached from the graph. The subjects are those with the most posts."""
    graph, conversations = runtime.store.reader, runtime.conversations
    graph.index.catch_up(graph.snapshot.meta)
    names = [topic.label for topic in graph.top_topics() if topic.label.istitle()][: 2 * SUBJECTS]
    known = (fact.subject for fact in graph.facts_about("Q11424", "P31"))
    films = [topic.label for topic in known if kind_of(topic) & Kind.FILM] or names
    subjects = zip(names[::2], names[1::2], cycle(films), islice(cycle(films), 20, None))
    taken = defaultdict(list)
    for one, other, film, other_film in subjects:
        for kind, turns in ASKED.items():
            conversation = conversations.start(seed=0).conversation_id
            graph.reload()
            for text in turns:
                said = text.format(one=one, other=other, film=film, other_film=other_film)
                began = time.process_time(), time.perf_counter()
                conversations.say(conversation, said)
            taken[kind].append((time.process_time() - began[0], time.perf_counter() - began[1]))
    return {
        kind: {
            "cpu_median": round(1000 * statistics.median(cpu for cpu, _ in each)),
            "cpu_most": round(1000 * max(cpu for cpu, _ in each)),
            "wall_median": round(1000 * statistics.median(wall for _, wall in each)),
        }
        for kind, each in taken.items()
    }


def main(folder: Path) -> None:
    with Runtime(Settings(data_dir=folder)) as runtime:
        for kind, figures in across(runtime).items():
            print(kind, json.dumps(figures))


if __name__ == "__main__":
    typer.run(main)
