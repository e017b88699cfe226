"""Turn whatever a caller gives as a source into tables."""

import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.formats import databases
from reviewpick.sources.formats.files import FileReader, is_data_file
from reviewpick.sources.formats.frames import frame_table, from_pandas
from reviewpick.sources.formats.records import frames_of, rows_of
from reviewpick.sources.formats.tables import Spool, Table


@contextmanager
def naming(table: str) -> Iterator[None]:
    """Put the name of the file in front of what goes wrong with it."""
    try:
        yield
    except SourceError as error:
        if table:
            error.args = (f"{table}: {error}",)
        raise


def open_tables(source: Any, query: str | None, spool: Spool, expected: Collection[str]) -> list[Table]:
    if query and not any(map(_is_database, source if isinstance(source, list | tuple) else [source])):
        raise SourceError(
            "A query needs a database. Give an SQLite file or a postgresql:// address, or drop the query."
        )
    return list(_tables(source, query, FileReader(spool, expected)))


def _is_database(source: object) -> bool:
    if not isinstance(source, str | os.PathLike):
        return databases.is_connection(source)
    if re.match(databases.ADDRESS, str(source)):
        return True
    if not os.path.isfile(source) or not os.access(source, os.R_OK):  # noqa: PTH113 (Path raises on a long name)
        return False
    with Path(source).open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def _tables(source: Any, query: str | None, files: FileReader) -> Iterator[Table]:
    if isinstance(source, pl.DataFrame | pl.LazyFrame):
        yield _own(frame_table(source if isinstance(source, pl.DataFrame) else source.collect(), ""))
    elif hasattr(source, "itertuples"):
        yield _own(frame_table(from_pandas(source), ""))
    elif _is_database(source):
        yield databases.query_table(Path(source) if isinstance(source, os.PathLike) else source, query, files.spool)
    elif isinstance(source, str | os.PathLike):
        yield from _named(os.path.expanduser(source), files)  # noqa: PTH111 (Path raises on ~nobody)
    elif hasattr(source, "read"):
        yield from _stream(getattr(source, "buffer", source), "the stream", files)
    elif isinstance(source, Mapping):
        by_column = source and all(isinstance(cells, list | tuple) for cells in source.values())
        if by_column and len({len(cells) for cells in source.values()}) > 1:
            raise SourceError("The columns differ in length. Give each a value, or None, for every review.")
        rows = (
            [dict(zip(source, row, strict=True)) for row in zip(*source.values(), strict=True)]
            if by_column
            else [source]
        )
        yield _rows(rows, files.spool)
    elif isinstance(source, Iterable) and not isinstance(source, bytes):
        parts = iter(source)
        for part in parts:
            if isinstance(part, Mapping):
                yield _rows(map(_checked, chain([part], parts)), files.spool)
            else:
                yield from _tables(part, query, files)
    else:
        raise SourceError(
            f"Reviews cannot be read from {type(source).__name__}. Give a path, a frame or a list of dicts."
        )


def _checked(row: object) -> object:
    if not isinstance(row, Mapping):
        raise SourceError(f"One of the rows is {type(row).__name__}. Give every review as a dict.")
    return row


def _rows(rows: Iterable[Any], spool: Spool) -> Table:
    return _own(spool.table("", frames_of(rows_of(rows))))


def _own(table: Table) -> Table:
    table.in_memory = table.typed = True
    return table


def _named(name: str, files: FileReader) -> Iterator[Table]:
    if name == "-":
        yield from _stream(sys.stdin.buffer, "standard input", files)
    elif scheme := re.match(r"([\w+]{2,})://", name):
        fix = "Download the file first, or gather reviews from pages with reviewpick collect"
        if not scheme[1].startswith("http"):
            fix = "Give a file, a sqlite:// or postgresql:// address, or in Python an open connection"
        raise SourceError(f"Reviews cannot be read from a {scheme[0]} address. {fix}.")
    elif not name or "\0" in name:
        raise SourceError(f"There is no file {name!r}. Check the path.")
    elif os.path.isdir(folder := Path(name)):  # noqa: PTH112
        paths = sorted(path for path in folder.rglob("*") if is_data_file(path.relative_to(folder)) and path.is_file())
        if not paths:
            raise SourceError(f"The folder {name} holds no CSV, JSON, Parquet or Excel file. Check the path.")
        for path in paths:
            for table in _file(path, files):
                table.incidental |= len(paths) > 1
                table.constants = _partitions(path.relative_to(folder))
                table.columns += [column for column in table.constants if column not in table.columns]
                yield table
    else:
        yield from _file(Path(name), files)


def _partitions(path: Path) -> dict[str, str]:
    """The columns that Spark and Hive keep in folder names, as in item_id=12/part-0.parquet."""
    pairs = (folder.split("=", 1) for folder in path.parent.parts if "=" in folder)
    return {column: unquote(value) for column, value in pairs if value != "__HIVE_DEFAULT_PARTITION__"}


def _file(path: Path, files: FileReader) -> list[Table]:
    try:
        with path.open("rb") as file:
            if not file.seekable():
                return _stream(file, str(path), files)
            with naming(str(path)):
                return files.tables(file, str(path))
    except FileNotFoundError:
        raise SourceError(f"There is no file {path}. Check the path.") from None
    except OSError as error:
        raise SourceError(f"{path} cannot be read: {error.strerror or error}. Check the file and the disk.") from error


def _stream(stream: IO[Any], name: str, files: FileReader) -> list[Table]:
    copy = files.spool.scratch_file()
    while block := stream.read(1 << 20):
        copy.write(block.encode(errors="ignore") if isinstance(block, str) else block)
    with naming(name):
        return files.tables(copy, name)
