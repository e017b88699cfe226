"""Make a report, and write it to a file."""

import os
import re
from functools import cached_property
from pathlib import Path

import polars as pl

from reviewpick.errors import RequestError
from reviewpick.escape import for_spreadsheet
from reviewpick.index.index import Index
from reviewpick.index.request import Id, unknown
from reviewpick.report.page import page_of
from reviewpick.report.survey import Survey, survey_of
from reviewpick.report.tables import TABLES

_OWN_HEADING = re.compile(rb"aspect,(reviews,mentions,praise|side,quote),")


class Report:
    """What reviewers praise and complain about. It holds no author's id or name."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey

    @cached_property
    def tables(self) -> dict[str, pl.DataFrame]:
        """The frames `aspects`, `items`, `periods` and `quotes`."""
        return {name: table(self._survey) for name, table in TABLES.items()}

    def to_html(self) -> str:
        """One page that needs no other file, no script and no network."""
        return page_of(self._survey)

    def write(self, path: str | os.PathLike[str], *, table: str = "aspects") -> None:
        """Write the page to a .html file, or one of `tables` to a .csv file."""
        path = Path(path)
        check_destination(path, table)
        if path.suffix.lower() == ".csv":
            for_spreadsheet(self.tables[table]).write_csv(path, include_bom=True)  # Excel needs it to read UTF-8
        else:
            path.write_text(self.to_html(), encoding="utf-8")


def make_report(index: Index, item: Id | None = None) -> Report:
    """Report on one item beside the others, or with no `item` on the whole shop."""
    if not isinstance(index, Index):
        raise RequestError("A report is made from an index. Pass reviewpick.open(path) or reviewpick.build(reviews).")
    return Report(survey_of(index, item))


def write_report(index: Index, path: str | os.PathLike[str], item: Id | None = None, *, table: str = "aspects") -> None:
    """`make_report`, and then `Report.write`."""
    make_report(index, item).write(path, table=table)


def check_destination(path: Path, table: str) -> None:
    """Refuse, before any work is done, what could not be written or might overwrite reviews."""
    if table not in TABLES:
        raise unknown("table", table, TABLES)
    if path.suffix.lower() not in (".html", ".htm", ".csv"):
        raise RequestError(f"{path} names no format that a report has. End the name in .html or .csv.")
    if not path.parent.is_dir():
        raise RequestError(f"There is no folder {path.parent}. Make it, or name another place for the report.")
    if path.suffix.lower() == ".csv" and path.is_file():
        with path.open("rb") as existing:
            heading = existing.readline(1000)
        if heading and not _OWN_HEADING.search(heading):
            raise RequestError(f"{path} is there already and is no report. Delete it, or give the report another name.")
