"""Gather the terms that look like topics into groups, each named by its strongest term."""

from dataclasses import dataclass

import numpy as np

from reviewpick.analysis.corpus import Corpus
from reviewpick.analysis.seeds import Seeds
from reviewpick.analysis.vectors import WordVectors
from reviewpick.arrays import Array
from reviewpick.text.kin import kin_of

_CANDIDATES = 250
_ALIKE = 0.38
_DESCRIBES = 0.45  # the cosine from which a word of opinion belongs to a topic, as "dirty" does to "cleanliness"


@dataclass
class Group:
    rows: list[int]
    worth: float
    given: bool = False  # a pack's aspect, which only absorbs


def topic_groups(corpus: Corpus, vectors: WordVectors, scores: Array, start: Seeds) -> list[Group]:
    """The groups that `start` lacks, best first. Each candidate joins the group most like it, or begins one."""
    candidates = np.argsort(-scores, kind="stable")[: min(_CANDIDATES, np.count_nonzero(scores))]
    groups = [Group(corpus.rows(words).tolist(), 0, given=True) for words in start.values()]
    for row in candidates.tolist():
        kin = kin_of(int(corpus.ids[row]), corpus.language.stemmer)
        likeness = [1 if corpus.ids[group.rows[0]] in kin else _likeness(vectors, row, group) for group in groups]
        if not groups:
            groups.append(Group([row], scores[row]))
            continue
        nearest = groups[int(np.argmax(likeness))]
        rivalry = 0 if nearest.given else scores[row] / scores[nearest.rows[0]]
        if max(likeness) < _ALIKE + 0.2 * rivalry:  # a word as strong as a group's name must be more like it to join
            novelty = min(1, 1.5 - 1.1 * max(likeness) / _ALIKE + 2 * rivalry)
            groups.append(Group([row], scores[row] * novelty))
        elif not nearest.given:
            nearest.rows.append(row)
            nearest.worth += scores[row] / 2
    if groups and len(candidates) and vectors.meaning.shape[1]:
        _add_opinion_words(
            corpus, vectors, groups, float(np.mean(scores[candidates] / corpus.counts[candidates] ** 0.75))
        )
    return sorted((group for group in groups if not group.given), key=lambda group: -group.worth)


def _likeness(vectors: WordVectors, row: int, group: Group) -> float:
    """Words belong together if they mean the same ("beef", "meat") or stand in the same places ("plot", "story")."""
    others = group.rows if group.given else group.rows[:3]
    meaning, company = vectors.meaning[others] @ vectors.meaning[row], vectors.company[others] @ vectors.company[row]
    trust = np.linalg.norm(vectors.company[others], axis=1) * np.linalg.norm(vectors.company[row])
    if vectors.meaning.shape[1]:
        alone = 1 if group.given else 1.6 - 0.6 * trust  # for rare words, meaning must stand in for company
        likeness = np.maximum(meaning * alone, (meaning + company) / 2)
    else:
        likeness = 0.6 * company / np.sqrt(np.maximum(trust, 1e-6))
    return float(max(likeness[0], 0.85 * likeness.max()))


def _add_opinion_words(corpus: Corpus, vectors: WordVectors, groups: list[Group], usual_score: float) -> None:
    """People say "noisy" more often than "the noise", so such words count toward a topic, and seed it."""
    rows = np.unique(corpus.rows(corpus.language.tones))
    rows = rows[(rows >= 0) & corpus.readable[rows] & ~corpus.general[rows]]
    rows = np.setdiff1d(rows, [row for group in groups for row in group.rows])
    rows = rows[np.argsort(corpus.counts[rows], kind="stable")]
    cosines = vectors.meaning[rows] @ vectors.meaning[[group.rows[0] for group in groups]].T
    for row, own in zip(rows.tolist(), cosines, strict=True):
        if own.max() >= _DESCRIBES:
            group = groups[int(own.argmax())]
            group.rows.insert(min(len(group.rows), 3), row)
            group.worth += usual_score * corpus.counts[row] ** 0.75 / 2
