import sys

import ladybug
import pytest

from graph.engines.ladybug_library import load_ladybug, openssl_copies
from graph.errors import UnavailableError
from graph.store import open_embedded


@pytest.mark.parametrize(
    ("platform", "advice"),
    [("darwin", "brew install openssl@3"), ("win32", "python.org"), ("linux", "libssl3")],
)
def test_a_library_that_does_not_load_is_no_damaged_graph(tmp_path, monkeypatch, platform, advice):
    load_ladybug.cache_clear()
    with monkeypatch.context() as patch, pytest.raises(UnavailableError, match=advice) as caught:
        patch.setattr(ladybug, "get_pybind_module", lambda: None)
        patch.setitem(sys.modules, "ladybug._lbug", None)
        patch.setattr(sys, "platform", platform)
        open_embedded(tmp_path / "graph")
    assert "backup" not in str(caught.value)
    assert not (tmp_path / "graph").exists()


def test_pythons_openssl_is_copied_once_under_the_names_that_are_needed(tmp_path):
    assert not list(openssl_copies(tmp_path, tmp_path / "cache"))
    for name in ("libssl-3.dll", "libcrypto-3.dll"):
        (tmp_path / name).write_text(name)
    copies = list(openssl_copies(tmp_path, tmp_path / "cache"))
    assert [(copy.name, copy.read_text()) for copy in copies] == [
        ("libcrypto-3-x64.dll", "libcrypto-3.dll"),
        ("libssl-3-x64.dll", "libssl-3.dll"),
    ]
    (tmp_path / "libssl-3.dll").write_text("a loaded library cannot be written over")
    assert [*openssl_copies(tmp_path, tmp_path / "cache")][1].read_text() == "libssl-3.dll"
