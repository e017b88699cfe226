"""Choose a build's similarities, and learn from the corpus just what those need."""

from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl

from reviewpick.arrays import Arrays
from reviewpick.tips.similarities import Side
from reviewpick.tips.spelling import word_uses
from reviewpick.tips.topics import learn_topics
from reviewpick.tips.wordnet import HOW_TO_INSTALL, learn_senses, open_wordnet

_SENTENCES_FOR_TOPICS = 8000


def usable_similarities(preset: str | None, encoder: str | Path | None, notify: Callable[[str], None] | None) -> str:
    """The name of a shipped classifier."""
    if preset != "paper":
        return "default"
    if open_wordnet() is not None:
        return "paper"
    if notify:
        notify(f"WordNet is not installed, so the paper's matcher has only Eq. 16 to 18. To add it: {HOW_TO_INSTALL}")
    return "paper without WordNet"


def learn_for(names: Sequence[str], sentences: Side, texts: pl.Series) -> Arrays:
    """`sentences` are those of `texts`. What they have learned already is not learned again."""
    learned: Arrays = {}
    if "topics" in names and "topics" not in sentences.learned:
        counts = sentences.known(sentences.counts)
        learned["topics"] = learn_topics(counts[:: 1 + counts.shape[0] // _SENTENCES_FOR_TOPICS])
    if "wordnet" in names and "senses" not in sentences.learned:
        learned |= learn_senses(open_wordnet(), word_uses(texts)["word"].to_list(), sentences.vocabulary)
    return learned
