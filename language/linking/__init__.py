"""Entity linking: from words in an article or an utterance to topics of the graph."""

from language.linking.link import Link

__all__ = ["Link"]
