"""`segue stats`."""

import json

from segue.remote import Server, running_server
from segue.runtime import Runtime
from segue.settings import load_settings


def stats(as_json: bool) -> None:
    with Runtime(load_settings()) as runtime:
        counts = count_contents(runtime, running_server(runtime))
    if as_json:
        print(json.dumps(counts))
        return
    for name, count in counts.items():
        print(f"{count:>12,} {name.replace('_', ' ')}")


def count_contents(runtime: Runtime, server: Server | None) -> dict[str, int]:
    return server.call("GET", "/v1/stats") if server else runtime.store.reader.stats()
