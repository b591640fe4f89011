"""One HTTP request, sent to vetted addresses and bounded in size and total time."""

import socket
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import requests
from requests.adapters import HTTPAdapter

from ingest.sources.addresses import site_of
from ingest.sources.errors import FetchError, SlowError, TemporaryError, UnreachableError

MEGABYTE = 1_000_000
_CONNECT_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Limits:
    size: int  # in bytes, after decompression
    seconds: float  # from connecting to the last byte


class LimitedAdapter(HTTPAdapter):
    def __init__(self, addresses: Sequence[str], limits: Limits) -> None:
        super().__init__()
        self._addresses = addresses
        self._limits = limits
        self._socket: socket.socket | None = None
        self._late = threading.Event()

    def perform(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        site = site_of(request.url or "")
        # Socket time-outs restart with every byte, so they cannot stop a slow drip.
        watchdog = threading.Timer(self._limits.seconds, self._interrupt)
        watchdog.daemon = True
        watchdog.start()
        try:
            options |= {"stream": True, "timeout": (_CONNECT_SECONDS, self._limits.seconds + 1)}
            with self.send(request, **options) as response:
                response._content = self._body(response, site)
            if not self._late.is_set():
                return response
        except requests.RequestException as error:
            if not self._late.is_set():
                raise _explained(error, site) from None
        finally:
            watchdog.cancel()
            self.close()
            if self._socket:
                self._socket.close()
        raise SlowError(f"{site} took more than {self._limits.seconds:g} s to answer")

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        connect = {"_new_conn": lambda connection: self._connect(connection.port)}
        pool.ConnectionCls = type("VettedConnection", (pool.ConnectionCls,), connect)
        return pool

    def _connect(self, port: int) -> socket.socket:
        for address in self._addresses:
            with suppress(OSError):
                connected = socket.create_connection((address, port), _CONNECT_SECONDS)
                self._socket = connected.dup()  # TLS takes the original over
                if not self._late.is_set():
                    return connected
                connected.close()
            if self._late.is_set():
                break
        raise ConnectionRefusedError

    def _interrupt(self) -> None:
        self._late.set()
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _body(self, response: requests.Response, site: str) -> bytes:
        limit = self._limits.size
        body = bytearray()
        if (response.raw.length_remaining or 0) <= limit:
            for chunk in response.iter_content(1 << 16):
                body += chunk
                if len(body) > limit:
                    break
            else:
                return bytes(body)
        raise FetchError(f"the reply from {site} is over the limit of {limit / MEGABYTE:g} MB")


def _explained(error: requests.RequestException, site: str) -> FetchError:
    """The client's own messages quote the whole URL."""
    if isinstance(error, requests.exceptions.SSLError):
        return TemporaryError(f"no secure connection to {site}: its certificate or TLS failed")
    if isinstance(error, requests.exceptions.ProxyError):
        return UnreachableError(f"the proxy could not reach {site}")
    return UnreachableError(f"the connection to {site} was refused or broke off")
