"""Apply a model's arrays to one scanned batch of texts."""

from typing import NamedTuple

import numpy as np

from reviewpick.analysis import quality, tags
from reviewpick.analysis.analysed import Analysed, Sentences, Skimmed, Terms
from reviewpick.analysis.tone import Tone
from reviewpick.arrays import Array, Arrays, json_value, offsets_of
from reviewpick.text.detect import language_codes
from reviewpick.text.keys import find
from reviewpick.text.languages import CONTRAST, FOREIGN, LEAN, STOP
from reviewpick.text.lookup import Lookup
from reviewpick.text.phrases import join_phrases
from reviewpick.text.scan import Scan
from reviewpick.text.words import term_ids


class _Words(NamedTuple):
    rows: Array  # by form
    roles: Array
    tag_rows: Array  # by token, with phrases joined
    tones: Array


class Analyser:
    """Tables that are indexed by a term's row end in a row of zeros, which -1, an unknown term, selects."""

    def __init__(self, arrays: Arrays) -> None:
        about = json_value(arrays["about"])
        self._stemmer, self._language, self._arrays = about["stemmer"], about["language"], arrays
        weights = arrays["aspect_weights"].astype(np.float32) / 255
        self._evidence = tags.evidence_of(weights)
        self._telling = np.asarray(self._evidence.any(axis=1))
        self._keywords = np.vstack([weights >= tags.KEYWORD, np.zeros(weights.shape[1], bool)])
        self._is_keyword = np.asarray(self._keywords.any(axis=1))
        self._idf = np.append(arrays["idf"], np.float32(0))
        self._tone = Tone(arrays)
        self._form_keys, self._form_rows = Lookup(arrays["form_keys"]), find(arrays["ids"], arrays["form_ids"])

    def analyse(self, found: Scan) -> Analysed:
        (sentences, terms), (rows, roles, tag_rows, tones) = self._read(found)
        measures, prose = quality.text_measures(found, roles, self._idf[rows], sentences.aspects)
        return Analysed(
            sentences,
            tags.opinions(found, roles, tag_rows, self._evidence, tones, sentences.aspects, sentences.polarity),
            terms,
            language_codes(found, self._language),
            self._keyword_hits(found, tag_rows),
            quality.text_quality(measures, prose, self._arrays["quality_weights"]),
        )

    def skim(self, found: Scan) -> Skimmed:
        return self._read(found)[0]

    def _read(self, found: Scan) -> tuple[Skimmed, _Words]:
        ids, rows, roles = self._forms(found)
        firsts, token_rows, token_roles = found.token_offsets[:-1], rows.take(found.forms), roles.take(found.forms)
        tag_rows = join_phrases(found, ids, token_rows, self._arrays["beginnings"], self._arrays["ids"])
        masks = tags.tag(found, tag_rows, self._evidence, self._telling)

        content = token_roles & STOP == 0
        term_counts = np.add.reduceat(content, firsts, dtype=np.int64)
        stops = np.diff(found.token_offsets) - term_counts
        # A sentence in another language has no tone: German "die" and "war" are no complaints.
        foreign = np.add.reduceat(token_roles >= FOREIGN, firsts, dtype=np.int64) >= np.maximum(2 * stops, 2)
        tones, polarity = self._tone(found, ids, roles, token_rows, foreign)

        opening = token_roles[firsts]
        follows = np.ones(len(firsts) + 1, bool)
        follows[found.sentence_offsets] = False
        turns, leans = (follows[:-1] & (opening & role != 0) for role in (CONTRAST, LEAN))
        sentences = Sentences(
            found.sentence_offsets, found.start, found.end, found.words, masks, polarity, turns, leans
        )
        terms = Terms(offsets_of(term_counts), ids.take(found.forms.compress(content)))
        return Skimmed(sentences, terms), _Words(rows, roles, tag_rows, tones)

    def _forms(self, found: Scan) -> tuple[Array, Array, Array]:
        """Each form's term id, row and role. Only forms that the model has not met are stemmed."""
        arrays = self._arrays
        at = self._form_keys.rows(found.keys)
        ids, rows, roles = arrays["form_ids"][at], self._form_rows[at], arrays["form_roles"][at]
        new = np.flatnonzero(at < 0)
        ids[new] = term_ids(found.spell(new), self._stemmer)
        rows[new], roles[new] = find(arrays["ids"], ids[new]), 0
        return ids, rows, roles

    def _keyword_hits(self, found: Scan, rows: Array) -> Array:
        texts, aspects = len(found.lengths), self._keywords.shape[1]
        at = np.flatnonzero(self._is_keyword.take(rows))
        owners = np.repeat(np.arange(texts), np.diff(np.searchsorted(at, found.token_offsets[found.sentence_offsets])))
        hit, aspect = np.divmod(np.flatnonzero(self._keywords.take(rows[at], axis=0)), aspects)
        hits = np.bincount(owners[hit] * aspects + aspect, minlength=texts * aspects)
        return np.minimum(hits, 255).astype(np.uint8).reshape(texts, aspects)
