"""The methods `perview` and `effmaxcover`, from the matches that an item has stored."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array, json_value
from reviewpick.index.choice import Choice
from reviewpick.index.interests import Interests, asked_sentences
from reviewpick.index.items import Item
from reviewpick.index.profile import reader_preferences, stated_preferences
from reviewpick.index.request import Request
from reviewpick.index.results import Tip
from reviewpick.index.view import View
from reviewpick.selection import perview
from reviewpick.selection.efficient_cover import ALPHA, BETA, efficient_cover
from reviewpick.selection.item import Passages
from reviewpick.tips.fit import Preferences, TipVectors
from reviewpick.tips.stored import LONGEST_STAND_IN, Links, Matches

NO_TIPS = "This item has no tips, so there is nothing to cover. Add tips for it, or use the method personal."
_STATED_TIPS = 50
_STATED_SHARE = 0.85
_LONGEST_QUOTE = 160  # characters
_BYTES_A_TERM = 80  # of a point's text and vectors


class ItemTips(NamedTuple):
    """An item's links, with what every request would otherwise work out from them."""

    links: Links
    points: list[str]
    subset_matches: Matches
    passages: Passages

    @classmethod
    def of(cls, view: View, item: Item) -> ItemTips | None:
        """None for an item that has no tips."""
        if "item_tips" not in item.memo and (arrays := view.tip_arrays(item)):
            links = Links(**arrays)
            matches = links.matches(links.subset)
            item.memo["item_tips"] = cls(links, json_value(links.texts), matches, view.passages(item))
            view.cache.charge(item, sum(column.nbytes for column in matches) + _BYTES_A_TERM * len(links.terms))
        return item.memo.get("item_tips")


class Targets(NamedTuple):
    """The tips that one request wants covered."""

    tips: Array
    weights: Array
    matches: Matches
    whose: str = ""  # how a reason says that a tip suits this reader
    suiting: float = 0.75  # the weight from which it does


def choose_by_tips(
    view: View, item: Item, request: Request, interests: Interests, allowed: Array, shown: Array
) -> Choice:
    """`allowed` masks the reviews that may be picked. The tips that the `shown` rows bear out count as covered."""
    if (own := ItemTips.of(view, item)) is None:
        return Choice([], [NO_TIPS])
    links, notes = own.links, list[str]()
    if request.method == "effmaxcover":
        every = np.arange(links.tip_count)
        targets = Targets(every, np.ones(len(every)), links.matches(every))
    elif interests.stated is None:
        targets = subset_targets(view, item, own, request.user_id, interests.history)
    else:
        targets = _stated_targets(view, item, own, interests, interests.stated, notes)
    covers = links.covers(targets.matches, len(targets.tips))
    weights = targets.weights * ~covers[shown].any(axis=0)
    rows = candidates(own, allowed & (covers @ (weights > 0)), request.k)
    if not len(rows):
        notes.append("No other review bears out a further tip." if len(shown) else "No review bears out a tip.")
        return Choice([], notes)
    covers, efficiency = covers[rows], links.efficiency[rows]

    def picks_at(alpha: float) -> list[int]:
        beta = BETA if request.beta is None else request.beta
        if request.method == "effmaxcover":
            return efficient_cover(covers, efficiency, request.k, alpha, beta, weights)
        scores = review_scores(links, targets, rows)
        sets = perview.threshold_sets(covers, efficiency, scores, weights, request.k, alpha, beta)
        return perview.max_per_coverage(sets).picks

    alpha = ALPHA if request.alpha is None else request.alpha
    picks = picks_at(alpha)
    if not picks and request.alpha is None:
        notes.append(f"No suitable review spends {alpha:.0%} of its sentences on the tips, so that floor was dropped.")
        picks = picks_at(alpha := 0.0)
    if len(picks) < min(request.k, int(allowed.sum())):
        floor = f" and keeps the share of sentences on the tips at {alpha:.0%} (alpha)" if alpha else ""
        notes.append(f"{len(picks)} of {request.k} picks: no other review that qualifies adds a tip{floor}.")
    if not links.stand_ins[0] and links.offered[0] > links.tip_count:
        notes.append(f"Of this item's {links.offered[0]:,} tips, the {links.tip_count:,} most typical were used.")
    return _explained(rows[picks].tolist(), notes, own, targets)


def candidates(own: ItemTips, bearing: Array, k: int) -> Array:
    """The rows of the reviews that `bearing` masks. Where short ones serve as tips, they give way to k longer ones."""
    rows = np.flatnonzero(bearing)
    if not own.links.stand_ins[0]:
        return rows
    longer = rows[own.passages.end[own.passages.offsets[rows + 1] - 1] > LONGEST_STAND_IN]
    return longer if len(longer) >= k else rows


def review_scores(links: Links, targets: Targets, rows: Array) -> Array:
    """PRSA's personal score for each of the reviews in `rows`."""
    matches, counts = targets.matches, np.diff(links.sentence_offsets)
    return perview.personal_scores(matches.sentence, matches.review, targets.weights[matches.tip], counts, rows)


def subset_targets(view: View, item: Item, own: ItemTips, user_id: str | None, history: Array | None) -> Targets:
    """The tip subset, weighted for a reader, or for the item's reviewers if the reader has no profile."""
    fit, whose = own.links.usual_fit, ""
    if user_id is not None and (reader := reader_preferences(view, user_id, history)) is not None:
        fit, whose = _vectors(view, item, own.links).fit(reader), " close to what you have written about"
    return Targets(own.links.subset, perview.tip_weights(fit[own.links.subset]), own.subset_matches, whose)


def _stated_targets(
    view: View, item: Item, own: ItemTips, interests: Interests, stated: Array, notes: list[str]
) -> Targets:
    """Line 11 of Algorithm 2: a match counts if both its sentence and its point are on what the reader asked about."""
    links, vectors = own.links, _vectors(view, item, own.links)
    point_fit, background = vectors.fit(stated_preferences(view, interests, stated)), links.usual_fit
    if interests.history is not None:
        background = vectors.fit(Preferences(np.zeros(0), np.zeros(0), interests.history["importance"].sum(axis=0)))
    asked = asked_sentences(own.passages, stated, interests.relevance)
    fitting = np.flatnonzero(point_fit[: links.tip_count] > 0)
    matches = links.matches(fitting)
    matches = matches.where(asked[matches.sentence] & (point_fit[matches.point] > 0))
    if not len(matches.tip):
        targets = Targets(links.subset, perview.tip_weights(background[links.subset]), own.subset_matches)
        mentioning = np.diff(np.append(0, asked.cumsum())[links.sentence_offsets])[targets.matches.review] > 0
        which = "mention it and cover" if mentioning.any() else "cover"
        notes.append(f"No review bears out a tip on what you asked about, so these picks {which} the item's main tips.")
        return targets._replace(matches=targets.matches.where(mentioning)) if mentioning.any() else targets

    fit = np.zeros(len(fitting))
    np.maximum.at(fit, matches.tip, point_fit[matches.point])
    kept = fit > 0
    kept[np.argsort(-fit, kind="stable")[_STATED_TIPS:]] = False
    matches, tips = matches.where(kept[matches.tip]), fitting[kept]
    weights = perview.tip_weights(_STATED_SHARE * fit[kept] + (1 - _STATED_SHARE) * background[tips])
    return Targets(tips, weights, matches._replace(tip=kept.cumsum()[matches.tip] - 1), " on what you asked about", 0)


def _vectors(view: View, item: Item, links: Links) -> TipVectors:
    """Of the points. They need the model's words, which a request with no reader and no interests never loads."""
    if "tip_vectors" not in item.memo:
        item.memo["tip_vectors"] = TipVectors.of(links.term_offsets, links.terms, links.aspects, view.vocabulary())
    vectors: TipVectors = item.memo["tip_vectors"]
    return vectors


def _explained(rows: list[int], notes: list[str], own: ItemTips, targets: Targets) -> Choice:
    """Each pick's points, those of tips that it is the first to bear out before the others, and the best matched first.

    Only the point is quoted: a glowing review that mentions the queue does not bear out "Long queue. Bad food."
    """
    picked = np.zeros(len(own.links.efficiency), bool)
    picked[rows] = True
    matches = targets.matches.where(picked[targets.matches.review])
    matches = matches.where(np.argsort(-targets.weights[matches.tip] * matches.percent, kind="stable"))
    starts, ends = own.passages.start[matches.sentence].tolist(), own.passages.end[matches.sentence].tolist()
    by_row: dict[int, list[tuple[int, str, tuple[int, int]]]] = {row: [] for row in rows}
    columns = matches.review.tolist(), matches.tip.tolist(), matches.point.tolist(), starts, ends
    for row, tip, point, start, end in zip(*columns, strict=True):
        by_row[row].append((tip, own.points[point], (start, end)))

    reasons, tips, covered = [], [], set[int]()
    for found in by_row.values():
        found.sort(key=lambda match: match[0] in covered)
        spans: dict[str, set[tuple[int, int]]] = {}
        for tip, text, span in found:
            spans.setdefault(text, set()).add(span)
            covered.add(tip)
        tips.append([Tip(text, tuple(sorted(places))) for text, places in spans.items()])
        first, quote, _ = found[0]
        whose = targets.whose if targets.weights[first] >= targets.suiting else ""
        others = f", and {len(spans) - 1} more" if len(spans) > 1 else ""
        reasons.append(f"Bears out a tip{whose}{others}: “{_shortened(quote)}”")
    return Choice(rows, notes, reasons, tips)


def _shortened(text: str) -> str:
    text = " ".join(text.split()).strip('"“”')
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rstrip() + "…"
