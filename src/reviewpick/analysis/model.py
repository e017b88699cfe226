"""A frozen model of a shop's reviews. Everything that it gives depends on the review and the model alone."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
import polars as pl

from reviewpick.analysis.analysed import Analysed, Skimmed, joined, joined_skims
from reviewpick.analysis.analyser import Analyser
from reviewpick.analysis.quality import review_quality
from reviewpick.analysis.vocabulary import Vocabulary
from reviewpick.arrays import Array, Arrays, json_value
from reviewpick.errors import RequestError
from reviewpick.text.scan import Scan, scan

_CHUNK_BYTES = 1_000_000  # of text: the arrays of so much stay in the processor's cache
_MOST_THREADS = 8
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Model:
    aspects: tuple[str, ...]
    keywords: dict[str, list[str]] = field(repr=False)
    summary: str
    _arrays: Arrays = field(repr=False)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Model:
        about = json_value(arrays["about"])
        return cls(tuple(about["keywords"]), about["keywords"], about["summary"], arrays)

    def to_arrays(self) -> Arrays:
        return dict(self._arrays)

    @property
    def seeds(self) -> dict[str, list[str]]:
        """The words that each aspect was learned from, in the form that `aspects=` takes."""
        return dict(json_value(self._arrays["about"])["seeds"])

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.from_arrays(self._arrays)

    @cached_property
    def _analyser(self) -> Analyser:
        return Analyser(self._arrays)

    def analyse(self, texts: pl.Series | Sequence[str | None]) -> Analysed:
        """Sentences, aspects, tone and terms. A null or empty text has no sentences."""
        return _in_chunks(_column(texts), self._analyser.analyse, joined)

    def skim(self, texts: pl.Series | Sequence[str | None]) -> Skimmed:
        """Just the sentences and terms of `analyse`, in less time."""
        return _in_chunks(_column(texts), self._analyser.skim, joined_skims)

    def quality(self, reviews: pl.DataFrame, analysed: Analysed) -> Array:
        """From 0 to 1 for each review, by its text, its votes for its age, its date and whether it is verified."""
        return review_quality(reviews, analysed.text_quality, self._arrays["vote_scale"])


def _in_chunks(column: pl.Series, work: Callable[[Scan], _Result], join: Callable[[list[_Result]], _Result]) -> _Result:
    if column.estimated_size() <= _CHUNK_BYTES:
        return work(scan(column.to_list()))
    ends = np.cumsum(column.str.len_bytes().to_numpy(), dtype=np.int64)
    cuts = [0, *(np.flatnonzero(np.diff(ends // _CHUNK_BYTES)) + 1).tolist(), len(column)]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return join(list(pool.map(lambda cut: work(scan(column[cut[0] : cut[1]].to_list())), pairwise(cuts))))


def _column(texts: pl.Series | Sequence[str | None]) -> pl.Series:
    if isinstance(texts, str):
        raise RequestError("One string was given where a list of texts is needed. Put it in a list.")
    if hasattr(texts, "columns") or isinstance(texts, Mapping):  # or the names of its columns would be analysed
        raise RequestError("A whole table was given where a list of texts is needed. Give its column of texts.")
    try:
        if hasattr(texts, "fillna"):  # pandas, whose missing values are not None
            texts = texts.astype(object).fillna("")  # type: ignore[union-attr]
        column = texts.cast(pl.String) if isinstance(texts, pl.Series) else pl.Series(list(texts), dtype=pl.String)
    except (TypeError, ValueError, pl.exceptions.PolarsError) as error:
        raise RequestError("The texts are not all valid strings. Give a list or a series of strings.") from error
    return column.fill_null("") if column.has_nulls() else column
