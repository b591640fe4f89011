"""A real SPARQL server, Oxigraph, on loopback."""

import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tenacity import retry, stop_after_delay, wait_fixed

OXIGRAPH = Path(sys.executable).parent / "oxigraph"


@contextmanager
def serve_sparql(triples: Path, folder: Path) -> Iterator[str]:
    """Yield the URL of an endpoint that holds the file `triples`."""
    subprocess.run([OXIGRAPH, "load", "-l", folder, "-f", triples], check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [str(OXIGRAPH), "serve-read-only", "-l", str(folder), "-b", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        try:
            _wait_for(port)
            yield f"http://127.0.0.1:{port}/query"
        finally:
            server.terminate()


@retry(stop=stop_after_delay(60), wait=wait_fixed(0.05), reraise=True)
def _wait_for(port: int) -> None:
    socket.create_connection(("127.0.0.1", port)).close()
