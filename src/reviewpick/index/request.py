"""One request for picks, checked once on its way in."""

import datetime
import difflib
import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import NamedTuple, TypeAlias

from reviewpick.errors import RequestError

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


NO_FILTERS = Filters()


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

    def checked(self) -> "Request":
        if self.method not in METHOD_OPTIONS:
            raise unknown("method", self.method, METHOD_OPTIONS)
        for name, count in (("k", self.k), ("words", 1 if self.words is None else self.words)):
            if not (type(count) is int or isinstance(count, Integral)) or count < 1:
                raise RequestError(f"{name} is {count!r}. Give a whole number, 1 or more.")
        for name, value in (("delta", self.delta), ("alpha", self.alpha), ("beta", self.beta)):
            if value is not None:
                self._check_option(name, value)
        if (self.cares and self.method in ("ctrs", "qtrs", "effmaxcover")) or (
            self.history and self.method != "personal"
        ):
            name, takers = ("history", "personal") if self.history else ("cares", "personal, ptrs or perview")
            raise RequestError(f"The method {self.method} does not use {name}. Leave it out, or use {takers}.")
        return self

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
    """An id is a string, and an integer means its string. So does a whole float, as pandas makes of an integer."""
    if isinstance(value, float) and math.isfinite(value) and value.is_integer():
        value = int(value)
    text = str(value)
    if not text.isascii() or "\0" in text:  # no stored id holds what a database cannot
        return text.encode(errors="replace").decode().replace("\0", "?")
    return text


def ids_of(values: Id | Iterable[Id] | None) -> tuple[str, ...]:
    if values is None:
        return ()
    return tuple(map(id_of, values if isinstance(values, Iterable) and not isinstance(values, str) else [values]))
