"""Field types that several routes share."""

from typing import Annotated

from fastapi import Path
from pydantic import StringConstraints

_PRINTABLE = r"^[^\x00-\x1f\x7f]+$"
MAX_ID_LENGTH = 200

Id = Annotated[str, StringConstraints(max_length=MAX_ID_LENGTH, pattern=_PRINTABLE)]
PathId = Annotated[str, Path(max_length=MAX_ID_LENGTH, pattern=_PRINTABLE)]
