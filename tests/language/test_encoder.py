import os
import subprocess
import sys

import pytest

from graph.errors import UnavailableError
from language.models import Models

ENCODE = """
import pathlib, sys
from language.models import Models
print(len(Models(cache_dir=pathlib.Path(sys.argv[1])).encoder.encode("hello")))
"""


def test_encoding_leaves_no_telemetry_in_the_home_folder(models, tmp_path):
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    environment = {k: v for k, v in os.environ.items() if not k.startswith("ORT_")} | home
    command = [sys.executable, "-c", ENCODE, models.cache_dir]
    assert subprocess.check_output(command, env=environment, text=True) == "384\n"
    assert list(tmp_path.iterdir()) == []


def test_the_reranker_prefers_the_passage_that_answers(models):
    passages = "The cafe opens at nine.", "The cafe has red chairs.", "Owls hunt at night."
    scores = [models.reranker.read("When does the cafe open?", each).score for each in passages]
    assert scores[0] > 5 > scores[1] > scores[2]


def test_a_model_folder_that_lacks_a_file_names_it(tmp_path):
    with pytest.raises(UnavailableError, match=r"models\.reranker_dir\) lacks model\.safetensors"):
        Models(reranker_dir=tmp_path).reranker_file()
