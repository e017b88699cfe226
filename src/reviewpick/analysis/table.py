"""An analysis as a data frame."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from reviewpick.analysis.analysed import Sentences
from reviewpick.arrays import mask_bits, owners_of


def sentence_table(sentences: Sentences, aspects: Sequence[str]) -> pl.DataFrame:
    """A row a sentence: text_index, start, end, words, aspects and polarity."""
    masks = pl.Series(sentences.aspects).unique().sort().to_numpy()
    names = np.array(aspects, object)
    lists = pl.Series([names[bits].tolist() for bits in mask_bits(masks, len(aspects))], dtype=pl.List(pl.String))
    return pl.DataFrame(
        {
            "text_index": owners_of(sentences.offsets),
            "start": sentences.start,
            "end": sentences.end,
            "words": sentences.words,
            "aspects": lists.gather(np.searchsorted(masks, sentences.aspects)),
            "polarity": sentences.polarity,
        }
    )
