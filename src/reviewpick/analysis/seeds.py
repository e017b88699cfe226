"""Aspects and their seed words: the built-in packs, and the TOML file that a user edits."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeAlias

from reviewpick.analysis.analysed import MAX_ASPECTS
from reviewpick.errors import RequestError
from reviewpick.text.words import words_of

Seeds: TypeAlias = dict[str, list[str]]

# The words by which `auto` knows that a pack fits.
SIGNS = {
    "hotel": "hotel motel hostel resort inn room stayed reception",
    "restaurant": "restaurant food menu meal dish waiter waitress dinner lunch",
    "electronics": "battery charger device laptop phone tablet screen bluetooth usb headphones camera speaker",
    "apparel": "wear wore dress shirt jeans pants jacket sweater shoes fabric skirt boots",
    "apps": "app application",
    "games": "game gameplay multiplayer",
}
PACKS = (*SIGNS, "shop", "restaurant-paper")
_EXAMPLE = 'noise = ["noisy", "quiet"]'


@cache
def pack(name: str) -> Seeds:
    return checked(tomllib.loads((files(__package__) / "packs" / f"{name}.toml").read_text("utf-8")))


def seeds_of(aspects: str | Path | Mapping[str, Sequence[str]]) -> Seeds:
    """The seeds that a pack's name, a TOML file or a mapping gives."""
    if isinstance(aspects, Mapping):
        return checked(aspects)
    if not isinstance(aspects, str | Path):
        raise RequestError('aspects must be auto, a pack, a TOML file or a mapping such as {"noise": ["noisy"]}.')
    if aspects in PACKS:
        return pack(str(aspects))
    try:
        table = tomllib.loads(Path(aspects).expanduser().read_text("utf-8-sig"))
    except OSError as error:
        raise RequestError(
            f"{aspects} is no pack or readable file. Use auto, discover, a TOML file, or one of: {', '.join(PACKS)}."
        ) from error
    except ValueError as error:
        raise RequestError(f"{aspects} is not TOML in UTF-8 ({error}). Write a line an aspect: {_EXAMPLE}") from error
    return checked(table["aspects"] if isinstance(table.get("aspects"), dict) else table)


def checked(table: Mapping[Any, Any]) -> Seeds:
    """Lists of lower-case seeds. A string is split at commas, or else at spaces; no seeds means the name itself."""
    if not 1 <= len(table) <= MAX_ASPECTS:
        raise RequestError(f"There are {len(table)} aspects. Give from 1 to {MAX_ASPECTS}, such as {_EXAMPLE}")
    seeds: Seeds = {}
    for name, words in table.items():
        if not isinstance(name, str) or not name.strip():
            raise RequestError(f"An aspect is named {name!r}. Give each a name, such as {_EXAMPLE}")
        if name.casefold() in map(str.casefold, seeds):
            raise RequestError(f"Two aspects are named {name!r}. Merge them or rename one.")
        if isinstance(words, str):
            words = words.split("," if "," in words else None)
        if not isinstance(words, list | tuple | set | frozenset) or not all(isinstance(word, str) for word in words):
            raise RequestError(f"The seeds of {name!r} are not a list of words. Write them like {_EXAMPLE}")
        ordered = words if isinstance(words, Sequence) else sorted(words)
        seeds[name] = list(dict.fromkeys(word.strip().lower() for word in ordered or [name] if words_of(word)))
        if not seeds[name]:
            raise RequestError(f"The seeds of {name!r} hold no word. Write them like {_EXAMPLE}")
    return seeds


def as_toml(seeds: Seeds) -> str:
    """What `seeds_of` reads back."""

    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")

    lines = ["# A line an aspect: its name, then its seed words or phrases. Edit, then pass this file as --aspects."]
    for name, words in seeds.items():
        key = name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else quoted(name)
        lines.append(f"{key} = [{', '.join(map(quoted, words))}]")
    return "\n".join(lines) + "\n"
