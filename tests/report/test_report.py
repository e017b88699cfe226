import datetime
import re
import shutil
from html.parser import HTMLParser

import polars as pl
import pytest

import reviewpick
from reviewpick import example
from reviewpick.index.events import Event, record_events
from reviewpick.report import make_report, write_report

SEEDS = {"aspects": {"bed": ["bed"], "pool": ["pool"]}, "tagger": "seeds", "encoder": "none"}
MARKUP = '<script>alert(1)</script><img src=x onerror="alert(1)">'

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


class Page(HTMLParser):
    def __init__(self, report):
        super().__init__()
        self.tags, self.attributes, self.html, self._parts = set(), [], report.to_html(), []
        self.feed(self.html)
        self.text = " ".join(" ".join(self._parts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self._parts += [data] * (self.lasttag != "style")


def inns():
    """Four inns, of which the last has had lumpy beds since its 60th review."""
    for inn in ("north", "south", "east", "west"):
        for number in range(90):
            bad = inn == "west" and number >= 60
            bed = "The bed was terrible and lumpy." if bad else "The bed was wonderful."
            yield {
                "item_id": inn,
                "text": f"{bed} We came on trip {inn}{number} by road {number * 7} to {inn}{number * 3}.",
                "rating": 1 if bad else 4 + number % 2,
                "date": datetime.date(2023, 1, 1) + datetime.timedelta(days=8 * number),
            }


@pytest.fixture(scope="module")
def chain():
    with reviewpick.build(pl.DataFrame(inns()), **SEEDS) as index:
        yield index


def test_an_items_counts_are_those_of_its_overview(shop):
    table = make_report(shop, "old-mill").tables["aspects"]
    overview = {topic.aspect: (topic.mentions, topic.praise, topic.fault) for topic in shop.overview("old-mill")}
    assert table["aspect", "mentions", "praise", "complaints"].rows_by_key("aspect", unique=True) == overview


def test_items_and_periods_add_up_to_the_shop(shop, reviews):
    tables = make_report(shop).tables
    whole = tables["aspects"]["aspect", "reviews", "praise", "complaints"].sort("aspect")
    assert set(whole["reviews"]) == {reviews.height}
    for name in ("items", "periods"):
        assert tables[name].select(whole.columns).group_by("aspect").sum().sort("aspect").equals(whole)
    stars = dict(reviews.group_by("item_id").agg(pl.col("rating").mean()).iter_rows())
    assert dict(tables["items"]["item_id", "stars"].iter_rows()) == pytest.approx(stars, abs=1e-4)


def test_quotes_are_distinct_sentences_of_their_reviews_on_their_aspects(shop, reviews):
    quotes, texts = make_report(shop, "harbour-view").tables["quotes"], dict(reviews["review_id", "text"].iter_rows())
    assert quotes.height > 20
    assert quotes["quote"].is_unique().all()
    assert set(quotes["item_id"]) == {"harbour-view"}
    for aspect, quote, review_id in quotes["aspect", "quote", "review_id"].iter_rows():
        sentences = shop.analyze([texts[review_id]])["start", "end", "aspects"].iter_rows()
        assert any(texts[review_id][start:end] == quote and aspect in on for start, end, on in sentences)


def test_a_planted_fault_is_found_in_its_item(chain):
    report = make_report(chain, "west")
    bed = report.tables["aspects"].row(0, named=True)
    assert (bed["complaints"], bed["others_complaint_share"], bed["recent_complaint_share"]) == (30, 0, 1)
    assert (bed["against_others"], bed["trend"]) == ("worse", "worse")
    assert "lumpy" in bed["complaint_words"]
    assert bed["complaint_quote"] == "The bed was terrible and lumpy."
    text = Page(report).text
    assert "Behind the other items on bed 33% of reviews complain about bed, against 0% elsewhere." in text
    assert "Stars are down From 4.50 to 1.00" in text


def test_the_shops_page_points_to_that_item_alone(chain):
    report = make_report(chain)
    assert report.tables["items"].filter(against_others="worse")["item_id", "aspect"].rows() == [("west", "bed")]
    assert "Items that need a look west Of 90 reviews, 33% complain about bed (0% elsewhere)." in Page(report).text
    assert "Items on the move west From 4.5 to 1.0 stars in its latest 30 reviews. Worse on bed." in Page(report).text
    assert "No clear change of late" in Page(make_report(chain, "north")).text


def test_the_page_is_self_contained_and_names_no_author(shop, reviews):
    report = make_report(shop)
    page = Page(report)
    assert not page.tags & {"script", "link", "img", "iframe"}
    assert not re.search(r"url\(|@import|https?:|\bnan\b", page.html)
    ids = {f"#{value}" for name, value in page.attributes if name == "id"}
    assert {value for name, value in page.attributes if name in ("href", "src")} == ids
    written = page.html + "".join(table.write_csv() for table in report.tables.values())
    assert [
        user
        for user in reviews["user_id"].drop_nulls().unique()
        if user in written and user not in "".join(reviews["text"])
    ] == []


def test_what_users_wrote_stays_text(tmp_path):
    rows = [
        {
            "item_id": f'"{n}{MARKUP}',
            "text": "=1+1 is a terrible bed, dirty & 2 < 3.",
            "rating": 1,
            "incentivised": True,
        }
        for n in range(2)
    ]
    with reviewpick.build(pl.DataFrame(rows), **SEEDS | {"aspects": {MARKUP: ["bed"]}}) as index:
        page = Page(make_report(index))
        write_report(index, tmp_path / "quotes.csv", table="quotes")
    assert not page.tags & {"script", "img"}
    assert "onerror" not in dict(page.attributes)
    assert MARKUP in page.text
    assert "dirty & 2 < 3." in page.text
    assert "Incentivised review" in page.text
    assert pl.read_csv(tmp_path / "quotes.csv")["quote"][0].startswith("'=1+1")


@pytest.mark.parametrize(
    "columns",
    [
        {"text": ["The bed was wonderful."]},
        {"text": ["Nothing to say."], "rating": [3], "date": [datetime.date(2024, 1, 1)]},
        {"text": ["The pool is on the roof.", "So is the bed."], "item_id": ["a", "b"], "rating": [None, 5]},
        {"text": ["A terrible bed.", "A fine bed."], "date": [datetime.date(1900, 1, 1), datetime.date(2024, 1, 1)]},
        {"text": ["A terrible bed.", "A fine bed."], "date": [datetime.date(2020, 1, 1), datetime.date(2024, 1, 1)]},
    ],
)
def test_a_report_is_made_of_however_little_there_is(columns):
    with reviewpick.build(pl.DataFrame(columns), **SEEDS) as index:
        for report in (make_report(index), make_report(index, index.items()[0].item_id)):
            assert not re.search(r"\b(nan|inf|None)\b", Page(report).html)
            assert report.tables["items"]["reviews"].min() >= 1


def test_the_page_does_not_grow_with_the_shop():
    def size(items):
        rows = [{"item_id": f"{n:04}", "text": f"The bed in room {n} was terrible."} for n in range(items)]
        with reviewpick.build(pl.DataFrame(rows), **SEEDS) as index:
            report = make_report(index)
        assert report.tables["items"]["item_id"].n_unique() == items
        return len(report.to_html())

    assert size(400) < 1.05 * size(40)


def test_the_widgets_groups_are_compared_once_there_are_events(live_path):
    with reviewpick.open(live_path) as index:
        assert "more clicks" not in Page(make_report(index)).text
        for arm, clicks, verdict in (
            ("personal", 40, "too early to say"),
            ("qtrs", 10, "Yes. The difference is +30.0"),
        ):
            kinds = [("impression", 100), ("click", clicks)]
            record_events(
                index, [Event(f"{arm}{n}", "old-mill", kind, arm) for kind, many in kinds for n in range(many)]
            )
            assert verdict in Page(make_report(index)).text
        assert "more clicks" not in Page(make_report(index, "palm-court")).text


def test_the_command_writes_a_page_and_a_table(run, shop_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("report", shop_path).code == 0
    assert "All items" in (tmp_path / "report.html").read_text()
    options = ["--encoder", "none", "--item", "old-mill", "-o", "mill.html", "-o", "mill.csv", "--table", "periods"]
    assert run("report", example.REVIEWS, *options).code == 0
    assert "The Old Mill Inn" in (tmp_path / "mill.html").read_text()
    assert pl.read_csv("mill.csv").columns[0] == "start"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "report.pdf"], "End the name in .html or .csv"),
        (["-o", "missing/report.html"], "no folder missing"),
        (["-o", "report.csv", "--table", "quote"], "Did you mean 'quotes'"),
        (["--table", "items"], "-o report.csv"),
        (["--item", "old-mil"], "Did you mean 'old-mill'"),
    ],
)
def test_the_command_names_what_is_wrong(run, shop_path, tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    code, _, err = run("report", shop_path, *options)
    assert (code > 0, message in err, list(tmp_path.iterdir())) == (True, True, [])


@pytest.mark.parametrize("source", ["reviews.csv", ".", "*.csv"])
def test_the_reviews_are_never_overwritten(run, tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(example.REVIEWS, "reviews.csv")
    code, _, err = run("report", source, "-o", tmp_path / "reviews.csv")
    assert (code, "is no report" in err) == (2, True)
    assert (tmp_path / "reviews.csv").read_bytes() == example.REVIEWS.read_bytes()
