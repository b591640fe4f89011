import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.errors import InvalidRequestError
from learning.dialogues import split
from learning.files import read_dialogues
from tests.learning.conftest import dialogue

ROW = {"id": 1, "turns": [{"speaker": "user", "text": "hi"}], "rating": 3, "scale": [0, 4]}


def test_plain_and_gzipped_files_give_ratings_on_one_scale(tmp_path):
    text = f"\ufeff{json.dumps(ROW)}\n\n".encode()
    (tmp_path / "a.jsonl").write_bytes(text)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(text))
    [read] = read_dialogues(tmp_path / "a.jsonl")
    assert read_dialogues(tmp_path / "a.jsonl.gz") == [read]
    assert (read.rating, read.is_two_sided) == (0.75, False)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", json.dumps(ROW) + "\n{", "line 2"),
        ("a.jsonl", '{"text": "an article"}', "line 1: turns"),
        ("a.jsonl", json.dumps(ROW | {"rating": 9}), "0 to 4"),
        ("a.jsonl.gz", "not compressed", "not readable"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(InvalidRequestError, match=cause):
        read_dialogues(tmp_path / name)


@given(st.lists(st.text(), unique=True), st.integers(0, 5))
def test_a_dialogue_stays_on_its_side_of_the_split_as_the_logs_grow(ids, earlier):
    dialogues = [dialogue("hi", id=key) for key in ids]
    (fitted_then, _), (fitted, held_back) = split(dialogues[:earlier]), split(dialogues)
    assert len(fitted) + len(held_back) == len(ids)
    assert not set(fitted_then) & set(held_back)
