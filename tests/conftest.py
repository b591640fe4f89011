import os
from pathlib import Path

import pytest
from hypothesis import settings

from language.models import Models

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")

pytest_plugins = ["tests.servers.neo4j", "tests.servers.postgres", "tests.sample"]

# Settings from the environment win, and would send the tests to a developer's own data.
for name in [name for name in os.environ if name.startswith("SEGUE_")]:
    del os.environ[name]

CHECKOUT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def models():
    return Models()


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("REAL_DATA")):
        pytest.skip("the real data sets are absent; set REAL_DATA to their folder")
    return Path(folder).resolve()
