"""The fields at the top of a text or Markdown file."""

import json
import re
import tomllib
from typing import Any

from ingest.files.columns import field_named
from ingest.files.limits import UnreadableError
from language.wordlists import word_set

# A key must come first, or two horizontal rules would swallow the prose between them.
_YAML = re.compile(
    r"---[ \t]*(\n(?:[ \t]*(?:#.*)?\n)*+(?:[\"']?[\w-]+(?: [\w-]+){0,2}[\"']? ?:.*\n(?:.*\n)*?)?)"
    r"(?:---|\.\.\.)[ \t]*\n"
)
_TOML = re.compile(r"\+\+\+[ \t]*(\n(?:.*\n)*?)\+\+\+[ \t]*\n")
_JSON = re.compile(r'(\{\s*"\w+"\s*:(?:.*\}|(?:.*\n)+?\}))[ \t]*\n')
_LABELLED = re.compile(r"([A-Za-z ]{2,20}): +(\S.*)\n")
_LABELS = word_set("author authors by status draft visibility tags modified lang template")


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Fields in YAML, TOML, JSON or opening lines such as "Date: 3 May 2021", and the rest."""
    for pattern, load in ((_YAML, _from_yaml), (_TOML, _from_toml), (_JSON, _from_json)):
        if found := pattern.match(text):
            return load(found[1]), text[found.end() :]
    row: dict[str, Any] = {}
    while (found := _LABELLED.match(text)) and _is_label(found[1]) and found[1] not in row:
        row[found[1]], text = found[2], text[found.end() :]
    return row, text


def _from_yaml(text: str) -> dict[str, Any]:
    import yaml

    try:
        fields = yaml.load(text, yaml.BaseLoader)  # every value stays text
    except (yaml.YAMLError, RecursionError) as error:
        cause = " ".join(str(error).replace(' in "<unicode string>"', "").split())
        raise UnreadableError(f"the front matter is not valid YAML: {cause:.200}") from None
    return fields if isinstance(fields, dict) else {}


def _from_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"the front matter is not valid TOML: {error}") from None


def _from_json(text: str) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise UnreadableError(f"the front matter is not valid JSON: {error}") from None


def _is_label(name: str) -> bool:
    return name.lower() in _LABELS or field_named(name) not in (None, "text")
