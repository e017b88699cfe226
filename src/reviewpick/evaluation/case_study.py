"""PTRS Table 3: one reader's withheld review beside each method's first pick, with the aspects marked."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from reviewpick.evaluation.cases import Trial, importance_in
from reviewpick.evaluation.findings import Table
from reviewpick.evaluation.measures import cosine
from reviewpick.evaluation.sets import Sets
from reviewpick.index.index import Index

_WORDS = r"\S+"


def case_study(trial: Trial, top_picks: Mapping[str, Sets]) -> Table:
    """The case is the first drawn that is easy to read, whichever method does well on it."""
    words = trial.withheld["text"].str.count_matches(_WORDS).to_numpy()
    at = int(np.argmax((np.count_nonzero(trial.truths, axis=1) >= 3) & (words <= 150)))
    case = trial.cases[at]
    shown = {"withheld review": trial.withheld[at]}
    shown |= {method: case.reviews[sets[at]] for method, sets in top_picks.items() if len(sets[at])}
    reviews = pl.concat(review.select("rating", "helpful_votes", "text") for review in shown.values())
    frame = reviews.select(
        source=pl.Series(list(shown)),
        stars="rating",
        votes="helpful_votes",
        words=pl.col("text").str.count_matches(_WORDS),
        cosine=pl.Series(cosine(importance_in(trial.index, reviews["text"]), trial.truths[at])),
        text=pl.Series([marked(trial.index, text) for text in reviews["text"]]),
    )
    caption = (
        "Each method's pick at k = 1, and its cosine with the withheld review. The case is the first drawn that has "
        "three aspects in at most 150 words: it is not chosen for its result."
    )
    return Table("ptrs_case_study", "A case study (PTRS Table 3)", caption, frame)


def marked(index: Index, text: str) -> str:
    """The text with each sentence's aspects in brackets after it."""
    for end, aspects in index.analyze([text]).select("end", "aspects").reverse().iter_rows():
        if aspects:
            text = f"{text[:end]} [{', '.join(aspects)}]{text[end:]}"
    return text
