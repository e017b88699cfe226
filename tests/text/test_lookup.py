import numpy as np
import pytest

from reviewpick.text.keys import find
from reviewpick.text.lookup import Lookup


@pytest.mark.parametrize("kind", [np.uint32, np.uint64])
@pytest.mark.parametrize("count", [0, 1, 2, 1000])
def test_it_finds_what_a_binary_search_does(kind, count):
    random, most = np.random.default_rng(count), np.iinfo(kind).max
    wanted = np.append(np.array([most, 0], kind), random.integers(0, most, 2000, kind))
    keys = np.unique(wanted[:count])
    assert Lookup(keys).rows(wanted).tolist() == find(keys, wanted).tolist()
