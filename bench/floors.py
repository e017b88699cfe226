"""The least that such a job could cost: the yardsticks for building and for selecting."""

from pathlib import Path

import numpy as np
import polars as pl

import reviewpick
from bench.measuring import K
from reviewpick.arrays import Array

SPLITTING = "Splitting into words: polars, on all cores, reads the texts from Parquet, cuts them into sentences, "
SPLITTING += "lower-cases those and counts their words."
BARE_PTRS = "Bare PTRS: the paper's Eq. 4 and Alg. 2 in NumPy, on arrays in memory, giving row numbers. Ours reads "
BARE_PTRS += "the index file and gives texts, highlights and reasons (`select`) or a frame of ids (`select_many`)."


def split_into_words(table: Path) -> int:
    sentence = pl.col("text").str.extract_all(r"[^.!?\n]+").alias("sentence")
    word_count = pl.col("sentence").str.to_lowercase().str.extract_all("[a-z']+").list.len()
    counting = pl.scan_parquet(table).select(sentence).explode("sentence").select(word_count.sum())
    return int(counting.collect(engine="streaming").item())


class BarePtrs:
    def __init__(self, index: reviewpick.Index, reviews: pl.DataFrame) -> None:
        importance, votes = _importance(index, reviews["text"]), reviews["helpful_votes"].fill_null(0).to_numpy()
        self.items = {}
        for item, rows in reviews.with_row_index().group_by("item_id").agg("index").iter_rows():
            quality = votes[rows].astype(float) if votes[rows].any() else np.ones(len(rows))
            self.items[item] = importance[rows], importance[rows] > 0, quality

    def select(self, item: str) -> list[int]:
        """Each review stands for its author's profile, and the first for the reader's, so nothing is looked up."""
        importance, mentions, quality = self.items[item]
        likeness = (_unit(importance) * _unit(importance[0])).sum(axis=1) * mentions.any(axis=1)
        total = likeness.sum()
        weights = (likeness @ importance / total if total else importance.mean(axis=0)) + 1e-4
        by_quality = np.argsort(-quality, kind="stable")  # so that argmax settles ties as the paper does
        offered = (mentions * quality[:, None])[by_quality]
        best, chosen = np.zeros(len(weights)), list[int]()
        while len(chosen) < min(K, len(offered)):
            gain = np.maximum(offered - best, 0) @ weights
            gain[chosen] = -1
            chosen.append(int(gain.argmax()))
            best = np.maximum(best, offered[chosen[-1]])
        return list(by_quality[chosen])


def _unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


def _importance(index: reviewpick.Index, texts: pl.Series) -> Array:
    """Eq. 1: texts x aspects."""
    sentences = index.analyze(texts)
    tags, owners = sentences["aspects"].cast(pl.List(pl.String)), sentences["text_index"].to_numpy()
    share = sentences["words"].to_numpy() / np.maximum(tags.list.len().to_numpy(), 1)
    columns = [np.bincount(owners, share * tags.list.contains(name).to_numpy(), len(texts)) for name in index.aspects]
    words = np.column_stack(columns)
    shares: Array = words / np.maximum(words.sum(axis=1, keepdims=True), 1e-12)
    return shares
