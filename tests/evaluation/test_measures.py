import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial import distance

from reviewpick.evaluation import measures
from reviewpick.evaluation.intervals import estimate

varied = st.lists(st.integers(0, 4), min_size=6, max_size=6).filter(lambda row: len(set(row)) > 1).map(np.array)


@given(varied, varied)
def test_correlations_agree_with_scipy(one, other):
    assert measures.correlations(one, other) == pytest.approx(
        {
            "cosine": 1 - distance.cosine(one, other),
            "pearson": stats.pearsonr(one, other).statistic,
            "spearman": stats.spearmanr(one, other).statistic,
        },
        abs=1e-9,
    )


def test_a_constant_vector_correlates_with_nothing():
    found = measures.correlations(np.full(7, 1 / 7, np.float32), np.arange(7.0))
    assert (found["pearson"], found["spearman"]) == (0, 0)


def test_qua_is_mean_votes_over_the_highest_and_1_without_votes():
    assert measures.qua(np.array([10, 4, 2]), np.array([1, 2])) == pytest.approx(0.3)
    assert measures.qua(np.zeros(3, int), np.array([1])) == 1


def test_the_two_readings_of_coverage_differ():
    picked = np.array([[0.5, 0.5, 0, 0], [0, 0.2, 0.8, 0]])
    assert (measures.cov(picked), measures.cov_union(picked)) == (0.5, 0.75)
    assert measures.needs_covered(picked, np.array([0.1, 0, 0.3, 0.6])) == pytest.approx(0.4)


def test_pmat_counts_a_pick_without_aspects_but_not_an_empty_place():
    empty, truth = [np.nan] * 3, [1.0, 0, 0]
    picked = np.array([[truth, empty], [truth, [0, 0, 0]], [empty, empty]])
    for values in measures.pmat(picked, np.array([truth] * 3)).values():
        assert values == pytest.approx([1, 0.5, 0])


def test_an_empty_set_covers_nothing_and_has_no_stars():
    none = np.array([], int)
    assert measures.qua(np.array([3]), none) == measures.cov(np.zeros((0, 4))) == 0
    assert np.isnan(measures.star_bias(np.array([4.0]), none))


def test_star_bias_passes_over_unrated_reviews():
    assert measures.star_bias(np.array([5, 1, np.nan]), np.array([0, 2])) == 2


def test_a_critical_pick_is_asked_for_from_one_review_in_five():
    rating = np.array([2.0, 5, 5, 5, 5])
    assert [measures.critical_pick(rating, np.array([row])) for row in (0, 1)] == [1, 0]
    assert np.isnan(measures.critical_pick(np.append(rating, 5), np.array([0])))


def test_vote_percentile_splits_ties():
    assert measures.vote_percentile(np.array([0, 0, 0, 9]), np.array([3])) == 0.875
    assert measures.vote_percentile(np.array([0, 0, 0, 9]), np.arange(4)) == 0.5


def test_without_clusters_the_interval_is_students():
    values = np.random.default_rng(0).normal(size=12)
    low, high = stats.ttest_1samp(values, 0).confidence_interval()
    assert estimate("x", np.append(values, np.nan)) == pytest.approx({"x": values.mean(), "x_ci": (high - low) / 2})


def test_copies_within_a_cluster_do_not_narrow_the_interval():
    values = np.random.default_rng(0).normal(size=12)
    assert estimate("x", np.repeat(values, 5), np.repeat(np.arange(12), 5)) == pytest.approx(estimate("x", values))


def test_too_few_values_give_no_interval():
    assert estimate("x", [1, 3], ["a", "a"]) == {"x": 2, "x_ci": None}
    assert estimate("x", []) == {"x": None, "x_ci": None}
