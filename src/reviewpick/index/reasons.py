"""Why a review was picked, in plain words. A reason speaks of this reader and of no other."""

from collections.abc import Sequence

import numpy as np

from reviewpick.arrays import Array
from reviewpick.index.cards import Card
from reviewpick.index.interests import Interests
from reviewpick.index.results import Pick
from reviewpick.index.spans import Said, in_order

_MOST_NAMED = 3
_NEW_TOPIC = 0.7  # a topic that no earlier pick was credited with counts for this much more
_UPLIFT = 1.03
_BECAUSE = {
    "cares": "which you asked about",
    "reader": "which you have written about",
    "history": "which stood out in items you looked at",
}
_MOST_KEPT = 32  # explanations of one review


class Reasoner:
    """Credits each pick in turn with the topics that add most to the objective."""

    def __init__(self, interests: Interests, general: Array) -> None:
        """`general` has the item's weights with no reader in them."""
        self.interests, self.weights = interests, interests.weights.tolist()
        self.novelty = [_NEW_TOPIC] * len(self.weights)
        if interests.stated is not None:  # `own` marks the topics that weigh more because of who is reading
            own = interests.stated > 0
        else:
            own = interests.weights > _UPLIFT * general
            if interests.history is not None:
                own &= np.logical_or.reduce(interests.history["importance"])
        self.own = own.tolist() if interests.basis != "item" else [False] * len(own)

    def explain(self, card: Card) -> Pick:
        weights, novelty, own, basis = self.weights, self.novelty, self.own, self.interests.basis
        said, most = card.said, _MOST_NAMED
        if basis == "cares" and (asked := [one for one in said if own[one.topic]]):
            said, most = asked, 2 * _MOST_NAMED
        if len(said) > most:
            said = sorted(said, key=lambda one: -weights[one[0]] * (one[1] + novelty[one[0]]))[:most]
        credited = owned = 0  # masks of topics
        for one in said:
            novelty[one[0]] = 0
            credited |= 1 << one[0]
            owned |= own[one[0]] << one[0]
        pick = card.explained.get(key := (basis, credited, owned))
        if pick is None:
            pick = self._pick(card.pick, sorted(said, key=lambda one: (-one.weight, one.topic)))
            if len(card.explained) < _MOST_KEPT:
                card.explained[key] = pick
        return pick

    def _pick(self, pick: Pick, credited: list[Said]) -> Pick:
        if not credited:
            return with_reason(pick, f"Adds a {'general' if pick.rating is None else f'{pick.rating:g}-star'} opinion.")
        names, basis, real_fault = self.interests.names, self.interests.basis, self.interests.topics.real_fault
        own = [names[one.topic] for one in credited if self.own[one.topic]]
        others = [names[one.topic] for one in credited if not self.own[one.topic]]
        reason = f"Covers {listed(own)}, {_BECAUSE[basis]}" if own else f"Covers {listed(others)}"
        reason += f", and also {listed(others)}." if own and others else "."
        if faults := [names[one.topic] for one in credited if one.faults and real_fault[one.topic]]:
            reason += f" Gives the critical side{f' on {listed(faults)}' if len(credited) > 1 else ''}."
        highlights = in_order(
            h for one in credited for h in (one.everything if own and basis == "cares" else one.telling)
        )
        return with_reason(pick._replace(covers=(*own, *others), highlights=highlights), reason)


def with_reason(pick: Pick, reason: str) -> Pick:
    return pick._replace(reason=f"{reason} The reviewer was given an incentive." if pick.incentivised else reason)


def listed(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{', '.join(names[:-1])} and {names[-1]}"
