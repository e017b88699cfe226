"""Settle which columns hold the review's words, where the names alone do not."""

import polars as pl

from reviewpick.sources import evidence
from reviewpick.sources.messages import NoReviewsError, ambiguous, listed, option
from reviewpick.sources.vocabulary import is_loose, key


def settle_text(sample: pl.DataFrame, chosen: dict[str, str | None], notes: list[str], fixed: set[str]) -> None:
    """Change `chosen` (role -> column) in place. The `fixed` roles came from the caller or a layout."""
    _drop_lone_side(sample, chosen)
    text, title = chosen.get("text"), chosen.get("title")
    has_sides = chosen.get("pros") or chosen.get("cons")
    if "text" in fixed and (text or has_sides):
        return
    prose = evidence.spelt_as("text", evidence.unused(sample, chosen))
    if text and not evidence.is_varied(sample[text]) and (prose or has_sides):  # a remark such as "checked"
        text = chosen["text"] = None
    if text:
        # A name such as "notes" says too little to outrank other prose, and a "summary" may be the review itself.
        rivals = [name for name in prose if is_loose("text", text) and not _is_longer(sample, text, name)]
        if title and key(title) == "summary" and "title" not in fixed and _is_longer(sample, title, text):
            rivals.append(title)
        if rivals:
            raise ambiguous("text", sample, [text, *rivals])
    elif has_sides:
        notes += [f'If "{name}" is part of the review, add {option("text", name)}.' for name in prose]
    elif len(prose) > 1:
        raise ambiguous("text", sample, prose)
    elif prose:
        chosen["text"] = prose[0]
    else:
        raise NoReviewsError(
            f"No column holds review text among {listed(sample)}. "
            'Name it with --column text=NAME (columns={"text": "NAME"} in Python).'
        )


def _is_longer(sample: pl.DataFrame, column: str, other: str) -> bool:
    return evidence.is_much_longer(sample[column], sample[other])


def _drop_lone_side(sample: pl.DataFrame, chosen: dict[str, str | None]) -> None:
    """Without its counterpart, "liked" or "plus" is as likely anything else."""
    if not (chosen.get("pros") and chosen.get("cons")):
        for role in ("pros", "cons"):
            if (column := chosen.get(role)) and key(column) != role and not evidence.is_prose(sample[column]):
                del chosen[role]
