"""Pick the few reviews worth each reader's time.

Each name is imported when it is first used, so that opening an index does not load what only a build needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from reviewpick.errors import (
    EncoderError,
    MissingExtraError,
    RequestError,
    ReviewpickError,
    SourceError,
    StoreError,
    UnknownItemError,
)

if TYPE_CHECKING:
    from reviewpick.index.building import build
    from reviewpick.index.index import Index, open
    from reviewpick.index.results import Changes, Highlight, Pick, Selection, Tip, Topic
    from reviewpick.sources.crawl.crawler import collect
    from reviewpick.sources.reading import Reading, read

__version__ = "0.1.0"
__all__ = [
    "Changes",
    "EncoderError",
    "Highlight",
    "Index",
    "MissingExtraError",
    "Pick",
    "Reading",
    "RequestError",
    "ReviewpickError",
    "Selection",
    "SourceError",
    "StoreError",
    "Tip",
    "Topic",
    "UnknownItemError",
    "build",
    "collect",
    "open",
    "read",
]
_HOMES = {
    "build": "index.building",
    "collect": "sources.crawl.crawler",
    **dict.fromkeys(["Index", "open"], "index.index"),
    **dict.fromkeys(["Changes", "Highlight", "Pick", "Selection", "Tip", "Topic"], "index.results"),
    **dict.fromkeys(["Reading", "read"], "sources.reading"),
}

if not TYPE_CHECKING:  # hidden from type checkers, which would take it to allow any name

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'reviewpick' has no attribute {name!r}")
        return getattr(import_module(f"reviewpick.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
