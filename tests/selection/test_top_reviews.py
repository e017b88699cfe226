from itertools import combinations

import numpy as np
import pytest

from reviewpick.selection.top_reviews import qtrs, vote_quality, weighted_coverage


@pytest.mark.parametrize("seed", range(25))
def test_greedy_is_within_its_guarantee_of_brute_force(seed):
    random = np.random.default_rng(seed)
    quality, mentions, weights = random.integers(0, 9, 9).astype(float), random.random((9, 6)) < 0.3, random.random(6)

    def score(rows):
        return (quality[list(rows), None] * mentions[list(rows)]).max(axis=0) @ weights

    best = {k: max(map(score, combinations(range(9), k))) for k in (1, 3)}
    assert score(weighted_coverage(quality, mentions, weights, 1)) == pytest.approx(best[1])
    assert score(weighted_coverage(quality, mentions, weights, 3)) >= (1 - 1 / np.e) * best[3]


def test_ties_and_spare_slots_go_to_quality_and_then_to_the_earlier_review():
    mentions = np.array([[1], [0], [1], [0], [0]], bool)
    assert weighted_coverage(np.array([2.0, 1, 2, 5, 1]), mentions, np.ones(1), 9) == [0, 3, 2, 1, 4]
    assert qtrs(np.array([1.0, 3, 1, 3]), 3) == [1, 3, 0]


def test_reviews_already_shown_count_as_covering():
    mentions = np.array([[1, 0], [1, 0], [0, 1]], bool)
    assert weighted_coverage(np.array([5.0, 5, 1]), mentions, np.ones(2), 1, given=1) == [2]


def test_quality_is_one_for_all_where_nobody_voted():
    assert vote_quality(np.array([0, 0])).tolist() == [1, 1]
    assert vote_quality(np.array([0, 4])).tolist() == [0, 4]
