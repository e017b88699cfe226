"""What an owner should take away, in a few sentences, and the items that need a look."""

from typing import NamedTuple

import numpy as np

from reviewpick.arrays import Array
from reviewpick.report.counts import Counts, ratio
from reviewpick.report.survey import Contrast, Survey
from reviewpick.report.wording import counted, day, item_name, listed, number, percent, stars

_NAMED = 3
_FLAGGED = 6
_MOVERS = 4
_DOUBT = 50  # reviews with no complaint, added so that a small item does not lead on a few


class Headline(NamedTuple):
    side: int  # 1 for good news, -1 for bad, 0 for neither
    lead: str
    detail: str


def headlines(survey: Survey) -> list[Headline]:
    counts, names = survey.counts, survey.aspects
    lines = []
    for side, lead, shares in (
        (1, "Most praised", counts.praise_share),
        (-1, "Most complained about", counts.complaint_share),
    ):
        if top := _largest(shares):
            detail = f"In {listed([percent(shares[aspect]) for aspect in top])} of reviews."
            lines.append(Headline(side, f"{lead}: {listed([names[aspect] for aspect in top])}", detail))
    if not lines and (top := _largest(counts.mentions)):
        mentioned = listed([names[aspect] for aspect in top])
        lines.append(Headline(0, f"Most mentioned: {mentioned}", "No review clearly praises or complains."))
    if survey.is_shop:
        if behind := [line.lead for line in items_behind(survey)[:_NAMED]]:
            lines.append(Headline(-1, f"Look first at {listed(behind)}", "Complaints run clearly above the others’."))
    elif survey.standing.other.reviews[0]:
        standing = survey.standing
        pair = standing.own[0], standing.other[0], standing.aspects[0]
        apart = _contrasted(names, *pair, ("Ahead of the other items on", "Behind the other items on"), "elsewhere")
        lines += apart or [Headline(0, "No clear gap to the other items", "On no aspect is it surely ahead or behind.")]
    if survey.dates and survey.change.other.reviews:
        change, since = survey.change, day(survey.dates[1])
        moved = _contrasted(names, *change[:3], ("Getting better:", "Getting worse:"), f"before {since}")
        if change.stars:
            detail = f"From {change.other.stars:.2f} to {change.own.stars:.2f} since {since}."
            moved.append(Headline(int(change.stars), f"Stars are {'up' if change.stars > 0 else 'down'}", detail))
        lines += moved or [Headline(0, "No clear change of late", f"Reviews since {since} against those before.")]
    return lines


def items_behind(survey: Survey) -> list[Headline]:
    """The items that draw the most complaints beyond the other items', both for their reviews and for their praise."""
    own, other, verdicts, _ = survey.standing
    by_reviews = other.complaint_share * own.reviews[:, None]
    by_opinions = ratio(other.complaints, other.complaints + other.praise) * (own.complaints + own.praise)
    excess = np.nan_to_num(own.complaints - np.maximum(by_reviews, by_opinions)) * (verdicts < 0)
    return [
        Headline(-1, item_name(survey.items[item]), _gaps(survey.aspects, own[item], other[item], excess[item]))
        for item in _largest(excess.sum(axis=1) / (own.reviews + _DOUBT), _FLAGGED)
    ]


def items_moving(survey: Survey, side: int) -> list[Headline]:
    """The items whose stars have most clearly risen (1) or fallen (-1)."""
    drift = survey.drift
    size = np.nan_to_num(np.abs(drift.own.stars - drift.other.stars)) * np.sqrt(drift.own.rated) * (drift.stars == side)
    return [
        Headline(side, item_name(survey.items[item]), _drift(survey.aspects, drift, item, side))
        for item in _largest(size, _MOVERS)
    ]


def _contrasted(
    names: tuple[str, ...], own: Counts, other: Counts, verdicts: Array, leads: tuple[str, str], where: str
) -> list[Headline]:
    more_praise = np.nan_to_num(own.praise_share - other.praise_share)
    more_complaints = np.nan_to_num(own.complaint_share - other.complaint_share)
    lines = []
    for side, lead in zip((1, -1), leads, strict=True):
        gaps = more_complaints if side < 0 else np.maximum(more_praise, -more_complaints)
        if top := _largest(gaps * (verdicts == side)):
            first = top[0]
            praised = side > 0 and more_praise[first] >= -more_complaints[first]
            mine, theirs = ((c.praise_share if praised else c.complaint_share)[first] for c in (own, other))
            verb = "praise" if praised else "complain about"
            detail = f"{percent(mine)} of reviews {verb} {names[first]}, against {percent(theirs)} {where}."
            lines.append(Headline(side, f"{lead} {listed([names[aspect] for aspect in top])}", detail))
    return lines


def _gaps(names: tuple[str, ...], own: Counts, other: Counts, excess: Array) -> str:
    mine, theirs = own.complaint_share, other.complaint_share
    gaps = [
        f"{percent(mine[aspect])} {verb} {names[aspect]} ({percent(theirs[aspect])} elsewhere)"
        for aspect, verb in zip(_largest(excess, 2), ("complain about", "about"), strict=False)
    ]
    return f"Of {counted(float(own.reviews), 'review')}, {listed(gaps)}."


def _drift(names: tuple[str, ...], drift: Contrast, item: int, side: int) -> str:
    recent, earlier = drift.own[item], drift.other[item]
    said = f"From {stars(float(earlier.stars))} to {stars(float(recent.stars))} stars"
    said += f" in its latest {number(float(recent.reviews))} reviews."
    moved = _largest(np.abs(recent.complaint_share - earlier.complaint_share) * (drift.aspects[item] == side))
    return said + (f" {'Better' if side > 0 else 'Worse'} on {listed([names[at] for at in moved])}." if moved else "")


def _largest(values: Array, count: int = _NAMED) -> list[int]:
    """The places of the largest values, of those above 0."""
    return [at for at in np.argsort(-values, kind="stable")[:count].tolist() if values[at] > 0]
