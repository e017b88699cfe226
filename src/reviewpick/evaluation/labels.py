"""Score the tagger and polarity on sentences that someone has labelled."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import polars as pl

from reviewpick.arrays import Array
from reviewpick.errors import SourceError
from reviewpick.evaluation.findings import Findings, Table
from reviewpick.index.index import Index

LabelSource: TypeAlias = str | os.PathLike[str] | pl.DataFrame

_SIGNS = {"positive": 1, "negative": -1, "neutral": 0, "conflict": 0, "mixed": 0, "": 0}
_SHAPE = 'Write each line as {"text": "Thin walls.", "aspects": ["noise"], "polarity": "negative"}.'


class Label(NamedTuple):
    text: str
    aspects: frozenset[str]  # case-folded
    sign: int  # 0 unless clearly positive or negative


def read_labels(source: LabelSource) -> tuple[str, list[Label]]:
    """The name and the labels of a JSON Lines file or a frame."""
    if isinstance(source, pl.DataFrame):
        name, rows = "frame", list(enumerate(source.iter_rows(named=True), 1))
    else:
        path = Path(source)
        if not path.is_file():
            raise SourceError(f"There is no file {path}. Check the path of the labelled sentences.")
        lines = enumerate(path.read_bytes().splitlines(), 1)
        name, rows = path.name, [(number, _parsed(line)) for number, line in lines if line.strip()]
    if not rows:
        raise SourceError(f"{name} holds no labelled sentence. {_SHAPE}")
    return name, [_label(row, f"Line {number} of {name}") for number, row in rows]


def label_experiment(index: Index, labelled: Sequence[tuple[str, list[Label]]]) -> Findings:
    """Only the aspects that a file uses are scored: of the others, its labels say nothing."""
    overall, by_aspect, notes = [], [], []
    known = {aspect.casefold() for aspect in index.aspects}
    for name, labels in labelled:
        aspects = sorted({aspect for label in labels for aspect in label.aspects})
        if unknown := [aspect for aspect in aspects if aspect not in known]:
            notes.append(
                f"{name} labels aspects that the model lacks, which count as missed: {', '.join(unknown)}. "
                "Give the same aspects to --aspects."
            )
        said, tone = _analysed(index, labels, aspects)
        truth = np.array([[aspect in label.aspects for aspect in aspects] for label in labels], bool)
        signs = np.array([label.sign for label in labels])
        overall.append(
            {"labels": name, "sentences": len(labels)}
            | _precision_and_recall(said, truth, "micro_f1")
            | {"with_polarity": np.count_nonzero(signs), "balanced_accuracy": balanced_accuracy(tone, signs)}
        )
        by_aspect += [
            {"labels": name, "aspect": aspect, "sentences": int(truth[:, column].sum())}
            | _precision_and_recall(said[:, column], truth[:, column], "f1")
            for column, aspect in enumerate(aspects)
        ]
    caption = (
        "Precision, recall and micro-F1 are over every pair of a sentence and an aspect. `balanced_accuracy` is the "
        "mean of the shares of positive and of negative sentences whose polarity has the right sign."
    )
    tables = [
        Table("labels_overall", "Aspects and polarity against labelled sentences", caption, pl.DataFrame(overall))
    ]
    if by_aspect:
        tables.append(Table("labels_by_aspect", "The same, by aspect", "", pl.DataFrame(by_aspect)))
    return Findings(tables, notes=notes)


def balanced_accuracy(tone: Array, signs: Array) -> float | None:
    """None unless there are labels of both signs. A tone of 0 is wrong either way."""
    if not {1, -1} <= set(signs.tolist()):
        return None
    return float(np.mean([(sign * tone[signs == sign] > 0).mean() for sign in (1, -1)]))


def _precision_and_recall(said: Array, truth: Array, f1_name: str) -> dict[str, float | None]:
    right, claimed, real = (int(marks.sum()) for marks in (said & truth, said, truth))
    return {
        "precision": right / claimed if claimed else None,
        "recall": right / real if real else None,
        f1_name: 2 * right / (claimed + real) if real else None,
    }


def _analysed(index: Index, labels: list[Label], aspects: list[str]) -> tuple[Array, Array]:
    """Where a labelled text splits into several sentences, it has all their aspects, and their tone by words."""
    said, tone = np.zeros((len(labels), len(aspects)), bool), np.zeros(len(labels))
    sentences = index.analyze([label.text for label in labels])
    for at, found, polarity, words in sentences.select("text_index", "aspects", "polarity", "words").iter_rows():
        folded = {aspect.casefold() for aspect in found}
        said[at] |= np.array([aspect in folded for aspect in aspects], bool)
        tone[at] += polarity * words
    return said, tone


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _label(row: Any, place: str) -> Label:
    if not isinstance(row, Mapping) or not isinstance(row.get("text"), str):
        raise SourceError(f"{place} is no JSON object with a text. {_SHAPE}")
    aspects, polarity = row.get("aspects") or [], row.get("polarity") or 0
    aspects = [aspects] if isinstance(aspects, str) else aspects
    if not isinstance(aspects, list) or not all(isinstance(aspect, str) for aspect in aspects):
        raise SourceError(f"{place} has aspects that are no list of names. {_SHAPE}")
    sign = (polarity > 0) - (polarity < 0) if isinstance(polarity, int | float) else _SIGNS.get(str(polarity).lower())
    if sign is None or (isinstance(polarity, int | float) and abs(polarity) > 1):
        raise SourceError(f"{place} has the polarity {polarity!r}. Give positive, negative or null.")
    return Label(row["text"], frozenset(aspect.strip().casefold() for aspect in aspects), sign)
