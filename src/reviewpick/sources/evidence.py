"""What a sample of a column's values says about the role that it can play."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import polars as pl

from reviewpick.sources.cells import as_text, is_missing, tally
from reviewpick.sources.dates import days, readings
from reviewpick.sources.identity import EMAIL
from reviewpick.sources.ids import IP_ADDRESS, PLACEHOLDER
from reviewpick.sources.ratings import THUMBS, parse_rating
from reviewpick.sources.values import count, flag, photo_count
from reviewpick.sources.vocabulary import OUTER, WORDS, is_loose, is_named, key

_LOOKED_AT = 200
_DECISIVE = 0.6
_OF_EACH_REVIEW = ("user_id", "author", "title", "rating", "helpful_votes", "photos")
_ADDRESS = re.compile(r"https?://|www\.")
_PAGE_NUMBER = r"(?i)[?&][^&=]*(?:page|start|offset)[^&]*|/page/\d+|-or\d+|/ref=[^?]*|#.*"
_AUTOMATIC = rf"{PLACEHOLDER}|^(?i:{WORDS['automatic_titles']})$"


def filled(column: pl.Series) -> int:
    return len(column) - column.null_count() if _values(column) else 0


def _values(column: pl.Series) -> list[str]:
    return [value for value in as_text(column.drop_nulls().head(_LOOKED_AT)).to_list() if not is_missing(value)]


def _mostly(column: pl.Series, holds: Callable[[str], Any], share: float = _DECISIVE) -> bool:
    values = Counter(_values(column))
    holding = sum(times for value, times in values.items() if holds(value[:500]))
    return bool(values) and holding >= share * values.total()


def is_varied(column: pl.Series) -> bool:
    values = _values(column)
    return len(set(values)) > 0.3 * len(values)


def is_prose(column: pl.Series) -> bool:
    sentence = r"(?:[^\W\d]{2}\S*\s+(?:\S+\s+)?){3}|[\u3040-\u9fff]{6}"
    return _mostly(column, lambda value: re.search(sentence, value) and value[0] not in "[{", 0.4) and is_varied(column)


def is_much_longer(column: pl.Series, other: pl.Series) -> bool:
    return len("".join(_values(column)[:20])) > 2 * len("".join(_values(other)[:20])) and is_prose(column)


def _is_words(value: str) -> bool:
    return bool(re.search(r"[^\W\d]", value)) and not re.match(r"https?://\S+$|\[\]|\[?\{", value)


def fits(role: str, column: pl.Series, item: pl.Series | None) -> bool:
    """Whether a column whose name suggests `role` has the values for it."""
    loose = is_loose(role, column.name)
    if role in _OF_EACH_REVIEW and column.name != "user_id" and _describes_items(column, item):
        return False
    match role:
        case "text":
            return is_prose(column) if loose else column.name == role or _mostly(column, _is_comment, 0.3)
        case "pros" | "cons":
            return _mostly(column, _is_comment, 0.3)
        case "email":
            return _mostly(column, lambda value: "@" in value, 0.1)
        case "user_id":  # a bare "user" is a display name unless it looks like a key
            return not loose or _mostly(column, lambda value: re.fullmatch(r"\S*[\d@]\S*", value.strip()), 0.95)
        case "review_id":
            return not loose or (is_varied(column) and not _numbers_rows(column))
        case "item_name":
            if item is not None and not is_loose("item_id", item.name) and not _tells_apart(column, item):
                return column.name == role
            return not _mostly(column, lambda value: value.lower() in ("true", "false") or re.search(EMAIL, value))
        case "rating":
            return _mostly(column, parse_rating) and not _is_average(column, item)
        case "date":
            return column.dtype.is_temporal() or _mostly(days(column.drop_nulls().head(_LOOKED_AT)), readings)
        case "helpful_votes" | "rating_top":
            return _mostly(column, lambda value: count(value) is not None, 0.9)
        case "verified" | "incentivised":
            return _mostly(column, lambda value: flag(value) is not None)
        case "photos":
            return _mostly(column, lambda value: photo_count(value) is not None)
    return True


def _is_comment(value: str) -> bool:
    return _is_words(value) and (len(value) > 20 or parse_rating(value) is None)


def _numbers_rows(column: pl.Series) -> bool:
    """A database counts its ids from 1; a count from 0 is a position in this one file."""
    numbers = as_text(column).str.strip_chars().cast(pl.Float64, strict=False)
    return numbers.min() == 0


def follows(column: pl.Series, item: pl.Series | None, reviews: int) -> bool:
    """Whether a column has one value for each item, and the items have this many `reviews` on average."""
    pairs = pl.DataFrame({"value": column, "item": "" if item is None else item}).drop_nulls()
    items = pairs["item"].n_unique()
    return pairs.height >= reviews * items > 0 and pairs.n_unique() == items


def _describes_items(column: pl.Series, item: pl.Series | None) -> bool:
    """A book's author, a hotel's class or a product's pictures: one for each item, and not the same for all."""
    return follows(column, item, 6) and column.drop_nulls().n_unique() > 1


def _numbers(column: pl.Series) -> list[float]:
    return [parsed[0] for parsed in map(parse_rating, tally(column)) if parsed]


def _is_average(column: pl.Series, item: pl.Series | None) -> bool:
    """A score such as 4.3, the same on all of an item's reviews."""
    return follows(column, item, 2) and any(number % 1 for number in _numbers(column))


def may_rate_item(column: pl.Series, item: pl.Series | None) -> bool:
    """Stars that never vary within an item, or that come in tenths, may be the item's and not the reviews'."""
    numbers = _numbers(column)
    return follows(column, item, 8) or (max(numbers) <= 5 and any(number % 0.5 for number in numbers))


def ten_point_average(sample: pl.DataFrame) -> str | None:
    """A column that gives the items' own scores out of ten."""
    averages = (column for column in sample if is_named("averages", column.name))
    return next((column.name for column in averages if 5 < max(_numbers(column), default=0) <= 10), None)


def is_switch(column: pl.Series) -> bool:
    """Whether a column holds both yes and no, and nothing else."""
    return {flag(value) for value in tally(column)} == {True, False}


def differ(role: str, columns: pl.DataFrame) -> bool:
    """Whether it matters which of these columns plays `role`."""
    if role.startswith("item"):  # two keys for the same items do equally well
        return any(column.n_unique() != columns.n_unique() for column in columns)
    return len({tuple(_values(column)) for column in columns}) > 1


def spelt_as(role: str, sample: pl.DataFrame) -> list[str]:
    """The columns of unknown name whose values can only be text, ratings or dates."""
    own = [c for c in sample if not c.name.startswith(OUTER) and not is_named("never_text", c.name)]
    if role == "text":
        return [column.name for column in own if is_prose(column)]
    if role == "rating":
        return [column.name for column in own if _mostly(column, _states_its_scale, 0.9)]
    return [column.name for column in own if _is_dated(column)]


def _states_its_scale(value: str) -> bool:
    parsed = parse_rating(value)
    return bool(parsed and parsed[1] and parsed[1] != THUMBS and parsed[1].high in (5, 10) and not value.isalpha())


def _is_dated(column: pl.Series) -> bool:
    unrelated = is_named("other_dates", column.name)
    return not unrelated and _mostly(column, lambda value: re.match(r"\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}", value))


def repeats(column: pl.Series, *, surely: bool = False) -> bool:
    """Whether values recur as items do. `surely` asks for more than common names and titles show by chance."""
    values = as_text(column).drop_nulls()
    values = values.filter(~values.str.contains(_AUTOMATIC))
    distinct = values.n_unique()
    if not distinct or 2 * len(values) < len(column):
        return False
    return len(values) >= distinct * ((3 if in_runs(values) else 8) if surely else 2)


def in_runs(column: pl.Series) -> bool:
    """Whether equal values stand together."""
    return column.rle().len() == column.n_unique()


def names_items(column: pl.Series, item: pl.Series) -> bool:
    """Whether a column has one value for each item, and the items have several reviews."""
    return follows(column, item, 2) and _tells_apart(column, item)


def _tells_apart(names: pl.Series, item: pl.Series) -> bool:
    """A shop's name beside every product is not the products' name."""
    pairs = pl.DataFrame({"name": names, "item": item}).drop_nulls()
    return 2 * pairs["name"].n_unique() > pairs["item"].n_unique()


def groupings(sample: pl.DataFrame) -> list[str]:
    """The columns of unknown name that sort the rows into groups, as an item column would."""
    return sorted(
        column.name
        for column in sample
        if not is_named("never_item", column.name)
        and column.drop_nulls().n_unique() > 1
        and repeats(column)
        and (key(column.name).endswith("id") or _mostly(column, lambda value: _is_words(value) and flag(value) is None))
        and not _mostly(column, lambda value: re.search(f"{EMAIL}|{IP_ADDRESS}", value), 0.1)
    )


def pages(sample: pl.DataFrame) -> list[str]:
    """The columns of addresses that many rows share, as the reviews of one page do."""
    addresses = (as_text(column) for column in sample if not is_named("never_page", column.name))
    lists = (column.str.replace_all(_PAGE_NUMBER, "") for column in addresses if _mostly(column, _ADDRESS.match))
    return [column.name for column in lists if column.drop_nulls().n_unique() > 1 and repeats(column, surely=True)]


def unused(sample: pl.DataFrame, chosen: Mapping[str, str | None]) -> pl.DataFrame:
    return sample.drop({column for column in chosen.values() if column})
