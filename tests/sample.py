"""Segue running on the sample, for tests of any layer."""

import shutil
from dataclasses import dataclass, field

import pytest

from dialog.entry.conversations import Conversations
from ingest.files.source import FileSource
from segue.runtime import SAMPLE, Runtime
from segue.settings import Settings

NOW = 1_800_000_000  # 15 January 2027


def runtime_in(folder, **settings):
    """Reads in this process, on a fixed clock."""
    return Runtime(Settings(data_dir=folder, **{"ingest": {"workers": 0}} | settings), lambda: NOW)


@dataclass
class Chat:
    conversations: Conversations
    user_id: str | None = None
    seed: int = 1
    replies: list = field(default_factory=list)

    def __post_init__(self):
        self.replies.append(self.conversations.start(self.user_id, self.seed))
        self.id = self.replies[0].conversation_id

    def say(self, *texts, **options):
        """Say each text in turn; the last reply."""
        for text in texts:
            self.replies.append(self.conversations.say(self.id, text, **options))
        return self.replies[-1]


@pytest.fixture(scope="session")
def sample_folder(tmp_path_factory):
    """A closed data folder that holds the sample. Copy it; never open it."""
    folder = tmp_path_factory.mktemp("sample")
    with runtime_in(folder) as runtime:
        report = runtime.job.run([FileSource(SAMPLE)])
        assert report.ok, report
    return folder


@pytest.fixture(scope="session")
def sample(sample_folder, tmp_path_factory):
    """A runtime shared by every test that leaves the graph alone."""
    with runtime_in(shutil.copytree(sample_folder, tmp_path_factory.mktemp("shared") / "d")) as run:
        yield run


@pytest.fixture
def own_sample_folder(sample_folder, tmp_path):
    return shutil.copytree(sample_folder, tmp_path / "data")


@pytest.fixture
def own_sample(own_sample_folder):
    """A runtime whose graph the test may change."""
    with runtime_in(own_sample_folder) as runtime:
        yield runtime


@pytest.fixture
def talk(sample):
    """`talk(user_id=None, seed=1)` starts a conversation on the sample."""
    return lambda **options: Chat(sample.conversations, **options)
