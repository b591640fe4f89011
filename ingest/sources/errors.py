"""How a download fails. No message holds a query string, a password or a header."""

from datetime import UTC, datetime

from graph.errors import SegueError


class FetchError(SegueError):
    """Trying again would give the same result."""


class TemporaryError(FetchError):
    """A later run may succeed."""


class UnreachableError(TemporaryError):
    """The connection was refused or broke, which is worth another try at once."""


class BusyError(TemporaryError):
    """The host asked not to be called before `until`."""

    def __init__(self, cause: str, until: float) -> None:
        when = datetime.fromtimestamp(until, UTC)
        super().__init__(f"{cause}; waiting until {when:%Y-%m-%d %H:%M} UTC")
        self.until = until


class ForbiddenError(FetchError):
    """The site's robots.txt does not allow it."""


class MissingError(FetchError):
    """There is no such page, which may be an accident."""


class RefusedError(FetchError):
    """The page is not for the public, or not for this crawler."""


class GoneError(FetchError):
    """The publisher has taken the page down for good."""


class SlowError(TemporaryError):
    """The reply did not end within its time limit."""


class QueryTimeoutError(TemporaryError):
    """The same query would time out again."""
