import shutil

import pytest
from fastapi.testclient import TestClient

from api.access import Access
from api.app import create_app
from segue.commands.serve import services_of
from tests.servers.segue import serving

TOKEN = "curator-token-for-tests"
CURATOR = {"Authorization": f"Bearer {TOKEN}"}


def client_for(runtime, **access):
    app = create_app(services_of(runtime), Access(curator_token=TOKEN, **access))
    return TestClient(app, base_url="http://127.0.0.1")


@pytest.fixture(scope="session")
def client(sample):
    return client_for(sample)


@pytest.fixture
def own_client(own_sample):
    """For tests that change the graph."""
    return client_for(own_sample)


@pytest.fixture(scope="session")
def served_sample(sample_folder, tmp_path_factory):
    """The address of a real server."""
    folder = shutil.copytree(sample_folder, tmp_path_factory.mktemp("served") / "data")
    with serving(folder, curator_token=TOKEN) as server:
        yield server.url
