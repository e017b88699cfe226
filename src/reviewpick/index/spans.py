"""The spans of a review that say something on a topic, and which of them to highlight."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from reviewpick.arrays import Array, gather, narrowest, owners_of
from reviewpick.index.results import Highlight
from reviewpick.selection.item import Passages
from reviewpick.selection.sides import FAULT, PRAISE, sides_of

_SIDE_NAMES: dict[int, Literal["praise", "fault"]] = {PRAISE: "praise", FAULT: "fault"}
_new = tuple.__new__  # as a named tuple's _make, at a third of the cost


class Span(NamedTuple):
    start: int
    end: int
    sentence: int  # its row in the item's passages
    side: int
    polarity: float
    topics: int  # a bit mask


class SpanTable(NamedTuple):
    """The opinions of some reviews."""

    span_offsets: Array  # reviews + 1
    span_places: Array  # spans x (start, end, sentence, side)
    span_polarity: Array
    span_topics: Array

    @classmethod
    def of(cls, passages: Passages, ratings: Array, rows: Array) -> SpanTable:
        own, offsets = gather(passages.opinion_offsets, rows)
        polarity = passages.opinion_polarity[own]
        sides = sides_of(polarity, ratings[rows][owners_of(offsets)])
        places = np.column_stack([passages.opinion_spans[own], sides])
        return cls(narrowest(offsets), narrowest(places), polarity, narrowest(passages.opinion_aspects[own]))

    def spans(self, review: int) -> list[Span]:
        own = slice(*self.span_offsets[review : review + 2].tolist())
        columns = *self.span_places[own].T.tolist(), self.span_polarity[own].tolist(), self.span_topics[own].tolist()
        return list(map(_new, repeat(Span), zip(*columns, strict=True)))


# What a review says on one topic: the topic; its weight, which grows with its share of the review; whether it faults
# more than it praises; a mask of the spans of the strongest praise and fault; and a mask of all the spans on it.
# Each span brings the rest of its sentence. A plain tuple, as every request unpacks dozens.
Said: TypeAlias = tuple[int, float, bool, int, int]


def with_phrases(
    spans: list[Span], passages: Passages, row: int, rating: float | None, relevance: Array, aspect_count: int
) -> list[Span]:
    """A review's opinions, with the free-text topics in `relevance` (sentences x phrases) added to them."""
    first, last = passages.offsets[row : row + 2].tolist()
    for offset, phrase in np.argwhere(relevance[first:last]).tolist():
        sentence, bit = first + offset, 1 << (aspect_count + phrase)
        if not any(span.sentence == sentence for span in spans):
            spans = [*spans, whole_sentence(passages, sentence, rating)]
        spans = [span._replace(topics=span.topics | bit) if span.sentence == sentence else span for span in spans]
    return sorted(spans)


def whole_sentence(passages: Passages, sentence: int, rating: float | None) -> Span:
    start, end, polarity = passages.start[sentence], passages.end[sentence], passages.polarity[sentence]
    side = sides_of(polarity, np.array(rating, np.float32))
    return Span(int(start), int(end), sentence, int(side), float(polarity), 0)


def highlights_of(spans: list[Span], names: tuple[str, ...]) -> list[Highlight]:
    return [
        _new(Highlight, (start, end, _named(topics, names), round(polarity * 1000) / 1000, _SIDE_NAMES.get(side)))
        for start, end, _, side, polarity, topics in spans
    ]


def by_topic(spans: list[Span]) -> list[Said]:
    in_sentence: dict[int, int] = {}
    for place, span in enumerate(spans):
        in_sentence[span.sentence] = in_sentence.get(span.sentence, 0) | 1 << place
    on_topic: dict[int, list[Any]] = {}  # the length, the lowest remark, the highest, and all of them
    for start, end, sentence, side, polarity, mask in spans:
        topics, remark = bits(mask), (polarity, (marks := in_sentence[sentence]), side)
        length = (end - start) / len(topics)
        for topic in topics:
            if so_far := on_topic.get(topic):
                so_far[:] = so_far[0] + length, min(so_far[1], remark), max(so_far[2], remark), so_far[3] | marks
            else:
                on_topic[topic] = [length, remark, remark, marks]
    total, said = sum([so_far[0] for so_far in on_topic.values()]), []
    for topic, (length, (worst, fault, lowest), (best, praise, highest), everything) in sorted(on_topic.items()):
        telling = praise if lowest != FAULT else fault | praise if highest == PRAISE else fault
        said.append((topic, (length / total) ** 0.5, lowest == FAULT and -worst >= best, telling, everything))
    return said


@lru_cache(4096)
def bits(mask: int) -> tuple[int, ...]:
    found = []
    while mask:
        found.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(found)


def in_order(highlights: Iterable[Highlight]) -> tuple[Highlight, ...]:
    return tuple(sorted(set(highlights)))


@lru_cache(4096)
def _named(topics: int, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([names[topic] for topic in bits(topics)])
