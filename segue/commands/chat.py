"""`segue chat`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from rich.console import Console

from dialog.speaking.reply import Citation, Reply
from graph.errors import InvalidRequestError
from language.plain import plain
from segue.commands.starter import load_sample
from segue.commands.stats import count_contents
from segue.remote import Server, running_server
from segue.runtime import Runtime
from segue.settings import load_settings


@dataclass(frozen=True)
class _ServedConversations:
    server: Server

    def start(self, user_id: str | None, seed: int | None) -> Reply:
        return self._post("/v1/conversations", user_id=user_id, seed=seed)

    def say(self, conversation_id: str, text: str) -> Reply:
        return self._post(f"/v1/conversations/{conversation_id}/turns", text=text)

    def _post(self, path: str, **body: object) -> Reply:
        return Reply.model_validate(self.server.call("POST", path, json=body))


def chat(sample: bool, seed: int | None, user_id: str | None, as_json: bool) -> None:
    with Runtime(load_settings()) as runtime:
        server = running_server(runtime)
        if sample:
            load_sample(runtime, server)
        elif not any(count_contents(runtime, server).values()):
            print("The graph is empty: add --sample, or run `segue ingest`.", file=sys.stderr)
        conversations = _ServedConversations(server) if server else runtime.conversations
        reply = conversations.start(user_id, seed)
        _show(reply, as_json)
        for line in _lines():
            try:
                reply = conversations.say(reply.conversation_id, line)
            except InvalidRequestError as error:
                print(error, file=sys.stderr)
                continue
            _show(reply, as_json)
            if reply.ended:
                return


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        with open(
            sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False
        ) as pipe:
            yield from filter(None, map(str.strip, pipe))
        return
    with suppress(ImportError):
        import readline  # noqa: F401  (gives input() its line editing)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            if line := input("> ").strip():
                yield line
    print()


def _show(reply: Reply, as_json: bool) -> None:
    if as_json or not sys.stdout.isatty():
        print(reply.model_dump_json() if as_json else reply.text, flush=True)
        return
    Console(markup=False, emoji=False, highlight=False).print(reply.text, style="cyan")
    print_credits(reply.sources)


def print_credits(sources: Iterable[Citation]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    credits = (" ".join(filter(None, [source.publisher, source.url])) for source in sources)
    for credit in dict.fromkeys(filter(None, credits)):
        console.print(f"  {plain(credit)}", style="dim", soft_wrap=True)
