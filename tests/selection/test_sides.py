import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from reviewpick.selection.sides import FAULT, PRAISE, sides_of


def test_a_mild_tone_does_not_go_against_the_stars():
    ratings = np.array([1, 3, np.nan, 5])
    assert sides_of(np.full(4, -0.5), ratings).tolist() == [FAULT, FAULT, FAULT, 0]
    assert sides_of(np.full(4, 0.5), ratings).tolist() == [0, PRAISE, PRAISE, PRAISE]


@given(st.floats(1, 5))
def test_a_strong_tone_takes_a_side_and_a_faint_one_none(rating):
    assert sides_of(np.array([-0.9, -0.1, 0.1, 0.9]), np.float32(rating)).tolist() == [FAULT, 0, 0, PRAISE]
