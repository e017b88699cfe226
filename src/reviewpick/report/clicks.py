"""Do visitors click more with personal picks than with the most helpful reviews?"""

import math
from typing import NamedTuple

from reviewpick.index.events import Group

_Z = 1.959964  # for a 95% interval


class Lift(NamedTuple):
    """The personal group's rate less the held-out group's, and its 95% interval."""

    difference: float
    low: float
    high: float


def lift_of(personal: Group, held_out: Group) -> Lift | None:
    """Newcombe's hybrid score interval, which holds for small groups and rare clicks. None if a group is empty."""
    if not personal.visitors or not held_out.visitors:
        return None
    (rate, below, above), (held_rate, held_below, held_above) = _wilson(personal), _wilson(held_out)
    difference = rate - held_rate
    return Lift(difference, difference - math.hypot(below, held_above), difference + math.hypot(above, held_below))


def _wilson(group: Group) -> tuple[float, float, float]:
    """The group's rate, and how far Wilson's score interval reaches below and above it."""
    count, rate = group.visitors, group.clicked / group.visitors
    centre = (group.clicked + _Z**2 / 2) / (count + _Z**2)
    half = _Z * math.sqrt(count * rate * (1 - rate) + _Z**2 / 4) / (count + _Z**2)
    return rate, rate - centre + half, centre + half - rate
