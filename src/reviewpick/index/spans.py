"""The spans of one review that say something on a topic, and which of them to highlight."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.index.results import Highlight
from reviewpick.selection.item import Passages
from reviewpick.selection.sides import FAULT, PRAISE, sides_of

_SIDE_NAMES: dict[int, Literal["praise", "fault"]] = {PRAISE: "praise", FAULT: "fault"}


class Span(NamedTuple):
    start: int
    end: int
    sentence: int  # its row in the item's passages
    topics: int  # a bit mask
    polarity: float
    side: int


class Said(NamedTuple):
    """What a review says on one topic."""

    topic: int
    weight: float  # grows with the share of the review that is about it
    faults: bool
    telling: list[Highlight]  # the strongest praise and the strongest fault, each with the rest of its sentence
    everything: list[Highlight]


def spans_of(passages: Passages, row: int, rating: Array, relevance: Array | None, aspect_count: int) -> list[Span]:
    """A review's opinions, with the free-text topics in `relevance` (sentences x phrases) added to them."""
    own = slice(*passages.opinion_offsets[row : row + 2].tolist())
    polarity = passages.opinion_polarity[own]
    columns = passages.opinion_spans[own], passages.opinion_aspects[own], polarity, sides_of(polarity, rating)
    spans = [Span(*place, *rest) for place, *rest in zip(*(column.tolist() for column in columns), strict=True)]
    if relevance is None:
        return spans
    first, last = passages.offsets[row : row + 2].tolist()
    for offset, phrase in np.argwhere(relevance[first:last]).tolist():
        sentence, bit = first + offset, 1 << (aspect_count + phrase)
        if not any(span.sentence == sentence for span in spans):
            spans.append(whole_sentence(passages, sentence, rating))
        spans = [span._replace(topics=span.topics | bit) if span.sentence == sentence else span for span in spans]
    return sorted(spans)


def whole_sentence(passages: Passages, sentence: int, rating: Array) -> Span:
    start, end, polarity = (column[sentence].item() for column in (passages.start, passages.end, passages.polarity))
    return Span(start, end, sentence, 0, polarity, int(sides_of(passages.polarity[sentence], rating)))


def highlight_of(span: Span, names: tuple[str, ...]) -> Highlight:
    topics = tuple(names[topic] for topic in bits(span.topics))
    return Highlight(span.start, span.end, topics, round(span.polarity, 3), _SIDE_NAMES.get(span.side))


def by_topic(spans: list[Span], names: tuple[str, ...]) -> list[Said]:
    in_sentence: dict[int, list[Highlight]] = {}
    on_topic: dict[int, list[tuple[float, int, Highlight]]] = {}
    lengths: dict[int, float] = {}
    for span in spans:
        highlight, topics = highlight_of(span, names), bits(span.topics)
        in_sentence.setdefault(span.sentence, []).append(highlight)
        for topic in topics:
            on_topic.setdefault(topic, []).append((span.polarity, span.sentence, highlight))
            lengths[topic] = lengths.get(topic, 0) + (span.end - span.start) / len(topics)
    total, said = sum(lengths.values()), []
    for topic, remarks in on_topic.items():
        (worst, fault, lowest), (best, praise, highest) = min(remarks), max(remarks)
        faults, praises = lowest.side == "fault", highest.side == "praise"
        telling = (in_sentence[fault] if faults else []) + (in_sentence[praise] if praises or not faults else [])
        everything = [highlight for _, sentence, _ in remarks for highlight in in_sentence[sentence]]
        said.append(Said(topic, (lengths[topic] / total) ** 0.5, faults and -worst >= best, telling, everything))
    return said


def bits(mask: int) -> list[int]:
    found = []
    while mask:
        found.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return found


def in_order(highlights: Iterable[Highlight]) -> tuple[Highlight, ...]:
    return tuple(sorted(set(highlights)))
