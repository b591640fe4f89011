import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from graph.errors import UnavailableError
from graph.model import PostKind
from segue.canary import PASSING, Canary
from tests.graph.builders import load, reading
from tests.sample import runtime_in


@pytest.fixture
def webhook():
    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            server.alerts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.alerts = []
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_it_alerts_once_on_failing_and_once_on_recovering(own_sample, webhook, monkeypatch):
    def unreachable():
        raise UnavailableError("The graph is away.")

    canary = Canary(own_sample.conversations, f"http://127.0.0.1:{webhook.server_port}")
    canary.check()
    assert not webhook.alerts
    with monkeypatch.context() as patch:
        patch.setattr(own_sample.store.reader, "refresh", unreachable)
        canary.check()
        canary.check()
        assert PASSING.collect()[0].samples[0].value == 0
    canary.check()
    failed, recovered = (alert["text"] for alert in webhook.alerts)
    assert "failed" in failed
    assert "passes again" in recovered


def test_an_empty_graph_fails_and_a_guide_without_news_passes(tmp_path):
    with runtime_in(tmp_path) as runtime:
        canary = Canary(runtime.conversations, None)
        canary.check()
        assert PASSING.collect()[0].samples[0].value == 0
        load(runtime.store, reading("hours", kind=PostKind.REFERENCE))
        canary.check()
        assert PASSING.collect()[0].samples[0].value == 1
