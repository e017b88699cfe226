import importlib.util
import json

import numpy as np
import polars as pl
import pytest

import reviewpick
from reviewpick import example
from reviewpick.evaluation import evaluate, quality
from reviewpick.evaluation.cases import Trial
from reviewpick.evaluation.markdown import markdown_table
from reviewpick.evaluation.prediction import built_in_predictions, prediction_table
from reviewpick.evaluation.sets import METHODS, built_in_sets, own_sets
from reviewpick.evaluation.withholding import withhold
from reviewpick.index.request import METHOD_OPTIONS, PREDICTORS
from reviewpick.sources.columns import complete

QUICK = {"aspects": "hotel", "encoder": "none"}


def most_helpful(case, k):
    return case.reviews.sort("helpful_votes", descending=True, maintain_order=True)["review_id"].head(k)


@pytest.fixture(scope="module")
def evaluation():
    predictors = {"my mean": lambda case: case.importance.mean(axis=0)}
    return evaluate(example.REVIEWS, example.TIPS, predictors=predictors, selectors={"mine": most_helpful}, **QUICK)


@pytest.fixture(scope="module")
def trial(reviews):
    split = withhold(complete(reviews), 100, 0)
    with reviewpick.build(split.kept, **QUICK) as index:
        yield Trial.of(index, split.tests)


def test_every_predictor_and_method_is_in_the_tables(evaluation):
    assert set(evaluation.tables["ptrs_prediction"]["predictor"]) > set(PREDICTORS)
    compared = set(evaluation.tables["ptrs_selection"]["k", "method"].iter_rows())
    assert compared == {(k, method) for k in (1, 2, 5) for method in (*METHOD_OPTIONS, "mine")}
    assert evaluation.tables["ptrs_delta"].height == 21
    assert any(name.startswith("perview") for name in evaluation.tables)


def test_own_functions_score_as_the_built_in_ones_that_they_copy(evaluation):
    predictions = evaluation.tables["ptrs_prediction"].rows_by_key("predictor", unique=True)
    assert predictions["my mean"] == pytest.approx(predictions["item"], abs=1e-6)
    sets = evaluation.tables["ptrs_selection"].rows_by_key(["k", "method"], unique=True)
    assert all(sets[k, "mine"] == sets[k, "qtrs"] for k in (1, 2, 5))


def test_the_lift_is_paired(evaluation):
    rows = evaluation.tables["ptrs_prediction"].rows_by_key("predictor", named=True, unique=True)
    assert rows["personal"]["lift"] == pytest.approx(rows["personal"]["cosine"] - rows["item"]["cosine"])
    assert rows["my mean"]["lift_ci"] < 1e-6 < rows["my mean"]["cosine_ci"]


def test_the_sweep_at_the_default_delta_is_ptrs(evaluation):
    ptrs = evaluation.tables["ptrs_selection"].filter(method="ptrs")
    pmat = ptrs["pmat_cosine", "pmat_pearson", "pmat_spearman"].mean_horizontal()
    assert evaluation.tables["ptrs_delta"].filter(delta=1e-4)["pmat"].to_list() == pytest.approx(pmat.to_list())


def test_excerpts_keep_to_the_budget(evaluation):
    assert evaluation.tables["ptrs_excerpts"].filter(shown="150 words")["most_words"].max() <= 150


def test_the_case_study_marks_aspects(evaluation):
    withheld = evaluation.tables["ptrs_case_study"].row(0, named=True)
    assert (withheld["source"], withheld["cosine"]) == ("withheld review", pytest.approx(1))
    assert any(f"[{aspect}" in withheld["text"] for aspect in evaluation.tables["ptrs_aspects"]["aspect"])


def test_the_same_seed_gives_the_same_tables(evaluation):
    again = evaluate(example.REVIEWS, example.TIPS, only="ptrs", **QUICK)
    for name in ("ptrs_prediction", "ptrs_fairness", "ptrs_excerpts", "ptrs_delta"):
        assert again.tables[name].equals(evaluation.tables[name].head(again.tables[name].height)), name


def test_a_case_knows_nothing_of_its_test_review(trial):
    assert trial.index.info()["reviews"] + trial.withheld.height <= 296
    for case, text in zip(trial.cases, trial.withheld["text"], strict=True):
        assert case.user_id not in case.reviews["user_id"]
        assert text not in case.history["text"]
        assert (case.reviews.height, case.history.height) == (len(case.importance), len(case.history_importance))
        assert case.history.height


def test_a_cases_arrays_follow_equation_1_row_for_row(trial):
    case = trial.cases[0]
    for frame, importance in ((case.reviews, case.importance), (case.history, case.history_importance)):
        words = np.zeros(importance.shape)
        for row, count, aspects in trial.index.analyze(frame["text"])["text_index", "words", "aspects"].iter_rows():
            for aspect in aspects:
                words[row, case.aspects.index(aspect)] += count / len(aspects)
        assert importance == pytest.approx(words / np.maximum(words.sum(axis=1, keepdims=True), 1e-9), abs=1e-6)


@pytest.mark.parametrize("predictor", PREDICTORS)
def test_predictions_are_those_of_the_public_interface(trial, predictor):
    public = [list(trial.index.interests(c.item_id, c.user_id, predictor=predictor).values()) for c in trial.cases]
    assert built_in_predictions(trial, predictor) == pytest.approx(np.array(public))


@pytest.mark.parametrize("method", METHODS)
def test_sets_are_those_of_the_public_interface(trial, method):
    for case, rows in zip(trial.cases, built_in_sets(trial, method, 2), strict=True):
        picks = trial.index.select(case.item_id, case.user_id, k=2, method=method).picks
        assert case.reviews["review_id"].gather(rows).to_list() == [pick.review_id for pick in picks]


@pytest.mark.parametrize("picks", [[0, 0], [0, 1, 2], [-1], [10_000], ["no such id"], [0.5], None])
def test_a_selector_cannot_break_the_rules(trial, picks):
    with pytest.raises(reviewpick.RequestError, match="'mine' gave no valid set"):
        own_sets(trial, "mine", lambda case, k: picks, 2)


@pytest.mark.parametrize("weights", [{"ghosts": 1}, {"pool": float("nan")}, [1, 2], "pool", None])
def test_a_predictor_must_weigh_the_aspects(trial, weights):
    with pytest.raises(reviewpick.RequestError, match="The predictor 'mine'"):
        prediction_table(trial, {"mine": lambda case: weights})


def test_votes_are_hidden_from_the_model_that_is_scored_on_them(reviews, monkeypatch):
    learn, hidden = quality.learn, []

    def watching(sample, **settings):
        voted = sample.drop_nulls("helpful_votes")["item_id"]
        hidden.append(set(sample["item_id"]) - set(voted))
        return learn(sample, **settings)

    monkeypatch.setattr(quality, "learn", watching)
    table = evaluate(reviews, only="quality", **QUICK).tables["quality_votes"]
    assert len(hidden[0] ^ hidden[1]) == table.filter(reviews="all")["items"][0] == 5
    by_length = pl.corr(pl.col("text").str.count_matches(r"\S+"), "helpful_votes", method="spearman")
    expected = reviews.group_by("item_id").agg(rho=by_length)["rho"].mean()
    assert table.filter(reviews="all", score="length")["spearman"].item() == pytest.approx(expected)


def test_a_corpus_without_repeat_readers_is_told_what_it_lacks(reviews):
    evaluation = evaluate(reviews["text", "item_id"], **QUICK)
    assert "ptrs_prediction" not in evaluation.tables
    assert evaluation.tables["ptrs_selection"]["star_gap"].is_null().all()
    assert "No reader has reviewed two items" in evaluation.to_markdown()
    assert "no item has reviews that differ in votes" in evaluation.to_markdown()


def test_a_corpus_too_small_to_test_says_so(reviews, tmp_path):
    evaluate(reviews.head(4), **QUICK).write(tmp_path)
    assert "The PTRS experiment was left out" in (tmp_path / "results.md").read_text()


def test_the_papers_preset_runs(reviews):
    evaluation = evaluate(reviews, only="ptrs", preset="paper", tests=3, **QUICK)
    assert evaluation.tables["ptrs_prediction"]["cosine"].is_between(0, 1).all()
    assert "bootstrap" in evaluation.to_markdown().lower()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"only": "ptr"}, "Did you mean 'ptrs'"),
        ({"only": "labels"}, "--labelled-sentences"),
        ({"only": "quality", "selectors": {"mine": len}}, "experiment ptrs, which is not run"),
        ({"tests": 0}, "tests is 0"),
        ({"seed": -1}, "seed is -1"),
        ({"predictors": {"item": len}}, "'item' already"),
        ({"selectors": [len]}, "with a name"),
        ({"labelled_sentences": "missing.jsonl"}, "no file missing.jsonl"),
    ],
)
def test_a_wrong_argument_is_refused_before_the_reviews_are_read(options, message):
    with pytest.raises(reviewpick.ReviewpickError, match=message):
        evaluate("no such reviews.csv", **options)


def test_tables_and_plots_are_written(evaluation, tmp_path):
    paths = evaluation.write(tmp_path / "new")
    assert set(paths) == set((tmp_path / "new").iterdir())
    assert (tmp_path / "new/ptrs_delta.png").read_bytes().startswith(b"\x89PNG")
    assert "](ptrs_selection.png)" in paths[0].read_text()
    assert pl.read_csv(tmp_path / "new/ptrs_prediction.csv").equals(evaluation.tables["ptrs_prediction"])


def test_the_command_without_matplotlib_still_writes_tables(run, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "reviewpick.errors.find_spec", lambda n: None if n == "matplotlib" else importlib.util.find_spec(n)
    )
    labels = tmp_path / "labels.jsonl"
    labels.write_text(json.dumps({"text": "A lovely pool.", "aspects": ["pool"], "polarity": "positive"}))
    options = ["--encoder", "none", "--only", "ptrs,labels", "--labelled-sentences", labels, "-o", tmp_path / "out"]
    code, out, err = run("evaluate", example.REVIEWS, *options)
    assert (code, "PTRS Table 2" in out, "micro_f1" in out) == (0, True, True)
    assert 'pip install "reviewpick[plots]"' in err
    assert {path.suffix for path in (tmp_path / "out").iterdir()} == {".md", ".csv"}


def test_the_command_refuses_a_file_as_its_folder(run):
    code, _, err = run("evaluate", example.REVIEWS, "-o", example.REVIEWS)
    assert (code, "a file is in the way" in err) == (2, True)


def test_the_command_refuses_an_index(run, shop_path):
    code, _, err = run("evaluate", shop_path)
    assert (code, "not an index" in err) == (2, True)


def test_markdown_joins_margins_and_keeps_text_as_text():
    frame = pl.DataFrame({"text": ["a|b\n<img> ![x](y) \x1b"], "mean": [0.12345], "mean_ci": [0.01]})
    heading, _, row = markdown_table(frame).split("\n")
    assert "mean_ci" not in heading
    assert row == r"| a\|b \<img\> !\[x\](y) | 0.123 ± 0.010 |"
