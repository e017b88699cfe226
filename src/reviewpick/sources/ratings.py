"""Ratings in any spelling and on any scale, as 1 to 5 stars."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from reviewpick.errors import SourceError
from reviewpick.sources.values import flag, typed
from reviewpick.sources.vocabulary import WORDS, is_named, key

_NUMBER = r"-?\d{1,9}(?:[.,]\d+)?(?:e[+-]?\d\d?)?"
_OUT_OF = r"/|out of|of|von|sur|de|su|van|av|af"
_RATING = re.compile(
    rf"(?:rated|rating|scored?|note|(?:ui_bubble_rating )?bubble_|star_?)?[: ]*\+?({_NUMBER})"
    rf"(?:(?: ?[^\W\d]+)?? ?(?:{_OUT_OF}) ?({_NUMBER})| ?(%))?(?:[ _-]?(?:[^\W\d]|[★⭐*])[^\d]*| [-–(][^\d]*|[.,])?"
)
_SCALE_IN_NAME = r"(?:out.?of|/|(?<!\d)[01][ _]?(?:-|–|_|to))[ _]?(5|10|100)(?!\d)"
_NAMED = {"one": 1.0, "two": 2.0, "three": 3.0, "four": 4.0, "five": 5.0}
_FIX = "Say which with --rating-scale (rating_scale= in Python): 5, 10, 100, a range such as 0-4, or thumbs."


@dataclass(frozen=True)
class Scale:
    """Out of `high`, in proportion; or, with a `low`, stretched so that `low` is one star."""

    high: float
    low: float | None = None

    def __str__(self) -> str:
        if self == THUMBS:
            return "thumbs, as 1 and 5"
        return f"out of {self.high:g}" if self.low is None else f"from {self.low:g} to {self.high:g}"

    def stars(self, number: float) -> float | None:
        if self == THUMBS:
            return {1.0: 5.0, 0.0: 1.0, -1.0: 1.0}.get(number)
        if self.low is None:
            return max(1.0, 5 * number / self.high) if 0 < number <= self.high else None  # 0 is "not rated"
        return 1 + 4 * (number - self.low) / (self.high - self.low) if self.low <= number <= self.high else None


FIVE = Scale(5)
THUMBS = Scale(1, -1)


def named_scale(name: str | int) -> Scale:
    text = typed(name)
    if text == "thumbs":
        return THUMBS
    if found := re.fullmatch(r"(?:(-?\d+) ?(?:-|to|\.\.) ?)?(\d+)(?:\.0)?", text):
        scale = Scale(int(found[2]), None if found[1] is None else int(found[1]))
        if scale.high > (scale.low or 0):
            return scale
    raise SourceError(f'"{name}" is not a rating scale. {_FIX}')


def parse_rating(value: object) -> tuple[float, Scale | None] | None:
    """The number in a cell, and its scale where the cell itself gives one, as "4 out of 5" does."""
    text = typed(value).replace("\ufe0f", "")
    if found := _RATING.fullmatch(text):
        number, top = (float((part or "0").replace(",", ".")) for part in found.group(1, 2))
        return number, Scale(100) if found[3] else Scale(top) if top > 0 else None
    if re.fullmatch(r"[★⭐*]+½?[☆ ]*", text := text.replace("1⁄2", "½")):
        return len(re.findall("[★⭐*]", text)) + 0.5 * ("½" in text), Scale(max(5, len(text.replace(" ", ""))))
    word = key(text) or text
    if named := _NAMED.get(re.sub("stars?$", "", word)):
        return named, FIVE
    liked = True if re.fullmatch(WORDS["thumb_up"], word) else flag(text)
    if re.fullmatch(WORDS["thumb_down"], word):
        liked = False
    return None if liked is None else (float(liked), THUMBS)


def stars(value: object, scale: Scale) -> float | None:
    if (parsed := parse_rating(value)) is None:
        return None
    number, own_scale = parsed
    return 1.0 if own_scale and own_scale != THUMBS and number == 0 else (own_scale or scale).stars(number)


def passes_five(cells: Counter[Any]) -> bool:
    return any(parsed and not parsed[1] and parsed[0] > 5 for parsed in map(parse_rating, cells))


def find_scale(cells: Counter[Any], column: str, ten_point_witness: str | None) -> Scale:
    """The scale that a column's name or values show. Stops where they fit more than one."""
    if top := re.search(_SCALE_IN_NAME, typed(column)):
        return Scale(int(top[1]))
    if is_named("promoter_columns", column) and passes_five(cells):
        return Scale(10, 0)
    if is_named("thumb_columns", column):
        return THUMBS
    numbers: Counter[float] = Counter()
    own_scales: Counter[Scale] = Counter()
    for cell, times in cells.items():
        if parsed := parse_rating(cell):
            if parsed[1]:
                own_scales[parsed[1]] += times
            else:
                numbers[parsed[0]] += times
    if not numbers:
        return own_scales.most_common(1)[0][0] if own_scales else FIVE
    scale = _scale_of(numbers)
    if scale == FIVE and ten_point_witness and "star" not in key(column):
        raise SourceError(f'No rating in "{column}" is above 5, but some in {ten_point_witness} are. {_FIX}')
    if scale:
        return scale
    raise SourceError(
        f'The ratings in "{column}" run from {min(numbers):g} to {max(numbers):g}, so their scale is open. {_FIX}'
    )


def _scale_of(numbers: Counter[float]) -> Scale | None:
    low, high = min(numbers), max(numbers)
    if set(numbers) in ({0, 1}, {-1, 1}):
        return THUMBS
    if low < 0 or (low < 1 and 0 < high <= 4 and low != 0.5):  # 0 to 4, or a share from 0 to 1
        return None
    if high <= 5:
        return FIVE
    if high == 50 and set(numbers) <= {10, 20, 30, 40, 50}:  # TripAdvisor's bubbles
        return Scale(50)
    # A few high values among the stars are more likely slips than a longer scale.
    for shorter, top in ((5, 10), (50, 100)):
        above = sum(times for number, times in numbers.items() if number > shorter)
        if shorter < high <= top and above >= max(2, 0.15 * numbers.total()):
            return Scale(top)
    return None
