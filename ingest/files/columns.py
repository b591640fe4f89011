"""The names that files give to a post's fields."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

Row = Mapping[str, Any]

# Each field's names, the most trusted first, without case, spaces or punctuation.
_NAMES = {
    "id": "id externalid articleid storyid postid uuid guid uid docid newsid itemid identifier "
    "slug",
    "title": "title headline hed head heading articletitle storytitle posttitle newstitle "
    "webtitle articleheadline newsheadline headlinetext headlines question",
    "text": "text body bodytext fulltext articletext articlebody storytext storybody content "
    "fullcontent articlecontent postcontent contenttext maintext plaintext bodycopy newstext "
    "textcontent contents bodyhtml contenthtml contentencoded html fullarticle fullstory "
    "article story copy answer transcript",
    "summary": "summary description abstract standfirst teaser excerpt snippet lede lead dek "
    "deck intro shortdescription leadparagraph trailtext postexcerpt",
    "url": "url link articleurl storyurl weburl canonicalurl permalink sourceurl articlelink "
    "weblink href uri webaddress",
    "published": "published publishedat publisheddate datepublished publicationdate publishdate "
    "pubdate publishedon publishedtime publishtime publishedutc firstpublished "
    "webpublicationdate datepublish date postdate articledate posted postedat datetime "
    "timestamp created createdat createdutc",
    "publisher": "publisher source sourcename publication outlet newspaper sitename site agency "
    "provider newssource feedname",
    "category": "category section sectionname categories desk newsdesk topic genre",
    "licence": "licence license rights copyright",
    "kind": "kind",
    "about": "about",
    "comments": "comments",
    "subreddit": "subreddit",
}
_FIELDS = {
    name: (field, trust)
    for field, names in _NAMES.items()
    for trust, name in enumerate(names.split())
}
CONTENT_FIELDS = frozenset({"title", "text", "summary"})
TRUE, FALSE = ("true", "yes", "y", "1", "1.0", "on"), ("false", "no", "n", "0", "0.0", "off")
_NOTHING = frozenset({"", "null", "none", "nan", "n/a", "#n/a", "na", "-", "\\n"})


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """A name without case, punctuation or notes: "Publish Date (UTC)" is "publishdate"."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"\([^()]*\)|[\W_]", "", folded)


def column_words(name: str) -> str:
    """Both "dateAcquired" and "Date_Acquired" are "date acquired"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]", " ", name).lower().split())


def field_named(name: str) -> str | None:
    return _FIELDS.get(column_key(name), (None,))[0]


def is_blank(value: object) -> bool:
    if isinstance(value, str):
        return value.strip().lower() in _NOTHING if len(value) < 40 else value.isspace()
    return value is None or value != value or value in ([], {})


def is_flag(value: object) -> bool:
    return str(value).strip().lower() in TRUE + FALSE


@lru_cache(maxsize=256)
def _by_trust(names: tuple[str, ...]) -> list[tuple[str, str]]:
    known = sorted((_FIELDS[key], name) for name in names if (key := column_key(name)) in _FIELDS)
    return [(field, name) for (field, _), name in known]


def sources_of(row: Row) -> dict[str, str]:
    """The column from which each of Segue's own fields is taken."""
    sources: dict[str, str] = {}
    for field, name in _by_trust(tuple(row)):
        says_whether = field == "published" and is_flag(row[name])
        if field not in sources and not is_blank(row[name]) and not says_whether:
            sources[field] = name
    return sources


def fields_of(row: Row) -> dict[str, Any]:
    """The row's values under Segue's own names. Blank values are left out."""
    return {field: row[name] for field, name in sources_of(row).items()}


def scalar(value: object) -> str:
    """A value as text: a list's paragraphs, an object's name, or a number's digits."""
    if isinstance(value, dict):
        names = ("rendered", "name", "text", "title", "main", "value", "$oid", "id")
        value = next((value[name] for name in names if isinstance(value.get(name), str)), None)
    if isinstance(value, list):
        return "\n".join(scalar(part) for part in value if not isinstance(part, list))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or isinstance(value, bool) else str(value)
