"""Why a review was picked, in plain words. A reason speaks of this reader and of no other."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from reviewpick.arrays import Array
from reviewpick.compiling import quickest
from reviewpick.index.cards import Card
from reviewpick.index.interests import Interests
from reviewpick.index.results import Highlight, Pick
from reviewpick.index.spans import Said, bits

_MOST_NAMED = 3
_NEW_TOPIC = 0.7  # a topic that no earlier pick was credited with counts for this much more
_UPLIFT = 1.03
_NO_NAMES: tuple[str, ...] = ()
_REASON = Pick._fields.index("reason")
_BECAUSE = {
    "cares": "which you asked about",
    "reader": "which you have written about",
    "history": "which stood out in items you looked at",
}


def explained(cards: list[Card], interests: Interests, general: Array) -> list[Pick]:
    """Each card's pick with its reason. Each in turn is credited with the topics that add most to the objective.

    `general` has the item's weights with no reader in them.
    """
    weights: list[float] = interests.weights.tolist()
    own, novelty, picks = _own_topics(interests, general), [_NEW_TOPIC] * len(weights), []

    def gain(one: Said) -> float:
        return weights[one[0]] * (one[1] + novelty[one[0]])

    for card in cards:
        said, most = card.said, _MOST_NAMED
        if interests.basis == "cares" and (asked := [one for one in said if own[one[0]]]):
            said, most = asked, 2 * _MOST_NAMED
        said = sorted(said, key=gain, reverse=True)[:most]
        for one in said:
            novelty[one[0]] = 0
        picks.append(_pick(card, said, own, interests))
    return picks


def _own_topics(interests: Interests, general: Array) -> list[bool]:
    """Which topics weigh more because of who is reading."""
    if interests.basis == "item":
        return [False] * len(interests.names)
    if interests.stated is not None:
        own = interests.stated > 0
    else:
        rows = interests.history
        written = np.ones((1, len(general)), np.float32) if rows is None else rows["importance"].copy()
        own = quickest(_raised)(interests.weights, general, written)
    marks: list[bool] = own.tolist()
    return marks


def _raised(weights: Array, general: Array, written: Array) -> Array:
    raised: Array = (weights > _UPLIFT * general) & (written.sum(axis=0) > 0)
    return raised


def _pick(card: Card, credited: list[Said], own: list[bool], interests: Interests) -> Pick:
    pick, names, basis, real_fault = card.pick, interests.names, interests.basis, interests.tally.real_fault
    if not credited:
        reason = f"Adds a {'general' if pick.rating is None else f'{pick.rating:g}-star'} opinion."
        return with_reason(pick, reason, (), pick.highlights)
    theirs = others = faulted = _NO_NAMES
    telling = everything = 0
    for topic, _, faults, strongest, every in credited:
        name = (names[topic],)
        theirs, others = (theirs + name, others) if own[topic] else (theirs, others + name)
        if faults and real_fault[topic]:
            faulted += name
        telling, everything = telling | strongest, everything | every
    highlights = tuple(map(card.highlights.__getitem__, bits(everything if theirs and basis == "cares" else telling)))
    return with_reason(pick, _covering(theirs, others, faulted, basis), theirs + others, highlights)


@lru_cache(1 << 14)
def _covering(theirs: tuple[str, ...], others: tuple[str, ...], faulted: tuple[str, ...], basis: str) -> str:
    reason = f"Covers {listed(theirs)}, {_BECAUSE[basis]}" if theirs else f"Covers {listed(others)}"
    reason += f", and also {listed(others)}." if theirs and others else "."
    if faulted:
        reason += f" Gives the critical side{f' on {listed(faulted)}' if len(theirs + others) > 1 else ''}."
    return reason


def with_reason(pick: Pick, reason: str, covers: tuple[str, ...], highlights: tuple[Highlight, ...]) -> Pick:
    reason = f"{reason} The reviewer was given an incentive." if pick.incentivised else reason
    return tuple.__new__(Pick, (*pick[:_REASON], reason, covers, highlights, pick.tips))  # `_replace`, but quicker


def listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
