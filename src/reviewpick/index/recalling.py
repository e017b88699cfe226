"""Keep an item's analysis in its record and get it back, so that an update analyses only the texts that changed."""

from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl

from reviewpick.analysis.analysed import Analysed, Opinions, Sentences, Terms, joined, taken
from reviewpick.analysis.model import Model
from reviewpick.arrays import Array, Arrays, unpack
from reviewpick.selection.item import Passages


def analysis_parts(analysed: Analysed, seqs: Array, start: int, end: int) -> dict[str, Arrays]:
    """The analysis of the reviews start:end, in two parts: what requests read, and what only updates do."""
    sentences, opinions, terms = analysed.sentences, analysed.opinions, analysed.terms
    own = slice(sentences.offsets[start], sentences.offsets[end])
    held = slice(opinions.offsets[start], opinions.offsets[end])
    term_offsets = terms.offsets[own.start : own.stop + 1]
    passages = Passages(
        offsets=(sentences.offsets[start : end + 1] - own.start).astype(np.int32),
        start=sentences.start[own],
        end=sentences.end[own],
        words=sentences.words[own],
        aspects=sentences.aspects[own],
        polarity=sentences.polarity[own],
        joins_previous=sentences.turns[own] | sentences.leans[own],
        opinion_offsets=(opinions.offsets[start : end + 1] - held.start).astype(np.int32),
        opinion_spans=np.column_stack(
            [opinions.start[held], opinions.end[held], opinions.sentence[held] - own.start]
        ).astype(np.int32),
        opinion_aspects=opinions.aspects[held],
        opinion_polarity=opinions.polarity[held],
        term_offsets=(term_offsets - term_offsets[0]).astype(np.int32),
        terms=terms.ids[term_offsets[0] : term_offsets[-1]],
    )
    by_text = {name: getattr(analysed, name)[start:end] for name in Analysed._fields[3:]}
    rest = by_text | {"seq": seqs[start:end], "turns": sentences.turns[own], "leans": sentences.leans[own]}
    return {"passages": passages._asdict(), "measures": rest}


def analyse_changed(
    model: Model, reviews: pl.DataFrame, records: Iterable[Mapping[str, bytes]], changed: Array
) -> Analysed:
    """What `model.analyse` gives for the reviews' texts. `records` are their items' from before `changed` seqs did."""
    stored = [(Passages(**unpack(parts["passages"])), unpack(parts["measures"])) for parts in records]
    seqs = reviews["seq"].to_numpy()
    fresh = np.flatnonzero(np.isin(seqs, changed))
    parts = [_recalled(*own) for own in stored]
    if len(fresh):
        parts.append(model.analyse(reviews["text"].gather(fresh)))
    held = np.concatenate([*(rest["seq"] for _, rest in stored), seqs[fresh]])
    order = np.argsort(held, kind="stable")  # so of a seq that is there twice, the fresh one comes last
    return taken(joined(parts), order[np.searchsorted(held[order], seqs, "right") - 1])


def _recalled(passages: Passages, rest: Arrays) -> Analysed:
    start, end, sentence = passages.opinion_spans.T
    return Analysed(
        Sentences(*passages[:6], rest["turns"], rest["leans"]),
        Opinions(passages.opinion_offsets, sentence, start, end, passages.opinion_aspects, passages.opinion_polarity),
        Terms(passages.term_offsets, passages.terms),
        *(rest[name] for name in Analysed._fields[3:]),
    )
