"""Results go to standard output and everything else to standard error, as plain text."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Sequence

from reviewpick.escape import for_terminal


def show(text: str = "") -> None:
    print(for_terminal(text))


def tell(text: str) -> None:
    print(for_terminal(text), file=sys.stderr)


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=str))  # ASCII, so no control character gets through


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = [Column(Text(for_terminal(heading)), overflow="fold") for heading in headings]
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text("" if cell is None else for_terminal(str(cell))) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)
