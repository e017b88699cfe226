"""Match each item's sentences with its tips, once, so that a request matches nothing."""

from typing import NamedTuple

import numpy as np
import polars as pl

from reviewpick.analysis.analysed import Analysed
from reviewpick.arrays import Array, Arrays, gather, json_array, offsets_of, owners_of
from reviewpick.selection.efficient_cover import efficient_cover
from reviewpick.tips.fit import TipVectors, preferences_of
from reviewpick.tips.matcher import Matcher
from reviewpick.tips.snippets import Points, Snippets, sentence_snippets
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
        arrays = _link(matcher, own, offsets - offsets[0], offer, rows)._asdict() if len(rows) else {}
        linked.append({name: array for name, array in arrays.items() if array is not None})
    return linked


def _offer(matcher: Matcher, reviews: pl.DataFrame, item_offsets: Array, tips: pl.DataFrame) -> _Offer:
    items = np.arange(len(item_offsets) - 1)
    offered = pl.LazyFrame(schema={"item": pl.Int64, "text": pl.String, "sources": pl.List(pl.Int64)})
    if tips.height:
        numbered = pl.LazyFrame({"item_id": reviews["item_id"].gather(item_offsets[:-1]), "item": items})
        given = tips.lazy().filter(is_tip(pl.col("text"))).join(numbered, on="item_id").sort("seq")
        offered = given.select("item", "text", sources=pl.lit([], pl.List(pl.Int64)))
    if matcher.stand_ins:
        owners = owners_of(item_offsets)
        rows = np.arange(reviews.height) - item_offsets[owners]
        placed = pl.LazyFrame({"title": reviews["title"], "text": reviews["text"], "item": owners, "row": rows})
        lacking = placed.join(offered, on="item", how="anti", maintain_order="left") if tips.height else placed
        offered = pl.concat([offered, stand_in_candidates(lacking)])
    table = offered.sort("item", maintain_order=True).collect(engine="in-memory")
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
    points, reviews, review_of = offer.points.take(rows), len(sentence_offsets) - 1, owners_of(sentence_offsets)

    source_rows, source_offsets = gather(offer.source_offsets, rows)
    foreign = np.ones((len(rows), reviews), bool)  # a review does not bear out its own title, or itself
    foreign[owners_of(source_offsets), offer.sources[source_rows]] = False
    tip, point, sentence, percent, tip_efficiency = _matched(matcher, sentences, review_of, points, foreign)

    covers = np.zeros((len(rows), reviews), bool)
    covers[tip, review_of[sentence]] = True
    relevant = np.bincount(review_of, np.bincount(sentence, minlength=sentences.size) > 0, reviews)
    usual, by_tip = preferences_of(sentences, vocabulary), np.argsort(tip, kind="stable")
    wholes_first = np.argsort(points.spans[:, 1] > 0, kind="stable")
    stored, places = (
        points.snippets.take(wholes_first),
        np.argsort(wholes_first).astype(np.min_scalar_type(len(points.spans))),
    )
    quoted = zip(
        rows[owners_of(points.offsets)[wholes_first]].tolist(), points.spans[wholes_first].tolist(), strict=True
    )
    tips = stored.between(0, len(rows))
    return Links(
        texts=json_array([offer.texts[row][start : end or None] for row, (start, end) in quoted]),
        offered=np.array([offered]),
        stand_ins=np.array([stand_ins]),
        aspects=stored.aspects,
        term_offsets=stored.offsets.astype(np.int32),
        terms=stored.ids,
        subset=np.array(efficient_cover(covers, tip_efficiency, SUBSET_SIZE), np.int32),
        usual_fit=TipVectors.of(tips.offsets, tips.ids, tips.aspects, vocabulary).fit(usual).astype(np.float32),
        sentence_offsets=sentence_offsets.astype(np.int32),
        efficiency=relevant / np.maximum(np.diff(sentence_offsets), 1),
        match_offsets=offsets_of(np.bincount(tip, minlength=tips.size)),
        match_sentences=sentence[by_tip].astype(np.min_scalar_type(sentences.size)),
        match_percent=percent[by_tip],
        match_points=places[point[by_tip]] if stored.size > tips.size else None,
    )


def _matched(
    matcher: Matcher, sentences: Snippets, review_of: Array, points: Points, foreign: Array
) -> tuple[Array, Array, Array, Array, Array]:
    """Each match's tip, point, sentence and percent, and each tip's efficiency: its share of points matched (Eq. 14).

    The point is the tip's best matched sentence, or the whole tip if only that matches.
    """
    tip_of, found, borne_out = owners_of(points.offsets), [], np.zeros(points.snippets.size, bool)
    is_part = points.spans[:, 1] > 0
    for sentence, point, probability in matcher.matches(sentences, points.snippets):
        counted = foreign[tip_of[point], review_of[sentence]]
        point, sentence = point[counted], sentence[counted].astype(np.int32)
        tip, percent = tip_of[point].astype(np.uint16), np.rint(100 * probability[counted]).astype(np.uint8)
        borne_out[point] = True
        firsts = np.flatnonzero(np.diff(tip, prepend=-1) | np.diff(sentence, prepend=-1))
        ranked = (percent * is_part[point]).astype(np.int64) << 32 | point
        best = np.maximum.reduceat(ranked, firsts).astype(np.uint32)  # the low half: the point of the highest rank
        found.append((tip[firsts], best, sentence[firsts], np.maximum.reduceat(percent, firsts)))
    wholes, parts = borne_out[points.offsets[:-1]], np.diff(points.offsets) - 1
    efficiency = np.where(parts > 0, (np.bincount(tip_of, borne_out) - wholes) / np.maximum(parts, 1), wholes)
    tip, point, sentence, percent = map(np.concatenate, zip(*found, strict=True))
    return tip, point, sentence, percent, efficiency
