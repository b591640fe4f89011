"""A full disk, and models that cannot be had."""

import json
import resource

import httpx2
import pytest

from tests.api.conftest import CURATOR, TOKEN
from tests.servers.segue import segue, serving

UPLOAD = {
    "files": (
        "a.json",
        json.dumps({"title": "Tromso opens a museum of snow", "text": "It opened in a warehouse."}),
    )
}


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_full_disk_is_reported_and_loses_nothing(own_sample_folder):
    def allow_files_up_to(size):
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with serving(own_sample_folder, curator_token=TOKEN) as server:
        client = httpx2.Client(base_url=server.url, headers=CURATOR, timeout=60, trust_env=False)
        url = f"/v1/conversations/{client.post('/v1/conversations').json()['conversation_id']}"
        headline = client.post(f"{url}/turns", json={"text": "what's in the news"}).json()
        post = f"/v1/posts/{headline['sources'][0]['post_id']}"
        posts = client.get("/v1/stats").json()["posts"]

        allow_files_up_to(0)
        for refusal in (
            client.post(f"{url}/turns", json={"text": "yes"}),
            client.patch(post, json={"hidden": True}),
            client.post("/v1/ingest", files=UPLOAD),
        ):
            assert refusal.status_code == 503, refusal.text

        allow_files_up_to(resource.RLIM_INFINITY)
        assert (
            client.post(f"{url}/turns", json={"text": "repeat"}).json()["text"] == headline["text"]
        )
        assert client.post("/v1/ingest", files=UPLOAD).json()["added"] == 1
    assert json.loads(segue(own_sample_folder, "stats", "--json").stdout)["posts"] == posts + 1


def test_a_model_that_cannot_be_downloaded_is_named_with_the_fix(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    result = segue(tmp_path / "data", "chat", models__cache_dir=tmp_path / "cache")
    assert result.returncode == 1
    assert "models.encoder_dir" in result.stderr
    assert "Traceback" not in result.stderr
