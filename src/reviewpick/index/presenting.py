"""Turn a choice of rows into a selection: texts, highlights, reasons and the overview."""

from dataclasses import replace
from itertools import compress

from reviewpick.index import excerpts
from reviewpick.index.cards import cards_of, with_tips
from reviewpick.index.choice import Choice
from reviewpick.index.interests import Interests
from reviewpick.index.items import Decoded, Item
from reviewpick.index.reasons import explained, with_reason
from reviewpick.index.request import Request
from reviewpick.index.results import Pick, Selection, Topic
from reviewpick.index.view import View


def present(view: View, item: Item, request: Request, choice: Choice, interests: Interests) -> Selection:
    notes, kept = [*interests.notes, *choice.notes], None
    if request.words is not None:
        kept = excerpts.sentences_to_keep(item.reviews, view.passages(item), choice, interests, request.words)
        if not all(kept):
            notes.append(
                f"Only {sum(map(bool, kept))} of the picks have a whole sentence that fits in {request.words} words."
            )
            rows, reasons, tips = (list(compress(each, kept)) for each in (choice.rows, choice.reasons, choice.tips))
            choice, kept = Choice(rows, (), reasons, tips), list(filter(None, kept))  # type: ignore[arg-type]

    cards = cards_of(view, item, choice.rows, interests, kept)
    picks = explained(cards, interests, item.general)
    if choice.tips:
        cards = [replace(card, pick=pick) for card, pick in zip(cards, picks, strict=True)]
        picks = [
            with_tips(card, view.passages(item), tips, view.aspects)
            for card, tips in zip(cards, choice.tips, strict=True)
        ]
    if choice.reasons:
        picks = [
            with_reason(pick, reason, pick.covers, pick.highlights)
            for pick, reason in zip(picks, choice.reasons, strict=True)
        ]
    return selection_of(item, request, interests, picks, notes)


def selection_of(
    item: Decoded, request: Request, interests: Interests, picks: list[Pick], notes: list[str]
) -> Selection:
    item_id, name, count, _ = item.row
    topics = overview(interests)
    return Selection(item_id, name, count, item.mean_rating, request.method, interests.basis, picks, topics, notes)


def overview(interests: Interests) -> list[Topic]:
    """The topics that some review mentions, the reader's first."""
    names, weights, (mentions, praise, fault, _) = interests.names, interests.weights.tolist(), interests.tally
    # Topic(...) and round(weight, 4) would take three times as long, in every request.
    return [
        tuple.__new__(Topic, (names[at], round(weights[at] * 1e4) / 1e4, mentions[at], praise[at], fault[at]))
        for at in sorted(range(len(names)), key=weights.__getitem__, reverse=True)
        if mentions[at]
    ]
