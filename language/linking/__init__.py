"""Entity linking: from words in an article or an utterance to topics of the graph."""

from language.linking.link import Link
from language.linking.linker import Linker

__all__ = ["Link", "Linker"]
