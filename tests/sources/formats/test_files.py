import bz2
import gzip
import io
import lzma
import zipfile

import polars as pl
import pytest
import xlsxwriter

from reviewpick import example
from reviewpick.errors import SourceError
from reviewpick.sources.formats import files
from reviewpick.sources.reading import Reading, read

CSV = example.REVIEWS.read_bytes()
PRODUCTS = b"sku,name,description\n1,Mug,A large mug for tea or for coffee\n2,Jug,A glass jug that holds a litre\n"


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize("writer", ["write_parquet", "write_json", "write_ndjson", "write_excel"])
def test_the_format_is_told_by_content(reviews, tmp_path, writer):
    getattr(reviews, writer)(out := io.BytesIO())
    (path := tmp_path / "export [1].dat").write_bytes(out.getvalue())
    assert read(path).equals(reviews)
    assert read(io.BytesIO(gzip.compress(out.getvalue()))).equals(reviews)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, lambda content: zipped({"a": content})])
def test_compression(reviews, pack):
    assert read(io.BytesIO(pack(CSV))).equals(reviews)


def test_folders_and_archives_skip_what_is_not_reviews(reviews, tmp_path):
    members = {
        "1.csv": reviews[:100].write_csv().encode(),
        "more/2.jsonl.gz": gzip.compress(reviews[100:].write_ndjson().encode()),
        "products.csv": PRODUCTS,
        "README.md": b"# Notes",
        "__MACOSX/._1.csv": b"\0\5\26\7",
    }
    for name, content in members.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    for source in (tmp_path, io.BytesIO(zipped(members))):
        reading = Reading(source)
        assert reading.whole().equals(reviews)
        assert [name.rpartition("/")[2] for name in reading.report.skipped] == ["products.csv"]


def test_partitions_of_a_folder_are_columns(reviews, tmp_path):
    for (item,), part in reviews.group_by("item_id"):
        (tmp_path / f"item_id={item}").mkdir()
        part.drop("item_id").write_parquet(tmp_path / f"item_id={item}" / "part-0.parquet")
    assert read(tmp_path).sort("review_id").equals(reviews.sort("review_id"))


def test_files_speak_for_each_other_and_may_differ_in_columns(tmp_path):
    (tmp_path / "a.csv").write_text("body,score,date\nFirst,4,01/02/2024\n")
    (tmp_path / "b.csv").write_text("body,score,date,author\nSecond,10,25/02/2024,Ann\nThird,8,26/02/2024,Bo\n")
    first = read(sorted(tmp_path.iterdir())).row(0, named=True)
    assert (first["rating"], first["date"].month, first["author"]) == (2, 2, None)


def test_a_workbook_with_a_title_and_other_sheets():
    with xlsxwriter.Workbook(out := io.BytesIO()) as book:
        book.add_worksheet("About").write("A1", "These are the reviews that we exported in March")
        sheet = book.add_worksheet("Reviews")
        sheet.write("A1", "March")
        for place, row in enumerate(
            [["SKU", "Review", "Stars"], ["007", "Fine", 4.5], [3238994116689, None, 2], [3238994116689, "Poor", 2]]
        ):
            sheet.write_row(place + 2, 1, row)
    reading = Reading(io.BytesIO(out.getvalue()))
    assert reading.whole().drop("review_id").rows() == [("007", "Fine", 4.5), ("3238994116689", "Poor", 2)]
    assert reading.report.rows_left_out()["row"].to_list() == [5]


def test_a_long_id_in_a_workbook_is_kept_as_text_and_refused_as_a_number():
    pl.DataFrame({"item_id": ["1234567890123456789"], "text": "Fine", "rating": 4}).write_excel(out := io.BytesIO())
    assert read(io.BytesIO(out.getvalue())).drop("review_id").rows() == [("1234567890123456789", "Fine", 4)]
    pl.DataFrame({"item_id": [1234567890123456789], "text": "Fine"}).write_excel(out := io.BytesIO())
    with pytest.raises(SourceError, match="lost digits"):
        read(io.BytesIO(out.getvalue()))


@pytest.mark.parametrize(
    "pack", [gzip.compress, lambda c: zipped({"a.csv": c}), lambda c: zipped({"xl/workbook.xml": c})]
)
def test_expansion_is_limited(monkeypatch, pack):
    monkeypatch.setattr(files, "FREE_EXPANSION", 1_000_000)
    with pytest.raises(SourceError, match="over 200 times its size"):
        read(io.BytesIO(pack(b"a" * 3_000_000)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no rows"),
        (b"text,rating\n", "no rows"),
        (gzip.compress(CSV)[:900], "damaged or cut short"),
        (zipped({"a.csv": CSV})[:900], "damaged or cut short"),
        (b"PAR1" + CSV, "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0" + CSV, "damaged or has a password"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not text"),
        ("text\ncafé\n".encode() + b"plain\n" * 40_000 + b"caf\xe9\n", "mixes text encodings"),
    ],
    ids=range(9),
)
def test_bad_files_are_named(tmp_path, content, message):
    (path := tmp_path / "export.csv").write_bytes(content)
    with pytest.raises(SourceError, match=f"export.csv: .*{message}"):
        read(path)
