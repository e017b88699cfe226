"""Why a review was picked, in plain words. A reason speaks of this reader and of no other."""

from collections.abc import Sequence

import numpy as np

from reviewpick.index.interests import Interests
from reviewpick.index.spans import Said

_MOST_NAMED = 3
_NEW_TOPIC = 0.7  # a topic that no earlier pick was credited with counts for this much more
_BECAUSE = {
    "cares": "which you asked about",
    "reader": "which you have written about",
    "history": "which stood out in items you looked at",
}
INCENTIVISED = " The reviewer was given an incentive."


class Reasoner:
    """Credits each pick in turn with the topics that add most to the objective."""

    def __init__(self, interests: Interests, general: Sequence[float]) -> None:
        """`general` has the item's weights with no reader in them."""
        self.names, self.basis, self.weights = interests.names, interests.basis, interests.weights.tolist()
        self.real_fault = interests.topics.real_fault
        self.credited: set[int] = set()
        self.own: set[int] = set()  # the topics that weigh more because of who is reading
        if interests.stated is not None:
            self.own = set(np.flatnonzero(interests.stated).tolist())
        elif self.basis != "item":
            self.own = {topic for topic, usual in enumerate(general) if self.weights[topic] > 1.03 * usual}
            if interests.history is not None:
                self.own.intersection_update(interests.history["importance"].nonzero()[1].tolist())

    def credit(self, said: list[Said]) -> list[Said]:
        weights, credited, own = self.weights, self.credited, self.own
        if self.basis == "cares" and (asked := [one for one in said if one.topic in own]):
            return sorted(asked, key=lambda one: -weights[one.topic] * one.weight)[: 2 * _MOST_NAMED]
        best = sorted(
            said, key=lambda one: -weights[one.topic] * (one.weight + _NEW_TOPIC * (one.topic not in credited))
        )
        credited.update([one.topic for one in best[:_MOST_NAMED]])
        return best[:_MOST_NAMED]

    def reason(self, credited: list[Said], rating: float | None) -> str:
        if not credited:
            return "Adds a general opinion." if rating is None else f"Adds a {rating:g}-star opinion."
        own, others, faults = [], [], []
        for one in credited:
            (own if one.topic in self.own else others).append(self.names[one.topic])
            if one.faults and self.real_fault[one.topic]:
                faults.append(self.names[one.topic])
        if own:
            reason = f"Covers {listed(own)}, {_BECAUSE[self.basis]}" + (
                f", and also {listed(others)}." if others else "."
            )
        else:
            reason = f"Covers {listed(others)}."
        return f"{reason} Gives the critical side on {listed(faults)}." if faults else reason


def listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
