"""Tell each text's language by its stop words."""

from functools import cache

import numpy as np
from numba import njit

from reviewpick.arrays import Array
from reviewpick.text.languages import languages
from reviewpick.text.lookup import Lookup
from reviewpick.text.scan import Scan
from reviewpick.text.words import word_keys

_LEAST_SHARE = 0.1  # of a text's words, for its stop words to be more than chance


def language_codes(found: Scan, expected: str = "") -> Array:
    """Each text's ISO 639-1 code as `code_number` gives it, or 0. Doubt goes to the `expected` language."""
    keys, holders, codes = _markers()
    rows = keys.rows(found.keys)
    bounds = found.token_offsets[found.sentence_offsets]
    hits = np.zeros((len(bounds) - 1, len(codes)), np.int32)
    _count(bounds, found.forms, np.where(rows >= 0, holders[rows], 0), hits)
    usual = codes == code_number(expected)
    best = np.argmax(hits + 1.5 * (usual & (hits > 0)), axis=1)
    needed = np.maximum(_LEAST_SHARE * np.diff(bounds), 2 - usual[best])
    return np.where(hits[np.arange(len(best)), best] >= needed, codes[best], 0).astype(np.uint16)


def code_number(code: str) -> int:
    return int.from_bytes(code.encode(), "little")


@cache
def _markers() -> tuple[Lookup, Array, Array]:
    """The keys of all stop words, a bit for each language that has one, and the languages' codes."""
    lists = [word_keys(language.stop_words) for language in languages().values()]
    keys = np.unique(np.concatenate(lists))
    holders = np.sum([np.isin(keys, own) << bit for bit, own in enumerate(lists)], axis=0)
    return Lookup(keys), holders, np.array([code_number(code) for code in languages()])


@njit(cache=True, nogil=True)
def _count(bounds: Array, forms: Array, holders: Array, hits: Array) -> None:
    for text in range(len(bounds) - 1):
        for token in range(bounds[text], bounds[text + 1]):
            bits, language = holders[forms[token]], 0
            while bits:
                hits[text, language] += bits & 1
                bits >>= 1
                language += 1
