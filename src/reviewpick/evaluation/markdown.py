"""Tables as Markdown that also reads well as plain text."""

import re

import polars as pl

from reviewpick.escape import for_terminal

_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|\b_|_\b")
_WIDEST_PADDING = 40


def as_text(text: str) -> str:
    """On one line, and with nothing that Markdown would take for markup."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(for_terminal(text).split()))


def markdown_table(frame: pl.DataFrame) -> str:
    """A column `x_ci` joins the column `x` as its margin, and an empty column is left out."""
    columns = []
    for name in frame.columns:
        is_margin = name.endswith("_ci") and name.removesuffix("_ci") in frame
        if is_margin or (frame.height and frame[name].is_null().all()):
            continue
        cells = [as_text(name), *_cells(frame[name], frame.get_column(f"{name}_ci", default=None))]
        width, numeric = min(max(3, *map(len, cells)), _WIDEST_PADDING), frame.schema[name].is_numeric()
        heading, *body = (cell.rjust(width) if numeric else cell.ljust(width) for cell in cells)
        columns.append([heading, "-" * (width - 1) + (":" if numeric else "-"), *body])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def _cells(values: pl.Series, margins: pl.Series | None) -> list[str]:
    if not values.dtype.is_float():
        return ["" if value is None else as_text(str(value)) for value in values]
    values = values.fill_nan(None)
    sizes = [abs(value) for value in values.drop_nulls()]
    if values.name == "delta" or (margins is None and all(value.is_integer() for value in sizes)):
        form = "g"
    else:
        largest = max(sizes, default=0)
        form = ",.0f" if largest >= 100 else "z.4f" if largest < 0.05 or values.name == "lift" else "z.3f"
    return [
        "" if value is None else f"{value:{form}}" + ("" if margin is None else f" ± {margin:{form}}")
        for value, margin in zip(values, [None] * len(values) if margins is None else margins, strict=True)
    ]
