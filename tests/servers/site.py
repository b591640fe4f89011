"""A web server on loopback whose replies a test sets, and which records what it was asked."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ssl import SSLContext
from typing import Any
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    path: str
    query: dict[str, str]
    headers: Message
    body: bytes


@dataclass
class Reply:
    body: Any = b""  # bytes, text, a JSON value, or a generator of bytes
    status: int = 200
    headers: dict[str, object] = field(default_factory=dict)


class Site:
    """`site[path]` is a body, a Reply, a list of them in turn, or a function of the request."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.requests: list[Request] = []
        self.closing = threading.Event()
        self._routes: dict[str, Any] = {}

    def url(self, path: str = "", host: str = "127.0.0.1") -> str:
        return f"http://{host}:{self.port}{path}"

    def __setitem__(self, path: str, route: object) -> None:
        self._routes[path] = route

    @property
    def paths(self) -> list[str]:
        return [request.path for request in self.requests]

    def hang(self, request: Request) -> Reply:
        self.closing.wait()
        return Reply(status=500)

    def answer(self, request: Request) -> Reply:
        self.requests.append(request)
        route = self._routes.get(request.path, Reply(status=404))
        if isinstance(route, list):
            route = route.pop(0) if len(route) > 1 else route[0]
        reply = route(request) if callable(route) else route
        return reply if isinstance(reply, Reply) else Reply(reply)


class _Handler(BaseHTTPRequestHandler):
    server: Any

    def do_GET(self) -> None:
        parts = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(parts.query))
        reply = self.server.site.answer(Request(parts.path, query, self.headers, body))
        with suppress(ConnectionError):
            self._send(reply)

    do_POST = do_GET

    def _send(self, reply: Reply) -> None:
        body = json.dumps(reply.body) if isinstance(reply.body, dict | list) else reply.body
        body = body.encode() if isinstance(body, str) else body
        length: dict[str, object] = {"Content-Length": len(body)} if isinstance(body, bytes) else {}
        self.send_response(reply.status)
        for name, value in (length | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        for chunk in [body] if length else body:
            self.wfile.write(chunk)

    def log_message(self, *arguments: object) -> None:
        pass


@contextmanager
def serve_site(tls: SSLContext | None = None) -> Iterator[Site]:
    server: Any = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    with server:
        server.site = Site(server.server_port)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.site
        finally:
            server.site.closing.set()
            server.shutdown()
