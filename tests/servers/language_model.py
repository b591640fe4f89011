"""Language models at an OpenAI-compatible address on loopback: a stand-in, and a real one."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@contextmanager
def model_server(complete):
    """Yields the address. `complete` takes the messages, and gives the text or raises."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            try:
                status, message = 200, {"content": complete(asked["messages"])}
            except RuntimeError:
                status, message = 500, {}
            with suppress(OSError):  # the caller has given up
                self.send_response(status)
                self.end_headers()
                self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def real_model(name="HuggingFaceTB/SmolLM2-135M-Instruct", most_tokens=40):
    from transformers import pipeline

    generate = pipeline("text-generation", name, dtype="float32")

    def complete(messages):
        [written] = generate(messages, max_new_tokens=most_tokens, do_sample=False)
        return written["generated_text"][-1]["content"]

    return complete
