"""`segue init`."""

import json
import sys
from contextlib import suppress
from importlib.resources import files

from pydantic import ValidationError

from graph.errors import SegueError
from ingest.sources.config import SourcesConfig
from segue.commands.starter import load_starter
from segue.settings import settings_file

_NO_CONTACT = '# contact = "you@example.org"'
_BAD_CONTACT = "The contact must be an email address or a website, in ASCII."


def init(contact: str | None, starter: bool) -> None:
    file = settings_file()
    if file.exists():
        raise SegueError(f"{file} exists already, and was left as it is.")
    if contact is None and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        contact = _ask_for_contact()
    text = files("segue").joinpath("starter.toml").read_text(encoding="utf-8")
    if contact:
        if not _is_contact(contact):
            raise SegueError(_BAD_CONTACT)
        text = text.replace(_NO_CONTACT, f"contact = {json.dumps(contact.strip())}")
    with file.open("x", encoding="utf-8") as new:
        new.write(text)
    print(f"Wrote {file}.", flush=True)
    if not contact:
        print("Set `contact` in it, or Wikimedia allows 10 calls a minute in place of 200.")
    if starter:
        try:
            load_starter(only_if_empty=True)
        except SegueError as error:
            raise SegueError(
                f"{error} To load the starter content: `segue starter load`."
            ) from error
    print("Next, `segue check` tries the sources, and `segue serve` crawls them.")


def _ask_for_contact() -> str | None:
    print("Wikidata and Wikipedia serve a crawler faster if they can reach its operator.")
    print("Your answer is sent to every site that Segue crawls. Press Enter to give none.")
    with suppress(EOFError):
        while answer := input("Your email address or website: ").strip():
            if _is_contact(answer):
                return answer
            print(_BAD_CONTACT)
    return None


def _is_contact(text: str) -> bool:
    try:
        return "." in (SourcesConfig(contact=text).contact or "")
    except ValidationError:
        return False
