"""What a method chose, before any text is fetched."""

from collections.abc import Sequence
from typing import NamedTuple

from reviewpick.index.results import Tip


class Choice(NamedTuple):
    rows: list[int]  # of the item
    notes: Sequence[str] = ()
    reasons: Sequence[str] = ()  # one a pick, from a method that does not choose by aspects
    tips: Sequence[Sequence[Tip]] = ()  # for each pick, with spans in the whole review
