"""PTRS Table 2: how well each predictor foresees what a reader will write about."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from reviewpick.arrays import Array
from reviewpick.errors import RequestError
from reviewpick.evaluation.cases import Case, Predictor, Trial
from reviewpick.evaluation.findings import Table
from reviewpick.evaluation.measures import correlations
from reviewpick.index.digest import snapshot
from reviewpick.index.interests import interests_of
from reviewpick.index.request import Request
from reviewpick.readers.history import reader_key
from reviewpick.store import records

NO_READER = "personal, no reader"
PREDICTORS = ("frequency", "rating", "paid", "frequency+ucf", "rating+ucf", "paid+ucf", "item", NO_READER, "personal")


def prediction_table(trial: Trial, own: Mapping[str, Predictor]) -> Table:
    predictions = {name: built_in_predictions(trial, name) for name in PREDICTORS}
    for name, predictor in own.items():
        predictions[name] = np.array([_weights(name, predictor, case) for case in trial.cases])
    scores = {name: correlations(predicted, trial.truths) for name, predicted in predictions.items()}
    rows = [
        {"predictor": name} | trial.estimates(found | {"lift": found["cosine"] - scores["item"]["cosine"]})
        for name, found in scores.items()
    ]
    caption = (
        "How each prediction correlates with the importance in the withheld review. `item` is the item's plain mean, "
        "with no reader in it. `lift` is the cosine less that of `item`, case by case, so its interval is paired."
    )
    return Table("ptrs_prediction", "Predicting a reader's interests (PTRS Table 2)", caption, pl.DataFrame(rows))


def built_in_predictions(trial: Trial, name: str) -> Array:
    """Cases x aspects: what `Index.interests` gives. Going item by item, the authors' profiles are made once."""
    predictor, predicted = "personal" if name == NO_READER else name, np.zeros(trial.truths.shape)
    keys = [reader_key(None if name == NO_READER else case.user_id) for case in trial.cases]
    with snapshot(trial.index) as view:
        histories = records.histories(view.session, keys)
        for at in np.argsort(trial.item_numbers).tolist():
            predicted[at] = interests_of(view, trial.items[at], Request(), histories.get(keys[at]), predictor).weights
    return predicted


def _weights(name: str, predictor: Predictor, case: Case) -> Array:
    given = predictor(case)
    fix = f"Return {{aspect: weight}} or {len(case.aspects)} finite numbers, in the order of case.aspects."
    if isinstance(given, Mapping):
        if strange := [aspect for aspect in given if aspect not in case.aspects]:
            raise RequestError(f"The predictor {name!r} weighed {strange[0]!r}, which is no aspect. {fix}")
        given = [given.get(aspect, 0.0) for aspect in case.aspects]
    problem = RequestError(f"The predictor {name!r} gave no weights that can be scored for {case.item_id!r}. {fix}")
    try:
        weights = np.asarray(given, np.float64)
    except (TypeError, ValueError):
        raise problem from None
    if weights.shape != (len(case.aspects),) or not np.isfinite(weights).all():
        raise problem
    return weights
