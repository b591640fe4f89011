"""Going through a running server, since only one process may open the embedded graph."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import httpx2

from graph.errors import FolderInUseError, SegueError, UnavailableError
from segue.runtime import Runtime, write_private

ADDRESS_FILE = "server.json"


class Server:
    def __init__(self, url: str, token: str) -> None:
        self.client = httpx2.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {token}"},
            timeout=httpx2.Timeout(None, connect=5),
            trust_env=False,  # a proxy must not see the token
        )

    def call(self, method: str, path: str, **options: Any) -> Any:
        with self._response(method, path, **options) as response:
            return json.loads(response.read())

    def download(self, path: str, output: BinaryIO) -> None:
        with self._response("GET", path) as response:
            output.writelines(response.iter_bytes())

    @contextmanager
    def _response(self, method: str, path: str, **options: Any) -> Iterator[httpx2.Response]:
        try:
            with self.client.stream(method, path, **options) as response:
                if response.is_error:
                    raise SegueError(json.loads(response.read())["detail"])
                yield response
        except httpx2.TransportError as error:
            raise UnavailableError(f"Lost the server at {self.client.base_url}: {error}") from error


def running_server(runtime: Runtime) -> Server | None:
    """The server that holds the graph; None if this process could open the graph itself."""
    try:
        runtime.store  # noqa: B018
    except FolderInUseError:
        file = runtime.data_dir / ADDRESS_FILE
        if not file.exists():
            raise
        return Server(**json.loads(file.read_text()))
    # Left by a server that was killed: whatever has its port now must not get the token.
    (runtime.data_dir / ADDRESS_FILE).unlink(missing_ok=True)
    return None


@contextmanager
def advertised(runtime: Runtime, url: str) -> Iterator[None]:
    file = runtime.data_dir / ADDRESS_FILE
    write_private(file, json.dumps({"url": url, "token": runtime.curator_token}))
    try:
        yield
    finally:
        file.unlink(missing_ok=True)
