"""Match each item's sentences with its tips, once, so that a request matches nothing."""

from typing import NamedTuple

import numpy as np
import polars as pl

from reviewpick.analysis.analysed import Analysed
from reviewpick.arrays import Array, Arrays, json_array, offsets_of, owners_of
from reviewpick.selection.efficient_cover import efficient_cover
from reviewpick.tips.fit import preferences_of, tip_fit
from reviewpick.tips.matcher import Matcher
from reviewpick.tips.snippets import Points, Snippets, gather, sentence_snippets
from reviewpick.tips.stand_ins import MOST_STAND_INS, is_tip, representative, stand_in_candidates
from reviewpick.tips.stored import Links

MOST_TIPS = 2000
SUBSET_SIZE = 20


class _Offer(NamedTuple):
    """The tips of a batch of items, by item."""

    offsets: Array  # items + 1
    texts: list[str]
    points: Points
    source_offsets: Array  # tips + 1, into `sources`
    sources: Array  # the reviews that a stand-in was taken from, as rows of its item


def link_tips(
    matcher: Matcher, reviews: pl.DataFrame, analysed: Analysed, item_offsets: Array, tips: pl.DataFrame
) -> list[Arrays]:
    """The arrays of `Links` for each item, or none at all for an item that has no tips.

    `reviews` holds whole items, item i in the rows item_offsets[i]:item_offsets[i + 1]. `analysed` is of their texts.
    """
    offer = _offer(matcher, reviews, item_offsets, tips)
    sentences, linked = matcher.prepared(sentence_snippets(analysed)), []
    for item in range(len(item_offsets) - 1):
        offsets = analysed.sentences.offsets[item_offsets[item] : item_offsets[item + 1] + 1]
        rows = np.arange(offer.offsets[item], offer.offsets[item + 1])
        own = sentences.between(offsets[0], offsets[-1])
        linked.append(_link(matcher, own, offsets - offsets[0], offer, rows)._asdict() if len(rows) else {})
    return linked


def _offer(matcher: Matcher, reviews: pl.DataFrame, item_offsets: Array, tips: pl.DataFrame) -> _Offer:
    items = np.arange(len(item_offsets) - 1)
    table = pl.DataFrame(schema={"item": pl.Int64, "text": pl.String, "sources": pl.List(pl.Int64)})
    if tips.height:
        numbered = pl.DataFrame({"item_id": reviews["item_id"].gather(item_offsets[:-1]), "item": items})
        given = tips.filter(is_tip(pl.col("text"))).join(numbered, on="item_id").sort("seq")
        table = given.select("item", "text", sources=pl.lit([], pl.List(pl.Int64)))
    if matcher.stand_ins:
        owners = owners_of(item_offsets)
        placed = reviews.select("title", "text", item=owners, row=np.arange(reviews.height) - item_offsets[owners])
        table = pl.concat([table, stand_in_candidates(placed.join(table, on="item", how="anti"))])
    table = table.sort("item", maintain_order=True)
    points = matcher.points(table["text"])
    kept = np.flatnonzero(
        points.snippets.informative[points.offsets[:-1]] | (table["sources"].list.len() == 0).to_numpy()
    )
    table = table[kept]
    offsets = np.searchsorted(table["item"].to_numpy(), np.arange(len(item_offsets)))
    source_offsets = offsets_of(table["sources"].list.len().to_numpy())
    sources = table["sources"].explode().drop_nulls().to_numpy()
    return _Offer(offsets, table["text"].to_list(), points.take(kept), source_offsets, sources)


def _link(matcher: Matcher, sentences: Snippets, sentence_offsets: Array, offer: _Offer, rows: Array) -> Links:
    vocabulary, offered = matcher.model.vocabulary, len(rows)
    stand_ins = offer.source_offsets[rows[0] + 1] > offer.source_offsets[rows[0]]
    if offered > (most := MOST_STAND_INS if stand_ins else MOST_TIPS):
        rows = rows[representative(offer.points.wholes(rows), sentences, matcher.knowledge, most)]
    tips, reviews, review_of = offer.points.wholes(rows), len(sentence_offsets) - 1, owners_of(sentence_offsets)

    source_rows, source_offsets = gather(offer.source_offsets, rows)
    foreign = np.ones((tips.size, reviews), bool)  # a review does not bear out its own title, or itself
    foreign[owners_of(source_offsets), offer.sources[source_rows]] = False
    tip, sentence, percent, tip_efficiency = _matched(matcher, sentences, review_of, offer.points.take(rows), foreign)

    covers = np.zeros((tips.size, reviews), bool)
    covers[tip, review_of[sentence]] = True
    relevant = np.bincount(review_of, np.bincount(sentence, minlength=sentences.size) > 0, reviews)
    usual, by_tip = preferences_of(sentences, vocabulary), np.argsort(tip, kind="stable")
    return Links(
        texts=json_array([offer.texts[row] for row in rows]),
        offered=np.array([offered]),
        stand_ins=np.array([stand_ins]),
        aspects=tips.aspects,
        term_offsets=tips.offsets.astype(np.int32),
        terms=tips.ids,
        subset=np.array(efficient_cover(covers, tip_efficiency, SUBSET_SIZE), np.int32),
        usual_fit=tip_fit(tips.offsets, tips.ids, tips.aspects, usual, vocabulary).astype(np.float32),
        sentence_offsets=sentence_offsets.astype(np.int32),
        efficiency=relevant / np.maximum(np.diff(sentence_offsets), 1),
        match_offsets=offsets_of(np.bincount(tip, minlength=tips.size)),
        match_sentences=sentence[by_tip].astype(np.min_scalar_type(sentences.size)),
        match_percent=percent[by_tip],
    )


def _matched(
    matcher: Matcher, sentences: Snippets, review_of: Array, points: Points, foreign: Array
) -> tuple[Array, Array, Array, Array]:
    """The tip, sentence and percent of each match, and each tip's efficiency: its share of points matched (Eq. 14)."""
    tip_of, found, borne_out = owners_of(points.offsets), [], np.zeros(points.snippets.size, bool)
    for sentence, point, probability in matcher.matches(sentences, points.snippets):
        counted = foreign[tip_of[point], review_of[sentence]]
        borne_out[point[counted]] = True
        tip, sentence = tip_of[point[counted]].astype(np.uint16), sentence[counted].astype(np.int32)
        firsts = np.flatnonzero(np.diff(tip, prepend=-1) | np.diff(sentence, prepend=-1))
        percent = np.rint(100 * np.maximum.reduceat(probability[counted], firsts)).astype(np.uint8)
        found.append((tip[firsts], sentence[firsts], percent))
    wholes, parts = borne_out[points.offsets[:-1]], np.diff(points.offsets) - 1
    efficiency = np.where(parts > 0, (np.bincount(tip_of, borne_out) - wholes) / np.maximum(parts, 1), wholes)
    tip, sentence, percent = map(np.concatenate, zip(*found, strict=True))
    return tip, sentence, percent, efficiency
