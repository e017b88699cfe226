"""What a reading made of its source."""

from collections import Counter
from dataclasses import dataclass, field

import polars as pl

from reviewpick.sources.mapping import Roles

REPEAT = "repeating an earlier row"


@dataclass
class TableReport:
    """How one file, sheet or frame was understood."""

    name: str
    roles: Roles
    unused: list[str]
    rating_scale: str | None
    date_order: str | None

    def meanings(self) -> str:
        """The columns whose role is not their name."""
        return ", ".join(f"{role} = {column}" for role, column in self.roles.columns.items() if role != column)


@dataclass
class Report:
    rows_read: int = 0
    left_out: Counter[str] = field(default_factory=Counter)  # cause -> rows
    unreadable: Counter[str] = field(default_factory=Counter)  # standard column -> cells left empty in kept rows
    renamed: int = 0  # reviews that shared an id with a different review
    tables: list[TableReport] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # files and sheets that hold no reviews
    _rows: list[pl.DataFrame] = field(default_factory=list, repr=False)

    @property
    def rows_kept(self) -> int:
        return self.rows_read - self.left_out.total()

    def leave_out(self, table: str, cause: str, numbers: pl.Series, texts: pl.Series) -> None:
        self.left_out[cause] += len(numbers)
        starts = pl.Series(texts.str.head(60).to_list(), dtype=pl.String)  # a copy, which lets the batch go
        self._rows.append(pl.DataFrame({"source": table, "row": numbers, "cause": cause, "text": starts}))

    def rows_left_out(self) -> pl.DataFrame:
        """Every row that was left out: its source, row number, cause and first words."""
        schema = pl.Schema({"source": pl.String(), "row": pl.Int64(), "cause": pl.String(), "text": pl.String()})
        return pl.concat([schema.to_frame(), *self._rows], how="vertical_relaxed").sort("source", "row")

    def causes(self) -> str:
        return ", ".join(f"{rows:,} {cause}" for cause, rows in self.left_out.most_common())

    def summary(self) -> list[str]:
        """The short form, a sentence a line."""
        tables = f" from {len(self.tables):,} tables" if len(self.tables) > 1 else ""
        lines = [f"Read {self.rows_read:,} row{'s' * (self.rows_read != 1)}{tables} and kept {self.rows_kept:,}."]
        if self.left_out:
            lines.append(f"Left out: {self.causes()}.")
        for table in self.tables:
            if meanings := table.meanings():
                lines.append(f"Columns{f' ({table.roles.layout})' if table.roles.layout else ''}: {meanings}.")
            if table.rating_scale not in (None, "out of 5"):
                lines.append(f"Ratings were read as {table.rating_scale}, and put on 1 to 5.")
        return list(dict.fromkeys([*lines, *self.notes()]))

    def notes(self) -> list[str]:
        lines = []
        for table in self.tables:
            if "item_id" not in table.roles.columns:
                lines.append("No column names an item, so all reviews are of one.")
            lines += table.roles.notes
        for column, cells in self.unreadable.items():
            lines.append(f"{column} could not be read in {cells:,} row{'s' * (cells != 1)}, and is empty there.")
        if self.renamed:
            lines.append(
                f"{self.renamed:,} different reviews shared ids, which now end in ~ and a mark of the content."
            )
        if self.skipped:
            lines.append(f"Skipped, as they hold no reviews: {', '.join(self.skipped)}.")
        return list(dict.fromkeys(lines))
