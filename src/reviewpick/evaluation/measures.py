"""The PTRS paper's measures, and those that it leaves out: arrays in, numbers out."""

import numpy as np
from scipy.stats import rankdata

from reviewpick.arrays import Array
from reviewpick.readers.importance import to_unit
from reviewpick.selection.item import CRITICAL_STARS, Reviews
from reviewpick.selection.top_reviews import vote_quality

CORRELATIONS = ("cosine", "pearson", "spearman")


def cosine(one: Array, other: Array) -> Array:
    products: Array = (to_unit(one.astype(np.float64)) * to_unit(other.astype(np.float64))).sum(axis=-1)
    return products


def pearson(one: Array, other: Array) -> Array:
    """0 where either side is constant."""

    def centred(rows: Array) -> Array:
        differences = rows - rows.mean(axis=-1, keepdims=True, dtype=np.float64)
        return np.where(np.ptp(rows, axis=-1, keepdims=True) > 0, differences, 0)

    return cosine(centred(one), centred(other))


def spearman(one: Array, other: Array) -> Array:
    """Ties share their mean rank."""
    return pearson(rankdata(one, axis=-1), rankdata(other, axis=-1))


def correlations(one: Array, other: Array) -> dict[str, Array]:
    """The three that the PTRS paper uses (section 5.2.1), along the last axis."""
    return {name: measure(one, other) for name, measure in zip(CORRELATIONS, (cosine, pearson, spearman), strict=True)}


def qua(votes: Array, picks: Array) -> float:
    """PTRS Eq. 8: the picks' mean quality over the item's highest."""
    quality = vote_quality(votes)
    return float(quality[picks].sum() / max(len(picks), 1) / quality.max())


def cov(picked: Array) -> float:
    """PTRS Eq. 9 as printed: the share of the aspects that a pick mentions, on average. Takes picks x aspects."""
    return np.count_nonzero(picked) / max(picked.size, 1)


def cov_union(picked: Array) -> float:
    """Coverage as the paper's prose has it: the share of the aspects that any pick mentions."""
    return float(picked.any(axis=0).mean())


def pmat(picked: Array, truths: Array) -> dict[str, Array]:
    """PTRS Eq. 10, for many sets at once: the mean correlation of each set's picks with its reader's importance.

    `picked` is sets x k x aspects, with NaN in the places that a set left empty. A pick that mentions no aspect
    scores 0, and so does an empty set.
    """
    sizes = np.maximum((~np.isnan(picked[:, :, 0])).sum(axis=1), 1)
    found = correlations(np.nan_to_num(picked), truths[:, None])
    return {f"pmat_{name}": values.sum(axis=1) / sizes for name, values in found.items()}


def needs_covered(picked: Array, truth: Array) -> float:
    """The share of the reader's importance that lies on aspects which some pick mentions."""
    return float(truth[picked.any(axis=0)].sum())


def star_bias(rating: Array, picks: Array) -> float:
    """The picks' mean stars less the item's. NaN where no pick is rated."""
    rated = rating[picks][~np.isnan(rating[picks])]
    return float(rated.mean() - np.nanmean(rating)) if len(rated) else np.nan


def critical_pick(rating: Array, picks: Array) -> float:
    """Whether a pick is critical, where one rated review in five is. NaN for other items."""
    critical, rated = rating <= CRITICAL_STARS, np.count_nonzero(~np.isnan(rating))
    return float(critical[picks].any()) if 0 < rated <= 5 * np.count_nonzero(critical) else np.nan


def vote_percentile(votes: Array, picks: Array) -> float:
    """Where the picks stand among the item's reviews by votes: 0.5 is chance. NaN where there are no votes."""
    if not (len(picks) and votes.any()):
        return np.nan
    return float(0.5 + np.sign(votes[picks, None] - votes).mean() / 2)


def share_on_aspect(reviews: Reviews, picks: Array, aspect: int) -> float:
    """The picks' importance of one aspect, each pick weighted by its words."""
    words = reviews.words[picks]
    return float(reviews.importance[picks, aspect] @ words / max(words.sum(), 1))
