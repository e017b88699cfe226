import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewpick.selection.efficient_cover import efficient_cover
from reviewpick.selection.perview import ThresholdSet, max_per_coverage, personal_scores, threshold_sets, tip_weights


def test_tip_weights_run_from_a_half_to_one():
    assert tip_weights(np.array([0.1, 0.2, 0.5])) == pytest.approx([0.5, 0.625, 1])
    assert tip_weights(np.array([0.3, 0.3])).tolist() == [1, 1]


def test_a_sentence_counts_once_with_its_best_tip():
    sentences, reviews, weights = np.array([0, 0, 2, 3]), np.array([0, 0, 1, 1]), np.array([0.5, 1, 0.5, 0.5])
    counts = np.array([2, 4, 1])
    assert personal_scores(sentences, reviews, weights, counts, np.arange(3)).tolist() == [1, 0.5, 0]
    assert personal_scores(sentences, reviews, weights, counts, np.array([1, 2])).tolist() == [1, 0]


@given(st.integers(0, 10_000))
def test_each_threshold_has_the_cover_of_the_reviews_that_reach_it(seed):
    random = np.random.default_rng(seed)
    covers, efficiency = random.random((30, 12)) < 0.2, random.random(30)
    scores, weights = random.integers(0, 11, 30) / 10, random.uniform(0.5, 1, 12)
    for one in threshold_sets(covers, efficiency, scores, weights, 3):
        kept = np.flatnonzero(scores >= one.threshold)
        assert one.kept == len(kept)
        assert one.picks == kept[efficient_cover(covers[kept], efficiency[kept], 3, weights=weights)].tolist()
        if one.picks:
            assert one.gain == pytest.approx(scores[one.picks].mean())
            assert one.cost == pytest.approx(max(1 - scores[one.picks].min(), 0.01))


def test_the_best_ratio_wins_among_the_sets_that_cover_enough():
    broad = ThresholdSet(0.5, 9, [0, 1], coverage=1.0, gain=0.7, cost=0.5)
    close = ThresholdSet(0.7, 5, [1, 2], coverage=0.92, gain=0.85, cost=0.3)
    narrow = ThresholdSet(1.0, 1, [2], coverage=0.4, gain=1.0, cost=0.01)
    assert max_per_coverage([broad, close, narrow]) is close
