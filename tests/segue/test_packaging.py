import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.conftest import CHECKOUT
from tests.servers.segue import environment


def test_the_wheel_talks_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    # Without `site`, the editable install of the checkout is not on the path.
    libraries = [path for path in sys.path if Path(path).name == "site-packages"]
    path = os.pathsep.join([str(tmp_path / "site"), *libraries])
    chat = subprocess.run(
        [sys.executable, "-S", "-m", "segue", "chat", "--sample", "--json"],
        input="who directed jurassic park\nwhat's in the news\n",
        env=environment(tmp_path / "data", ingest__workers=0) | {"PYTHONPATH": path},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    _, answer, news = map(json.loads, chat.stdout.splitlines())
    assert answer["answer"][0]["id"] == "Q8877"
    assert news["sources"][0]["kind"] == "article"
