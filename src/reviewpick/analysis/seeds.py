"""Aspects and their seed words, from a built-in pack, a file or a mapping."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeAlias

from reviewpick.analysis.analysed import MAX_ASPECTS
from reviewpick.analysis.seed_file import EXAMPLE, read_seed_file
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
        table = read_seed_file(Path(aspects))
    except OSError as error:
        raise RequestError(
            f"{aspects} is no pack or readable file. Use auto, discover, a TOML file, or one of: {', '.join(PACKS)}."
        ) from error
    return checked(table)


def checked(table: Mapping[Any, Any]) -> Seeds:
    """Lists of lower-case seeds. A string is split at commas, or else at spaces; no seeds means the name itself."""
    if not 1 <= len(table) <= MAX_ASPECTS:
        raise RequestError(f"There are {len(table)} aspects. Give from 1 to {MAX_ASPECTS}, such as {EXAMPLE}")
    seeds: Seeds = {}
    for name, words in table.items():
        if not isinstance(name, str) or not name.strip():
            raise RequestError(f"An aspect is named {name!r}. Give each a name, such as {EXAMPLE}")
        name = name.strip()
        if name.casefold() in map(str.casefold, seeds):
            raise RequestError(f"Two aspects are named {name!r}. Merge them or rename one.")
        if isinstance(words, str):
            words = words.split("," if "," in words else None)
        if not isinstance(words, list | tuple | set | frozenset) or not all(isinstance(word, str) for word in words):
            raise RequestError(f"The seeds of {name!r} are not a list of words. Write them like {EXAMPLE}")
        ordered = words if isinstance(words, Sequence) else sorted(words)
        apart = [word for listed in ordered for word in re.split("[,，、]", listed)]
        seeds[name] = list(dict.fromkeys(word.strip().lower() for word in apart or [name] if words_of(word)))
        if not seeds[name]:
            raise RequestError(f"The seeds of {name!r} hold no word. Write them like {EXAMPLE}")
    return seeds
