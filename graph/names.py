"""How names are compared, and the topics made from names that have no Wikidata item."""

import re
import unicodedata

from graph.model import OWN, Topic, TopicKind

POSSESSIVE = re.compile(r"['’]s\b")
_DROPPED = re.compile(r"[\u0300-\u036f'’.]")
_WORD = re.compile(r"[^\W_]+[+#]*")


def name_key(name: str) -> str:
    """Reduce a name to what a person would type: "Angels & Démons" to "angels and demons"."""
    folded = unicodedata.normalize("NFKD", name.replace("&", " and ")).casefold()
    return " ".join(_WORD.findall(_DROPPED.sub("", folded)))


def cased_words(text: str) -> list[str]:
    """The words of `name_key`, with their capitals and without a possessive ending."""
    plain = unicodedata.normalize("NFKD", POSSESSIVE.sub("", text).replace("&", " and "))
    return _WORD.findall(_DROPPED.sub("", plain))


def publisher_key(publisher: str) -> str:
    return name_key(publisher).removeprefix("the ")


def plain_topic(label: str, kind: TopicKind) -> Topic:
    return Topic(id=f"{kind}:{name_key(label).replace(' ', '-')}", label=label, kind=kind)


def own_topic(label: str) -> Topic:
    """The user's own thing of this name, with or without its "the"."""
    return Topic(id=OWN + name_key(label).removeprefix("the ").replace(" ", "-"), label=label)
