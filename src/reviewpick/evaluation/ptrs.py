"""The PTRS paper's experiment (section 5), from start to end."""

from collections.abc import Iterator, Mapping

import polars as pl

from reviewpick.evaluation.case_study import case_study
from reviewpick.evaluation.cases import Predictor, Selector, Trial
from reviewpick.evaluation.findings import Findings, Table
from reviewpick.evaluation.prediction import prediction_table
from reviewpick.evaluation.requests import excerpt_table, stated_interest_table
from reviewpick.evaluation.selection import comparison, delta_sweep
from reviewpick.evaluation.sets import METHODS, SIZES, built_in_sets, own_sets
from reviewpick.evaluation.withholding import KEPT_REVIEWS, Split
from reviewpick.index.index import Index
from reviewpick.index.learning import Progress

_NO_CASES = (
    "The PTRS experiment was left out, as no review could be withheld for it. It needs an item with more than "
    f"{KEPT_REVIEWS} reviews that mention an aspect."
)
_NO_READERS = (
    f"No reader has reviewed two items (one with more than {KEPT_REVIEWS} reviews), so Table 2 was left out and every "
    "method chose for an unknown reader. If a column does identify authors, name it: --column user_id=NAME."
)
_KEYWORDS_SHOWN = 20


def ptrs_experiment(
    index: Index,
    split: Split,
    predictors: Mapping[str, Predictor],
    selectors: Mapping[str, Selector],
    words: int,
    progress: Progress,
) -> Iterator[Findings]:
    """`index` holds `split.kept`."""
    yield Findings([_aspect_table(index)])
    trial = Trial.of(index, split.tests) if split.tests.height else None
    if trial is None or not trial.cases:
        yield Findings(notes=[_NO_CASES])
        return
    cases = (
        f"Of {split.tests.height:,} withheld reviews, {len(trial.cases):,} mention an aspect and are the PTRS test "
        f"cases. They are of {trial.withheld['item_id'].n_unique():,} items, by which their intervals are clustered."
    )
    yield Findings(notes=[cases])
    progress("Predicting interests", 0, None)
    yield Findings([prediction_table(trial, predictors)]) if split.has_readers else Findings(notes=[_NO_READERS])

    sets = {}
    for k in SIZES:
        for name in (*METHODS, *selectors):
            progress(f"Selecting {k} by {name}", 0, None)
            own = selectors.get(name)
            sets[k, name] = built_in_sets(trial, name, k) if own is None else own_sets(trial, name, own, k)
    yield comparison(trial, sets)
    progress("Sweeping δ", 0, None)
    yield delta_sweep(trial)
    yield Findings([case_study(trial, {name: chosen for (k, name), chosen in sets.items() if k == 1})])
    progress("Trying excerpts and stated interests", 0, None)
    yield Findings([excerpt_table(trial, words), stated_interest_table(trial)])


def _aspect_table(index: Index) -> Table:
    rows = [(aspect, ", ".join(words[:_KEYWORDS_SHOWN])) for aspect, words in index.aspects.items()]
    frame = pl.DataFrame(rows, ["aspect", "first_keywords"], orient="row")
    return Table("ptrs_aspects", "The aspects (PTRS Table 1)", "What every measure below is counted in.", frame)
