"""What column names and cell words mean, from names.toml and layouts.toml."""

import re
import tomllib
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from importlib.resources import files
from typing import Any


def unaccented(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(files("reviewpick.sources").joinpath(name).read_text("utf-8"))


def _pattern(text: str) -> str:
    """A pattern of names.toml as one line, with its <parts> filled in."""
    return re.sub(r"<(\w+)>", lambda part: f"(?:{_pattern(_NAMES['parts'][part[1]])})", re.sub(r"^ +|\n *", "", text))


_NAMES = _load("names.toml")
_LAYOUTS = _load("layouts.toml")
ROLES: dict[str, list[str]] = {
    role: [unaccented(_pattern(tier)) for tier in tiers] for role, tiers in _NAMES["roles"].items()
}
WORDS: dict[str, Any] = {
    name: _pattern(words) if isinstance(words, str) else words for name, words in _NAMES["words"].items()
}
OUTER = "outer."  # marks the fields of the JSON object that holds a list of reviews


@lru_cache(4096)
def key(name: str) -> str:
    """A name's letters and digits, so that "Review Text", review_text and reviewText are one."""
    return re.sub(r"[\W_]+", "", unaccented(name[:200]).lower())


@lru_cache(16384)
def rank(role: str, name: str) -> int | None:
    """How surely a column of this name plays `role`: 0 is surest, and None is not at all."""
    if name.startswith(OUTER) and role not in ("item_id", "item_name"):
        return None
    bare = key(re.sub(WORDS["wrappers"], "", name.strip().lower()))
    return next((tier for tier, pattern in enumerate(ROLES[role]) if re.fullmatch(pattern, bare)), None)


def is_named(kind: str, name: str) -> bool:
    """Whether a name fits the pattern `kind` under [words]."""
    return bool(re.fullmatch(WORDS[kind], key(name)))


def is_loose(role: str, name: str) -> bool:
    """Whether only the last, catch-all pattern of `role` fits the name."""
    return rank(role, name) == len(ROLES[role]) - 1


def is_known(name: str) -> bool:
    roles = ("text", "item_id", "item_name", "review_id", "user_id", "author", "title", "rating", "date")
    return len(name) < 60 and any(rank(role, name) is not None and not is_loose(role, name) for role in roles)


def find_layout(names: Collection[str]) -> dict[str, Any]:
    """The published layout whose signature these columns hold, or an empty one."""
    keys = {key(name) for name in names}
    fitting = [layout for layout in _LAYOUTS["layout"] if all(key(name) in keys for name in layout["signature"])]
    return max(fitting, key=lambda layout: len(layout["signature"]), default={})
