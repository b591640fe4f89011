"""Who is signed in. Cookies and links are signed with the curator's token but never hold it."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from itsdangerous import BadData, URLSafeTimedSerializer
from sqlalchemy import delete, select
from starlette.requests import HTTPConnection
from starlette.responses import Response

from api.access import Access
from graph.records.database import Database
from graph.records.tables import sign_ins
from graph.times import DAY

SESSION_SECONDS = 30 * DAY
TICKET_SECONDS = DAY


def sign_in_link(access: Access, address: str) -> str:
    return f"{address}/sign-in?ticket={_signer(access, 'ticket').dumps('')}"


def is_ticket(access: Access, ticket: str) -> bool:
    return _opened(access, "ticket", ticket, TICKET_SECONDS) is not None


@dataclass(frozen=True)
class SignIn:
    id: str
    name: str


@dataclass(frozen=True)
class SignIns:
    """Each is a row in the database that replicas share, so that it can be ended for them all."""

    access: Access
    database: Database

    def of(self, connection: HTTPConnection) -> SignIn | None:
        cookie = connection.cookies.get(_cookie_name(connection), "")
        values = _opened(self.access, "sign-in", cookie, SESSION_SECONDS)
        return sign_in if values and self.lasts(sign_in := SignIn(*values)) else None

    def lasts(self, sign_in: SignIn) -> bool:
        with self.database.transaction() as connection:
            expires = connection.scalar(select(sign_ins.c.expires).filter_by(id=sign_in.id))
        return (expires or 0) > time.time()

    def start(self, request: HTTPConnection, response: Response, name: str) -> None:
        """A change of name keeps the sign-in, so that signing out ends its older cookies too."""
        current, now = self.of(request), int(time.time())
        key = current.id if current else secrets.token_urlsafe(18)
        with self.database.transaction() as connection:
            connection.execute(delete(sign_ins).where(sign_ins.c.expires < now))
            self.database.upsert(connection, sign_ins, id=key, expires=now + SESSION_SECONDS)
        response.set_cookie(
            _cookie_name(request),
            _signer(self.access, "sign-in").dumps([key, name]),
            max_age=SESSION_SECONDS,
            httponly=True,
            samesite="lax",
            secure=request.headers.get("x-forwarded-proto", request.url.scheme) == "https",
        )

    def end(self, request: HTTPConnection, response: Response) -> None:
        if current := self.of(request):
            with self.database.transaction() as connection:
                connection.execute(delete(sign_ins).filter_by(id=current.id))
        response.delete_cookie(_cookie_name(request))


def _cookie_name(connection: HTTPConnection) -> str:
    """Browsers share cookies between ports, so two servers on one machine need two names."""
    return f"segue_{sha256(connection.headers['host'].encode()).hexdigest()[:8]}"


def _signer(access: Access, purpose: str) -> URLSafeTimedSerializer:
    digest = {"digest_method": sha256}
    return URLSafeTimedSerializer(access.curator_token, salt=purpose, signer_kwargs=digest)


def _opened(access: Access, purpose: str, signed: str, seconds: int) -> Any:
    with suppress(BadData):
        return _signer(access, purpose).loads(signed, max_age=seconds)
    return None
