"""PTRS's prediction of what a reader will care about in an item, from the item's reviews."""

from reviewpick.arrays import Array
from reviewpick.readers.importance import to_shares, to_unit


def item_mean(importance: Array) -> Array:
    """What the item's reviewers talk about, with no reader in it."""
    return to_shares(importance.sum(axis=0, dtype=float))


def similar_authors_mean(profile: Array, author_profiles: Array, importance: Array) -> Array:
    """PTRS Eq. 4 and 6: the mean importance of the reviews, weighted by the cosine between reader and author."""
    weighted = to_unit(author_profiles) @ to_unit(profile) @ importance
    return to_shares(weighted) if weighted.any() else item_mean(importance)
