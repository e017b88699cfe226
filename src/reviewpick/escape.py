"""Keep users' text as text where a terminal or a spreadsheet would act on it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def for_terminal(text: str) -> str:
    """Blank out control characters, one for one, so that offsets into the text still hold."""
    return _CONTROLS.sub(" ", text)


def for_spreadsheet(table: pl.DataFrame) -> pl.DataFrame:
    """Put an apostrophe before each text cell and heading that a spreadsheet would run as a formula."""
    import polars as pl

    formula = r"^(\s*[=+\-@]|[\t\r])"
    cells = table.with_columns(pl.col(pl.String).str.replace(formula, "'${1}"))
    return cells.rename(lambda name: re.sub(formula, r"'\1", name))
