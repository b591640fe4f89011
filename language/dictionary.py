"""LemmInflect's dictionary of English."""

from functools import lru_cache


@lru_cache(maxsize=65536)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """The dictionary forms of a lower-case word by part of speech; empty for most names."""
    from lemminflect import getAllLemmas

    return dict(getAllLemmas(word))
