"""Excel and OpenDocument workbooks: a table for each visible sheet."""

from collections.abc import Collection, Iterator

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.formats.frames import slices
from reviewpick.sources.formats.header import SEARCHED_ROWS, find_header
from reviewpick.sources.formats.tables import Spool, Table

_LONG_NUMBER = r"^[0-9]{16,}$"


def read_workbook(content: bytes, name: str, spool: Spool, expected: Collection[str]) -> Iterator[Table]:
    import fastexcel

    try:
        book = fastexcel.read_excel(content)
        sheets = [book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string") for title in book.sheet_names]
        filled = {sheet.name: pl.DataFrame(sheet) for sheet in sheets if sheet.visible == "visible" and sheet.height}
    except fastexcel.FastExcelError as error:
        raise SourceError("The workbook is damaged or has a password. Save it again as .xlsx or .csv.") from error
    for title, cells in filled.items():
        try:
            place, cells.columns = find_header(cells.head(SEARCHED_ROWS).rows(), expected)
        except SourceError:
            if len(filled) == 1:
                raise
            place = -1  # no table here: it is reported as a sheet without reviews
        rows = cells[place + 1 :]
        if any(column.str.contains(_LONG_NUMBER).any() for column in rows):
            rows = _with_numbers(rows, pl.DataFrame(book.load_sheet(title, header_row=None, skip_rows=place + 1)))
        table = spool.table(f"{name}, sheet {title}" if len(filled) > 1 else name, slices(rows), place + 2)
        table.incidental = len(filled) > 1
        yield table


def _with_numbers(rows: pl.DataFrame, typed: pl.DataFrame) -> pl.DataFrame:
    """A long id that the sheet holds as a number has lost digits. As a number again, it is seen for what it is."""
    pairs = zip(rows.columns, typed, strict=True)
    return rows.with_columns(column.alias(name) for name, column in pairs if column.dtype.is_float())
