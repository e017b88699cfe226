"""What a request may hold. A name that is not here is refused, so that a slip of the pen is not ignored."""

import datetime
from collections import Counter
from collections.abc import KeysView
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, StrictInt, field_validator, model_validator

from reviewpick.index.events import Arm, Kind
from reviewpick.index.request import METHOD_OPTIONS, PREDICTORS, unknown
from reviewpick.web import limits

if TYPE_CHECKING:
    Method: TypeAlias = str
    Predictor: TypeAlias = str
else:
    Method, Predictor = Literal[tuple(METHOD_OPTIONS)], Literal[PREDICTORS]

Name: TypeAlias = Annotated[str, Field(max_length=limits.ID_CHARACTERS)]
Id: TypeAlias = Annotated[str, Field(pattern=r"[^\s\x00]", max_length=limits.ID_CHARACTERS)] | StrictInt
Count: TypeAlias = Annotated[int, Field(ge=0, le=1_000_000_000)]
Text: TypeAlias = Annotated[str, Field(min_length=1)]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)
    names: ClassVar[KeysView[str]]

    @classmethod
    def __pydantic_init_subclass__(cls, **_: Any) -> None:
        cls.names = cls.model_fields.keys()

    @model_validator(mode="before")
    @classmethod
    def _known_names(cls, given: Any) -> Any:
        """Stop at the first wrong name. Pydantic would list them all, and a body may have many thousands."""
        if isinstance(given, dict) and not given.keys() <= cls.names:
            raise unknown("field", next(name for name in given if name not in cls.names)[:100], cls.names)
        return given


class Options(Input):
    k: int = Field(5, ge=1, le=limits.K)
    """How many reviews to pick."""
    method: Method = "personal"
    delta: float | None = Field(None, ge=0, le=1e6)
    """ptrs: added to each aspect's weight."""
    alpha: float | None = Field(None, ge=0, le=1)
    """Tip methods: the floor on mean efficiency."""
    beta: float | None = Field(None, ge=0, le=1)
    """Tip methods: the weight of efficiency."""


class PicksQuery(Options):
    user: Name | None = None
    """The reader's id or e-mail address. It needs the API key or that reader's token."""
    cares: list[str] | None = None
    """Aspects (`noise, bed`), weights (`noise=2, bed=1`) or free text."""
    history: list[Name] | None = Field(None, max_length=limits.HISTORY)
    """Items that the reader viewed or bought."""
    words: int | None = Field(None, ge=1, le=limits.WORDS)
    """Fit all the picks into this many words."""
    shown: list[Name] | None = Field(None, max_length=limits.SHOWN)
    """The ids of earlier picks, to get the next ones."""
    stars: list[Annotated[int, Field(ge=1, le=5)]] | None = Field(None, max_length=5)
    """Only these ratings."""
    since: datetime.date | None = None
    until: datetime.date | None = None
    verified: bool | None = None
    photos: bool | None = None
    aspect: Name | None = None
    """Only reviews that mention this aspect."""
    language: Name | None = None
    """Only reviews in this language, such as `en`."""

    @field_validator("stars", mode="before")
    @classmethod
    def _split(cls, stars: Any) -> Any:
        """`stars=1,2` is `stars=1&stars=2`."""
        return stars and [star for given in stars for star in given.split(",")]


class InterestsQuery(Input):
    user: Name = ""
    predictor: Predictor = "personal"

    @field_validator("predictor", mode="before")
    @classmethod
    def _restore_plus(cls, name: str) -> str:
        """In an address, `paid+ucf` is read as `paid ucf`."""
        return name.replace(" ", "+")


class Listing(Input):
    limit: int = Field(20, ge=1, le=limits.PAGE)


class Search(Listing):
    search: Name = ""


class Page(Listing):
    offset: Count = 0


class Pair(Input):
    item_id: Id
    user_id: Name | StrictInt | None = None


class Batch(Options):
    pairs: list[Pair] = Field(min_length=1, max_length=limits.BATCH)


class NewTip(Input):
    item_id: Id
    text: Text
    review_id: Id | None = None
    """Needed to edit or remove it later. Without one, it is derived from the content."""
    user_id: Name | StrictInt | None = None


class NewReview(NewTip):
    item_name: Name | None = None
    author: Name | None = None
    """The name to show."""
    title: Name | None = None
    rating: float | None = Field(None, ge=1, le=5)
    helpful_votes: Count | None = None
    date: Name | None = Field(None, examples=["2026-01-31"])
    verified: bool | None = None
    incentivised: bool | None = None
    photos: Count | None = None


class Additions(Input):
    reviews: list[NewReview] = Field([], max_length=limits.BATCH)
    tips: list[NewTip] = Field([], max_length=limits.BATCH)

    @field_validator("reviews", "tips")
    @classmethod
    def _each_id_once(cls, rows: list[NewTip]) -> list[NewTip]:
        """Reading would keep both rows under new ids, which the sender could not then edit or remove."""
        for review_id, count in Counter(str(row.review_id) for row in rows if row.review_id is not None).items():
            if count > 1:
                raise ValueError(f"{count} rows have the review_id {review_id!r}. Send only the latest")
        return rows


class WidgetEvent(Input):
    visitor: str = Field(min_length=1, max_length=64)
    """A random id that the browser keeps."""
    item_id: Name
    kind: Kind
    arm: Arm


class WidgetEvents(Input):
    events: list[WidgetEvent] = Field(min_length=1, max_length=limits.EVENTS)


def rows_of(models: list[Any]) -> list[dict[str, Any]]:
    """Plain rows, with every id a string, and no column that all of them leave empty."""
    rows = [model.model_dump(exclude_none=True) for model in models]
    names = dict.fromkeys(name for row in rows for name in row)
    return [
        {name: str(row[name]) if name.endswith("_id") and name in row else row.get(name) for name in names}
        for row in rows
    ]
