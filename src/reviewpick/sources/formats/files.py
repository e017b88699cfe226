"""Tell a file's format by its content, unpacking archives on the way."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import shutil
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import IO, Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.formats.delimited import read_delimited
from reviewpick.sources.formats.encodings import MIXED, find_encoding
from reviewpick.sources.formats.frames import parquet_table
from reviewpick.sources.formats.records import frames_of, json_rows
from reviewpick.sources.formats.tables import Spool, Table
from reviewpick.sources.formats.workbooks import read_workbook
from reviewpick.sources.limits import EXPANSION, FREE_EXPANSION

_SUFFIXES = r"\.(?:csv|tsv|tab|psv|json|jsonl|ndjson|parquet|pq|xlsx|xlsm|xlsb|xls|ods|zip|gz|bz2|xz)$"
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh9": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, gzip.BadGzipFile, pl.exceptions.PolarsError)
_DEEPEST_ARCHIVE = 3
_BLOCK = 1 << 16


def is_data_file(path: PurePath) -> bool:
    """Whether a file in a folder or an archive is worth opening."""
    private = any(part.startswith((".", "_", "~$")) for part in path.parts)
    return not private and bool(re.search(_SUFFIXES, path.name.lower()))


@dataclass
class FileReader:
    """Reads one file, and whatever is packed inside it."""

    spool: Spool
    expected: Collection[str]  # column names that the caller gave
    _room: int = 0  # bytes that archives may still unpack to

    def tables(self, file: IO[bytes], name: str) -> list[Table]:
        self._room = max(FREE_EXPANSION, EXPANSION * file.seek(0, io.SEEK_END))
        try:
            return list(self._tables(file, name, 0))
        except UnicodeError as error:
            raise SourceError(MIXED) from error
        except _DAMAGE as error:
            raise SourceError("The file is damaged or cut short. Export or download it again.") from error

    def _tables(self, file: IO[bytes], name: str, depth: int) -> Iterator[Table]:
        if depth > _DEEPEST_ARCHIVE:
            raise SourceError(f"Archives are nested over {_DEEPEST_ARCHIVE} deep, the limit. Unpack the file first.")
        size = file.seek(0, io.SEEK_END)
        file.seek(0)
        start = file.read(512)
        file.seek(0)
        if unpack := next((unpack for magic, unpack in _COMPRESSED.items() if start.startswith(magic)), None):
            yield from self._tables(self._unpacked(unpack(file)), name, depth + 1)
        elif start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            yield from self._zipped(file, name, depth)
        elif start.startswith(_OLD_WORKBOOK):
            yield from read_workbook(file.read(), name, self.spool, self.expected)
        elif start.startswith(b"PAR1"):
            yield parquet_table(file, name, size, self.spool)
        elif start[257:262] == b"ustar":
            raise SourceError("This is a tar archive. Unpack it and give the folder.")
        else:
            encoding = find_encoding(file)
            table = self._text(self._as_utf8(file, encoding.name), name)
            table.note = encoding.note
            yield table

    def _zipped(self, file: IO[bytes], name: str, depth: int) -> Iterator[Table]:
        archive = zipfile.ZipFile(file)
        if _WORKBOOK_MEMBERS.intersection(archive.namelist()):
            self._spend(sum(member.file_size for member in archive.infolist()))
            file.seek(0)
            yield from read_workbook(file.read(), name, self.spool, self.expected)
            return
        files = [member for member in archive.infolist() if not member.is_dir()]
        members = files if len(files) == 1 else [member for member in files if is_data_file(PurePath(member.filename))]
        for member in sorted(members, key=lambda member: member.filename):
            try:
                packed = archive.open(member)
            except (RuntimeError, NotImplementedError) as error:
                raise SourceError("The archive has a password or a rare compression. Unpack it first.") from error
            for table in self._tables(self._unpacked(packed), f"{name}/{member.filename}", depth + 1):
                table.incidental |= len(members) > 1
                yield table

    def _unpacked(self, packed: IO[bytes]) -> IO[bytes]:
        file = self.spool.scratch_file()
        while block := packed.read(16 * _BLOCK):
            self._spend(file.write(block))
        file.flush()
        return file

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise SourceError(f"The archive unpacks to over {EXPANSION} times its size, the limit. Unpack it first.")

    def _as_utf8(self, file: IO[bytes], encoding: str) -> IO[bytes]:
        file.seek(len(codecs.BOM_UTF8) if encoding == "utf-8-sig" else 0)
        if encoding.startswith("utf-8"):
            return file
        copy = self.spool.scratch_file()
        shutil.copyfileobj(codecs.getreader(encoding)(file), codecs.getwriter("utf-8")(copy))
        copy.seek(0)
        return copy

    def _text(self, file: IO[bytes], name: str) -> Table:
        origin = file.tell()
        start = file.read(_BLOCK).lstrip()
        file.seek(origin)
        if not start:
            return Table(name, [], [])
        if re.match(rb'\{\s*["}\']|\[\s*[\[\]{"]', start) or re.search(r"\.(?:json|jsonl|ndjson)\b", name.lower()):
            return self.spool.table(name, frames_of(json_rows(file)))
        if re.match(rb"<[?!a-zA-Z]|%PDF", start):
            raise SourceError("This is a web page, XML or PDF, not a table. Save the reviews as CSV, JSON or Excel.")
        return read_delimited(file, name, self.spool, self.expected)
