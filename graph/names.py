"""How names are compared, and the topics made from names that have no Wikidata item."""

import re
import unicodedata

from graph.model import Topic, TopicKind

_DROPPED = re.compile(r"[\u0300-\u036f'’.]")
_WORD = re.compile(r"[^\W_]+[+#]*")


def name_key(name: str) -> str:
    """Reduce a name to what a person would type: "Angels & Démons" to "angels and demons"."""
    folded = unicodedata.normalize("NFKD", name.replace("&", " and ")).casefold()
    return " ".join(_WORD.findall(_DROPPED.sub("", folded)))


def plain_topic(label: str, kind: TopicKind) -> Topic:
    return Topic(id=f"{kind}:{name_key(label).replace(' ', '-')}", label=label, kind=kind)
