"""How much of a file is read, and the errors that refuse one."""

import zlib

from graph.errors import SegueError

MB = 1024 * 1024
MAX_FILE_BYTES = 16 * 1024 * MB  # on disk or unpacked, for the formats that are streamed
MAX_JSON_BYTES = 256 * MB  # a JSON document is held in memory; JSON Lines are not
MAX_PAGE_BYTES = 32 * MB  # a feed, a web page, a text file or a single row
MAX_PACKING_RATIO = 400  # text packs about 4 to 1, and gzip cannot pass 1,030
MAX_TEXT = 1_000_000  # characters of one post, before its markup is removed
MAX_DOCUMENT_TEXT = 10_000_000  # characters of a file that is one document: ten long books
MAX_DOCUMENT_BYTES = 512 * MB  # a PDF, Office or EPUB file, which is mostly pictures
MAX_MARKUP_BYTES = 64 * MB  # the XML inside such a file, unpacked
MAX_CELLS = 2_000_000  # of a sheet
MAX_PDF_PAGES = 3000
MAX_NESTING = 200
MAX_BAD_ROWS_IN_A_RUN = 1000


class UnreadableError(SegueError):
    """A file or row is damaged, or is past a limit."""


class UnrecognisedError(UnreadableError):
    """A file is sound, but holds nothing that Segue reads."""


READ_ERRORS = (SegueError, OSError, EOFError, zlib.error)


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT:
        raise UnreadableError(f"the text is over the limit of {MAX_TEXT:,} characters")


def check_document(characters: int) -> None:
    if characters > MAX_DOCUMENT_TEXT:
        raise UnreadableError(
            f"the text is over the limit of {MAX_DOCUMENT_TEXT:,} characters; split the file"
        )


def too_large(what: str, limit: int) -> UnreadableError:
    return UnreadableError(f"{what} is over the limit of {limit // MB:,} MB; split it")
