import os
import subprocess
import sys

import numpy as np
import pytest

from graph.errors import UnavailableError
from language.models import FLOAT_MODEL, Models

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


def test_minilm_agrees_with_the_published_graph_whichever_rows_are_wanted(models):
    minilm = models.retuned("encoder", lambda own: own, 64)
    import onnxruntime  # after MiniLM, which turns its telemetry off

    tokens = minilm.tokenizer.encode("When does the cafe open?", "It opens at nine.")
    given = {"input_ids": [tokens.ids], "token_type_ids": [tokens.type_ids]}
    published = onnxruntime.InferenceSession(models.encoder_folder() / FLOAT_MODEL)
    [[expected]] = published.run(None, given | {"attention_mask": [tokens.attention_mask]})
    for first in (None, 3):
        states = minilm.states(tokens, first)
        assert states.shape == expected[:first].shape
        assert np.corrcoef(states.ravel(), expected[:first].ravel())[0, 1] > 0.95


def test_the_reranker_prefers_the_passage_that_answers(models):
    passages = "The cafe opens at nine.", "The cafe has red chairs.", "Owls hunt at night."
    scores = [models.reranker.read("When does the cafe open?", each).score for each in passages]
    assert scores[0] > 5 > scores[1] > scores[2]


def test_a_model_folder_that_lacks_a_file_names_it(tmp_path):
    with pytest.raises(UnavailableError, match=r"models\.reranker_dir\) lacks model\.safetensors"):
        Models(reranker_dir=tmp_path).reranker_file()
