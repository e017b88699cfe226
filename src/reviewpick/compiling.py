"""NumPy functions that one request runs as they are, and that a batch or a server compiles."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from reviewpick.arrays import Array

_many_requests = threading.Event()


def expect_many_requests() -> None:
    """Compile from now on. Loading numba takes about a second, which only thousands of requests repay."""
    _compiled(quickest)  # where numba cannot keep its cache, fail now and leave single requests working
    _many_requests.set()


def quickest(function: Callable[..., Array]) -> Callable[..., Array]:
    """The function compiled, once this process expects many requests, and until then the function itself."""
    return _compiled(function) if _many_requests.is_set() else function


@cache
def _compiled(function: Callable[..., Any]) -> Any:
    from numba import njit

    return njit(cache=True, nogil=True)(function)
