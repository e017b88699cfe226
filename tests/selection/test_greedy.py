import numpy as np
import pytest

from reviewpick.selection.greedy import GRID, greedy_sets


@pytest.mark.parametrize("seed", range(20))
def test_each_step_takes_the_review_that_adds_most_to_the_stated_objective(seed):
    random = np.random.default_rng(seed)
    interests, appeal = np.array([3, 4]) / 8, random.integers(0, GRID, (2, 10), np.uint16)
    merit, side_worth, lean = random.random(10), random.random((3, 2)), random.normal(size=10) / 3
    facets, authors, groups = random.random((10, 7)) < 0.3, np.arange(10), random.integers(0, 8, 10)
    merits, worth = merit + np.array([0.6, 0.8]) @ appeal / GRID, np.append(side_worth * interests, 0.5)

    def objective(rows):
        return merits[rows].sum() + facets[rows].max(axis=0) @ worth - lean[rows].sum() ** 2

    chosen = [0]
    for _ in range(3):
        allowed = [row for row in range(10) if row != 4 and groups[row] not in groups[chosen]]
        chosen.append(max(allowed, key=lambda row: objective([*chosen, row])))
    offer = appeal, merit, facets, side_worth / GRID, 0.5, lean, authors, groups
    picks = greedy_sets(interests[None], np.array([4]), *offer, 1, 3)
    assert picks[0].tolist() == sorted(chosen[1:], key=lambda row: lean[row] ** 2 - merits[row])
