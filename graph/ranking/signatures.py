"""What is kept of a post so that its copies can be recognised."""

import base64
import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rensa import RMinHash

from graph.model import PostKind, Reading
from graph.names import name_key
from graph.urls import without_tracking

Signatures = NDArray[np.uint16]  # a row for each post: its count of shingles, then its MinHash

HASHES = 96
SHORT = 60  # shingles; two short texts may differ in a name alone, so they must agree more
ALIKE, ALIKE_IF_SHORT = 0.5, 0.85
LONGEST_KEY = 1_000
_WORD = re.compile(r"\w+")
_NOT_THE_PAGE = re.compile(r"^https?://(www\.|m\.)?|#.*")


def signature_of(reading: Reading) -> str | None:
    """A MinHash of the three-word runs in the sentences kept, or else in the title."""
    if reading.post.kind is PostKind.ENCYCLOPEDIA or reading.thing:  # described in one mould
        return None
    text = " ".join(sentence.quote for sentence in reading.sentences) or reading.post.title or ""
    if not (words := _WORD.findall(text.casefold())):
        return None
    shingles = list({" ".join(words[at : at + 3]) for at in range(max(len(words) - 2, 1))})
    minhash = RMinHash(num_perm=HASHES, seed=1)
    minhash.update(shingles)
    values = np.array([min(len(shingles), SHORT), *minhash.digest()]).astype("<u2")
    return base64.b64encode(values.tobytes()).decode()


def unpack(signatures: Sequence[str]) -> Signatures:
    packed = b"".join(map(base64.b64decode, signatures))
    return np.frombuffer(packed, "<u2").reshape(-1, HASHES + 1)


def are_copies(some: Signatures, others: Signatures) -> NDArray[np.bool_]:
    """Compare row with row, or one row with many."""
    needed = np.where(np.minimum(some[:, 0], others[:, 0]) < SHORT, ALIKE_IF_SHORT, ALIKE)
    copies: NDArray[np.bool_] = (some[:, 1:] == others[:, 1:]).mean(axis=1) >= needed
    return copies


def url_key(url: str | None) -> str | None:
    """Looser than a post's identity: a discussion may link to a mobile page, or into one."""
    page, _, query = _NOT_THE_PAGE.sub("", url or "").partition("?")
    return f"{page.rstrip('/')}?{without_tracking(query)}".removesuffix("?")[:LONGEST_KEY] or None


def title_key(title: str | None) -> str | None:
    return name_key(title or "")[:LONGEST_KEY] or None
