"""Asking for a download only if it has changed."""

import hashlib
from typing import NamedTuple

import requests


class CacheValidators(NamedTuple):
    """What tells a reply from a later one. A cursor keeps it as a list."""

    etag: str | None = None
    modified: str | None = None
    body: str | None = None  # its digest

    @property
    def conditions(self) -> dict[str, str]:
        given = {"If-None-Match": self.etag, "If-Modified-Since": self.modified}
        return {header: value for header, value in given.items() if value}

    def is_of(self, response: requests.Response) -> bool:
        is_same = response.status_code == 304 or digest(response.content) == self.body
        return self.body is not None and is_same


def version_of(response: requests.Response) -> CacheValidators:
    headers = response.headers
    return CacheValidators(
        headers.get("ETag"), headers.get("Last-Modified"), digest(response.content)
    )


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()
