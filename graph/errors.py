"""The root of every error that Segue shows to a person."""


class SegueError(Exception):
    """A failure whose message names its cause and, where there is one, the fix."""


class NotFoundError(SegueError):
    """The conversation, post, topic or edit that was named does not exist."""


class InvalidRequestError(SegueError):
    """What was asked cannot be done as given; nothing was changed."""


class ConflictError(SegueError):
    """What was asked clashes with the present state; nothing was changed."""


class UnavailableError(SegueError):
    """A database or model cannot be reached just now."""


class FolderInUseError(SegueError):
    """Another process has the embedded graph in this folder open."""


class FormatError(SegueError):
    """A stored graph or a backup is in a format that this version cannot read."""
