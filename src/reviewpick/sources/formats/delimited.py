"""CSV and its relatives, from a UTF-8 file."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import islice
from typing import IO, Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.formats.frames import slices
from reviewpick.sources.formats.header import SEARCHED_ROWS, find_header
from reviewpick.sources.formats.tables import BROKEN, Spool, Table
from reviewpick.sources.limits import BATCH_BYTES, LONGEST_TEXT
from reviewpick.sources.vocabulary import is_known

_HEAD_BYTES = 1_000_000
_LARGE_BYTES = 500_000
_DELIMITERS = ",;\t|"
_SNIFFED = 12_000


def read_delimited(file: IO[bytes], name: str, spool: Spool, expected: Collection[str]) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), BATCH_BYTES))
    start = file.tell()
    head = file.read(_HEAD_BYTES)
    lines = io.StringIO(head.decode(errors="ignore"), newline="").readlines()
    dialect = _dialect(lines)
    reader = csv.reader(lines, **dialect)
    rows, ends = zip(*((row, reader.line_num) for row in islice(reader, SEARCHED_ROWS)), strict=True)
    place, names = find_header(rows, expected)
    file.seek(start + len("".join(lines[: ends[place]]).encode()))

    dialect["skipinitialspace"] = len(names) > 1  # the cells of a lone column are joined again
    header = lines[ends[place] - 1]
    regular = header.endswith("\n") and f"{dialect['delimiter']} " not in header and not dialect["escapechar"]

    def frames() -> Iterator[pl.DataFrame]:
        if regular and len(head) >= _LARGE_BYTES and len(names) > 1:
            yield from _regular_blocks(file, names, dialect, spool.room / 2)
        yield from _any_rows(file, names, dialect)

    return spool.table(name, frames(), first_row=place + 2)


def _dialect(lines: list[str]) -> dict[str, Any]:
    from clevercsv import Sniffer

    # A title above the table would mislead the sniffer, so it starts at the header, with the header's delimiters.
    known = [sum(map(is_known, re.split(f"[{_DELIMITERS}]", line)[:200])) for line in lines[:SEARCHED_ROWS]]
    lines = lines[known.index(max(known)) :] if max(known) > 1 else lines
    delimiters = [mark for mark in _DELIMITERS if max(known) < 2 or mark in lines[0]]
    sample = "".join(lines)[:_SNIFFED].replace("\0", "")
    found = Sniffer().sniff(sample[: sample.rfind("\n") + 1] or sample, delimiters=delimiters)
    delimiter, quote, escape = (found.delimiter, found.quotechar, found.escapechar) if found else ("", '"', "")
    delimiter = delimiter or delimiters[0]
    unquoted = delimiter == "\t" and not quote and _misquotes(lines)
    return {
        "delimiter": delimiter,
        "quotechar": "'" if quote == "'" and sample.startswith("'") else '"',
        "quoting": csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        "escapechar": "\\" if escape == "\\" and '\\"' in sample else None,
        "skipinitialspace": True,
    }


def _misquotes(lines: list[str]) -> bool:
    """Whether a tab-separated cell goes on after its closing quote, as happens where quotes are just text."""
    reader = csv.reader(lines, delimiter="\t", strict=True)
    try:
        list(reader)
    except csv.Error as error:
        return "expected after" in str(error)  # not the end of the data, where the sample was cut
    return False


def _regular_blocks(file: IO[bytes], names: list[str], dialect: dict[str, Any], room: float) -> Iterator[pl.DataFrame]:
    """Rows at the speed of polars. Leaves the file at the first block with a stray quote or a ragged row."""
    quote = "" if dialect["quoting"] == csv.QUOTE_NONE else dialect["quotechar"]
    start, end = file.tell(), file.seek(0, io.SEEK_END)
    while file.seek(start) < end:
        block = file.read(end - start) if end < room else _whole_rows(file, quote.encode())
        try:
            frame = pl.read_csv(
                block,
                has_header=False,
                schema=dict.fromkeys(names, pl.String),
                separator=dialect["delimiter"],
                quote_char=quote or None,
                missing_columns="insert",
            )
        except pl.exceptions.PolarsError:
            file.seek(start)
            return
        start += len(block)
        yield from slices(frame)


def _whole_rows(file: IO[bytes], quote: bytes) -> bytes:
    """About a batch of bytes, which ends outside any quoted cell."""
    pieces = [file.read(BATCH_BYTES), file.readline()]
    quotes = sum(piece.count(quote) for piece in pieces) if quote else 0
    while quotes % 2 and pieces[-1] and len(pieces) < LONGEST_TEXT:
        pieces.append(file.readline())
        quotes += pieces[-1].count(quote)
    return b"".join(pieces)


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
        if "field limit" in str(error):
            limit = f"over {LONGEST_TEXT:,} characters, the limit"
            raise SourceError(
                f"The row at line {line} has a cell of {limit}. Shorten it, or close its quote."
            ) from error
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
