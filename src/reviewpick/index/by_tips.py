"""The methods `perview` and `effmaxcover`, from the matches that an item has stored."""

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array, mask_bits
from reviewpick.index.choice import Choice
from reviewpick.index.interests import Interests
from reviewpick.index.profile import reader_preferences, stated_preferences
from reviewpick.index.request import Request
from reviewpick.index.results import Tip
from reviewpick.index.view import Item, View
from reviewpick.selection import perview
from reviewpick.selection.efficient_cover import ALPHA, BETA, efficient_cover
from reviewpick.selection.item import Passages
from reviewpick.tips.fit import tip_fit
from reviewpick.tips.stored import Links, Matches

NO_TIPS = "This item has no tips, so there is nothing to cover. Add tips for it, or use the method personal."
_STATED_TIPS = 10
_STATED_SHARE = 0.85
_LONGEST_QUOTE = 160  # characters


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
    if not (arrays := view.tip_arrays(item)):
        return Choice([], [NO_TIPS])
    links, notes = Links(**arrays), list[str]()
    if request.method == "perview":
        targets = _personal_targets(view, item, links, request, interests, notes)
    else:
        every = np.arange(len(links.aspects))
        targets = Targets(every, np.ones(len(every)), links.matches(every))
    covers = links.covers(targets.matches, len(targets.tips))
    weights = targets.weights * ~covers[shown].any(axis=0)
    rows = np.flatnonzero(allowed & covers[:, weights > 0].any(axis=1))
    if not len(rows):
        return Choice(
            [], [f"No {'other ' if len(shown) else ''}review bears out a {'further ' * bool(len(shown))}tip."]
        )

    def picks_at(alpha: float) -> list[int]:
        beta = BETA if request.beta is None else request.beta
        if request.method == "effmaxcover":
            return efficient_cover(covers[rows], links.efficiency[rows], request.k, alpha, beta, weights)
        scores = review_scores(links, targets, rows)
        sets = perview.threshold_sets(covers[rows], links.efficiency[rows], scores, weights, request.k, alpha, beta)
        return perview.max_per_coverage(sets).picks

    alpha = ALPHA if request.alpha is None else request.alpha
    picks = picks_at(alpha)
    if not picks and request.alpha is None:
        notes.append(f"No suitable review spends {alpha:.0%} of its sentences on the tips, so that floor was dropped.")
        picks = picks_at(alpha := 0.0)
    if len(picks) < min(request.k, allowed.sum()):
        floor = f" and keeps the share of sentences on the tips at {alpha:.0%} (alpha)" if alpha else ""
        notes.append(f"{len(picks)} of {request.k} picks: no other review that qualifies adds a tip{floor}.")
    if not links.stand_ins[0] and links.offered[0] > len(links.aspects):
        notes.append(f"Of this item's {links.offered[0]:,} tips, the {len(links.aspects):,} most typical were used.")
    return _explained(rows[picks].tolist(), notes, links, targets, view.passages(item))


def review_scores(links: Links, targets: Targets, rows: Array) -> Array:
    """PRSA's personal score for each of the reviews in `rows`."""
    matches, counts = targets.matches, np.diff(links.sentence_offsets)
    return perview.personal_scores(matches.sentence, matches.review, targets.weights[matches.tip], counts, rows)


def reader_fit(view: View, links: Links, user_id: str | None) -> Array | None:
    """Each tip's fit with a reader's profile, or None for a reader who has none."""
    if user_id is None or (reader := reader_preferences(view, user_id)) is None:
        return None
    return tip_fit(links.term_offsets, links.terms, links.aspects, reader, view.vocabulary())


def subset_targets(links: Links, fit: Array, whose: str = "") -> Targets:
    return Targets(links.subset, perview.tip_weights(fit[links.subset]), links.matches(links.subset), whose)


def _personal_targets(
    view: View, item: Item, links: Links, request: Request, interests: Interests, notes: list[str]
) -> Targets:
    fit, whose = reader_fit(view, links, request.user_id), " close to what you have written about"
    if fit is None:
        fit, whose = links.usual_fit, ""
    if interests.stated is None or request.cares is None:
        return subset_targets(links, fit, whose)

    # Line 11 of Algorithm 2: a sentence counts if it covers both the tip and the preferences.
    stated = stated_preferences(view, request.cares)
    stated_fit = tip_fit(links.term_offsets, links.terms, links.aspects, stated, view.vocabulary())
    fitting = np.flatnonzero(stated_fit > 0)
    asked = _asked_sentences(view.passages(item), interests, len(view.aspects))
    matches = links.matches(fitting)
    borne_out = fitting[np.unique(matches.tip[asked[matches.sentence]])]
    if not len(borne_out):
        notes.append("No review bears out a tip on what you asked about, so these picks cover the item's main tips.")
        return subset_targets(links, fit, whose)
    best = borne_out[np.argsort(-stated_fit[borne_out], kind="stable")[:_STATED_TIPS]]
    tips = np.union1d(best, np.intersect1d(links.subset, borne_out))
    matches = links.matches(tips)
    weights = perview.tip_weights(_STATED_SHARE * stated_fit[tips] + (1 - _STATED_SHARE) * fit[tips])
    matches = Matches(*(column[asked[matches.sentence]] for column in matches))
    return Targets(tips, weights, matches, " on what you asked about", 0)


def _asked_sentences(passages: Passages, interests: Interests, width: int) -> Array:
    topics = mask_bits(passages.aspects, width)
    if interests.relevance is not None:
        topics = np.hstack([topics, interests.relevance > 0])
    return np.asarray(topics @ np.asarray(interests.stated, bool))


def _explained(rows: list[int], notes: list[str], links: Links, targets: Targets, passages: Passages) -> Choice:
    """Each pick's tips, those that it is the first to bear out before the others, and the best matched first."""
    texts, matches, covered = links.tips, targets.matches, set[int]()
    reasons, tips = [], []
    for row in rows:
        own = np.flatnonzero(matches.review == row)
        own = own[np.argsort(-matches.percent[own].astype(float) * targets.weights[matches.tip[own]], kind="stable")]
        spans: dict[int, list[tuple[int, int]]] = {}
        for tip, sentence in zip(matches.tip[own].tolist(), matches.sentence[own].tolist(), strict=True):
            spans.setdefault(tip, []).append((int(passages.start[sentence]), int(passages.end[sentence])))
        order = sorted(spans, key=covered.__contains__)
        covered.update(order)
        tips.append([Tip(texts[targets.tips[tip]], tuple(sorted(spans[tip]))) for tip in order])
        whose = targets.whose if targets.weights[order[0]] >= targets.suiting else ""
        others = f", and {len(order) - 1} more" if len(order) > 1 else ""
        reasons.append(f"Bears out a tip{whose}{others}: “{_shortened(tips[-1][0].text)}”")
    return Choice(rows, notes, reasons, tips)


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE].rstrip() + "…"
