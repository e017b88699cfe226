"""For each aspect's praise and its complaints: the words that keep coming up, and the sentences that say it best."""

import datetime
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from reviewpick.arrays import Array, mask_bits, offsets_of
from reviewpick.index.view import View
from reviewpick.report.periods import DAYS, date_of
from reviewpick.report.remarks import Remarks
from reviewpick.store import texts
from reviewpick.store.records import ItemRow

QUOTES = 3
_QUOTES_TRIED = 100  # a shop may have one sentence thousands of times over
_LONGEST_QUOTE = 400  # characters
_THEMES = 6
_FEWEST_USES = 3
_LEAST_EVIDENCE = 7  # in nats: a word used three times must be ten times as common here as elsewhere
_SPELLINGS_TRIED = 5


class Quote(NamedTuple):
    """A whole sentence, of which `said` takes the side. It holds nothing of its author."""

    before: str
    said: str
    after: str
    item: ItemRow
    review_id: str
    stars: float | None
    date: datetime.date | None
    incentivised: bool

    @property
    def sentence(self) -> str:
        return self.before + self.said + self.after


class Voice(NamedTuple):
    """One side on one aspect."""

    themes: list[str]
    quotes: list[Quote]


class Voices:
    def __init__(self, view: View, remarks: Remarks, items: Sequence[ItemRow]) -> None:
        self._view, self._remarks, self._items = view, remarks, items
        self._terms, columns = np.unique(remarks.terms, return_inverse=True)
        shape = len(remarks.seq), len(self._terms)
        self._uses = csr_array((np.ones(len(columns), bool), columns, offsets_of(remarks.term_counts)), shape)
        self._uses.sum_duplicates()
        self._all_uses = self._uses.sum(axis=0)
        self._rarity = np.log(shape[0] / self._all_uses) ** 2  # "musty" tells an owner more than "told"
        self._about = mask_bits(remarks.aspects, len(view.aspects))
        days = np.sort(remarks.day)
        self._merit = remarks.merit + 0.4 * np.searchsorted(days, remarks.day) / max(len(days), 1)
        self._merit[np.diff(remarks.sentence).ravel() > _LONGEST_QUOTE] = -np.inf
        self._quoted: set[str] = set()

    def on(self, aspect: int, side: int) -> Voice:
        """No sentence is quoted twice, so ask for the aspects that matter most first."""
        rows, opposed = (np.flatnonzero(self._about[:, aspect] & (self._remarks.side == s)) for s in (side, -side))
        uses = self._uses[rows]
        own = uses.sum(axis=0)
        rate = own / max(len(rows), 1)
        elsewhere = (self._all_uses - own + 1) / (self._uses.shape[0] - len(rows) + 1)
        on_other_side = self._uses[opposed].sum(axis=0) / max(len(opposed), 1)
        # A term's part in the divergence of these remarks from all others: common here, and rare elsewhere.
        weight = rate * np.log(np.maximum(rate / elsewhere, 1))
        is_theme = (own >= _FEWEST_USES) & (rate > 2 * elsewhere) & (rate > 1.25 * on_other_side)
        is_theme &= weight * len(rows) >= _LEAST_EVIDENCE
        themes = [
            term
            for term in np.argsort(-weight * is_theme * self._rarity, kind="stable")[: 2 * _THEMES]
            if is_theme[term]
        ]
        name = {term for _, term in self._view.vocabulary().words(self._view.aspects[aspect])}
        themes = [term for term in themes if self._terms[term] not in name][:_THEMES]
        spelled = [self._spelling(term, rows[uses[:, [term]].nonzero()[0]]) for term in themes]
        return Voice([word for word in spelled if word], self._best(rows, uses, np.sqrt(weight * (own > 1))))

    def _best(self, rows: Array, uses: csr_array, weight: Array) -> list[Quote]:
        """Greedily, by merit and by how typical the words are. A word that has been quoted counts for less."""
        remarks, quotes, marked_down = self._remarks, list[Quote](), set[int]()
        merit, length = self._merit[rows], np.sqrt(remarks.term_counts[rows] + 4)
        scale = max(np.max(uses @ weight / length, initial=0), 1e-9)
        for _ in range(_QUOTES_TRIED):
            if len(quotes) == QUOTES or not np.isfinite(merit).any():
                break
            best = int(np.argmax(merit + 1.5 * (uses @ weight) / length / scale))
            quote = self._quote(rows[best])
            if best not in marked_down and not _is_tidy(quote.sentence) and len(marked_down) < _QUOTES_TRIED // 2:
                marked_down.add(best)
                merit[best] -= 0.8
            elif quote.sentence.casefold() in self._quoted:
                merit[best] = -np.inf
            else:
                self._quoted.add(quote.sentence.casefold())
                quotes.append(quote)
                weight[uses[[best]].indices] *= 0.4
                merit[remarks.seq[rows] == remarks.seq[rows[best]]] = -np.inf
                merit[remarks.item[rows] == remarks.item[rows[best]]] -= 0.5
        return quotes

    def _quote(self, row: int) -> Quote:
        remarks = self._remarks
        (review,) = texts.find(self._view.session, "reviews", "seq", [int(remarks.seq[row])])
        (start, end), (clause_start, clause_end) = remarks.sentence[row], remarks.clause[row]
        parts = review.text[start:clause_start], review.text[clause_start:clause_end], review.text[clause_end:end]
        date = date_of(remarks.day[row]) if 0 <= remarks.day[row] < DAYS else None
        item = self._items[remarks.item[row]]
        return Quote(*parts, item, review.review_id, review.rating, date, bool(review.incentivised))

    def _spelling(self, term: int, rows: Array) -> str | None:
        """Terms are stored as hashes of stems, so a term's usual word is read from a few sentences that use it."""
        said = " ".join(self._quote(row).said for row in rows[:_SPELLINGS_TRIED])
        words = Counter(word for word, found in self._view.vocabulary().words(said) if found == self._terms[term])
        return next((word for word, _ in words.most_common(1) if len(word) > 1 and not word.isdigit()), None)


def _is_tidy(sentence: str) -> bool:
    """Not a fragment, a point in a list, shouting or garbled."""
    opens = sentence[0].isalpha() and not sentence[0].islower()
    return opens and not sentence[-1].isalnum() and sentence.isprintable() and not sentence.isupper()
