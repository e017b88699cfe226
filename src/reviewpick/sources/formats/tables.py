"""A table of raw cells that can be gone through more than once, without all of it in memory."""

import io
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import IO

import polars as pl

Part = Callable[[list[str]], pl.DataFrame]  # given column names, a run of rows with at least those that it has
BROKEN = "\0broken"  # a column that is set on the rows that could not be split into cells
_SAMPLE_ROWS = 2_000


@dataclass
class Table:
    name: str
    columns: list[str]
    parts: list[Part]
    first_row: int = 1  # the number that a spreadsheet shows beside the first row of data
    in_memory: bool = False  # the caller's own frame or rows
    incidental: bool = False  # found in a folder, archive or workbook, beside others
    typed: bool = False  # has a schema, and so no stray lines such as totals
    note: str | None = None  # a guess that was made in opening it
    constants: dict[str, str] = field(default_factory=dict)  # columns that the file's path gives

    def batches(self, columns: list[str]) -> Iterator[pl.DataFrame]:
        for part in self.parts:
            frame = part(columns)
            present = frame.columns
            if present != columns:
                absent = [
                    pl.lit(self.constants.get(name), pl.String).alias(name) for name in columns if name not in present
                ]
                frame = (frame.with_columns(absent) if absent else frame)[columns]
            yield frame

    def sample(self) -> pl.DataFrame:
        """Rows from all over the first batch, in their order."""
        frame = next(self.batches([name for name in self.columns if name != BROKEN]))
        if frame.height <= _SAMPLE_ROWS:
            return frame
        run = _SAMPLE_ROWS // 20  # runs of neighbours, so that repeats show
        return pl.concat([frame.slice(start, run) for start in range(0, frame.height, frame.height // 20)])


@dataclass
class Spool:
    """Holds parsed rows: in memory up to `room` bytes, and past that in a nameless temporary file."""

    room: float
    files: ExitStack = field(default_factory=ExitStack)
    _overflow: IO[bytes] | None = None

    def scratch_file(self) -> IO[bytes]:
        return self.files.enter_context(tempfile.TemporaryFile())

    def table(self, name: str, frames: Iterable[pl.DataFrame], first_row: int = 1, *, typed: bool = False) -> Table:
        columns: dict[str, None] = {}
        parts = []
        for frame in frames:
            columns |= dict.fromkeys(frame.columns)
            if frame.height:
                parts.append(self._keep(frame))
        return Table(name, list(columns), parts, first_row, typed=typed)

    def _keep(self, frame: pl.DataFrame) -> Part:
        self.room -= frame.estimated_size()
        if self.room >= 0:
            return lambda _: frame
        overflow = self._overflow = self._overflow or self.scratch_file()
        packed = io.BytesIO()
        frame.write_ipc(packed)
        start, size = overflow.seek(0, io.SEEK_END), overflow.write(packed.getbuffer())

        def load(_: list[str]) -> pl.DataFrame:
            overflow.seek(start)
            return pl.read_ipc(overflow.read(size))

        return load
