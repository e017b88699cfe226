import polars as pl
import pytest
from matplotlib.figure import Figure
from sklearn.metrics import average_precision_score, f1_score

from reviewpick.evaluation.tips import matching
from reviewpick.evaluation.tips.experiment import perview_experiment

READERS = pl.DataFrame({"item_id": ["harbour-view"], "user_id": ["light-sleeper"]})
GROUPS = {"a": ["breakfast", "bed", "pool"], "b": ["staff", "view", "shower"], "c": ["room", "location", "dinner"]}
PAIRS = pl.DataFrame(
    [
        {
            "group": group,
            "sentence": f"The {one} was wonderful.",
            "tip": f"Wow. Excellent {other}!",
            "match": one == other,
        }
        for group, things in GROUPS.items()
        for one in things
        for other in things
    ]
)


@pytest.fixture(scope="module")
def findings(shop):
    return perview_experiment(shop, READERS, labelled_pairs=PAIRS)


@pytest.fixture(scope="module")
def tables(findings):
    return {table.name: table.frame for table in findings.tables}


def test_a_higher_threshold_keeps_fewer_reviews(findings, tables):
    thresholds = tables["perview_thresholds"]
    assert thresholds["threshold"].to_list() == [0.5, 0.6, 0.7, 0.8, 0.9, 1.0]
    assert thresholds["reviews_kept"].is_sorted(descending=True)
    assert thresholds["share_won"].sum() == pytest.approx(1)
    findings.plots[0].draw(figure := Figure())
    assert [bar.get_height() for bar in figure.axes[0].patches] == thresholds["reviews_kept"].to_list()


def test_the_example_shows_the_picks_of_select(shop):
    example = perview_experiment(shop, READERS, items=1).tables[1].frame
    picks = shop.select("harbour-view", "light-sleeper", method="perview").picks
    assert set(example.filter("picked")["review_id"]) == {pick.review_id for pick in picks} != set()


def test_the_tip_methods_cover_most_and_greedy_is_within_the_optimum(tables):
    per_word = dict(tables["perview_methods"].select("method", "coverage_per_100_words").rows())
    assert min(per_word["perview"], per_word["effmaxcover"]) > max(per_word["qtrs"], per_word["ptrs"])
    assert tables["perview_optimum"]["ratio"].is_between(0.63, 1).all()


def test_the_matchers_row_scores_what_match_gives(shop, tables):
    probabilities = shop.match(PAIRS["sentence"], PAIRS["tip"]).diagonal()
    row = tables["perview_matcher"].row(0, named=True)
    assert row["average_precision"] == pytest.approx(average_precision_score(PAIRS["match"], probabilities))
    assert row["f1"] == pytest.approx(f1_score(PAIRS["match"], probabilities >= 0.5))
    ranking = tables["perview_similarities"]
    assert ranking["mutual_information"].is_sorted(descending=True)
    assert {"tfidf", "topics", "polarity", "containment"} <= set(ranking["similarity"])


def test_a_group_is_never_scored_by_a_fit_that_saw_it(shop, monkeypatch):
    sizes, fit = [], matching.fit_classifier
    monkeypatch.setattr(matching, "fit_classifier", lambda *given: sizes.append(len(given[-1])) or fit(*given))
    matching.matcher_findings(shop, PAIRS.slice(2), seed=0)
    assert sorted(sizes[:3]) == [16, 16, 18]


def test_an_index_with_no_tips_gives_a_note(build_plainly):
    findings = perview_experiment(build_plainly([{"text": "A long stay. " * 20}]), READERS.clear())
    assert not findings.tables
    assert "no review bears out a tip" in findings.notes[-1]
