"""A reverse proxy on loopback, which can end TLS, stall its WebSockets and drop its connections."""

import select
import socket
import threading
import time
from contextlib import contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit


class Proxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, upstream, tls):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream, self.tls = ("127.0.0.1", urlsplit(upstream).port), tls
        self.port = self.server_address[1]
        self.is_cut = False
        self.is_stalled = False


class _Relay(BaseRequestHandler):
    """One request to a connection, so that only its first bytes need a header added."""

    def handle(self):
        tls = self.server.tls
        with suppress(OSError), socket.create_connection(self.server.upstream) as upstream:
            client = tls.wrap_socket(self.request, server_side=True) if tls else self.request
            with client:
                head = client.recv(1 << 16)
                added = b"X-Forwarded-For: 192.0.2.7\r\n"
                added += b"X-Forwarded-Proto: https\r\n" if tls else b""
                head = head.replace(b"Connection: keep-alive", b"Connection: close", 1)
                if not self.server.is_cut:
                    upstream.sendall(head.replace(b"\r\n", b"\r\n" + added, 1))
                    self._pass_on({client: upstream, upstream: client}, b"websocket" in head)

    def _pass_on(self, others, may_stall):
        while not self.server.is_cut:
            for ready in select.select(list(others), [], [], 0.05)[0]:
                while may_stall and self.server.is_stalled and not self.server.is_cut:
                    time.sleep(0.01)
                if not (data := ready.recv(1 << 16)) or self.server.is_cut:
                    return
                others[ready].sendall(data)


@contextmanager
def proxy_to(upstream, tls=None):
    with Proxy(upstream, tls) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.is_cut = True
            proxy.shutdown()
