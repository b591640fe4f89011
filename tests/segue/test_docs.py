"""The manual names every setting, command and route, and its links lead somewhere."""

import re

import pytest
from pydantic import BaseModel
from typer.main import get_command

from segue.cli import app
from segue.settings import Secrets, Settings
from tests.api.conftest import client_for
from tests.conftest import CHECKOUT

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def undocumented(names):
    return [name for name in names if not re.search(rf"{re.escape(name)}(?![\w-])", MANUAL)]


def test_every_setting_is_documented():
    names = [f"`SEGUE_{name.upper()}`" for name in Secrets.model_fields]
    for name, field in Settings.model_fields.items():
        value = field.get_default(call_default_factory=True)
        is_table = isinstance(value, BaseModel) and name != "sources"  # it has a page and a test
        keys = [f"{name}.{key}" for key in type(value).model_fields] if is_table else [name]
        names += [f"`{key}`" for key in keys]
    assert undocumented(names) == []


def commands_and_options(command, name):
    yield name
    yield from (each for option in command.params for each in option.opts if each[0] == "-")
    for word, inner in getattr(command, "commands", {}).items():
        yield from commands_and_options(inner, f"{name} {word}")


def test_every_command_and_option_is_documented():
    assert undocumented(commands_and_options(get_command(app), "segue")) == []


def test_every_route_is_documented(sample):
    paths = client_for(sample).get("/openapi.json").json()["paths"]
    assert undocumented({part for path in paths for part in re.findall(r"/([\w-]+)", path)}) == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
