import subprocess
import sys
from pathlib import Path

import pytest

from tests.api.conftest import TOKEN
from tests.servers.segue import serving


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(own_sample_folder, tmp_path):
    with serving(own_sample_folder, curator_token=TOKEN) as server:
        command = [Path(sys.executable).with_name("schemathesis"), "run"]
        command += [f"{server.url}/openapi.json", "--header", f"Authorization: Bearer {TOKEN}"]
        command += ["--checks", "not_a_server_error", "--seed", "1", "--max-examples", "15"]
        command += ["--phases", "coverage,fuzzing", "--suppress-health-check", "all"]
        # This one would fetch whatever URL the fuzzer made up.
        command += ["--exclude-path", "/v1/ingest"]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
