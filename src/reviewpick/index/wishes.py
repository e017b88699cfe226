"""Read `cares`: aspect names, weights, or free text."""

import math
import re
from collections.abc import Mapping
from numbers import Real
from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.errors import RequestError
from reviewpick.index.request import Cares, unknown

MOST_CHARACTERS = 500
_WEIGHTED = re.compile(r"([^=:]+)[=:]\s*(-?[\d.]+)")


class Wish(NamedTuple):
    weights: Array  # by aspect, as given
    free_text: list[str]  # the parts that name no aspect


def read_wish(cares: Cares, aspects: tuple[str, ...]) -> Wish:
    """A list or a mapping must name aspects. In a string, whatever does not is free text."""
    wish = Wish(np.zeros(len(aspects)), [])
    if isinstance(cares, str):
        cares = _read_text(cares, aspects, wish.free_text)
    for name, weight in (cares if isinstance(cares, Mapping) else dict.fromkeys(cares, 1.0)).items():
        if not isinstance(weight, Real) or not 0 <= weight < math.inf:
            raise RequestError(f"The weight of {name!r} is {weight!r}. Give a number, 0 or more.")
        wish.weights[aspect_number(name, aspects)] += min(float(weight), 1e12)
    return wish


def aspect_number(name: str, aspects: tuple[str, ...]) -> int:
    if name in aspects:
        return aspects.index(name)
    plain = [_plain(aspect) for aspect in aspects]
    if _plain(str(name)) not in plain:
        raise unknown("aspect", name, aspects)
    return plain.index(_plain(name))


def _read_text(text: str, aspects: tuple[str, ...], free_text: list[str]) -> dict[str, float]:
    if len(text) > MOST_CHARACTERS:
        raise RequestError(f"cares has {len(text):,} characters. Say it in at most {MOST_CHARACTERS}.")
    names, weights = {_plain(aspect) for aspect in aspects}, {}
    for part in [text] if _plain(text) in names else re.split(r"[,;\n]", text):
        weighted = _WEIGHTED.fullmatch(part.strip())
        if weighted and ("=" in part or _plain(weighted[1]) in names):  # "open at 8:30" is free text
            try:
                weights[weighted[1].strip()] = float(weighted[2])
            except ValueError:
                raise RequestError(f"{part.strip()!r} has no clear weight. Write it like noise=2.") from None
        elif _plain(part) in names:
            weights[part.strip()] = 1.0
        elif part.strip():
            free_text.append(part.strip())
    return weights


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).casefold()
