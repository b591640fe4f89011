"""Loading LadybugDB's native library, whose wheels do not bring the OpenSSL 3 that it needs."""

import ctypes
import shutil
import ssl
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from graph.errors import UnavailableError

_ADVICE = {
    "darwin": "Install Homebrew in its usual place, and run `brew install openssl@3`.",
    "win32": (
        "Use a current Python from python.org, whose OpenSSL 3 Segue borrows, and install "
        "Microsoft's Visual C++ Redistributable (`winget install Microsoft.VCRedist.2015+.x64`)."
    ),
    "linux": "Install the package libssl3 on Debian and Ubuntu, or openssl-libs on Fedora.",
}


@cache
def load_ladybug() -> None:
    if sys.platform == "win32":
        # A library that is loaded already is found by its name alone.
        with suppress(OSError):
            for copy in openssl_copies(Path(sys.base_prefix, "DLLs"), user_cache_path("segue")):
                ctypes.CDLL(str(copy))
    try:
        # LadybugDB hides this import's error, and fails later with another.
        if import_module("ladybug").get_pybind_module() is None:
            import_module("ladybug._lbug")
    except ImportError as error:
        raise UnavailableError(
            f"The embedded graph's library, LadybugDB, cannot be loaded ({error}). It needs "
            f"OpenSSL 3. {_ADVICE.get(sys.platform, _ADVICE['linux'])} Your data is untouched."
        ) from error


def openssl_copies(libraries: Path, cache_dir: Path) -> Iterator[Path]:
    """Python's own OpenSSL 3 for Windows, under the names that LadybugDB asks for."""
    folder = cache_dir / f"openssl-{ssl.OPENSSL_VERSION_NUMBER:x}"
    for name in ("libcrypto-3", "libssl-3"):
        own, copy = libraries / f"{name}.dll", folder / f"{name}-x64.dll"
        if own.exists():
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "copying.lock"):
                if not copy.exists():
                    shutil.copyfile(own, copy.with_suffix(".part")).replace(copy)
            yield copy
