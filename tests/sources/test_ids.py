import io
import subprocess
import sys

import pandas as pd
import pytest

from reviewpick.errors import SourceError
from reviewpick.sources.identity import reader_id
from reviewpick.sources.reading import read


def test_reader_id():
    assert reader_id(12) == reader_id("12") == "12"
    assert reader_id("Ann@Shop.test") == reader_id(" ann@shop.test") != reader_id("bob@shop.test")
    assert "ann" not in reader_id("ann@shop.test")
    assert reader_id(reader_id("ann@shop.test")) == reader_id("ann@shop.test")
    assert reader_id("@ann") == "@ann"


def test_identity_needs_no_polars():
    code = "import sys, reviewpick.sources.identity; sys.exit('polars' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_ids_keep_their_digits():
    ids = {"007": "007", "1234567890123456789": "1234567890123456789", "12.0": "12", "12E45": "12E45", "'-ab": "-ab"}
    table = read(io.StringIO("item_id,text\n" + "".join(f"{cell},Fine\n" for cell in ids)))
    assert table["item_id"].to_list() == list(ids.values())
    assert read(io.StringIO('{"item_id": 1234567890123456789, "text": "Fine"}'))["item_id"][0] == "1234567890123456789"
    assert read([{"item_id": "2.0", "text": "Fine"}])["item_id"][0] == "2.0"
    frame = pd.DataFrame({"item_id": [1, 2], "user_id": [7, None], "text": ["a", "b"]})
    assert read(frame).select("item_id", "user_id").rows() == [("1", "7"), ("2", None)]


@pytest.mark.parametrize(
    "source", [io.StringIO("item_id,text\n3.23899E+12,Fine\n"), [{"item_id": 1.2e18, "text": "a"}]]
)
def test_ids_that_lost_digits_are_refused(source):
    with pytest.raises(SourceError, match="lost digits"):
        read(source)


def test_addresses_are_never_kept():
    table = read(
        io.StringIO(
            "product,body,name,email,ip\n"
            "a,First,Ann,Ann@shop.test,192.0.2.1\n"
            "a,Second,Anonymous,bob@shop.test,192.0.2.1\n"
            "a,Third,cy@shop.test,cy@shop.test,192.0.2.1\n"
            "a,Fourth,192.0.2.7,noreply@shop.test,192.0.2.1\n"
        )
    )
    assert table["user_id"].to_list() == [reader_id("ann@shop.test"), None, reader_id("cy@shop.test"), None]
    assert table["author"].to_list() == ["Ann", None, None, None]
    assert "@" not in table.write_csv()
    assert "192.0" not in table.write_csv()


def test_placeholders_are_nobody_but_an_account_id_is_somebody():
    rows = [
        ("A TripAdvisor Member", None),
        ("anonymous", "ANONYMOUS"),
        ("u1", "Amazon Customer"),
        ("Di@shop.test", "Di"),
    ]
    table = read([{"text": f"By {user}", "user_id": user, "author": author} for user, author in rows])
    assert table.select("user_id", "author").rows() == [
        (None, None),
        (None, None),
        ("u1", None),
        (reader_id("di@shop.test"), "Di"),
    ]
