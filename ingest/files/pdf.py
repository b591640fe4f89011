"""PDF files with a text layer. PDFium gives the characters, and where each one is."""

import ctypes
import math
import re
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import islice

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from graph.model import LeftOut
from ingest.blocks import Body, left_out
from ingest.document import Entry, Skipped
from ingest.files import limits
from ingest.files.inline import FOOTNOTE_MARK, STRUCK, superscript
from ingest.files.limits import UnreadableError
from ingest.files.origin import Origin
from ingest.files.pdf_cells import cut_into_cells
from ingest.files.pdf_layout import HYPHEN, Run, laid_out
from ingest.files.prose import document_entries

_SCANNED = "the PDF is scanned: its pages are pictures with no text layer; run OCR on it first"
_PDFIUM = threading.Lock()  # it may be used by only one thread at a time
_COLUMN_GAP = 1.0  # as all distances here, in the size of the font
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_BOLD = re.compile(rb"bold|black|heavy|demi|CMBX", re.I)
_MOST_STROKES = 5000  # on a page; more are a drawing


def pdf_entries(origin: Origin) -> Iterator[Entry]:
    data = origin.read(limits.MAX_DOCUMENT_BYTES)
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            pages, gone, pictures = _read(document)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError("the PDF is password-protected; save it without") from None
        raise UnreadableError("the file is damaged, cut off or not a PDF") from None
    body = laid_out(pages) + Body(left_out=tuple(gone))
    if not body.blocks:
        raise UnreadableError(_SCANNED if pictures else "the PDF has no text")
    text = body.text[:20_000]
    if sum(map(str.isalnum, text)) < len(text) / 4:
        raise UnreadableError("the PDF's fonts do not say which letters they draw; run OCR on it")
    for number in pictures:
        yield Skipped(f"{origin.name}, page {number}", "a scanned page, with no text layer")
    yield from document_entries(origin, body, known_as=origin.label)


def _read(document: pdfium.PdfDocument) -> tuple[list[list[Run]], list[LeftOut], list[int]]:
    """Each page's text, what is taken out of it, and the numbers of pages that are pictures."""
    if len(document) > limits.MAX_PDF_PAGES:
        raise UnreadableError(f"it is over the limit of {limits.MAX_PDF_PAGES:,} pages; split it")
    pages, gone, pictures, size = [], [], [], 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as text:
            limits.check_document(size := size + text.count_chars())
            reader = _PageReader(page, text)
            pages.append(cut_into_cells(reader.runs))
            gone += reader.left_out
            if not reader.runs and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
                pictures.append(number + 1)
    return pages, gone, pictures


class _PageReader:
    """Gathers characters, in the order in which they are drawn, into runs along a line."""

    def __init__(self, page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> None:
        self.runs: list[Run] = []
        self.left_out: list[LeftOut] = []
        self._text = text.raw
        self._count = text.count_chars()
        self._strokes = _strokes(page)
        self._unread: defaultdict[str, str] = defaultdict(str)
        self._raised = ""
        turns = [self._font(at)[2] for at in range(0, self._count, self._count // 9 + 1)]
        self._turn = max(turns, key=turns.count, default=0)
        self._read()
        extent = page.get_cropbox()[1::2] if self._turn % 180 == 0 else page.get_cropbox()[::2]
        for run in self.runs:
            run.inset = min(abs(abs(run.line) - edge) for edge in extent)
        for why, words in self._unread.items():
            self.left_out += left_out(why, words, private=why == STRUCK)

    def _font(self, index: int) -> tuple[float, bool, int]:
        """Its size, whether it is bold, and by how many degrees it is turned."""
        matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(200)
        raw.FPDFText_GetMatrix(self._text, index, matrix)
        raw.FPDFText_GetFontInfo(self._text, index, name, len(name), None)
        size = abs(raw.FPDFText_GetFontSize(self._text, index)) * math.hypot(matrix.c, matrix.d)
        turn = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15
        return size or 1, bool(_BOLD.search(name.value)), turn

    def _read(self) -> None:
        box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
        cos, sin = math.cos(math.radians(self._turn)), math.sin(math.radians(self._turn))
        space, last_line = True, math.inf
        for index in range(self._count):
            code = raw.FPDFText_GetUnicode(self._text, index)
            character = HYPHEN if code in (2, 0xAD, 0xFFFE) else chr(min(code, 0x10FFFF))
            if character.isspace():
                space = True
                continue
            raw.FPDFText_GetCharOrigin(self._text, index, x, y)
            raw.FPDFText_GetLooseCharBox(self._text, index, box)
            left, line = x.value * cos + y.value * sin, x.value * sin - y.value * cos
            width = abs((box.right - box.left) * cos) + abs((box.top - box.bottom) * sin)
            if space or abs(line - last_line) > 0.5:
                size, bold, turn = self._font(index)
            last_line = line
            if turn != self._turn:
                self._unread["a watermark or sideways text"] += " " * space + character
            elif self._strokes and self._is_struck(left + width / 2, y.value, size):
                self._unread[STRUCK] += " " * space + character
                self._add("", left, width, line, size, bold, space)
            else:
                self._add(character, left, width, line, size, bold, space)
            space = False
        self._settle_raised()

    def _add(
        self,
        text: str,
        left: float,
        width: float,
        line: float,
        size: float,
        bold: bool,
        space: bool,
    ) -> None:
        run = self.runs[-1] if self.runs else None
        larger = max(size, run.size) if run else size
        is_in_line = run and abs(line - run.line) < 0.6 * larger
        if not (run and is_in_line and -larger < left - run.right < _COLUMN_GAP * larger):
            self._settle_raised()
            self.runs.append(Run(text.translate(_LIGATURES), left, left + width, line, size, bold))
            return
        # PDFium takes a step up or down for the end of a line, so the gap is what counts there.
        is_off_line = abs(line - run.line) > 0.1 * larger
        if is_off_line or self._raised or run.is_off_line:
            space = left - run.right > 0.12 * larger
        if space and not self._raised:
            run.spaces.append((len(run.text), run.right, left))
        run.right, run.is_off_line = left + width, is_off_line
        if line < run.line - 0.2 * run.size and size < 0.9 * run.size:
            self._raised += " " * space + text
            return
        self._settle_raised()
        if size > run.size / 0.9 and len(run.text) <= 3:  # it began with a note's raised number
            run.line, run.size, space = line, size, space or is_off_line
        run.text += " " * space + text.translate(_LIGATURES)
        run.bold = run.bold and (bold or not text.isalpha())

    def _settle_raised(self) -> None:
        if self._raised:
            run, raised, self._raised = self.runs[-1], self._raised, ""
            written = superscript(run.text + " " * raised.startswith(" "), raised.strip())
            run.text += " " * raised.startswith(" ") + (written or "")
            self.left_out += left_out(FOOTNOTE_MARK, raised) if written is None else ()

    def _is_struck(self, x: float, line: float, size: float) -> bool:
        heights = range(math.ceil(line + 0.15 * size), math.floor(line + 0.5 * size) + 1)
        strokes = (stroke for height in heights for stroke in self._strokes.get(height, ()))
        return not self._turn and any(left <= x <= right for left, right in strokes)


def _strokes(page: pdfium.PdfPage) -> dict[int, list[tuple[float, float]]]:
    """The ends of each thin level line, by its height."""
    strokes = defaultdict(list)
    for path in islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST_STROKES):
        left, bottom, right, top = path.get_bounds()
        if top - bottom <= 2.5 < right - left:
            strokes[round((top + bottom) / 2)].append((left, right))
    return strokes
