"""The one batch step: whole items' reviews and tips in, their records and their readers' rows out.

A build maps it over a corpus, an update calls it for the items that changed, and Spark maps it over partitions.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from reviewpick.analysis.analysed import Analysed, Sentences
from reviewpick.analysis.duplicates import near_duplicates
from reviewpick.analysis.model import Model
from reviewpick.arrays import Array, json_array, offsets_of, owners_of, pack, unpack
from reviewpick.index.items import Item, shelf_arrays
from reviewpick.index.recalling import analysis_parts
from reviewpick.readers import personal
from reviewpick.readers.effects import Effects
from reviewpick.readers.history import ANONYMOUS, WORDING_WIDTH, reader_key, row_type
from reviewpick.readers.importance import importance, sum_by_aspect
from reviewpick.selection.excerpt import reading_lengths
from reviewpick.selection.item import HAS_PHOTOS, INCENTIVISED, UNDATED, VERIFIED, Passages, Reviews
from reviewpick.selection.shortlist import by_promise
from reviewpick.selection.sides import FAULT, PRAISE, sides_of
from reviewpick.sources.columns import integers
from reviewpick.store.records import ItemRecord, ItemRow
from reviewpick.tips.links import link_tips
from reviewpick.tips.matcher import Matcher


class Learned(NamedTuple):
    """All that packing depends on, besides an item's own rows and its baseline."""

    model: Model
    matcher: Matcher
    items: Effects

    def to_blobs(self) -> dict[str, bytes]:
        parts = {"analysis": self.model.to_arrays(), "matcher": self.matcher.to_arrays(), "items": self.items._asdict()}
        return {part: pack(arrays) for part, arrays in parts.items()}

    @classmethod
    def from_blobs(cls, blobs: Mapping[str, bytes]) -> "Learned":
        model = Model.from_arrays(unpack(blobs["analysis"]))
        return cls(model, Matcher.from_arrays(unpack(blobs["matcher"]), model), Effects(**unpack(blobs["items"])))


class Packed(NamedTuple):
    items: list[ItemRecord]
    baselines: list[tuple[str, bytes]]
    readers: Array  # a reader key for each review
    rows: Array  # a history row for each review


def pack_items(
    learned: Learned,
    reviews: pl.DataFrame,
    tips: pl.DataFrame,
    baselines: Mapping[str, bytes] | None = None,
    analysed: Analysed | None = None,
) -> Packed:
    """`reviews` holds whole items, by item and then by `seq`.

    While a model is being learned `baselines` is None, and each item's is set here. Afterwards they are frozen, and
    an item that has none is compared with the whole corpus. `analysed` is of the reviews' texts, if that is at hand.
    """
    analysed = analysed or learned.model.analyse(reviews["text"])
    runs = reviews["item_id"].rle_id().to_numpy()
    item_offsets = np.searchsorted(runs, np.arange(runs[-1] + 2))
    columns = _review_columns(learned.model, reviews, analysed, item_offsets)
    rows = history_rows(analysed, columns["importance"], columns["rating"])
    rows["seq"] = columns["seq"]
    described = describe(learned.model, analysed, columns["importance"])
    links = link_tips(learned.matcher, reviews, analysed, item_offsets, tips)
    item_ids, names, review_ids = (reviews[name].to_list() for name in ("item_id", "item_name", "review_id"))

    packed = Packed([], [], columns["reader"], rows)
    for start, end, linked in zip(item_offsets[:-1].tolist(), item_offsets[1:].tolist(), links, strict=True):
        item_id, own = item_ids[start], Reviews(**{name: column[start:end] for name, column in columns.items()})
        rated = own.rating[~np.isnan(own.rating)]
        if len(rated):
            own = own._replace(stars=own.rating)
        baseline = learned.items.estimate(described[start:end].sum(axis=0))
        typical = personal.typical_of(baseline)
        own = own._replace(promise=by_promise(own, typical))
        if baselines is None:
            packed.baselines.append((item_id, baseline.tobytes()))
        else:
            baseline = np.frombuffer(baselines[item_id]) if item_id in baselines else learned.items.mean
        rows["evidence"][start:end] = personal.evidence(described[start:end], baseline)

        name = next((name for name in reversed(names[start:end]) if name), None)
        row = ItemRow(item_id, name, end - start, float(rated.mean(dtype=float)) if len(rated) else None)
        about = {"row": json_array(row), "review_ids": json_array(review_ids[start:end]), "typical": typical}
        about["anonymous"] = rows[start:end][own.reader == ANONYMOUS].view(np.uint8)
        parts = {"reviews": own._asdict() | about, "tips": linked}
        parts |= analysis_parts(analysed, columns["seq"], start, end)
        parts["shelf"] = shelf_arrays(Item(0, parts["reviews"]), Passages(**parts["passages"]))
        packed.items.append(ItemRecord(row, {part: pack(arrays) for part, arrays in parts.items()}))
    return packed


def importance_of(analysed: Analysed) -> Array:
    sentences = analysed.sentences
    return importance(sentences.offsets, sentences.words, sentences.aspects, analysed.keyword_hits.shape[1])


def describe(model: Model, analysed: Analysed, phi: Array) -> Array:
    """Each review as evidence of what its item and its author are like."""
    vocabulary, offsets = model.vocabulary, analysed.terms.offsets[analysed.sentences.offsets]
    rows = vocabulary.lookup.rows(analysed.terms.ids)
    uses = sparse.csr_array(((rows >= 0).astype(np.float32), rows.clip(0), offsets), (len(phi), len(vocabulary.ids)))
    wording = uses @ vocabulary.leading(WORDING_WIDTH) / (np.diff(offsets)[:, None] + 5)  # a few words say little
    words = np.diff(offsets_of(analysed.sentences.words)[analysed.sentences.offsets])
    return personal.describe(phi, words, wording)


def history_rows(analysed: Analysed, phi: Array, rating: Array) -> Array:
    """Each review's row of its author's history, less what depends on its place in the index."""
    opinions, width = analysed.opinions, phi.shape[1]
    rows: Array = np.zeros(len(phi), row_type(width))
    rows["stars"], rows["importance"], rows["keyword_hits"] = rating, phi, analysed.keyword_hits
    rows["tone"] = 100 * sum_by_aspect(opinions.offsets, opinions.aspects, opinions.polarity, width).clip(-1, 1)
    return rows


def _review_columns(model: Model, reviews: pl.DataFrame, analysed: Analysed, item_offsets: Array) -> dict[str, Array]:
    sentences, opinions, width = analysed.sentences, analysed.opinions, len(model.aspects)
    owner = owners_of(sentences.offsets)
    lengths = reading_lengths(sentences.words, np.diff(analysed.terms.offsets))
    words = np.bincount(owner, lengths, reviews.height)
    tone = np.bincount(owner, lengths * sentences.polarity, reviews.height) / np.maximum(words, 1)

    rating = reviews["rating"].to_numpy().astype(np.float32)
    sides = sides_of(opinions.polarity, rating[owners_of(opinions.offsets)])

    def takes_side(side: int) -> Array:
        return sum_by_aspect(opinions.offsets, opinions.aspects, sides == side, width) > 0

    item = owners_of(item_offsets)
    votes, verified, incentivised, photos = (
        integers(reviews[name]) for name in ("helpful_votes", "verified", "incentivised", "photos")
    )
    keys = (item << 32) + votes
    ordered = np.sort(keys)
    ranks = (np.searchsorted(ordered, keys) + np.searchsorted(ordered, keys, "right")) / 2 - item_offsets[item]
    flags = VERIFIED * verified + INCENTIVISED * incentivised + HAS_PHOTOS * (photos > 0)
    return {
        "seq": reviews["seq"].to_numpy(),
        "reader": np.fromiter(map(reader_key, reviews["user_id"].to_list()), np.int64, reviews.height),
        "rating": rating,
        "stars": (3 + 4 * tone).clip(1, 5).astype(np.float32),
        "votes": votes,
        "vote_rank": (ranks / np.diff(item_offsets)[item]).astype(np.float32),
        "quality": model.quality(reviews, analysed),
        "words": words.astype(np.int32),
        "shortest_passage": _shortest_passages(sentences, lengths, owner),
        "day": integers(reviews["date"], UNDATED),
        "flags": flags.astype(np.uint8),
        "language": analysed.language,
        "duplicate_group": near_duplicates(analysed, item_offsets).astype(np.int32),
        "importance": importance_of(analysed),
        "praises": takes_side(PRAISE),
        "faults": takes_side(FAULT),
        "promise": np.zeros(reviews.height, np.int32),
    }


def _shortest_passages(sentences: Sentences, lengths: Array, owner: Array) -> Array:
    starts = np.flatnonzero(~(sentences.turns | sentences.leans) | (np.diff(owner, prepend=-1) > 0))
    shortest = np.full(len(sentences.offsets) - 1, np.iinfo(np.int32).max, np.int32)
    np.minimum.at(shortest, owner[starts], np.add.reduceat(lengths, starts).astype(np.int32))
    return shortest
