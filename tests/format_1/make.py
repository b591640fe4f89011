"""Made the fixtures beside it, and is not run again. It needs the first release, commit e57404f.

PYTHONPATH=CHECKOUT_OF_THAT_COMMIT python tests/format_1/make.py URI_OF_AN_EMPTY_NEO4J
"""

import gzip
import json
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import neo4j
from content import FILES, folder

from graph.exporting.archive import write_archive
from graph.storing.schema import FORMAT, POST
from tests.sample import Chat, runtime_in

HERE = Path(__file__).parent


def fill(runtime):
    assert runtime.job.run([folder(FILES)]).ok
    ids = {row["title"]: row["id"] for row in runtime.store.engine.scan(POST)}
    ferry = ids["Ferry fare rises"]
    with runtime.store.curator.edit("night desk") as draft:
        draft.reword_title(ferry, "Skarn ferry to cost more")
        first = runtime.store.reader.sentences(ferry)[0]
        draft.reword_sentence(ferry, first.id, "A crossing will be four pounds.")
        draft.approve([ferry])
        draft.hide([ids["The cafe"]])
        draft.pin([ids["The maze"]])
    with runtime.store.curator.edit("night desk") as draft:
        draft.delete([ids["Otters return"]])
    chat = Chat(runtime.conversations, user_id="visitor")
    chat.say("my name is Ada", "I love otters", "what's in the news", "yes")


def raw_neo4j(uri):
    queries = {
        "schema": "SHOW CONSTRAINTS YIELD createStatement RETURN createStatement",
        "nodes": "MATCH (n) RETURN labels(n)[0], properties(n)",
        "edges": "MATCH (a)-[e]->(b) "
        "RETURN labels(a)[0], a.id, type(e), properties(e), labels(b)[0], b.id",
    }
    with neo4j.GraphDatabase.driver(uri) as driver:
        return {k: list(map(list, driver.execute_query(q).records)) for k, q in queries.items()}


def main(uri):
    assert FORMAT == 1
    with TemporaryDirectory() as scratch:
        data = Path(scratch) / "data"
        with runtime_in(data) as runtime, (HERE / "backup.gz").open("wb") as backup:
            fill(runtime)
            write_archive(runtime.store, runtime.database, backup)
        with tarfile.open(HERE / "data.tar.xz", "w:xz") as archive:
            archive.add(data, "data")
        with runtime_in(Path(scratch) / "replica", neo4j_uri=uri) as runtime:
            fill(runtime)
    (HERE / "neo4j.json.gz").write_bytes(gzip.compress(json.dumps(raw_neo4j(uri)).encode()))


if __name__ == "__main__":
    main(sys.argv[1])
