import json

import pytest
import typer
from typer.testing import CliRunner

from reviewpick.cli.inspect import inspect
from reviewpick.errors import SourceError

EXPORT = (
    "SKU;Body;Score;Email;IP;Status;Posted\n"
    "a;Quick to \x1b[2Jboil;8;ann@shop.test;192.0.2.1;ok;25/03/2024\n"
    "a;Buy watches;10;bo@shop.test;192.0.2.2;spam;01/03/2024\n"
    "b;;6;cy@shop.test;192.0.2.3;ok;02/03/2024\n"
)


def run(*options, export=EXPORT):
    app = typer.Typer()
    app.command()(inspect)
    return CliRunner().invoke(app, ["-", *options], input=export)


def test_shows_columns_scale_sample_and_rows_left_out():
    shown = " ".join(run().stdout.split())
    for part in ("3 read, 1 kept", "Body text", "Score rating out of 10", "day first", "Not used: IP", "Quick to boil"):
        assert part in shown
    assert 'row 3: marked spam, hidden or unpublished ("Buy watches") row 4: without text' in shown


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_shows_no_address_hash_or_control_character(options):
    result = run(*options)
    assert result.exit_code == 0
    for secret in ("@", "192.0", "reader-", "\x1b"):
        assert secret not in result.stdout


def test_json_and_options():
    shown = json.loads(run("--json", "--column", "status=", "--rating-scale", "20").stdout)
    assert [review["rating"] for review in shown["sample"]] == [2, 2.5]
    assert shown["tables"][0]["columns"]["text"] == "Body"
    assert [(row["row"], row["cause"]) for row in shown["left_out"]] == [(4, "without text")]


def test_shows_why_nothing_is_left():
    result = run(export="sku,body,status\na,Fine,pending\n")
    assert isinstance(result.exception, SourceError)
    assert "row 2: marked spam" in result.stdout
