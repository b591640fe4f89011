"""Every Cypher query, by name. In a file, `// name: NAME` starts a query."""

import re
from functools import cache
from importlib.resources import files

_HEADING = re.compile(r"^// name: (\w+)\n", re.MULTILINE)
_COMMENT = re.compile(r"^//.*\n", re.MULTILINE)


@cache
def query(name: str) -> str:
    """The text of "area.name": the query called `name` in the file `area.cypher`."""
    area, _, heading = name.partition(".")
    return queries_in(area)[heading]


@cache
def queries_in(area: str) -> dict[str, str]:
    _, *parts = _HEADING.split(files(__name__).joinpath(f"{area}.cypher").read_text("utf-8"))
    bodies = (_COMMENT.sub("", body).strip() for body in parts[1::2])
    return dict(zip(parts[::2], bodies, strict=True))
