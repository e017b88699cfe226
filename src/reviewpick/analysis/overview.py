"""What a set of reviews says on each aspect, for a person who is checking the aspects."""

from typing import NamedTuple

import numpy as np
import polars as pl

from reviewpick.analysis.model import Model
from reviewpick.arrays import Array, mask_bits, owners_of

_EXAMPLE_LENGTH = 70  # characters


class AspectOverview(NamedTuple):
    name: str
    words: list[str]
    share: float  # of all sentences
    tone: float | None  # the mean, from -1 to 1
    praise: str | None
    fault: str | None


def overview(model: Model, texts: pl.Series) -> list[AspectOverview]:
    """The most talked-about aspect comes first."""
    analysed = model.analyse(texts)
    opinions, width = analysed.opinions, len(model.aspects)
    shares = mask_bits(analysed.sentences.aspects, width).sum(axis=0) / max(len(analysed.sentences.start), 1)
    owners, lengths = owners_of(opinions.offsets), opinions.end - opinions.start
    # A good example is about its aspect alone, and neither a fragment nor a ramble.
    clarity = -np.bitwise_count(opinions.aspects).astype(float) - np.abs(np.log(lengths / _EXAMPLE_LENGTH))

    def example(about: Array, sign: int) -> str | None:
        rows = np.flatnonzero(about & (sign * opinions.polarity > 0.3))
        if not len(rows):
            return None
        row = rows[np.argmax(clarity[rows] + sign * opinions.polarity[rows])]
        return str(texts[int(owners[row])][opinions.start[row] : opinions.end[row]])

    found = []
    for name, share, about in zip(model.aspects, shares, mask_bits(opinions.aspects, width).T, strict=True):
        tone = round(float(opinions.polarity[about].mean()), 3) if about.any() else None
        words = model.keywords[name]
        found.append(AspectOverview(name, words, round(float(share), 4), tone, example(about, 1), example(about, -1)))
    return sorted(found, key=lambda aspect: -aspect.share)
