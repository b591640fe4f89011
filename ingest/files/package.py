"""The zip file that a DOCX, XLSX, PPTX or EPUB file is."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote
from xml.parsers.expat import ExpatError

from lxml import etree

from ingest.files import limits
from ingest.files.columns import Row
from ingest.files.limits import UnreadableError
from ingest.files.origin import Origin
from ingest.files.status import why_unpublished

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # which also holds a newer file that has a password
_PROPERTIES = "docProps/core.xml"
_MEDIA = re.compile(r"\.(?:jpe?g|png|gif|tiff?|bmp|webp|[ew]mf|mp[34]|mov|wav|m4[av]|[ot]tf|bin)$")
# The libraries that read these formats raise whatever a missing or malformed part leads to.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, SyntaxError, ExpatError, LookupError, OSError)
_MALFORMED = (ValueError, TypeError, AttributeError, RuntimeError)


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        parts = (part for part in self._zip.infolist() if not _MEDIA.search(part.filename.lower()))
        self._sizes = {part.filename: part.file_size for part in parts}
        if sum(self._sizes.values()) > limits.MAX_MARKUP_BYTES:
            raise limits.too_large("its unpacked text", limits.MAX_MARKUP_BYTES)

    @property
    def names(self) -> list[str]:
        """Of its parts, other than pictures, sound and fonts."""
        return list(self._sizes)

    def read(self, name: str) -> bytes:
        with self._zip.open(name) as part:
            return part.read(self._sizes[name])

    def tree(self, name: str) -> etree._Element:
        return etree.fromstring(self.read(name), etree.XMLParser(resolve_entities=False))

    def related(self, name: str) -> dict[str, str]:
        """The parts to which an Office part refers, by their ids."""
        folder, file = posixpath.split(name)
        index = posixpath.join(folder, "_rels", f"{file}.rels")
        links = self.tree(index).iter("{*}Relationship") if index in self._sizes else ()
        return {link.get("Id"): beside(name, link.get("Target", "")) for link in links}

    def marks(self) -> Row:
        """The status among an Office file's properties, if that keeps it from the public."""
        given = self.tree(_PROPERTIES) if _PROPERTIES in self._sizes else None
        row = {} if given is None else {"status": given.findtext("{*}contentStatus")}
        return row if why_unpublished(row) else {}

    def repacked(self, changed: dict[str, bytes]) -> io.BytesIO:
        """A copy without its media, for a library to read."""
        copy = io.BytesIO()
        with zipfile.ZipFile(copy, "w") as packed:
            for name in self.names:
                packed.writestr(name, changed.get(name) or self.read(name))
        return copy


def beside(name: str, link: str) -> str:
    path = posixpath.join(posixpath.dirname(name), unquote(link.partition("#")[0]))
    return posixpath.normpath(path).lstrip("/")


@contextmanager
def opened(origin: Origin, kind: str) -> Iterator[Package]:
    """The package. Whatever goes wrong in reading it is put down to the file."""
    data = origin.read(limits.MAX_DOCUMENT_BYTES)
    if data.startswith(_OLD_OFFICE):
        raise UnreadableError(
            f"the file is password-protected, or in an older format; save it as {kind} without one"
        )
    try:
        yield Package(data)
    except (*_DAMAGE, *_MALFORMED) as error:
        cause = f"the file is damaged, cut off or not {kind} ({error!s:.100})"
        raise UnreadableError(cause) from error
