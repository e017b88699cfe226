"""Apply a linear model of tone: a weight for each term, plain or negated, and for each pair of terms in a row."""

import numpy as np

from reviewpick.arrays import Array, Arrays
from reviewpick.text.clauses import moods
from reviewpick.text.keys import chain
from reviewpick.text.lookup import Lookup
from reviewpick.text.scan import AFTER_PAUSE, Scan

_LEARNED, _LEXICON = np.float32(0.45), np.float32(0.6)


class Tone:
    """Tables end in zeros, which -1, an unknown term or pair, selects."""

    def __init__(self, arrays: Arrays) -> None:
        self._pairs, self._bias = Lookup(arrays["pair_ids"]), arrays["tone_bias"]
        self._tables = [
            [np.append(arrays[f"{unit}_{kind}"], np.zeros(2, np.float32)) for unit in ("term", "pair")]
            for kind in ("tones", "priors")
        ]

    def __call__(self, found: Scan, form_ids: Array, roles: Array, rows: Array, foreign: Array) -> tuple[Array, Array]:
        """Each token's share of tone, and each sentence's polarity: 0 for a `foreign` one. `rows` are by token.

        The learned weights give the sign. They also hold that "the manager came" goes with few stars, so a
        sentence's tone is strong only where the lexicon agrees.
        """
        negated, stress = moods(found, roles)
        terms, pairs = 2 * rows + negated, self._pairs.rows(token_pairs(found, form_ids, negated))
        learned, listed = (by_term.take(terms) + by_pair.take(pairs) for by_term, by_pair in self._tables)
        felt, said = (np.add.reduceat(tones * stress, found.token_offsets[:-1]) for tones in (learned, listed))
        felt += self._bias * (felt != 0)
        polarity = np.tanh(_LEARNED * felt + _LEXICON * said * (felt * said > 0)) * ~foreign
        tones = _LEARNED * learned + _LEXICON * listed
        return tones * np.repeat(~foreign, np.diff(found.token_offsets)) if foreign.any() else tones, polarity


def pair_id(first: Array, second: Array, negated: Array) -> Array:
    return np.asarray(chain(first, second) ^ negated)


def token_pairs(found: Scan, form_ids: Array, negated: Array) -> Array:
    """For each token, the id of the pair that it ends; 0 at the start of a sentence or after a pause."""
    ids = form_ids.take(found.forms)
    pairs = np.zeros(len(ids), np.uint32)
    pairs[1:] = pair_id(ids[:-1], ids[1:], negated[:-1]) * (found.token_flags[1:] & AFTER_PAUSE == 0)
    pairs[found.token_offsets[:-1]] = 0
    return pairs
