"""What each character does in a text, as tables that a compiled loop can read."""

from functools import cache

import numpy as np

from reviewpick.arrays import Array

# Kinds up to IDEOGRAPH make words. An ideograph, or a letter of another script without spaces, is a word by itself.
LOWER, UPPER, CASELESS, DIGIT, IDEOGRAPH = range(5)
SPACE, NEWLINE, DOT, BANG, WIDE_STOP, CLOSER, APOSTROPHE, PAUSE, SYMBOL, BULLET = range(5, 15)
LAST = 0xFFFF  # later code points, mostly emoji, are symbols like this one

# Pairs of a first and a last character, as a regular expression takes them. Signs of money stand alone too.
UNSPACED = "$-$£-¥€-€₹-₹\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3\u3041-\u30ff\u3400-\u9fff\uf900-\ufaff"
MARKS = "\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0981-\u0df3"  # accents and vowel signs, which are no letters
_PUNCTUATION = {
    NEWLINE: "\n\r\x0b\x0c\x85\u2028\u2029",
    DOT: ".…",
    BANG: "!?‼⁉؟।۔",
    WIDE_STOP: "。！？｡",
    CLOSER: '")]}”»」』）',
    APOSTROPHE: "'’´`",
    PAUSE: ",;:(-–—，、；：،",
    BULLET: "•●▪►✓✔☑☐",
}


@cache
def character_tables() -> tuple[Array, Array]:
    """The kind (uint8) and the lower case (uint32) of each code point up to LAST."""
    points = np.arange(LAST + 1, dtype=np.uint32)
    characters = points.view("<U1")
    kinds = np.full(LAST + 1, SYMBOL, np.uint8)
    kinds[np.strings.isalnum(characters)] = CASELESS
    kinds[np.strings.isdecimal(characters)] = DIGIT
    kinds[np.strings.islower(characters) & (kinds == CASELESS)] = LOWER
    kinds[np.strings.isupper(characters) & (kinds == CASELESS)] = UPPER
    kinds[np.strings.isspace(characters)] = SPACE
    for kind, ranges in ((CASELESS, MARKS), (IDEOGRAPH, UNSPACED)):
        for first, last in zip(ranges[::3], ranges[2::3], strict=True):
            kinds[ord(first) : ord(last) + 1] = kind
    for kind, members in _PUNCTUATION.items():
        kinds[[ord(member) for member in members]] = kind
    lower = points.copy()
    capitals = np.flatnonzero(kinds == UPPER)
    lower[capitals] = [ord(chr(point).lower()[0]) for point in capitals]
    lower[kinds == APOSTROPHE] = ord("'")
    return kinds, lower
