"""Choose a build's similarities, and learn from the corpus just what those need."""

from collections.abc import Callable, Collection
from pathlib import Path

import polars as pl

from reviewpick.analysis.model import Model
from reviewpick.tips.similarities import Knowledge, Side
from reviewpick.tips.snippets import sentence_snippets
from reviewpick.tips.spelling import is_english, word_uses
from reviewpick.tips.topics import learn_topics
from reviewpick.tips.wordnet import HOW_TO_INSTALL, learn_senses, open_wordnet

_SAMPLE_CHARACTERS = 2_000_000
_LONGEST_TEXT = 5000
_SENTENCES_FOR_TOPICS = 8000


def classifier_name(
    model: Model, preset: str | None, encoder: str | Path | None, notify: Callable[[str], None] | None
) -> str:
    """The name of a shipped classifier."""
    if preset != "paper":
        encoded = encoder not in (None, "none") and (encoder != "default" or is_english(model.vocabulary))
        return "default" if encoded else "no encoder"
    if open_wordnet() is not None:
        return "paper"
    if notify:
        notify(f"WordNet is not installed, so the paper's matcher has only Eq. 16 to 18. To add it: {HOW_TO_INSTALL}")
    return "paper without WordNet"


def sample_texts(sample: pl.DataFrame) -> pl.Series:
    """An even part of the sample, of bounded length."""
    texts = sample["text"].drop_nulls()
    step = 1 + int(texts.str.len_bytes().clip(0, _LONGEST_TEXT).cast(pl.Int64).sum()) // _SAMPLE_CHARACTERS
    return texts.gather_every(step).str.head(_LONGEST_TEXT)


def learn_knowledge(model: Model, known: Knowledge, similarities: Collection[str], texts: pl.Series) -> Knowledge:
    """Add to `known` whatever the named similarities need and it lacks."""
    learned = dict(known.learned)
    if "topics" in similarities and "topics" not in learned:
        sentences = Side(sentence_snippets(model.skim(texts)), known)
        counts = sentences.known(sentences.bags.counts)
        learned["topics"] = learn_topics(counts[:: 1 + counts.shape[0] // _SENTENCES_FOR_TOPICS])
    if "wordnet" in similarities and "senses" not in learned:
        learned |= learn_senses(open_wordnet(), word_uses(texts)["word"].to_list(), model.vocabulary)
    return Knowledge(model.vocabulary, learned)
