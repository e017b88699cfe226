"""Means with confidence intervals."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit


def estimate(name: str, values: ArrayLike, clusters: ArrayLike | None = None) -> dict[str, float | None]:
    """{name: the mean, name_ci: the half-width of its 95% interval}. NaNs are left out.

    Values of one cluster, such as one item, are not independent, so the standard error is cluster-robust, with
    Student's t on the number of clusters. One cluster gives no interval.
    """
    numbers = np.asarray(values, np.float64)
    known = ~np.isnan(numbers)
    if not known.any():
        return {name: None, f"{name}_ci": None}
    mean = float(numbers[known].mean())
    labels = np.arange(len(numbers)) if clusters is None else np.asarray(clusters)
    residuals = np.bincount(np.unique(labels[known], return_inverse=True)[1], numbers[known] - mean)
    count = len(residuals)
    if count < 2:
        return {name: mean, f"{name}_ci": None}
    error = np.sqrt(count / (count - 1) * (residuals @ residuals)) / known.sum()
    return {name: mean, f"{name}_ci": float(stdtrit(count - 1, 0.975) * error)}
