import csv
import io

import pytest

from reviewpick.errors import SourceError
from reviewpick.sources.formats import delimited
from reviewpick.sources.reading import Reading, read

ROWS = [
    ["Product ID", "Review", "Stars"],
    ["007", 'Très bien; the 5" café table is “solid”,\nand cost £20.', "4"],
    ["007", "It's fine | no more\tthan that", "3"],
    ["8", "Wobbly, but we like it", "2"],
]


def written(rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def cells(content):
    table = read(io.BytesIO(content if isinstance(content, bytes) else content.encode()))
    return [[item, text, f"{stars:g}"] for item, text, stars in table.select("item_id", "text", "rating").rows()]


@pytest.fixture(params=["small", "large"], autouse=True)
def size(request, monkeypatch):
    """Large files take another parser, which must agree."""
    if request.param == "large":
        monkeypatch.setattr(delimited, "_LARGE_BYTES", 0)


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_dialects(delimiter, quoting, end):
    assert cells(written(delimiter=delimiter, quoting=quoting, lineterminator=end)) == ROWS[1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert cells(written().encode(encoding)) == ROWS[1:]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Очень хороший чайник, быстро греет воду и совсем не шумит. Рекомендую всем своим друзьям."),
        ("shift_jis", "とても良いケトルです。お湯がすぐに沸いて、音も静かです。友人にもおすすめします。"),
    ],
)
def test_other_scripts(encoding, text):
    assert cells(written([ROWS[0], ["1", text, "5"]]).encode(encoding))[0][1] == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(encoding):
    plain = [[str(row), "A plain enough review of the kettle " * 9 + "here", "3"] for row in range(900)]
    assert cells(written([ROWS[0], *plain, ROWS[1]]).encode(encoding))[-1] == ROWS[1]


@pytest.mark.parametrize("padding", [65_531, 65_533])
def test_a_character_may_straddle_any_block(padding):
    text = "a" * padding + " 😀"
    assert read(io.BytesIO(f"text\n{text}\n".encode()))["text"][0] == text


def test_stray_control_characters_do_not_make_a_file_binary():
    assert cells("sku,body,stars\na,\x1b[31mRed\x1b[0m\0,4\n") == [["a", "Red", "4"]]


@pytest.mark.parametrize(
    "content",
    [
        "Reviews, March\n\nExported by:,Ann\n" + written(),
        "sep=;\n" + written(delimiter=";"),
        written() + "\n,,\n\nTotal,,9\n",
        written([[*row, ""] for row in ROWS]),
        written(quoting=csv.QUOTE_ALL, lineterminator="\r"),
        written(quoting=csv.QUOTE_ALL).replace('","', '", "'),
        written(quoting=csv.QUOTE_ALL, doublequote=False, escapechar="\\"),
    ],
)
def test_as_people_save_them(content):
    assert cells(content) == ROWS[1:]


def test_quotation_marks_in_unquoted_cells():
    assert cells('sku,body,stars\na,A 5" screen,4\nb,A 7" one,3\n') == [
        ["a", 'A 5" screen', "4"],
        ["b", 'A 7" one', "3"],
    ]
    assert cells('sku\tbody\tstars\na\t"Big" they said\t4\nb\t"Open\t3\nc\tFine\t2\n')[1] == ["b", '"Open', "3"]


def test_one_column():
    assert read(io.StringIO("Review\nGood, and cheap\nBad; loud\n"))["text"].to_list() == [
        "Good, and cheap",
        "Bad; loud",
    ]


def test_a_row_with_too_many_cells_is_not_guessed_at():
    reading = Reading(io.StringIO("sku,body,stars\na,Fine,4\nb,Good, and cheap,5\nc,Short\n"))
    assert reading.whole()["text"].to_list() == ["Fine", "Short"]
    assert reading.report.left_out == {"with more cells than the header": 1}


def test_an_open_quote_does_not_swallow_rows():
    with pytest.raises(SourceError, match="line 3 has a quotation mark"):
        cells('sku,body,stars\na,"Fine, yes",4\nb,"Open,5\nc,"Next, one",3\n')


def test_no_header():
    with pytest.raises(SourceError, match="no header"):
        cells("a,The kettle is quick and quiet,4\nb,The lid will not shut at all,2\n")
