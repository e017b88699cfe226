"""Tell a text file's encoding, and stop where it is a close call."""

import re
from dataclasses import dataclass
from typing import IO

from reviewpick.errors import SourceError

_BLOCK = 1 << 16
_WESTERN = "Windows-1252"  # the usual one, so it gets the benefit of the doubt
_CANDIDATES = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "mac-roman"),
    *(f"cp{page}" for page in (*range(1250, 1258), 874, 932, 949)),
    *("gb18030", "big5", "euc-jp", "koi8-r", "ascii"),
)
_CLOSE = 0.9  # of the best candidate's confidence
_NOISE = 0.005
MIXED = "The file mixes text encodings. Save it again as UTF-8."


@dataclass
class Encoding:
    name: str
    note: str | None = None  # for any but Unicode, as those are guesses


def find_encoding(file: IO[bytes]) -> Encoding:
    import chardet

    sample = _telling_bytes(file)
    best, *others = chardet.detect_all(
        sample, prefer_superset=True, include_encodings=_CANDIDATES, ignore_threshold=True
    )
    if (name := best["encoding"]) is None:
        raise SourceError("The file is not text or any table that reviewpick knows. Save it as CSV, JSON or Excel.")
    if name.lower().startswith("utf"):
        return Encoding(name.lower())
    lines = sample.splitlines()
    if 2 * sum(line.decode(errors="ignore").encode() == line for line in lines) >= len(lines):
        raise SourceError(MIXED)
    for other in others:
        close = name != _WESTERN and other["confidence"] > _CLOSE * best["confidence"] - _NOISE
        if close and (rival := other["encoding"]) and (words := _differing(sample, name, rival)):
            raise SourceError(
                f'The encoding may be {name} ("{words[0]}") or {rival} ("{words[1]}"). Save the file again as UTF-8.'
            )
    example = _differing(sample, name, "ascii") or ("",)
    return Encoding(name, f'Read as {name}, as in "{example[0]}". If that looks wrong, save the file again as UTF-8.')


def _telling_bytes(file: IO[bytes]) -> bytes:
    """The first lines past plain ASCII, however late they come. Among many plain ones they would count for nothing."""
    opening = file.read(_BLOCK)
    if b"\0" in opening[:4]:  # UTF-16 or UTF-32
        return opening
    file.seek(0)
    block = next((block for block in iter(lambda: file.read(_BLOCK), b"") if not block.isascii()), b"")
    lines = (block + file.read(3 * _BLOCK)).splitlines(keepends=True)
    sample = b"".join(line for line in lines if not line.isascii())
    # Colour codes and a few stray control characters do not make a file binary.
    return re.sub(rb"[\0-\x08\x0b\x0c\x0e-\x1f]", b" ", sample.replace(b"\x1b", b" "), count=8)


def _differing(sample: bytes, *encodings: str) -> list[str]:
    """The first word that the encodings read differently, as each reads it. Addresses are passed over."""
    words = (word for word in re.split(rb'[\s,;"]', sample) if b"@" not in word)
    readings = ([word.decode(name, "replace") for name in encodings] for word in words)
    return next(([word[:30] for word in found] for found in readings if len(set(found)) > 1), [])
