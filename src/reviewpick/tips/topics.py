"""LDA topics of sentences, and their Jensen-Shannon similarity (PeRView Eq. 17)."""

import numpy as np
from scipy import sparse
from scipy.special import digamma, entr

from reviewpick.arrays import Array, owners_of

TOPICS = 20
_PRIOR = 1 / TOPICS
_INFERENCE_STEPS = 5


def learn_topics(counts: sparse.csr_array) -> Array:
    """Each term's likelihood under each topic, as terms x topics, from the term counts of some sentences."""
    from sklearn.decomposition import LatentDirichletAllocation

    lda = LatentDirichletAllocation(TOPICS, doc_topic_prior=_PRIOR, max_iter=10, max_doc_update_iter=20, random_state=0)
    weights = lda.fit(counts).components_
    return np.asarray(weights.T / weights.sum(axis=1), np.float32)


def topic_shares(counts: sparse.csr_array, likelihood: Array) -> Array:
    """Each row's topic distribution, by a fixed number of variational steps so that no row affects another."""
    owners, by_use = owners_of(counts.indptr), likelihood[counts.indices]
    gamma = np.ones((counts.shape[0], likelihood.shape[1]), np.float32)
    for _ in range(_INFERENCE_STEPS):
        expected = np.exp(digamma(gamma))
        scaled = counts.data / np.einsum("ij,ij->i", expected[owners], by_use)
        gamma = _PRIOR + expected * (
            sparse.csr_array((scaled, counts.indices, counts.indptr), counts.shape) @ likelihood
        )
    return np.asarray(gamma / gamma.sum(axis=1, keepdims=True), np.float32)


def jensen_shannon_similarity(left: Array, right: Array) -> Array:
    """1 - JSD, in bits, of every row of `left` with every row of `right`."""
    divergence = -(entr(left).sum(axis=1)[:, None] + entr(right).sum(axis=1)) / 2
    for topic in range(left.shape[1]):
        middle = (left[:, topic, None] + right[:, topic]) / 2
        divergence -= middle * np.log(middle)
    return np.asarray(1 - divergence / np.float32(np.log(2)))
