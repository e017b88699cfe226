"""Two kinds of request that the paper does not test: a budget of words, and a stated interest."""

import re

import numpy as np
import polars as pl

from reviewpick.arrays import Array, offsets_of
from reviewpick.evaluation.cases import Trial, importance_in
from reviewpick.evaluation.findings import Table
from reviewpick.evaluation.measures import needs_covered, share_on_aspect
from reviewpick.evaluation.sets import K, built_in_sets, rows_of

_METHODS = ("ptrs", "personal")
_WORD = re.compile(r"[^\W_]\S*")  # a gap's mark or a dash is no word


def excerpt_table(trial: Trial, budget: int) -> Table:
    """Whole reviews and excerpts alike are scored on the text that is shown, analysed afresh."""
    found = {(method, words): _shown(trial, method, words) for words in (None, budget) for method in _METHODS}
    whole_ptrs = found["ptrs", None]["needs_covered"].mean()
    rows = [
        {"method": method, "shown": f"{words} words" if words else "whole reviews"}
        | trial.estimates(measured)
        | {
            "most_words": int(measured["words"].max()),
            "needs_over_ptrs": measured["needs_covered"].mean() / whole_ptrs if whole_ptrs else None,
        }
        for (method, words), measured in found.items()
    ]
    caption = f"What {K} picks cover, whole and as excerpts. `needs_over_ptrs` compares with ptrs's whole reviews."
    return Table("ptrs_excerpts", "Excerpts under a budget of words", caption, pl.DataFrame(rows))


def stated_interest_table(trial: Trial) -> Table:
    """Each reader states the aspect that they went on to write most about."""
    asked, rows = trial.truths.argmax(axis=1).tolist(), []
    for method in _METHODS:
        stated = []
        for case, item, aspect in zip(trial.cases, trial.items, asked, strict=True):
            selection = trial.index.select(case.item_id, case.user_id, cares=[case.aspects[aspect]], k=K, method=method)
            stated.append(rows_of(item, (pick.review_id for pick in selection.picks)))
        for told, sets in (("no", built_in_sets(trial, method, K)), ("yes", stated)):
            shares = [
                share_on_aspect(item.reviews, picks, aspect)
                if np.count_nonzero(item.reviews.importance[:, aspect]) >= K
                else np.nan
                for item, picks, aspect in zip(trial.items, sets, asked, strict=True)
            ]
            rows.append({"method": method, "stated": told} | trial.estimates({"share_of_text": np.array(shares)}))
    caption = (
        "The share of the picks' text that is on the reader's main aspect, with and without `cares=` naming it, "
        f"on items where at least {K} reviews mention it."
    )
    return Table("ptrs_stated_interest", "A stated interest", caption, pl.DataFrame(rows))


def _shown(trial: Trial, method: str, words: int | None) -> dict[str, Array]:
    selections = (trial.index.select(c.item_id, c.user_id, k=K, method=method, words=words) for c in trial.cases)
    shown = [[pick.text for pick in selection.picks] for selection in selections]
    importance = importance_in(trial.index, [text for texts in shown for text in texts])
    picked = np.split(importance, offsets_of(np.array([len(texts) for texts in shown]))[1:-1])
    return {
        "needs_covered": np.array([needs_covered(*pair) for pair in zip(picked, trial.truths, strict=True)]),
        "words": np.array([len(_WORD.findall(" ".join(texts))) for texts in shown]),
    }
