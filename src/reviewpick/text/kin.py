"""English words that are known to mean one topic, whatever their vectors say."""

from functools import cache
from importlib.resources import files

from reviewpick.text.words import term_ids


def kin_of(term: int, stemmer: str) -> frozenset[int]:
    """The ids of the terms that go with this one. It is among them if there are any."""
    return _table(stemmer).get(term, frozenset()) if stemmer in ("english", "porter") else frozenset()


@cache
def _table(stemmer: str) -> dict[int, frozenset[int]]:
    table: dict[int, frozenset[int]] = {}
    for line in (files(__package__) / "kin.txt").read_text("utf-8").splitlines():
        terms = frozenset(term_ids(line.partition("#")[0].split(), stemmer))
        table |= {term: table.get(term, terms) | terms for term in terms}
    return table
