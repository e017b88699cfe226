"""NumPy functions that one request runs as they are, and that a batch or a server compiles."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from reviewpick.arrays import Array

# Loading numba takes about a second, which only thousands of requests repay.
many_requests = threading.Event()


def quickest(function: Callable[..., Array]) -> Callable[..., Array]:
    """The function compiled, once this process has set `many_requests`, and until then the function itself."""
    return _compiled(function) if many_requests.is_set() else function


@cache
def _compiled(function: Callable[..., Array]) -> Any:
    from numba import njit

    return njit(cache=True, nogil=True)(function)
