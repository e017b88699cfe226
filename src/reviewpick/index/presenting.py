"""Turn a choice of rows into a selection: texts, highlights, reasons and the overview."""

from itertools import compress, repeat
from operator import itemgetter

from reviewpick.index import excerpts
from reviewpick.index.cards import cards_of, with_tips
from reviewpick.index.choice import Choice
from reviewpick.index.interests import Interests
from reviewpick.index.reasons import Reasoner, with_reason
from reviewpick.index.request import Request
from reviewpick.index.results import Selection, Topic
from reviewpick.index.view import Item, View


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

    cards, reasoner = cards_of(view, item, choice.rows, interests, kept), Reasoner(interests, item.general)
    picks = [reasoner.explain(card) for card in cards]
    if choice.tips:
        cards = [card._replace(pick=pick) for card, pick in zip(cards, picks, strict=True)]
        picks = [
            with_tips(card, item, view.passages(item), tips, view.aspects)
            for card, tips in zip(cards, choice.tips, strict=True)
        ]
    if choice.reasons:
        picks = [with_reason(pick, reason) for pick, reason in zip(picks, choice.reasons, strict=True)]
    item_id, name, count, stars = item.row
    mean = stars and round(stars, 2)
    return Selection(item_id, name, count, mean, request.method, interests.basis, picks, overview(interests), notes)


def overview(interests: Interests) -> list[Topic]:
    """The topics that some review mentions, the reader's first."""
    mentions, praise, fault = interests.topics.tally.T.tolist()
    lines = zip(interests.names, interests.weights.round(4).tolist(), mentions, praise, fault, strict=True)
    ranked = sorted(compress(lines, mentions), key=itemgetter(1), reverse=True)
    return list(map(tuple.__new__, repeat(Topic), ranked))  # Topic._make, at a third of the cost
