import multiprocessing
import random
import time
from contextlib import suppress

import pytest

from graph.model import NEWS_KINDS
from tests.faults import victim
from tests.sample import NOW, runtime_in

KILLS = 50


def killed_at_random(folder):
    """Yields every write that a process acknowledged before it was killed."""
    context, dice, first = multiprocessing.get_context("forkserver"), random.Random(9), 0
    context.set_forkserver_preload(["tests.faults.preload"])
    for _ in range(KILLS):
        heard, acknowledge = context.Pipe(duplex=False)
        process = context.Process(target=victim.work, args=(folder, first, acknowledge))
        process.start()
        acknowledge.close()
        assert heard.recv()[0] == "ready"
        writes = [heard.recv() for _ in range(dice.randrange(7))]
        time.sleep(dice.uniform(0, 0.08))
        assert process.is_alive()
        process.kill()
        process.join()
        with suppress(EOFError, OSError):
            while True:
                writes.append(heard.recv())
        first += sum(kind == "edit" for kind, _ in writes)
        yield from writes


def as_spoken(runtime, numbers, hidden):
    victim.store(runtime, numbers)
    with runtime.store.curator.edit("tester") as draft:
        draft.hide([victim.article(number).post_id for number in hidden], False)
    runtime.job.pipeline.finish(NOW)
    graph = runtime.store.reader
    return {
        post.id: (post.title, post.story, graph.sentences(post.id), graph.topics_of(post.id))
        for post in graph.front_page(NEWS_KINDS)
    }


@pytest.mark.slow
def test_kills_lose_no_acknowledged_write_and_a_rerun_reaches_the_same_graph(tmp_path):
    writes = {"post": [], "edit": [], "turn": []}
    for kind, what in killed_at_random(tmp_path / "killed"):
        writes[kind].append(what)
    assert all(writes.values())
    numbers = range(max(writes["post"]) + 2)
    with runtime_in(tmp_path / "killed") as runtime:
        graph, transcripts = runtime.store.reader, runtime.conversations.transcripts
        ids = {number: victim.article(number).post_id for number in writes["post"]}
        assert set(graph.digests(ids.values())) == set(ids.values())
        assert not any(graph.post(ids[number]) for number in writes["edit"] if number % 2)
        for reply in writes["turn"]:
            assert transcripts.transcript(reply.conversation_id).turns[reply.turn].reply == reply
        recovered = as_spoken(runtime, numbers, hidden=numbers)
    with runtime_in(tmp_path / "calm") as runtime:
        assert recovered == as_spoken(runtime, numbers, hidden=numbers)
