"""Read `cares`: aspect names, weights, or free text."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.errors import RequestError
from reviewpick.index.request import Cares, unknown

MOST_CHARACTERS = 500
_WEIGHTED = re.compile(r"([^=:]+)[=:]\s*(\d{1,12}(?:\.\d*)?|\.\d+)%?")
_DECIMAL_COMMA = re.compile(r"([=:]\s*\d+),(?=\d+\s*(?:[,;\n]|$))")
_NEXT_WEIGHT = re.compile(r"(=\s*[\d.]+%?) (?=[^,;\n=]+=)")  # "noise=2 bed=1"


class Wish(NamedTuple):
    weights: Array  # by aspect, as given
    free_text: list[str]  # the parts that name no aspect


def read_wish(cares: Cares, aspects: tuple[str, ...]) -> Wish:
    """`cares` is as `cares_of` gives it. Weights must name aspects. In a string, whatever does not is free text."""
    wish = Wish(np.zeros(len(aspects)), [])
    if isinstance(cares, str):
        cares = _read_text(cares, aspects, wish.free_text)
    for name, weight in (cares if isinstance(cares, Mapping) else dict.fromkeys(cares, 1.0)).items():
        wish.weights[aspect_number(name, aspects)] += weight
    return wish


def aspect_number(name: str, aspects: tuple[str, ...]) -> int:
    if name in aspects:
        return aspects.index(name)
    plain = [_plain(aspect) for aspect in aspects]
    if _plain(name) not in plain:
        raise unknown("aspect", name, aspects)
    return plain.index(_plain(name))


def _read_text(text: str, aspects: tuple[str, ...], free_text: list[str]) -> dict[str, float]:
    if len(text) > MOST_CHARACTERS:
        raise RequestError(f"cares has {len(text):,} characters. Say it in at most {MOST_CHARACTERS}.")
    names, weights = {_plain(aspect) for aspect in aspects}, {}
    listed = _NEXT_WEIGHT.sub(r"\1,", _DECIMAL_COMMA.sub(r"\1.", text))
    for part in [text] if _plain(text) in names else re.split(r"[,;\n，；、]", listed):
        weighted = _WEIGHTED.fullmatch(part.strip())
        if weighted and ("=" in part or _plain(weighted[1]) in names):  # "open at 8:30" is free text
            weights[weighted[1].strip()] = float(weighted[2])
        elif "=" in part and _plain(part) not in names and _plain(part.partition("=")[0]) in names:
            raise RequestError(f"{part.strip()!r} has no clear weight. Give a number, 0 or more, as in noise=2.")
        elif _plain(part) in names:
            weights[part.strip()] = 1.0
        elif part.strip():
            free_text.append(part.strip())
    return weights


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).casefold()
