"""One request for picks, checked once on its way in."""

import datetime
import difflib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from numbers import Real
from operator import is_not
from typing import NamedTuple, TypeAlias

from reviewpick.errors import RequestError
from reviewpick.index import arguments
from reviewpick.sources.identity import reader_id

Id: TypeAlias = str | int
Cares: TypeAlias = str | Sequence[str] | Mapping[str, float]
Day: TypeAlias = datetime.date | str

METHOD_OPTIONS = {
    "personal": (),
    "ptrs": ("delta",),
    "ctrs": (),
    "qtrs": (),
    "perview": ("alpha", "beta"),
    "effmaxcover": ("alpha", "beta"),
}
PREDICTORS = ("personal", "item", "paid", "paid+ucf", "frequency", "frequency+ucf", "rating", "rating+ucf")


class Filters(NamedTuple):
    stars: int | Collection[int] | None = None
    since: Day | None = None
    until: Day | None = None
    verified: bool | None = None
    photos: bool | None = None
    aspect: str | None = None
    language: str | None = None

    def checked(self) -> "Filters":
        """With the stars as a tuple, the days as dates and the language as its code."""
        given = zip(self._fields, self, _FILTER_READERS, strict=True)
        return Filters._make(None if arguments.is_missing(value) else read(name, value) for name, value, read in given)


NO_FILTERS = Filters()
_FILTER_READERS = (
    arguments.stars_of,
    arguments.day_of,
    arguments.day_of,
    arguments.flag_of,
    arguments.flag_of,
    arguments.name_of,
    arguments.language_of,
)


class Request(NamedTuple):
    user_id: str | None = None  # as stored: see sources.identity
    cares: Cares | None = None
    history: Sequence[str] = ()
    k: int = 5
    words: int | None = None
    method: str = "personal"
    shown: Sequence[str] = ()
    filters: Filters = NO_FILTERS
    delta: float | None = None
    alpha: float | None = None
    beta: float | None = None

    @property
    def is_usual(self) -> bool:
        """Whether it leaves the choice to `personal`, and says only who is reading. Nearly all do."""
        unrestricted = self.filters == NO_FILTERS and not self.shown and self.words is None
        return self.method == "personal" and self.cares is None and unrestricted

    def checked(self) -> "Request":
        """The same request in plain Python values, which is all that later steps take."""
        user_id, cares, history, k, words, method, shown, filters, delta, alpha, beta = self
        if not isinstance(method, str) or method not in METHOD_OPTIONS:
            raise unknown("method", method, METHOD_OPTIONS)
        k = arguments.count_of("k", k)
        if words is not None:
            words = arguments.count_of("words", words)
        if cares is not None:
            cares = arguments.cares_of(cares)
        if any(map(is_not, filters, NO_FILTERS)):
            filters = filters.checked()
        for name, value in (("delta", delta), ("alpha", alpha), ("beta", beta)):
            if value is not None:
                self._check_option(name, value)
        if (cares and method in ("ctrs", "qtrs", "effmaxcover")) or (history and method != "personal"):
            name, takers = ("history", "personal") if history else ("cares", "personal, ptrs or perview")
            raise RequestError(f"The method {method} does not use {name}. Leave it out, or use {takers}.")
        return Request._make((user_id, cares, history, k, words, method, shown, filters, delta, alpha, beta))

    def _check_option(self, name: str, value: float) -> None:
        if name not in METHOD_OPTIONS[self.method]:
            owners = " or ".join(method for method, options in METHOD_OPTIONS.items() if name in options)
            raise RequestError(f"{name} is no option of the method {self.method}. Leave it out, or use {owners}.")
        if not isinstance(value, Real) or not 0 <= value <= (1e6 if name == "delta" else 1):
            raise RequestError(f"{name} is {value!r}. Give a number from 0 to {'a million' if name == 'delta' else 1}.")


def unknown(kind: str, name: object, known: Iterable[str]) -> RequestError:
    known = list(known)
    near = difflib.get_close_matches(str(name).lower(), known, 1)
    guess = f" Did you mean {near[0]!r}?" if near else ""
    return RequestError(f"There is no {kind} {name!r}.{guess} Choose from: {', '.join(known)}.")


def id_of(value: object) -> str:
    """An id is a string, and an integer means its string. So does a whole float, as pandas makes of an integer.

    A missing value gives the empty string, which is nobody's id.
    """
    text = value if type(value) is str else _spelled(value)
    if not text.isascii() or "\0" in text:  # no stored id holds what a database cannot
        return text.encode(errors="replace").decode().replace("\0", "?")
    return text


def user_id_of(user: Id | None) -> str | None:
    """As it is stored, or None for nobody."""
    return None if user is None else reader_id(id_of(user)) or None


def ids_of(values: Id | Iterable[Id] | None) -> tuple[str, ...]:
    return () if values is None else tuple(filter(None, map(id_of, arguments.several(values))))


def _spelled(value: object) -> str:
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, Iterable) or is_dataclass(value):  # such as a pick, where its review_id was meant
        raise RequestError(f"An id cannot be of the type {type(value).__name__}. Give a string or an integer.")
    if arguments.is_missing(value):
        return ""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
