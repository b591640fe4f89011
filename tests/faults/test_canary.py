import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from graph.errors import UnavailableError
from segue.canary import PASSING, Canary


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
