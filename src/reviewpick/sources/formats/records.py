"""Find the reviews in nested JSON or Python objects, and flatten each into a row of strings."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import IO, Any

import polars as pl

from reviewpick.errors import SourceError
from reviewpick.sources.cells import strings, whole_characters
from reviewpick.sources.formats.header import check_width, distinct_names
from reviewpick.sources.limits import BATCH_BYTES, DEEPEST_JSON
from reviewpick.sources.vocabulary import OUTER, is_named, key, rank

Row = dict[str, str]
Lists = dict[str, list[Any]]
_TOO_DEEP = f"The JSON is nested over {DEEPEST_JSON} levels deep, the limit. Export the reviews as a flat list."
# Numbers stay as written, so that a long id keeps its digits.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
_SPACE = re.compile(r"[\s,]*")


def json_rows(file: IO[bytes]) -> Iterator[Row]:
    """The rows of one JSON document, of several in a row, or of JSON Lines."""
    documents = _documents(file)
    first, second = next(documents, None), next(documents, None)
    return rows_of(_as_list(first) if second is None else chain([first, second], documents))


def _documents(file: IO[bytes]) -> Iterator[Any]:
    lines = (line.decode() for line in file)
    for number, line in enumerate(lines, 1):
        try:
            try:
                documents = list(_decoded(line))
            except json.JSONDecodeError:  # a document that spans lines
                documents = list(_decoded(line + file.read().decode()))
        except json.JSONDecodeError as error:
            where = f"line {number + error.lineno - 1}, column {error.colno}"
            raise SourceError(f"The JSON is broken at {where}: {error.msg}. Mend it or export it again.") from error
        except RecursionError as error:
            raise SourceError(_TOO_DEEP) from error
        yield from documents


def _decoded(text: str) -> Iterator[Any]:
    end = 0
    while (gap := _SPACE.match(text, end)) and gap.end() < len(text):
        document, end = _DECODER.raw_decode(text, gap.end())
        yield document


def _as_list(document: Any) -> list[Any]:
    """A whole document as a list of objects, where it is a table in some other shape."""
    if isinstance(document, list) and document and isinstance(header := document[0], list):
        return _under(header, document[1:]) if all(isinstance(name, str) for name in header) else document
    if not isinstance(document, dict):
        return [document]
    values = list(document.values())
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return _under(document["columns"], document["data"])
    row, lists = _flatten(document)
    if _review_lists(row, lists):
        return [document]
    if values and all(isinstance(value, dict) for value in values):
        if any(rank("text", name) is not None for name in document):  # {column: {row: cell}}
            return [{name: cells.get(row) for name, cells in document.items()} for row in values[0]]
        return values  # {review id: review}
    if values and all(isinstance(cells, list) and cells and not isinstance(cells[0], dict) for cells in values):
        return [dict(zip(document, cells, strict=False)) for cells in zip(*values, strict=False)]  # by column
    return [document] if _has_text(row) or not lists else max(lists.values(), key=len)


def _under(header: list[Any], rows: list[Any]) -> list[Any]:
    return [dict(zip(map(str, header), row, strict=False)) if isinstance(row, list) else row for row in rows]


def rows_of(nodes: Iterable[Any], outer: Row | None = None, depth: int = 0) -> Iterator[Row]:
    """A row for each review. One inside a product's object also has the product's fields, marked as outer."""
    if depth > DEEPEST_JSON:
        raise SourceError(_TOO_DEEP)
    for node in nodes:
        if isinstance(node, list):
            yield from rows_of(node, outer, depth + 1)
        elif isinstance(node, str) and outer is not None:  # "reviews": ["Good", "Bad"]
            yield {"text": node} | outer
        elif isinstance(node, Mapping):
            row, lists = _flatten(node, depth=depth)
            holders = _review_lists(row, lists) if lists else []
            if not holders:
                yield row | {path: json.dumps(items, default=str) for path, items in lists.items()} | (outer or {})
                continue
            for path, fields in zip(holders, _outer_fields(row, holders), strict=True):
                yield from rows_of(lists[path], (outer or {}) | fields, depth + 2)


def _flatten(node: Mapping[Any, Any], prefix: str = "", depth: int = 0) -> tuple[Row, Lists]:
    if depth >= DEEPEST_JSON:
        raise SourceError(_TOO_DEEP)
    row: Row = {}
    lists: Lists = {}
    for name, value in node.items():
        path = f"{prefix}{name}"
        if isinstance(value, str):
            row[path] = value
        elif isinstance(value, Mapping):
            inner_row, inner_lists = _flatten(value, path + ".", depth + 1)
            row |= inner_row
            lists |= inner_lists
        elif isinstance(value, list | tuple):
            _check_depth(value, depth + 1)
            lists[path] = list(value)
        elif value is not None:
            row[path] = cell_text(value)
    return row, lists


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))  # an id that became a float, as in a column where some are missing
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _check_depth(node: Any, depth: int) -> None:
    if depth >= DEEPEST_JSON:
        raise SourceError(_TOO_DEEP)
    for child in node.values() if isinstance(node, dict) else node:
        if isinstance(child, dict | list):
            _check_depth(child, depth + 1)


def _review_lists(row: Row, lists: Lists) -> list[str]:
    """The lists of an object that hold reviews. None do where the object is itself a review."""
    of_objects = [path for path, items in lists.items() if items and isinstance(items[0], Mapping)]
    names = {path: key(path.rpartition(".")[2]) for path in lists}
    named = [path for path in lists if is_named("review_lists", names[path])]
    if not (of_objects or named) or _has_text(row):
        return []
    if any(lists[path] for path in named):
        return named
    others = [path for path in of_objects if not is_named("attachments", names[path])]
    if any(rank("rating", name) is not None for name in row):  # stars without words, and comments on them
        others = [path for path in others if names[path] != "comments"]
    return [path for path in others if any(map(_holds_text, lists[path][:20]))] or named


def _has_text(row: Row) -> bool:
    tiers = (rank("text", name.removesuffix(".label")) for name in row)
    return any(tier is not None and tier <= 2 for tier in tiers)


def _holds_text(node: Any) -> bool:
    if not isinstance(node, Mapping):
        return False
    row, lists = _flatten(node)
    return _has_text(row) or bool(_review_lists(row, lists))


def _outer_fields(row: Row, holders: list[str]) -> Iterator[Row]:
    """For each list of reviews, the fields around it that may name its item."""
    by_owner: dict[str, Row] = {path.rpartition(".")[0]: {} for path in holders}
    for name, cell in row.items():
        for dot in re.finditer(r"\.", name):
            if name[: dot.start()] in by_owner:
                by_owner[name[: dot.start()]][name[dot.end() :]] = cell
    for path in holders:
        owner, _, last = path.rpartition(".")
        if len(holders) > 1:  # {"B001": [reviews], "B002": {"name": ..., "reviews": [...]}}
            fields = by_owner[owner] | {"key": owner if is_named("review_lists", last) else path}
        else:
            fields = {name: cell for name, cell in (row | by_owner[owner]).items() if _names_item(OUTER + name)}
        yield {OUTER + name: cell for name, cell in fields.items()}


def _names_item(name: str) -> bool:
    return rank("item_id", name) is not None or rank("item_name", name) is not None


def frames_of(rows: Iterable[Row]) -> Iterator[pl.DataFrame]:
    batch: list[Row] = []
    size = 0
    for row in rows:
        batch.append(row)
        size += sum(map(len, row.values())) + 100 * len(row)
        if size > BATCH_BYTES:
            yield _frame(batch)
            batch, size = [], 0
    yield _frame(batch)


def _frame(rows: list[Row]) -> pl.DataFrame:
    paths = list(dict.fromkeys(chain.from_iterable(rows)))
    check_width(len(paths))
    names = distinct_names([whole_characters(path) for path in paths])
    return pl.DataFrame(
        [strings(name, [row.get(path) for row in rows]) for name, path in zip(names, paths, strict=True)]
    )
