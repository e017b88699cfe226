"""Turn a choice of rows into a selection: texts, highlights, reasons and the overview."""

import datetime
from collections.abc import Sequence

from reviewpick.index import excerpts, spans
from reviewpick.index.choice import Choice
from reviewpick.index.filters import EPOCH
from reviewpick.index.interests import Interests
from reviewpick.index.reasons import INCENTIVISED, Reasoner
from reviewpick.index.request import Request
from reviewpick.index.results import Highlight, Pick, Selection, Tip, Topic
from reviewpick.index.view import Item, View
from reviewpick.readers.importance import to_shares
from reviewpick.selection.item import Passages
from reviewpick.store import texts


def present(view: View, item: Item, request: Request, choice: Choice, interests: Interests) -> Selection:
    passages, notes = view.passages(item), [*interests.notes, *choice.notes]
    if "general" not in item.memo:
        item.memo["general"] = to_shares(item.typical).tolist()
    reasoner = Reasoner(interests, item.memo["general"])
    kept = None
    if request.words is not None:
        kept = excerpts.sentences_to_keep(item.reviews, passages, choice, interests, request.words)
        if not all(kept):
            notes.append(f"{request.words} words hold only {sum(map(bool, kept))} of the picks in whole sentences.")

    picks = []
    stored = texts.shown_reviews(view.session, item.reviews.seq.take(choice.rows).tolist() if choice.rows else [])
    for number, row in enumerate(choice.rows):
        review_id, title, whole, rating, author, day, votes, verified, incentivised, photos, _ = stored[number]
        text, shifts = whole, None
        if kept is not None:
            if not kept[number]:
                continue
            text, shifts = excerpts.excerpt(whole, passages, row, kept[number])
        rating = rating and round(rating, 2)
        credited = reasoner.credit(_said(item, passages, row, interests, shifts))
        reason = choice.reasons[number] if choice.reasons else reasoner.reason(credited, rating)
        if choice.tips:
            tips, highlights = _tips_shown(passages, row, choice.tips[number], view.aspects, shifts)
        else:
            asked = reasoner.own if interests.basis == "cares" else ()
            tips, highlights = (
                (),
                [h for one in credited for h in (one.everything if one.topic in asked else one.telling)],
            )
        picks.append(
            Pick(
                review_id,
                title,
                text,
                text is not whole,
                rating,
                author,
                None if day is None else datetime.date.fromordinal(day + EPOCH),
                votes,
                None if verified is None else bool(verified),
                None if incentivised is None else bool(incentivised),
                photos,
                reason + INCENTIVISED if incentivised else reason,
                tuple([interests.names[one.topic] for one in credited]),
                spans.in_order(highlights or _strongest_sentence(passages, row, shifts)),
                tips,
            )
        )
    item_id, name, count, stars = item.row
    basis = interests.basis
    return Selection(
        item_id, name, count, stars and round(stars, 2), request.method, basis, picks, overview(interests), notes
    )


def overview(interests: Interests) -> list[Topic]:
    lines = zip(interests.names, interests.weights.round(4).tolist(), *interests.topics.tally.T.tolist(), strict=True)
    return sorted([Topic._make(line) for line in lines if line[2]], key=lambda topic: -topic.interest)


def _said(
    item: Item, passages: Passages, row: int, interests: Interests, shifts: dict[int, int] | None
) -> list[spans.Said]:
    plain = shifts is None and interests.relevance is None  # then it is the same for every reader
    said: list[spans.Said] | None = item.memo.get(row) if plain else None
    if said is None:
        found = spans.spans_of(passages, row, interests.relevance, len(item.typical))
        said = spans.by_topic(_moved(found, shifts), interests.names)
        if plain:
            item.memo[row] = said
    return said


def _moved(found: list[spans.Span], shifts: dict[int, int] | None) -> list[spans.Span]:
    """The spans that an excerpt keeps, at their places in it."""
    if shifts is None:
        return found
    kept = (span for span in found if span.sentence in shifts)
    return [spans.Span(start + shifts[at], end + shifts[at], at, *rest) for start, end, at, *rest in kept]  # type: ignore[arg-type]


def _strongest_sentence(passages: Passages, row: int, shifts: dict[int, int] | None) -> list[Highlight]:
    """For a review that names no aspect."""
    shown = range(*passages.offsets[row : row + 2].tolist()) if shifts is None else shifts
    strongest = sorted(shown, key=lambda sentence: -abs(passages.polarity[sentence]))[:1]
    return [
        spans.highlight_of(span, ()) for span in _moved([spans.whole_sentence(passages, s) for s in strongest], shifts)
    ]


def _tips_shown(
    passages: Passages, row: int, tips: Sequence[Tip], aspects: tuple[str, ...], shifts: dict[int, int] | None
) -> tuple[tuple[Tip, ...], list[Highlight]]:
    """The tips that the shown text bears out. Their sentences are its highlights."""
    first, last = passages.offsets[row : row + 2].tolist()
    sentence_at = {start: first + offset for offset, start in enumerate(passages.start[first:last].tolist())}
    shown, highlights = [], []
    for tip in tips:
        found = _moved([spans.whole_sentence(passages, sentence_at[start]) for start, _ in tip.sentences], shifts)
        highlights += [spans.highlight_of(s._replace(topics=int(passages.aspects[s.sentence])), aspects) for s in found]
        if found:
            shown.append(Tip(tip.text, tuple((span.start, span.end) for span in found)))
    return tuple(shown), highlights
