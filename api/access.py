"""Who may call what."""

import hmac
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from graph.errors import SegueError

PUBLIC_PREFIX = "/v1/public"
_CHALLENGE = {"WWW-Authenticate": "Bearer"}


@dataclass(frozen=True, kw_only=True)
class Access:
    curator_token: str = field(repr=False)
    api_key: str | None = field(default=None, repr=False)
    bound_to: str = "127.0.0.1"
    allowed_hosts: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    requests_per_minute: int = 60_000
    trusted_proxies: tuple[str, ...] = ()
    widget_sites: tuple[str, ...] = ()
    reader_turns_per_minute: int = 30
    alexa_skill_id: str | None = None

    def __post_init__(self) -> None:
        exposed = [host for host in (self.bound_to, *self._host_names) if not _is_loopback(host)]
        if exposed and not self.api_key:
            raise SegueError(
                f"Answering at {exposed[0]} would open conversations to other machines. "
                "Set SEGUE_API_KEY to a long random value first."
            )
        # A proxy can make the public's requests look as if they came from this machine.
        sites = (urlsplit(site).hostname or "" for site in self.widget_sites)
        if not self.api_key and (self.alexa_skill_id or not all(map(_is_loopback, sites))):
            raise SegueError(
                "With widget.sites or alexa.skill_id, the public reaches this server. Set "
                "SEGUE_API_KEY to a long random value first, to keep the other routes from them."
            )

    def answers_to(self, host_header: str) -> bool:
        """A name that another site could point at this machine must have been allowed."""
        host = _host_name(host_header)
        if _is_loopback(host) or host in self._host_names:
            return True
        return not _is_loopback(self.bound_to) and (host == self.bound_to or _is_address(host))

    def accepts_origin(self, origin: str, host_header: str) -> bool:
        scheme, _, host = origin.lower().partition("://")
        same_site = scheme in ("http", "https") and host == host_header.lower()
        return same_site or origin in self.allowed_origins

    def is_curator(self, token: str | None) -> bool:
        return _matches(token, self.curator_token)

    def is_client(self, token: str | None) -> bool:
        return not self.api_key or _matches(token, self.api_key) or self.is_curator(token)

    @cached_property
    def _host_names(self) -> tuple[str, ...]:
        return tuple(map(_host_name, self.allowed_hosts))


Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def curator_only(request: Request, bearer: Bearer) -> None:
    if not request.app.state.access.is_curator(bearer and bearer.credentials):
        raise HTTPException(401, "Send the curator's token as a Bearer token.", _CHALLENGE)


async def client_only(request: Request, bearer: Bearer) -> None:
    if not request.app.state.access.is_client(bearer and bearer.credentials):
        raise HTTPException(401, "Send SEGUE_API_KEY as a Bearer token.", _CHALLENGE)


def _matches(given: str | None, secret: str) -> bool:
    return given is not None and hmac.compare_digest(
        given.encode(errors="replace"), secret.encode()
    )


def _host_name(host_and_port: str) -> str:
    with suppress(ValueError):
        return urlsplit(f"//{host_and_port}").hostname or ""
    return ""


def _is_address(host: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(host))
    return False


def _is_loopback(host: str) -> bool:
    return host in ("localhost", "127.0.0.1") or (
        _is_address(host) and ip_address(host).is_loopback
    )
