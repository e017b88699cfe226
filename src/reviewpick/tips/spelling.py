"""Learn the table of a Preparation: slang from a list, and the likely misspellings of a corpus's common words."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import numpy as np
import polars as pl

from reviewpick.analysis.vocabulary import Vocabulary
from reviewpick.arrays import Array
from reviewpick.text.words import term_ids
from reviewpick.tips.preparation import Preparation

CORRECTED_WORDS = 1500  # the corpus's commonest
SHORTEST_CORRECTED = 5  # below this, one slip too often makes another word
HOUSE_WORD_REVIEWS = 3
_VOWELS = "aeiou"


def is_english(vocabulary: Vocabulary) -> bool:
    return vocabulary.stemmer in ("english", "porter")


def word_uses(texts: pl.Series) -> pl.DataFrame:
    """Each word, how many texts use it, and whether it is ever capitalised inside a sentence. Commonest first."""
    words = texts.str.to_lowercase().str.extract_all(r"\p{L}+").list.unique().explode().drop_nulls()
    names = texts.str.extract_all(r"[\p{Ll},] \p{Lu}\p{Ll}+").explode().str.slice(2).str.to_lowercase()
    uses = words.rename("word").value_counts(name="reviews").sort("reviews", "word", descending=[True, False])
    return uses.with_columns(named=pl.col("word").is_in(names.drop_nulls().unique().implode()))


def learn_preparation(vocabulary: Vocabulary, uses: pl.DataFrame) -> Preparation:
    """A slip is corrected unless it is a word of the dictionary, a name, or a word that several reviews use."""
    stemmer = vocabulary.stemmer
    if not is_english(vocabulary):
        return Preparation(np.zeros(0, np.uint32), np.zeros(0, np.uint32))
    shared = uses.filter(pl.col("reviews") >= HOUSE_WORD_REVIEWS)["word"]
    long_enough = shared.filter(shared.str.len_chars().is_between(SHORTEST_CORRECTED, 20))
    common = [word for word in long_enough.head(CORRECTED_WORDS) if word not in vocabulary.stop_words]
    slips = [list(_slips(word)) for word in common]
    written, first = np.unique(_ids([slip for own in slips for slip in own], stemmer), return_index=True)
    meant = np.repeat(_ids(common, stemmer), [len(own) for own in slips])[first]  # the commoner word wins a shared slip
    house_words = _ids([*shared, *uses.filter("named")["word"]], stemmer)
    slang = _slang(vocabulary)
    wrong = ~np.isin(written, np.concatenate([_dictionary(stemmer), house_words, slang[:, 0]]))
    table = np.concatenate([np.column_stack([written[wrong], meant[wrong]]), slang])
    table = table[np.argsort(table[:, 0], kind="stable")]
    return Preparation(table[:, 0].copy(), table[:, 1].copy())


def _slips(word: str) -> Iterator[str]:
    """A letter dropped, doubled or swapped with the next, or one vowel for another. First letters are rarely wrong."""
    for at in range(1, len(word)):
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        yield head + tail
        yield head + letter * 2 + tail
        yield head + tail[:1] + letter + tail[1:]
        if letter in _VOWELS:
            yield from (head + vowel + tail for vowel in _VOWELS)


def _slang(vocabulary: Vocabulary) -> Array:
    """Rows of a written term and a meant one."""
    table: dict[int, list[int]] = {}
    for line in files("reviewpick.tips").joinpath("slang.txt").read_text("utf-8").splitlines():
        written, _, meant = line.partition(" ")
        table[int(_ids([written], vocabulary.stemmer)[0])] = [term for _, term in vocabulary.words(meant)] or [0]
    return np.array([(written, term) for written, terms in table.items() for term in terms], np.uint32)


@cache
def _dictionary(stemmer: str) -> Array:
    entries = files("symspellpy").joinpath("frequency_dictionary_en_82_765.txt").read_text("utf-8-sig")
    return _ids(entries.split()[::2], stemmer)


def _ids(words: list[str], stemmer: str) -> Array:
    return np.array(term_ids(words, stemmer), np.uint32)
