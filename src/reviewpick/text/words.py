"""The words, stems and term ids of one short text, without the compiled scanner."""

import re
import threading
from collections.abc import Iterable
from functools import cache
from zlib import crc32

import numpy as np
import Stemmer

from reviewpick.arrays import Array
from reviewpick.text.characters import MARKS, UNSPACED

_LETTERS = f"(?:[^\\W_{UNSPACED}\U00010000-\U0010ffff]|[{MARKS}])+"
_WORD = re.compile(f"[{UNSPACED}]|{_LETTERS}(?:'{_LETTERS})*")
_ONE_FOR_ONE = str.maketrans({"’": "'", "´": "'", "`": "'", "İ": "i", "Σ": "σ"})  # as the scanner folds them
_LONGEST_STEMMED = 40
# English stemming would merge these with words that mean something else in a review: friend, set, rate, add, park.
_KEPT_WHOLE = """accommodating appointed attentive crowded dated friendly helpful lighting likely lovely
parking rated rating ratings responsive setting settings sickness timely useful"""
_OWN_STEMS = {word: word.removesuffix("s") for word in _KEPT_WHOLE.split()} | {"added": "add", "adding": "add"}
_stemmers = threading.local()  # a stemmer holds state, so threads cannot share one


def words_of(text: str) -> list[str]:
    """The lower-case words of `text`, just as `scan` finds them."""
    return _WORD.findall((text if text.isascii() and "`" not in text else text.translate(_ONE_FOR_ONE)).lower())


def stems_of(words: Iterable[str], stemmer: str) -> list[str]:
    """Stem with the Snowball algorithm of that name; "" leaves words as they are."""
    if not stemmer:
        return list(words)
    made = vars(_stemmers)
    if stemmer not in made:
        made[stemmer] = Stemmer.Stemmer(stemmer, 0)
    plain = [word[:_LONGEST_STEMMED].removesuffix("'s") for word in words]
    stems: list[str] = made[stemmer].stemWords(plain)
    return list(map(_OWN_STEMS.get, plain, stems)) if stemmer == "english" else stems


def term_ids(words: Iterable[str], stemmer: str) -> list[int]:
    return [crc32(stem.encode()) for stem in stems_of(words, stemmer)]


@cache
def confusable_ids() -> set[frozenset[int]]:
    """The pairs of terms that are kept apart on purpose. An encoder, too, takes "parking" for "park"."""
    words = _KEPT_WHOLE.split()
    merged = (crc32(stem.encode()) for stem in Stemmer.Stemmer("english").stemWords(words))
    return set(map(frozenset, zip(term_ids(words, "english"), merged, strict=True)))


def word_keys(words: Iterable[str]) -> Array:
    """The hash (uint64, FNV-1a over code points) by which `scan` knows each unstemmed word."""
    return np.array([word_key(word) for word in words], np.uint64)


def word_key(word: str) -> int:
    key = KEY_START
    for character in word:
        key = ((key ^ ord(character)) * KEY_STEP) & 0xFFFFFFFFFFFFFFFF
    return key


KEY_START = 0xCBF29CE484222325
KEY_STEP = 0x100000001B3
