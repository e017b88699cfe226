"""Find the header among the first rows of a sheet, under any title or export details."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from reviewpick.errors import SourceError
from reviewpick.sources.limits import WIDEST_TABLE
from reviewpick.sources.vocabulary import is_known, key

SEARCHED_ROWS = 30


def find_header(rows: Sequence[Sequence[str | None]], expected: Collection[str]) -> tuple[int, list[str]]:
    """The header's place among `rows`, and its names. `expected` are names that the caller gave."""
    check_width(max(map(len, rows)))
    cells = [[cell.strip() for cell in row if cell and cell.strip()] for row in rows]
    given = {key(name) for name in expected}
    known = [len({key(cell) for cell in row if is_known(cell) or key(cell) in given}) for row in cells]
    widest = max(map(len, cells))
    place = next((at for at, row in enumerate(cells) if 2 * len(row) > widest), 0)
    if max(known) >= 2:
        place = known.index(max(known))
    elif known[0] and len(cells[0]) == 1 and not known[place]:  # one column, whose text holds commas
        place = 0
    if not known[place] and any(len(cell) > 150 or re.fullmatch(r"[\d.,/ -]+", cell) for cell in cells[place]):
        raise SourceError("The table seems to have no header. Add a first row that names the columns, such as text.")
    return place, distinct_names(rows[place])


def distinct_names(names: Sequence[str | None]) -> list[str]:
    seen: Counter[str] = Counter()
    distinct = []
    for place, cell in enumerate(names, 1):
        name = (cell or "").strip() or f"column {place}"
        if name.startswith("^") or name == "*":  # polars would take it for a pattern
            name = f" {name}"
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else name + "'" * (seen[name] - 1))
    return distinct


def check_width(columns: int) -> None:
    if columns > WIDEST_TABLE:
        raise SourceError(f"The table has over {WIDEST_TABLE:,} columns, the limit. Export fewer, a review to a row.")
