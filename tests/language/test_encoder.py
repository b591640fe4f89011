import os
import subprocess
import sys

ENCODE = """
import pathlib, sys
from language.models import Models
print(len(Models(encoder_dir=pathlib.Path(sys.argv[1])).encoder.encode("hello")))
"""


def test_encoding_leaves_no_telemetry_in_the_home_folder(models, tmp_path):
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    environment = {k: v for k, v in os.environ.items() if not k.startswith("ORT_")} | home
    command = [sys.executable, "-c", ENCODE, models.encoder_folder()]
    assert subprocess.check_output(command, env=environment, text=True) == "384\n"
    assert list(tmp_path.iterdir()) == []
