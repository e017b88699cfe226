"""The matcher against labelled pairs: whole, and each similarity alone."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from sklearn.metrics import average_precision_score, precision_recall_fscore_support

from reviewpick.arrays import Array, Arrays, owners_of
from reviewpick.evaluation.findings import Findings, Table
from reviewpick.index.digest import snapshot
from reviewpick.index.index import Index
from reviewpick.index.learning import stored_sample
from reviewpick.tips.classifier import (
    Classifier,
    fit_classifier,
    match_probability,
    mutual_information,
    same_side,
    shipped_classifier,
)
from reviewpick.tips.labelled import read_labelled_pairs
from reviewpick.tips.learning import classifier_name, learn_knowledge, sample_texts

FOLDS = 5


def matcher_findings(index: Index, labelled_pairs: Any, seed: int) -> Findings:
    pairs, notes = read_labelled_pairs(labelled_pairs), list[str]()
    with snapshot(index) as view:
        matcher, texts = view.learned().matcher, sample_texts(stored_sample(view.session))
    paper = shipped_classifier(classifier_name(matcher.model, "paper", None, notes.append))
    names = list(dict.fromkeys([*matcher.classifier.coefficients, *paper.coefficients, "polarity"]))
    matcher = replace(matcher, knowledge=learn_knowledge(matcher.model, matcher.knowledge, names, texts))
    points, truth = matcher.points(pairs["tip"]), pairs["match"].to_numpy()
    pair_of, wholes, tips = owners_of(points.offsets), points.offsets[:-1], points.snippets
    sentences = matcher.whole(pairs["sentence"]).take(pair_of)
    by_point = matcher.similarities(sentences, tips, names)
    values, folds = {name: own[wholes] for name, own in by_point.items()}, _folds(pairs, seed, notes.append)

    rows = []
    for name, classifier in (("this index", matcher.classifier), ("paper", paper)):
        sides = same_side(by_point[classifier.wording], sentences.polarity, tips.polarity, tips.terms)
        odds = {"as built": classifier.log_odds(by_point)}
        if _can_validate(truth, sides[wholes], folds, notes.append):
            odds["cross-validated"] = np.zeros(tips.size)
            for fold in np.unique(folds):
                others, held = folds != fold, folds[pair_of] == fold
                known = {key: values[key][others] for key in classifier.coefficients}
                fitted = fit_classifier(known, sides[wholes][others], truth[others])
                odds["cross-validated"][held] = fitted.log_odds(by_point)[held]
        for fit, own in odds.items():
            probability = np.maximum.reduceat(match_probability(own, sides), wholes)
            rows.append({"matcher": name, "coefficients": fit} | _scores(truth, probability))
    caption = (
        f"On {pairs.height:,} labelled pairs, of which {truth.mean():.1%} match. Cross-validated: each group is scored "
        "by coefficients that were fitted on other groups, and the scores are pooled. F1 is at a probability of 0.5."
    )
    whole = Table("perview_matcher", "The tip matcher", caption, pl.DataFrame(rows))
    return Findings([whole, _similarity_table(values, truth, matcher.classifier)], notes=list(dict.fromkeys(notes)))


def _scores(truth: Array, probability: Array) -> dict[str, float]:
    precision, recall, f1, _ = precision_recall_fscore_support(
        truth, probability >= 0.5, average="binary", zero_division=0
    )
    scores = {"average_precision": average_precision_score(truth, probability), "f1": f1}
    return {name: float(score) for name, score in (scores | {"precision": precision, "recall": recall}).items()}


def _similarity_table(values: Arrays, truth: Array, classifier: Classifier) -> Table:
    rows = [
        {
            "similarity": name,
            "mutual_information": mutual_information(own, truth),
            "average_precision": float(average_precision_score(truth, own)),
            "coefficient": classifier.coefficients.get(name),
        }
        for name, own in values.items()
    ]
    frame = pl.DataFrame(rows).sort("mutual_information", descending=True)
    caption = "By mutual information with the labels, in bits. Polarity has no coefficient, as it scales the result."
    return Table("perview_similarities", "Each similarity alone", caption, frame)


def _folds(pairs: pl.DataFrame, seed: int, note: Callable[[str], None]) -> Array:
    """A fold for each pair. Pairs of one group share a fold; without groups, those of one tip do."""
    grouped = pairs["group"].n_unique() > 1
    if not grouped:
        note("The labelled pairs have no groups, so each tip's pairs were taken as one.")
    groups = pairs["group" if grouped else "tip"].fill_null("").rank("dense").to_numpy() - 1
    return np.asarray(np.random.default_rng(seed).permutation(groups.max() + 1)[groups] % FOLDS)


def _can_validate(truth: Array, sides: Array, folds: Array, note: Callable[[str], None]) -> bool:
    kinds = truth & (sides > 0.5), ~truth
    if all(len(np.unique(folds[kind])) > 1 for kind in kinds):
        return True
    note("A matcher was not cross-validated, as too few groups hold matches and mismatches.")
    return False
