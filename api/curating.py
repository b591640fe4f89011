"""What the curators' routes share: paging, filters, and who is editing."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Any, Generic, Self, TypeVar

from fastapi import APIRouter, Depends, Header, Query
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from api.access import curator_only
from api.fields import Id
from api.services import Segue
from graph.curation.draft import Draft
from graph.curation.edits import Amendment, Edit
from graph.curation.views import LARGEST_PAGE, Page, Paging, Unsaid
from graph.curation.wordings import LONGEST_NAME, LONGEST_TEXT
from graph.model import PostKind
from graph.reading.post_filter import PostFilter
from language.plain import plain

ANONYMOUS = "curator"
LONGEST_SEARCH = 500
MOST_AT_ONCE = 10_000
S = TypeVar("S")
T = TypeVar("T")

Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Ids = Annotated[list[Id], Field(min_length=1, max_length=MOST_AT_ONCE)]
Search = Annotated[str, Query(max_length=LONGEST_SEARCH), AfterValidator(plain)]


def curators_router(tag: str) -> APIRouter:
    return APIRouter(prefix="/v1", tags=[tag], dependencies=[Depends(curator_only)])


def epoch(moment: datetime | None) -> int | None:
    """A time without a zone is UTC."""
    if moment is None:
        return None
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())


def moment(seconds: int | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


class EditBody(BaseModel):
    """A misspelt field is refused, or the curator would believe that the edit was made."""

    model_config = ConfigDict(extra="forbid")

    def given(self, field: str) -> bool:
        return field in self.model_fields_set


class Listing(BaseModel, Generic[T]):
    items: list[T]
    next: str | None = Field(description="Send it as `cursor` for the following page.")

    @classmethod
    def of(cls, page: Page[S], show: Callable[[S], T]) -> Self:
        return cls(items=list(map(show, page.items)), next=page.next)


class EditMade(BaseModel):
    id: str
    who: str
    time: datetime
    action: str
    changes: list[Amendment]
    undoes: str | None
    undone_by: str | None

    @classmethod
    def of(cls, edit: Edit) -> Self:
        fields: dict[str, Any] = {name: getattr(edit, name, None) for name in cls.model_fields}
        return cls(**fields | {"time": moment(edit.time), "changes": edit.amendments})


class Edited(BaseModel):
    edit: EditMade | None = Field(description="Null if everything was already as asked.")
    unsaid: list[Unsaid] = Field(description="What Segue still does not say, and why.")


class Editor:
    def __init__(
        self,
        segue: Segue,
        x_curator: Annotated[
            str, Header(max_length=LONGEST_NAME, description="The name that the history shows.")
        ] = ANONYMOUS,
    ) -> None:
        self._curator = segue.store.curator
        self._catalog = segue.store.catalog
        self.who = x_curator

    def make(self, change: Callable[[Draft], object]) -> Edited:
        with self._curator.edit(self.who) as draft:
            change(draft)
        return self._edited(draft.saved)

    def undo(self, edit_id: str) -> Edited:
        return self._edited(self._curator.undo(self.who, edit_id))

    def _edited(self, edit: Edit | None) -> Edited:
        if edit is None:
            return Edited(edit=None, unsaid=[])
        return Edited(edit=EditMade.of(edit), unsaid=self._catalog.unsaid_after(edit))


async def _paging(
    cursor: Annotated[str | None, Query(pattern=r"^[0-9]*$")] = None,
    limit: Annotated[int, Query(ge=1, le=LARGEST_PAGE)] = 25,
) -> Paging:
    return Paging(cursor, limit)


async def _filters(
    kind: Annotated[list[PostKind], Query(default_factory=list)],
    source: Annotated[str | None, Query(max_length=LONGEST_TEXT)] = None,
    since: datetime | None = None,
    until: datetime | None = None,
) -> PostFilter:
    return PostFilter(kinds=tuple(kind), source=source, since=epoch(since), until=epoch(until))


Editing = Annotated[Editor, Depends()]
Paged = Annotated[Paging, Depends(_paging)]
Filtered = Annotated[PostFilter, Depends(_filters)]
