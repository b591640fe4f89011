"""Making text fit to print, speak and store."""

import re

_UNSPEAKABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


def plain(text: str) -> str:
    """One line, with nothing that a terminal, XML or a database would choke on."""
    return _UNSPEAKABLE.sub(" ", text).strip()


def capitalised(text: str) -> str:
    """As the start of a sentence, sparing names such as "iPhone"."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
