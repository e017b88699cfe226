import numpy as np
import pytest

from reviewpick.selection.greedy import greedy_sets


@pytest.mark.parametrize("seed", range(20))
def test_each_step_takes_the_review_that_adds_most_to_the_stated_objective(seed):
    random = np.random.default_rng(seed)
    merit, worth, lean = random.random(10), random.random(6), random.normal(size=10) / 3
    facets, authors, groups = (random.random((10, 6)) < 0.3).astype(float), np.arange(10), random.integers(0, 8, 10)

    def objective(rows):
        return merit[rows].sum() + facets[rows].max(axis=0) @ worth - lean[rows].sum() ** 2

    chosen = [0]
    for _ in range(3):
        allowed = [row for row in range(10) if row != 4 and groups[row] not in groups[chosen]]
        chosen.append(max(allowed, key=lambda row: objective([*chosen, row])))
    picks = greedy_sets(merit[None], worth[None], np.array([4]), facets, lean, authors, groups, 1, 3)
    assert picks[0].tolist() == sorted(chosen[1:], key=lambda row: lean[row] ** 2 - merit[row])
