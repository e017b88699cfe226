import numpy as np
import pytest

from reviewpick.arrays import offsets_of, owners_of
from reviewpick.tips.bags import Bags

TERMS = 40


def some_texts(random, count):
    """As bags, and as a dense matrix of counts."""
    offsets = offsets_of(random.choice([0, 1, 5, 12, 200], count))
    columns, dense = random.integers(0, TERMS, offsets[-1]), np.zeros((count, TERMS))
    np.add.at(dense, (owners_of(offsets), columns), 1)
    return Bags.of(offsets, columns), dense


@pytest.mark.parametrize("seed", range(12))
def test_the_products_are_those_of_dense_matrices(seed):
    random = np.random.default_rng(seed)
    (left, dense_left), (right, dense_right) = some_texts(random, seed), some_texts(random, seed % 5)
    assert left.products(left.counts, right, right.counts).tolist() == (dense_left @ dense_right.T).tolist()
    table = random.integers(0, 9, (TERMS - 10, 3)).astype(np.float32)
    assert left.sums(table).tolist() == ((dense_left[:, : len(table)] > 0) @ table).tolist()
