"""Who is signed in. Cookies and links are signed with the curator's token but never hold it."""

from contextlib import suppress
from hashlib import sha256

from itsdangerous import BadData, URLSafeTimedSerializer
from starlette.requests import HTTPConnection
from starlette.responses import Response

from api.access import Access
from graph.times import DAY

SESSION_SECONDS = 30 * DAY
TICKET_SECONDS = DAY


def sign_in_link(access: Access, address: str) -> str:
    return f"{address}/sign-in?ticket={_signer(access, 'ticket').dumps('')}"


def is_ticket(access: Access, ticket: str) -> bool:
    return _opened(access, "ticket", ticket, TICKET_SECONDS) is not None


def curator_of(access: Access, connection: HTTPConnection) -> str | None:
    """The name of the curator who is signed in, if one is."""
    cookie = connection.cookies.get(_cookie_name(connection), "")
    return _opened(access, "session", cookie, SESSION_SECONDS)


def start_session(access: Access, request: HTTPConnection, response: Response, name: str) -> None:
    response.set_cookie(
        _cookie_name(request),
        _signer(access, "session").dumps(name),
        max_age=SESSION_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.headers.get("x-forwarded-proto", request.url.scheme) == "https",
    )


def end_session(request: HTTPConnection, response: Response) -> None:
    response.delete_cookie(_cookie_name(request))


def _cookie_name(connection: HTTPConnection) -> str:
    """Browsers share cookies between ports, so two servers on one machine need two names."""
    return f"segue_{sha256(connection.headers['host'].encode()).hexdigest()[:8]}"


def _signer(access: Access, purpose: str) -> URLSafeTimedSerializer:
    digest = {"digest_method": sha256}
    return URLSafeTimedSerializer(access.curator_token, salt=purpose, signer_kwargs=digest)


def _opened(access: Access, purpose: str, signed: str, seconds: int) -> str | None:
    with suppress(BadData):
        return str(_signer(access, purpose).loads(signed, max_age=seconds))
    return None
