"""The only patterns: exact commands, and the fallback for stop, erase and crisis."""

import re
import tomllib
from pathlib import Path

from dialog.understanding.types import Concern, Detail, Frame, Intent
from graph.names import name_key

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_EXACT = {words: label for label, turns in _FILE["exact"].items() for words in turns.split("|")}
_ERASE, _CRISIS = (
    {name: re.compile(pattern.replace("\n", "")) for name, pattern in _FILE[table].items()}
    for table in ("erase", "crisis")
)
_POLITE = re.compile(r"^(?:(?:ok|okay|please) )+|(?: please| now)+$")


def act_named(label: str) -> tuple[Intent, Detail | None]:
    """From a label such as "more.resume"."""
    intent, _, detail = label.partition(".")
    return Intent(intent), Detail(detail) if detail else None


def command_in(text: str) -> Frame | None:
    key = name_key(text)
    words = key if key in _EXACT else _POLITE.sub("", key) or text.strip()
    label = _EXACT.get(words)
    if _ERASE[Detail.CONVERSATION].fullmatch(words):
        label = f"{Intent.FORGET_ME}.{Detail.CONVERSATION}"
    elif _ERASE[Detail.PLAIN].fullmatch(words) and "?" not in text:
        label = f"{Intent.FORGET_ME}.{Detail.PLAIN}"
    elif _ERASE["doubtful"].fullmatch(words):
        label = Intent.FORGET_ME
    if label is None:
        return None
    intent, detail = act_named(label)
    return Frame(text=text, request=words, intent=intent, detail=detail)


def plain_crisis_in(text: str) -> Concern | None:
    key = name_key(text)
    return next((Concern(name) for name, words in _CRISIS.items() if words.search(key)), None)


def without_the_model(text: str) -> Frame:
    """Whatever else has failed, plain words of distress are heard."""
    return Frame(text=text, request="", intent=Intent.NONSENSE, concern=plain_crisis_in(text))
