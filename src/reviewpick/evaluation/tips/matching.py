"""The matcher against labelled pairs: whole, and each similarity alone."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import polars as pl

from reviewpick.arrays import Array
from reviewpick.evaluation.findings import Findings, Table
from reviewpick.index.digest import snapshot
from reviewpick.index.index import Index
from reviewpick.index.learning import stored_sample
from reviewpick.tips.classifier import Classifier, fit_classifier, mutual_information, shipped_classifier
from reviewpick.tips.labelled import read_labelled_pairs
from reviewpick.tips.learning import usable_similarities
from reviewpick.tips.matcher import sample_texts, with_similarities

FOLDS = 5


def matcher_findings(index: Index, labelled_pairs: Any, seed: int) -> Findings:
    pairs, notes = read_labelled_pairs(labelled_pairs), list[str]()
    with snapshot(index) as view:
        matcher, texts = view.learned().matcher, sample_texts(stored_sample(view.session))
    paper = shipped_classifier(usable_similarities("paper", None, notes.append))
    names = list(dict.fromkeys([*matcher.classifier.coefficients, *paper.coefficients]))
    values = dict(zip(names, with_similarities(matcher, names, texts).similarities(pairs, names).T, strict=True))
    truth, folds = pairs["match"].to_numpy(), _folds(pairs, seed, notes.append)

    rows = []
    for name, classifier in (("this index", matcher.classifier), ("paper", paper)):
        rows.append({"matcher": name, "coefficients": "as built"} | scores_of(truth, _odds(classifier, values)))
        if folds is not None:
            held_out = _held_out_odds(list(classifier.coefficients), values, truth, folds)
            rows.append({"matcher": name, "coefficients": "cross-validated"} | scores_of(truth, held_out))
    caption = (
        f"On {pairs.height:,} labelled pairs, of which {truth.mean():.1%} match. Cross-validated: each group is scored "
        "by coefficients that were fitted on other groups, and the scores are pooled. F1 is at a probability of 0.5."
    )
    whole = Table("perview_matcher", "The tip matcher", caption, pl.DataFrame(rows))
    return Findings([whole, _similarity_table(values, truth, matcher.classifier)], notes=notes)


def scores_of(truth: Array, odds: Array) -> dict[str, float]:
    from sklearn.metrics import average_precision_score, precision_recall_fscore_support

    precision, recall, f1, _ = precision_recall_fscore_support(truth, odds >= 0, average="binary", zero_division=0)
    average = average_precision_score(truth, odds)
    return {
        "average_precision": float(average),
        "f1": float(f1),
        "precision": float(precision),
        "recall": float(recall),
    }


def _similarity_table(values: dict[str, Array], truth: Array, classifier: Classifier) -> Table:
    rows = [
        {
            "similarity": name,
            "mutual_information": mutual_information(own, truth),
            "average_precision": max(scores_of(truth, sign * own)["average_precision"] for sign in (1, -1)),
            "coefficient": classifier.coefficients.get(name),
        }
        for name, own in values.items()
    ]
    frame = pl.DataFrame(rows).sort("mutual_information", descending=True)
    caption = "Ranked by mutual information with the labels, in bits. One with no coefficient is unused by this index."
    return Table("perview_similarities", "Each similarity alone", caption, frame)


def _folds(pairs: pl.DataFrame, seed: int, note: Callable[[str], None]) -> Array | None:
    """A fold for each pair. Pairs of one group share a fold; without groups, those of one tip do."""
    grouped = pairs["group"].n_unique() > 1
    groups = pairs["group" if grouped else "tip"].fill_null("").rank("dense").to_numpy() - 1
    folds: Array = np.random.default_rng(seed).permutation(groups.max() + 1)[groups] % FOLDS
    if any(pairs["match"].filter(folds != fold).n_unique() < 2 for fold in np.unique(folds)):
        note("The matcher was not cross-validated, as too few groups hold both matches and mismatches.")
        return None
    if not grouped:
        note("The labelled pairs have no groups, so each tip's pairs were taken as one.")
    return folds


def _held_out_odds(names: Sequence[str], values: dict[str, Array], truth: Array, folds: Array) -> Array:
    odds, matrix = np.zeros(len(truth)), np.column_stack([values[name] for name in names])
    for fold in np.unique(folds):
        held = folds == fold
        odds[held] = _odds(fit_classifier(names, matrix[~held], truth[~held]), values)[held]
    return odds


def _odds(classifier: Classifier, values: dict[str, Array]) -> Array:
    return np.asarray(classifier.intercept + sum(values[name] * each for name, each in classifier.coefficients.items()))
