import pytest

from graph.errors import SegueError
from segue.runtime import Runtime
from segue.settings import load_settings


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.delenv("SEGUE_DATA_DIR", raising=False)
    monkeypatch.setenv("SEGUE_CONFIG", str(tmp_path / "segue.toml"))
    return tmp_path / "segue.toml"


def test_the_environment_overrides_one_setting_of_a_table(file, monkeypatch):
    file.write_text("[server]\nport = 1\nrequests_per_minute = 5", encoding="utf-8-sig")
    monkeypatch.setenv("SEGUE_SERVER__PORT", "2")
    server = load_settings().server
    assert (server.port, server.requests_per_minute) == (2, 5)


def test_folders_are_relative_to_the_file(file):
    file.write_text('data_dir = "state"')
    assert load_settings().data_dir == file.parent / "state"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[server]\nprot = 1", "server.prot is not a setting"),
        ('[server]\nport = "high"', "server.port"),
        ('api_key = "hunter2"', "set SEGUE_API_KEY"),
        ('[sources.newsapi]\nkey = "hunter2"', "set SEGUE_NEWSAPI_KEY"),
        ("[server", "not valid TOML"),
        (r'data_dir = "C:\Users"', "single around a Windows path"),
        ('[sources]\nfiles = "newsroom"', "sources.files must be a list"),
    ],
)
def test_a_bad_setting_is_named_without_its_value(file, text, message):
    file.write_text(text)
    with pytest.raises(SegueError, match=message) as raised:
        load_settings()
    assert "hunter2" not in str(raised.value)


def test_a_named_file_must_exist(file):
    with pytest.raises(SegueError, match="Cannot read the settings file"):
        load_settings()


def test_an_origin_may_be_pasted_from_the_address_bar(file):
    file.write_text('[server]\nallowed_origins = ["https://Desk.test/"]')
    assert load_settings().server.allowed_origins == ("https://desk.test",)


def test_the_neural_models_need_their_extra_from_the_start(file, monkeypatch):
    file.write_text("[models]\nneural = true")
    monkeypatch.setattr("language.models.find_spec", lambda _: None)
    with Runtime(load_settings()) as runtime, pytest.raises(SegueError, match="`neural` extra"):
        assert runtime.models
