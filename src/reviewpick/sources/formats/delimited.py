"""CSV and its relatives, from a UTF-8 file."""

import csv
import io
from collections.abc import Collection, Iterator
from itertools import islice
from typing import IO, Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.formats.header import SEARCHED_ROWS, find_header
from reviewpick.sources.formats.tables import BROKEN, Spool, Table
from reviewpick.sources.limits import BATCH_BYTES

_HEAD_BYTES = 1_000_000
_SNIFFED = 12_000


def read_delimited(file: IO[bytes], name: str, spool: Spool, expected: Collection[str]) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), BATCH_BYTES))
    start = file.tell()
    head = file.read(_HEAD_BYTES)
    lines = io.StringIO(head.decode(errors="ignore"), newline="").readlines()
    dialect = _dialect("".join(lines))
    reader = csv.reader(lines, **dialect)
    rows, ends = zip(*((row, reader.line_num) for row in islice(reader, SEARCHED_ROWS)), strict=True)
    place, names = find_header(rows, expected)
    file.seek(start + len("".join(lines[: ends[place]]).encode()))

    header = lines[ends[place] - 1]
    regular = header.endswith("\n") and f"{dialect['delimiter']} " not in header and not dialect["escapechar"]

    def frames() -> Iterator[pl.DataFrame]:
        if regular and len(head) == _HEAD_BYTES and len(names) > 1:
            yield from _regular_blocks(file, names, dialect)
        yield from _any_rows(file, names, dialect)

    return spool.table(name, frames(), first_row=place + 2)


def _dialect(text: str) -> dict[str, Any]:
    from clevercsv import Sniffer

    sample = text[:_SNIFFED].replace("\0", "")
    found = Sniffer().sniff(sample[: sample.rfind("\n") + 1] or sample, delimiters=[",", ";", "\t", "|"])
    delimiter, quote, escape = (found.delimiter, found.quotechar, found.escapechar) if found else ("", '"', "")
    # A tab-separated file that shows quotation marks but does not quote with them never will.
    unquoted = delimiter == "\t" and not quote and '"' in sample
    return {
        "delimiter": delimiter or ",",
        "quotechar": "'" if quote == "'" and sample.startswith("'") else '"',
        "quoting": csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        "escapechar": "\\" if escape == "\\" and '\\"' in sample else None,
        "skipinitialspace": True,
    }


def _regular_blocks(file: IO[bytes], names: list[str], dialect: dict[str, Any]) -> Iterator[pl.DataFrame]:
    """Rows at the speed of polars. Leaves the file at the first block with a stray quote or a ragged row."""
    quote = "" if dialect["quoting"] == csv.QUOTE_NONE else dialect["quotechar"]
    while block := file.read(BATCH_BYTES):
        start = file.tell() - len(block)
        rest = [file.readline()]
        quotes = (block.count(quote.encode()) + rest[0].count(quote.encode())) if quote else 0
        while quotes % 2 and rest[-1] and len(rest) < 10_000:  # go on to the end of a quoted cell
            rest.append(file.readline())
            quotes += rest[-1].count(quote.encode())
        try:
            yield pl.read_csv(
                b"".join([block, *rest]),
                has_header=False,
                schema=dict.fromkeys(names, pl.String),
                separator=dialect["delimiter"],
                quote_char=quote or None,
                missing_columns="insert",
            )
        except pl.exceptions.PolarsError:
            file.seek(start)
            return


def _any_rows(file: IO[bytes], names: list[str], dialect: dict[str, Any]) -> Iterator[pl.DataFrame]:
    start = file.tell()
    text = io.TextIOWrapper(file, "utf-8", newline="")
    reader = csv.reader(text, strict=True, **dialect)
    rows: list[list[str]] = []
    size = line = 0
    try:
        for row in reader:
            rows.append([dialect["delimiter"].join(row)] if len(names) == 1 else row)
            size, line = size + sum(map(len, row)) + 50 * len(row), reader.line_num
            if size > BATCH_BYTES:
                yield _frame(rows, names)
                rows, size = [], 0
    except csv.Error as error:
        file.seek(0)
        line += 1 + sum(file.read(min(BATCH_BYTES, start - at)).count(b"\n") for at in range(0, start, BATCH_BYTES))
        raise SourceError(
            f'The row at line {line} has a quotation mark that does not close its cell. Write a " inside a cell as "".'
        ) from error
    finally:
        text.detach()
    yield _frame(rows, names)


def _frame(rows: list[list[str]], names: list[str]) -> pl.DataFrame:
    width = len(names)
    broken = [any(cell.strip() for cell in row[width:]) for row in rows]
    # Which cell is which is unknown in a row with too many, so none of it is used.
    rows = [[] if is_broken else row for row, is_broken in zip(rows, broken, strict=True)]
    cells = {name: [row[at] or None if at < len(row) else None for row in rows] for at, name in enumerate(names)}
    if any(broken):
        cells[BROKEN] = ["yes" if is_broken else None for is_broken in broken]
    return pl.DataFrame(cells, schema=dict.fromkeys(cells, pl.String))
