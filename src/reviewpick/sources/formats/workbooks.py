"""Excel and OpenDocument workbooks: a table for each visible sheet."""

from collections.abc import Collection, Iterator

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.formats.frames import slices
from reviewpick.sources.formats.header import SEARCHED_ROWS, find_header
from reviewpick.sources.formats.tables import Spool, Table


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
        table = spool.table(
            f"{name}, sheet {title}" if len(filled) > 1 else name, slices(cells[place + 1 :]), place + 2
        )
        table.incidental = len(filled) > 1
        yield table
