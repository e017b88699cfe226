"""Each term's WordNet senses and their near relations, kept as numbers so that an index needs no WordNet."""

import warnings
from collections.abc import Iterable
from importlib.util import find_spec
from typing import Any

import numpy as np

from reviewpick.analysis.vocabulary import Vocabulary
from reviewpick.arrays import Arrays, offsets_of
from reviewpick.errors import PYTHON, install_command
from reviewpick.text.words import term_ids

HOW_TO_INSTALL = f"{install_command('wordnet')} && {PYTHON} -m nltk.downloader wordnet"
_SENSES = 2  # of each part of speech, commonest first
_STEPS = 4
_FADING = 0.7  # for each step away from a sense


def open_wordnet() -> Any | None:
    """NLTK's reader, if both it and its data are installed."""
    if find_spec("nltk") is None:
        return None
    from nltk.corpus import wordnet

    try:
        with warnings.catch_warnings(action="ignore"):
            wordnet.ensure_loaded()
    except LookupError:
        return None
    return wordnet


def learn_senses(wordnet: Any, words: list[str], vocabulary: Vocabulary) -> Arrays:
    """A sparse matrix of terms x senses, with unit rows. A term takes those of the first word with its stem."""
    rows = vocabulary.rows(np.array(term_ids(words, vocabulary.stemmer), np.uint32))
    spelled = dict(zip(rows[::-1].tolist(), words[::-1], strict=True))
    related = [_related(wordnet, spelled[row]) if row in spelled else {} for row in range(len(vocabulary.ids))]
    names = [name for senses in related for name in senses]
    return {
        "sense_offsets": offsets_of(np.array([len(senses) for senses in related])).astype(np.int32),
        "senses": np.unique(np.array(names, str), return_inverse=True)[1].astype(np.int32),
        "sense_weights": np.array([weight for senses in related for weight in _unit(senses.values())], np.float32),
    }


def _related(wordnet: Any, word: str) -> dict[str, float]:
    """The word's senses, and what they are kinds of or similar to."""
    weights: dict[str, float] = {}
    level = [sense for part in "nvar" for sense in wordnet.synsets(word, part)[:_SENSES]]
    for step in range(_STEPS):
        for sense in level:
            weights.setdefault(sense.name(), _FADING**step)
        level = [near for sense in level for near in sense.hypernyms() + (sense.similar_tos() if step == 0 else [])]
    return dict(sorted(weights.items()))


def _unit(weights: Iterable[float]) -> list[float]:
    vector = np.fromiter(weights, float)
    return list(vector / max(np.linalg.norm(vector), 1e-9))
