"""A file's bytes, wherever they are kept, unpacked and held to the limits."""

import bz2
import gzip
import io
import math
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, BinaryIO

from charset_normalizer import from_bytes

from ingest.files import limits
from ingest.files.limits import UnreadableError, too_large
from language.plain import capitalised, plain

NOT_UTF8 = "the text is not UTF-8, UTF-16 or Windows-1252 throughout; save the file as UTF-8"
_CODECS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "cp1252": "cp1252"}  # the likeliest first
_SAMPLE_BYTES = 8 * limits.MB
_PACKED = re.compile(rb"(\x1f\x8b)|BZh\d1AY&SY")
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class Origin:
    name: str  # for messages, and for its extension
    scope: str  # tells this file's row 1 from another's
    open_raw: Callable[[], BinaryIO]
    folder: str = ""  # the one that was named, if it was found in one

    @property
    def label(self) -> str:
        """Its name as words, for a document that has no title."""
        name = re.sub(
            r"(?:\.\w{1,8})?(?:\.gz|\.bz2)?$", "", re.split(r"[/\\]", self.name)[-1], count=1
        )
        return capitalised(plain(re.sub(r"_+|(?<=\D)-|-(?=\D)", " ", name)))

    @cached_property
    def encoding(self) -> str:
        sample = bytearray()
        with suppress(EOFError, zlib.error), self.open() as stream:  # the reader reports damage
            while len(sample) < _SAMPLE_BYTES and (more := stream.read(65536)):
                sample += more
            if len(sample) >= _SAMPLE_BYTES:
                del sample[max(0, sample.rfind(b"\n")) :]  # lest it end within a character
        # With no limit on how odd the text may look, this gives each encoding that fits the bytes.
        matches = from_bytes(
            sample, cp_isolation=list(_CODECS), threshold=math.inf, preemptive_behaviour=False
        )
        fitting = {name for match in matches for name in match.could_be_from_charset}
        return next((codec for name, codec in _CODECS.items() if name in fitting), "utf-8-sig")

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        with self.open_raw() as raw:
            size = raw.seek(0, io.SEEK_END)
            if size > limits.MAX_FILE_BYTES:
                raise too_large("the file", limits.MAX_FILE_BYTES)
            raw.seek(0)
            packing = _PACKED.match(raw.read(10))
            raw.seek(0)
            yield io.BufferedReader(_Unpacked(raw, is_gzip=bool(packing[1]))) if packing else raw

    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(4096)

    def read(self, limit: int) -> bytes:
        with self.open() as stream:
            data = stream.read(limit + 1)
        if len(data) > limit:
            raise too_large("the file", limit)
        return data

    def text(self, limit: int) -> str:
        with _decoded(io.BytesIO(self.read(limit)), self.encoding) as text:
            return text.read()

    def lines(self) -> Iterator[str]:
        """Each line. One that is past the limit is cut, so that `check_row` refuses it."""
        longest = limits.MAX_PAGE_BYTES + 1
        with self.open() as stream, _decoded(stream, self.encoding) as text:
            while line := text.readline(longest):
                yield line
                while len(line) == longest and not line.endswith("\n"):
                    line = text.readline(longest)


def check_row(text: str) -> None:
    if len(text) > limits.MAX_PAGE_BYTES:
        raise too_large("the row", limits.MAX_PAGE_BYTES)
    check_decoded(text)


def check_decoded(text: str) -> None:
    if not text.isascii() and _UNDECODED.search(text):
        raise UnreadableError(NOT_UTF8)


def _decoded(stream: BinaryIO, encoding: str) -> io.TextIOWrapper:
    # Bad bytes are kept as surrogates, so that they cost only the row they are in.
    return io.TextIOWrapper(stream, encoding=encoding, errors="surrogateescape")


class _Unpacked(io.RawIOBase):
    """A packed stream that stops as soon as it has grown out of proportion."""

    def __init__(self, packed: BinaryIO, *, is_gzip: bool) -> None:
        self._packed = packed
        self._stream = gzip.GzipFile(fileobj=packed) if is_gzip else bz2.BZ2File(packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._stream.readinto1(memoryview(buffer)[: limits.MB])
        size = self._stream.tell()
        if size > limits.MAX_FILE_BYTES:
            raise too_large("the unpacked file", limits.MAX_FILE_BYTES)
        if size > max(limits.MAX_PAGE_BYTES, self._packed.tell() * limits.MAX_PACKING_RATIO):
            raise UnreadableError(
                f"it unpacks to more than the limit of {limits.MAX_PACKING_RATIO} times its size"
            )
        return count
