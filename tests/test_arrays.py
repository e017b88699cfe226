import numpy as np
import pytest

from reviewpick.arrays import narrowest


@pytest.mark.parametrize(
    ("values", "size"), [([], 1), ([255], 1), ([256], 2), ([-1, 127], 1), ([-1, 128], 2), ([-129], 2), ([2**64 - 1], 8)]
)
def test_narrowed_integers_keep_their_values(values, size):
    narrowed = narrowest(np.array(values, np.int64 if min(values, default=0) < 0 else np.uint64))
    assert (narrowed.tolist(), narrowed.itemsize) == (values, size)
