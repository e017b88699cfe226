"""Whether a remark praises, faults or does neither."""

import numpy as np

from reviewpick.arrays import Array

PRAISE, FAULT = 1, -1
_LEAST_TONE, _TONE_AT_THREE_STARS, _TONE_A_STAR = 0.2, 0.35, 0.2


def sides_of(polarity: Array, rating: Array) -> Array:
    """PRAISE, FAULT or 0 for each remark, given its review's rating, which may be NaN.

    A remark needs a stronger tone to go against its review's stars. In a five-star review, most sentences that read
    as mildly negative are misread, and a method that looks for criticism would find just those.
    """
    sign = np.sign(polarity)
    against = np.where(np.isnan(rating), 0, sign * (3 - rating))
    needed = np.maximum(_TONE_AT_THREE_STARS + _TONE_A_STAR * against, _LEAST_TONE)
    return np.asarray(sign * (np.abs(polarity) > needed), np.int8)
