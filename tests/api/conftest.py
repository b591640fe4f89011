import pytest
from fastapi.testclient import TestClient

from api.access import Access
from api.app import create_app
from segue.commands.serve import services_of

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
