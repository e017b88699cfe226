"""How negation and contrast bear on each word of a sentence."""

import numpy as np
from numba import njit

from reviewpick.arrays import Array
from reviewpick.text.languages import CONCEDE, CONTRAST, JOIN, NEGATE, SUPPOSE
from reviewpick.text.scan import AFTER_PAUSE, Scan

_REACH = 6  # the most words that one negation turns
_OUTWEIGHED = 0.5  # the stress on what comes before "but", or after "although" or "if"


def moods(found: Scan, roles: Array) -> tuple[Array, Array]:
    """Whether each token is negated (bool), and its stress (float32), given the role of each form."""
    negated, stress = np.empty(len(found.forms), np.bool_), np.empty(len(found.forms), np.float32)
    _mark(found.token_offsets, found.forms, found.token_flags, roles, negated, stress)
    return negated, stress


@njit(cache=True, nogil=True)
def _mark(offsets: Array, forms: Array, flags: Array, roles: Array, negated: Array, stress: Array) -> None:
    for sentence in range(len(offsets) - 1):
        since, reach, conceding = offsets[sentence], 0, False
        for token in range(offsets[sentence], offsets[sentence + 1]):
            role = roles[forms[token]]
            if flags[token] & AFTER_PAUSE or role & (CONTRAST | CONCEDE):
                reach, conceding = 0, False
            conceding |= role & (CONCEDE | SUPPOSE) != 0
            if role & JOIN:
                reach = 0
            if role & CONTRAST:
                for before in range(since, token):
                    stress[before] = _OUTWEIGHED
                since = token
            negated[token], stress[token] = reach > 0, _OUTWEIGHED if conceding else 1.0
            reach = _REACH if role & NEGATE else reach - 1
