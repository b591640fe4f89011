"""Asking a language model at an OpenAI-compatible address, within a deadline."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2

MOST_TOKENS = 300
MOST_BYTES = 100_000
CALLS_AT_ONCE = 8


class LanguageModel:
    def __init__(self, url: str, model: str, key: str | None, deadline_seconds: float) -> None:
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._client = httpx2.Client(base_url=url, headers=headers, timeout=deadline_seconds)
        self._model = model
        self._deadline = deadline_seconds
        self._threads = ThreadPoolExecutor(CALLS_AT_ONCE)

    def reply(self, instructions: str, material: str) -> str:
        """Raises TimeoutError at the deadline, even if the server is still trickling bytes."""
        until = time.monotonic() + self._deadline
        call = self._threads.submit(self._complete, instructions, material, until)
        try:
            return call.result(self._deadline)
        finally:
            call.cancel()

    def _complete(self, instructions: str, material: str, until: float) -> str:
        messages = [
            {"role": "system", "content": instructions},
            {"role": "user", "content": material},
        ]
        asked = {"model": self._model, "messages": messages, "max_tokens": MOST_TOKENS}
        body = b""
        with self._client.stream("POST", "chat/completions", json=asked | {"temperature": 0}) as r:
            for chunk in r.raise_for_status().iter_bytes():
                body += chunk
                if len(body) > MOST_BYTES or time.monotonic() > until:
                    raise TimeoutError
        choice = json.loads(body)["choices"][0]
        is_whole = choice.get("finish_reason") != "length"
        return str(choice["message"]["content"] or "") if is_whole else ""
