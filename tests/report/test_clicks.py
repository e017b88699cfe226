import numpy as np
import pytest

from reviewpick.index.events import Group
from reviewpick.report.clicks import lift_of


def wilson(visitors, clicked):
    """The rates p at which the score test is just at its limit: (rate - p)^2 = z^2 p (1 - p) / n."""
    rate, spread = clicked / visitors, 1.959964**2 / visitors
    return rate, *np.sort(np.roots([1 + spread, -2 * rate - spread, rate**2]))


@pytest.mark.parametrize(("ours", "theirs"), [((70, 56), (80, 48)), ((10, 0), (20, 0)), ((5, 5), (3, 0))])
def test_the_interval_joins_the_two_score_intervals(ours, theirs):
    (rate, low, high), (held, held_low, held_high) = wilson(*ours), wilson(*theirs)
    gap = rate - held
    assert lift_of(Group(*ours), Group(*theirs)) == pytest.approx(
        (gap, gap - np.hypot(rate - low, held_high - held), gap + np.hypot(high - rate, held - held_low))
    )


def test_an_empty_group_gives_no_interval():
    assert lift_of(Group(4, 2), Group(0, 0)) is lift_of(Group(0, 0), Group(4, 2)) is None
