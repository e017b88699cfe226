"""Pieces of messages that quote a source, never its e-mail or IP addresses."""

import re

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.identity import EMAIL
from reviewpick.sources.ids import IP_ADDRESS


class NoReviewsError(SourceError):
    """A table holds something other than reviews."""


def excerpt(cell: object, length: int = 40) -> str:
    """The start of a cell, on one line."""
    text = re.sub(f"{EMAIL}|{IP_ADDRESS}", "...", " ".join(str(cell)[: 10 * length].split()))
    return text if len(text) <= length else text[: length - 3] + "..."


def listed(sample: pl.DataFrame) -> str:
    return ", ".join(f'"{excerpt(name)}"' for name in sample.columns[:30]) + (" and more" if sample.width > 30 else "")


def option(role: str, column: str) -> str:
    return f"--column {role}={column}" if column.replace("_", "").isalnum() else f'--column "{role}={column}"'


def ambiguous(role: str, sample: pl.DataFrame, columns: list[str], *, or_none: bool = False) -> SourceError:
    shown = " or ".join(f'"{name}" (as in "{excerpt(sample[name].drop_nulls()[0])}")' for name in columns[:4])
    options = " or ".join(option(role, name) for name in columns[:4])
    none = f", or --column {role}= for none" if or_none else ""
    return SourceError(f"The {role} may be {shown}. Add {options}{none} (columns= in Python).")
