"""The content that ships with Segue: the sample, and the part of it that is not news."""

import sys

from graph.errors import SegueError
from graph.model import Item
from ingest.files.uploads import Upload
from ingest.job import LEASE
from segue.commands.ingest import warn_of_problems
from segue.commands.progress import shown_progress
from segue.commands.stats import count_contents
from segue.remote import Server, running_server
from segue.runtime import Runtime, shipped_source
from segue.settings import load_settings
from segue.upload import upload_folder

STARTER = "starter"
_STARTER_FILES = ("entities.nt", "trivia.jsonl")


def load_sample(runtime: Runtime, server: Server | None) -> None:
    """Into a graph with no more than the starter content, or to complete a load cut short."""
    contents, starter = _contents(runtime, server), runtime.data_dir / "starter-contents"
    unfinished = runtime.data_dir / "loading-sample"
    is_starter = starter.exists() and starter.read_text() == str(contents)
    if is_starter or unfinished.exists() or not any(contents):
        unfinished.touch()
        print("Loading the sample.", file=sys.stderr)
        if _load(runtime, server, shipped_source("sample")):
            unfinished.unlink()


def load_starter(*, only_if_empty: bool) -> None:
    with Runtime(load_settings()) as runtime:
        server = running_server(runtime)
        was_empty = not any(_contents(runtime, server))
        if only_if_empty and not was_empty:
            print("The graph has content already, so the starter content was not loaded.")
            return
        if not _load(runtime, server, shipped_source(STARTER, *_STARTER_FILES)):
            raise SegueError("Not all of the starter content was loaded.")
        if was_empty:
            (runtime.data_dir / "starter-contents").write_text(str(_contents(runtime, server)))
    print("Loaded the starter facts, jokes and well-known items. `segue starter remove` undoes it.")


def remove_starter() -> None:
    with Runtime(load_settings()) as runtime:
        if running_server(runtime):
            raise SegueError("A server is using the graph. Stop it, and run this again.")
        reader, writer = runtime.store.reader, runtime.store.writer
        shipped = shipped_source(STARTER, *_STARTER_FILES).fetch({}, reader)
        with runtime.database.lease(LEASE):
            if not (post_ids := reader.post_ids_from(STARTER)):
                print("The graph holds no starter content.")
                return
            # The posts go last, so that this can be run again if it is cut short.
            items = writer.remove_items([each for each in shipped if isinstance(each, Item)])
            posts = writer.erase(post_ids)
            writer.rank(int(runtime.clock()))
    print(f"Removed {posts:,} starter posts and {items:,} items.")


def _contents(runtime: Runtime, server: Server | None) -> tuple[int, int]:
    counts = count_contents(runtime, server)
    return counts["posts"], counts["topics"]


def _load(runtime: Runtime, server: Server | None, source: Upload) -> bool:
    with shown_progress() as show:
        report = upload_folder(server, source, show) if server else runtime.job.run([source], show)
    warn_of_problems(report)
    return report.ok
