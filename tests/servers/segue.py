"""The `segue` command in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager, suppress

COMMAND = [sys.executable, "-m", "segue"]


def environment(folder, **settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("SEGUE_")}
    given = {f"SEGUE_{name.upper()}": str(value) for name, value in settings.items()}
    return inherited | {"SEGUE_DATA_DIR": str(folder)} | given


def segue(folder, *arguments, stdin="", **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        env=environment(folder, **settings),
        cwd=folder.parent,
        capture_output=True,
        text=True,
        timeout=300,
    )


@contextmanager
def serving(folder, *arguments, **settings):
    """Yields the process, with the address that it printed as `url`."""
    command = [*COMMAND, "serve", "--port", "0", *arguments]
    options = {"env": environment(folder, **settings), "cwd": folder.parent, "text": True}
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as process:
        try:
            process.url = re.search(r"http://\S+", process.stdout.readline())[0]
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            process.kill()
