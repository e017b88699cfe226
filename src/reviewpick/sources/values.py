"""Counts and flags, as people and programs write them. Each rule gives None for what it cannot read."""

import json
import re
import unicodedata

from reviewpick.sources.vocabulary import WORDS, key

_LARGEST = 2**31 - 1
_COUNT = re.compile(
    r"(?:helpful\W*|[\[(]\W*|\+)?"
    r"(?:(?P<grouped>[1-9]\d{0,2}(?:[,.'’ ]\d{3}){1,4})(?:[.,]0{1,2})?"
    r"|(?P<plain>-?\d{1,12}(?:[.,]\d+)?(?:e[+-]?\d\d?)?))"
    r"(?P<thousands> ?k\b)?(?:$|[\])]|\"?, ?\"?\d+\"?\]| ?/ ?\d| [^\W\d])"
)


def typed(value: object) -> str:
    """A cell in lower case, with full-width digits and odd spaces made plain."""
    return unicodedata.normalize("NFKC", str(value)).replace("−", "-").strip().lower()


def count(value: object) -> int | None:
    """The first count in 12, "1,234", "1.2K", "[13, 14]", "13 of 14" or "One person found this helpful"."""
    text = re.sub(r"^one\b", "1", typed(value))
    text = re.sub(r"^\[(\d+),(?=\d)", r"[\1, ", text)  # [3,120] is a pair
    if not (found := _COUNT.match(text)):
        return None
    number = float(re.sub(r"\D", "", found["grouped"]) if found["grouped"] else found["plain"].replace(",", "."))
    if found["thousands"]:
        number = round(number * 1000)
    return max(int(number), 0) if number == int(number) and number <= _LARGEST else None


def flag(value: object) -> bool | None:
    word = key(re.sub(r"[.,]0+$", "", typed(value))) or typed(value)
    if re.fullmatch(WORDS["yes"], word):
        return True
    return False if re.fullmatch(WORDS["no"], word) else None


def photo_count(value: object) -> int | None:
    """From a count, a flag, a JSON list, or addresses in one cell."""
    text = typed(value)
    if text.startswith("["):
        try:
            return len(json.loads(text))
        except (ValueError, RecursionError):
            return text.count("{") or text.count(",") + 1  # a list as Python prints it
    if links := len(re.findall(r"https?://", text)) or len(re.findall(r"\.(?:jpe?g|png|gif|webp|heic)\b", text)):
        return links
    return int(present) if (present := flag(text)) is not None else count(text)
