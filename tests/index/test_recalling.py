import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from reviewpick.arrays import pack
from reviewpick.index.recalling import analyse_changed, analysis_parts


def columns(analysed):
    return [*analysed.sentences, *analysed.opinions, *analysed.terms, *analysed[3:]]


@given(order=st.permutations(range(14)), kept=st.integers(1, 14), edited=st.sets(st.integers(0, 13)))
def test_what_is_recalled_is_what_analysing_every_text_gives(shop, reviews, order, kept, edited):
    with shop._database.reading() as session:
        model = shop._view(session).learned().model
    texts = ["!!!", *reviews["text"][:27]]
    before = model.analyse(texts[:12])
    items = [analysis_parts(before, np.arange(12), start, end) for start, end in ((0, 1), (1, 7), (7, 12))]
    records = [{name: pack(arrays) for name, arrays in parts.items()} for parts in items]

    now = pl.DataFrame({"seq": order[:kept], "text": [texts[seq + 14 * (seq in edited)] for seq in order[:kept]]})
    recalled = analyse_changed(model, now, records, np.array([*edited, 12, 13]))
    for ours, theirs in zip(columns(recalled), columns(model.analyse(now["text"])), strict=True):
        np.testing.assert_array_equal(ours, theirs, strict=True)
