"""Turn what all pages said into rows in the standard columns, each review once."""

import hashlib
import json
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl

from reviewpick.errors import SourceError, StoreError
from reviewpick.sources.crawl.addresses import host
from reviewpick.sources.crawl.findings import Findings, Review, folded
from reviewpick.sources.crawl.items import Item, identify_items
from reviewpick.sources.dates import days, find_order, parse_date
from reviewpick.sources.ratings import Scale

Row = dict[str, Any]

_OPENING = 30  # characters that a shortened copy shares with its review
_MOST_COMPARED = 100  # keeps thousands of anonymous "Good" from costing their square
_PARTICULARS = ("date", "rating", "user_id", "title")


def review_rows(pages: list[Findings]) -> list[Row]:
    """Rows by item, including those of ratings that have no text."""
    items, dates = identify_items(pages), _dates(pages)
    sightings: dict[Item, list[tuple[Review, str]]] = defaultdict(list)
    names: dict[str | None, set[str]] = defaultdict(set)
    for position, page in enumerate(pages):
        for review in page.reviews:
            dated = review._replace(date=dates.get((host(page.url), review.date)))
            sightings[items[position, review.item]].append((dated, page.fetched_from))
            names[review.profile].add(folded(review.author))
    # An address that several names share is a placeholder, not a person.
    people = {profile for profile, known in names.items() if profile and len(known - {""}) <= 1}
    rows = []
    for item, seen in sightings.items():
        best = _unstated_best(item, [review for review, _ in seen])
        rows += _distinct([_row(item, review, url, best, people) for review, url in seen])
    return rows


def write_rows(rows: list[Row], output: Path) -> None:
    """Replace the file in one step, so that it is never seen half written."""
    draft = output.with_name(output.name + ".crawl-draft")
    try:
        with draft.open("w", encoding="ascii", newline="\n") as file:
            file.writelines(json.dumps(row) + "\n" for row in rows)
        draft.replace(output)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise StoreError(f"Cannot write {output}: {error.strerror}. The crawl is kept, so run again.") from error


def _row(item: Item, review: Review, url: str, best: float | None, people: set[str]) -> Row:
    return {
        "item_id": item.id,
        "item_name": item.name,
        "review_id": None,
        "user_id": review.profile if review.profile in people else None,
        "author": review.author,
        "title": review.title,
        "text": review.text,
        "rating": _stars(review.score, review.worst, review.best or best),
        "helpful_votes": review.helpful_votes,
        "date": review.date,
        "photos": review.photos,
        "source_url": url,
    }


def _dates(pages: list[Findings]) -> dict[tuple[str, str | None], str]:
    """The ISO day of each host's dates. 03/04/2025 has one only if the host's other dates show its order."""
    written: dict[str, set[str]] = defaultdict(set)
    for page in pages:
        written[host(page.url)].update(review.date for review in page.reviews if review.date)
    dates: dict[tuple[str, str | None], str] = {}
    for site, texts in written.items():
        cells, order = days(pl.Series(list(texts), dtype=pl.String)).to_list(), None
        with suppress(SourceError):
            order = find_order(cells, "date")
        for text, cell in zip(texts, cells, strict=True):
            if day := parse_date(cell, order):
                dates[site, text] = day.isoformat()
    return dates


def _unstated_best(item: Item, reviews: list[Review]) -> float | None:
    """The top of the scale for ratings that name none: 5, as schema.org says, unless the item's pages belie it."""
    if any(review.best is None and (review.score or 0) > 5 for review in reviews):
        return item.best_rating if item.best_rating != 5 else None
    return 5 if item.best_rating in (None, 5) else None


def _stars(score: float | None, worst: float | None, best: float | None) -> float | None:
    if score is None or best is None:
        return None
    if worst is None:
        worst = 0 if best == 1 else 1
    if worst >= best:
        return None
    in_proportion = best >= 5 and 0 <= worst <= 1  # 8 of 10 and 80% are both four stars
    stars = 1.0 if score == worst else Scale(best, None if in_proportion else worst).stars(score)
    return stars and round(stars, 2)


def _distinct(rows: list[Row]) -> list[Row]:
    """Merge copies of a review. A copy may lack a date, rating or title, or be cut short with an ellipsis."""
    alike: dict[tuple[str, str], list[tuple[str, Row]]] = defaultdict(list)
    kept = []
    for text, row in sorted(((folded(row["text"]), row) for row in rows), key=lambda pair: _is_cut(pair[0])):
        author, stem = folded(row["author"]), text.rstrip(".…")
        # A whole text is looked up as it is; only a cut one is compared with all that open like it.
        candidates = alike[author, text[:_OPENING] if _is_cut(text) else f"={text}"][-_MOST_COMPARED:]
        original = next((other for whole, other in candidates if whole.startswith(stem) and _agree(other, row)), None)
        if original is None:
            kept.append(row)
            for key in (text[:_OPENING], f"={text}"):
                alike[author, key].append((text, row))
        else:
            original.update({name: value for name, value in row.items() if original[name] is None})
    for row in kept:
        content = [row["item_id"], folded(row["author"]), folded(row["text"]), *(row[name] for name in _PARTICULARS)]
        row["review_id"] = hashlib.sha256(json.dumps(content).encode()).hexdigest()[:20]
    return list({row["review_id"]: row for row in kept}.values())


def _is_cut(text: str) -> bool:
    return text.endswith(("...", "…"))


def _agree(one: Row, other: Row) -> bool:
    for name in _PARTICULARS:
        a, b = one[name], other[name]
        if a != b and None not in (a, b) and (name != "title" or folded(a) != folded(b)):
            return False
    return True
