import math
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewpick.errors import RequestError
from reviewpick.selection.efficient_cover import coverage, efficient_cover
from reviewpick.selection.exact_cover import exact_cover

COVERS = np.array([[1, 1, 1, 0], [1, 1, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]], bool)
seeds = st.integers(0, 10_000)


def random_case(seed):
    random = np.random.default_rng(seed)
    return random.random((8, 10)) < 0.25, random.integers(0, 5, 8) / 4, random.uniform(0.5, 1, 10)


def test_beta_trades_coverage_for_efficiency():
    efficiency = np.array([0.5, 1, 1, 1])
    assert efficient_cover(COVERS, efficiency, 1, 0, beta=0) == [0]
    assert efficient_cover(COVERS, efficiency, 1, 0, beta=0.9) == [1]


def test_an_efficient_pick_makes_room_for_a_wordy_one():
    assert efficient_cover(COVERS, np.array([0.2, 0.1, 0.9, 0.1]), 3, alpha=0.5, beta=0) == [2, 0]


def test_it_stops_when_nothing_gains_and_ties_go_to_the_earlier():
    assert efficient_cover(np.ones((3, 2), bool), np.ones(3), 5) == [0]


def test_a_tie_goes_to_the_more_efficient_which_leaves_room_for_a_wordy_one():
    covers = np.array([[1, 0], [1, 0], [0, 1]], bool)
    assert efficient_cover(covers, np.array([0.5, 0.9, 0.2]), 2, alpha=0.5, beta=0) == [1, 2]


def test_weights_steer_it_and_are_left_as_they_were():
    weights = np.array([0.1, 0.1, 0.1, 1])
    assert efficient_cover(COVERS, np.ones(4), 1, weights=weights) == [2]
    assert weights[3] == 1


@given(seeds, st.sampled_from([0, 0.5, 0.75]))
def test_the_integer_program_finds_what_brute_force_does(seed, alpha):
    covers, efficiency, weights = random_case(seed)
    sets = [list(rows) for size in (1, 2, 3) for rows in combinations(range(8), size)]
    best = max((coverage(covers, rows, weights) for rows in sets if efficiency[rows].mean() >= alpha), default=0)
    exact, greedy = exact_cover(covers, efficiency, 3, alpha, weights), efficient_cover(covers, efficiency, 3, alpha, 0)
    assert coverage(covers, exact, weights) == pytest.approx(best)
    for picks in (exact, greedy):
        assert len(set(picks)) == len(picks) <= 3
        assert efficiency[picks].sum() >= alpha * len(picks)


@given(seeds)
def test_greedy_keeps_its_guarantee(seed):
    covers, efficiency, _ = random_case(seed)
    best = coverage(covers, exact_cover(covers, efficiency, 3, 0))
    assert coverage(covers, efficient_cover(covers, efficiency, 3, 0, 0)) >= (1 - 1 / math.e) * best


def test_a_large_case_is_refused():
    with pytest.raises(RequestError, match="greedy"):
        exact_cover(np.ones((1000, 1000), bool), np.ones(1000), 5)
