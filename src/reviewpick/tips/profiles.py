"""What a reader writes about, for people to read (PeRView section 3.3)."""

import calendar
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from reviewpick.analysis.vocabulary import Vocabulary
from reviewpick.arrays import owners_of
from reviewpick.tips.fit import idf_of
from reviewpick.tips.matcher import Matcher
from reviewpick.tips.snippets import sentence_snippets
from reviewpick.tips.subjects import WITHOUT_ASPECT

MOST_SHOWN = 15
_DATES = frozenset(day + ending for day in (*calendar.day_name, *calendar.month_name) for ending in ("", "s"))
_NO_WORD = re.compile(r"([\W\d]+|[a-z])$")
_WORD = re.compile(r"[^\W_]+(?:['’&-][^\W_]+)*")


class Keyword(NamedTuple):
    word: str
    weight: float  # tf-idf, less for a word that names no subject, as a share of the reader's highest
    tone: float  # the mean polarity of the sentences that use it


class NamedThing(NamedTuple):
    name: str
    mentions: int
    tone: float


class Profile(NamedTuple):
    texts: int  # how many reviews and tips it rests on
    category: str | None  # the aspect that holds most of the reader's tf-idf
    keywords: list[Keyword]
    named_things: list[NamedThing]
    stated: list[str]

    def to_dict(self) -> dict[str, Any]:
        keywords, things = ([row._asdict() for row in rows] for rows in (self.keywords, self.named_things))
        return self._asdict() | {"keywords": keywords, "named_things": things}


def build_profile(matcher: Matcher, texts: Sequence[str], stated: Sequence[str] = ()) -> Profile:
    vocabulary, analysed = matcher.model.vocabulary, matcher.model.skim(texts)
    found, snippets = analysed.sentences, matcher.prepared(sentence_snippets(analysed))
    sentences = [
        texts[at][start:end] for at, start, end in zip(owners_of(found.offsets), found.start, found.end, strict=True)
    ]
    terms, places, counts = np.unique(snippets.ids, return_inverse=True, return_counts=True)
    rows = vocabulary.rows(terms)
    naming = np.where(rows >= 0, matcher.knowledge.subjects.naming[rows], WITHOUT_ASPECT)
    weights = counts * idf_of(terms, vocabulary) * naming**2  # plain tf-idf puts "good" and "get" first

    tones = np.bincount(places, found.polarity[owners_of(snippets.offsets)]) / counts
    spelled = _spellings(matcher, sentences)
    best = [at for at in np.argsort(-weights, kind="stable") if terms[at] in spelled][:MOST_SHOWN]
    keywords = [
        Keyword(spelled[terms[at]], round(float(weights[at] / weights[best[0]]), 3), round(float(tones[at]), 3))
        for at in best
    ]

    named: dict[str, list[float]] = defaultdict(list)
    for sentence, polarity in zip(sentences, found.polarity.tolist(), strict=True):
        for name in _names_in(sentence, vocabulary):
            named[name].append(polarity)
    things = [NamedThing(name, len(own), round(sum(own) / len(own), 3)) for name, own in named.items()]
    things.sort(key=lambda thing: -thing.mentions)

    by_aspect = weights[rows >= 0] @ vocabulary.aspect_weights[rows[rows >= 0]]
    category = matcher.model.aspects[by_aspect.argmax()] if by_aspect.any() else None
    return Profile(len(texts), category, keywords, things[:MOST_SHOWN], list(stated))


def _spellings(matcher: Matcher, sentences: list[str]) -> dict[int, str]:
    """For each prepared term, a word by which the reader wrote it: the right spelling, where they used it."""
    words = [
        pair
        for sentence in sentences
        for pair in matcher.model.vocabulary.words(sentence)
        if not _NO_WORD.match(pair[0])
    ]
    offsets, ids = matcher.preparation.apply(
        np.arange(len(words) + 1), np.array([term for _, term in words], np.uint32)
    )
    rewritten = {int(ids[offsets[at]]): words[at][0] for at in np.flatnonzero(np.diff(offsets))}
    return rewritten | {term: word for word, term in reversed(words)}


def _names_in(sentence: str, vocabulary: Vocabulary) -> list[str]:
    """Runs of capitalised words. A sentence's first word proves nothing, and nor does a sentence set in capitals."""
    words = list(_WORD.finditer(sentence))[1:]
    if not any(word[0].islower() for word in words):
        return []
    runs: list[list[int]] = []
    for word in words:
        if word[0][0].isupper() and not word[0].isupper() and vocabulary.words(word[0]):
            if runs and sentence[runs[-1][1] : word.start()] == " ":
                runs[-1][1] = word.end()
            else:
                runs.append(list(word.span()))
    return [sentence[start:end] for start, end in runs if sentence[start:end] not in _DATES]
