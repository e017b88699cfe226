import numpy as np
import polars as pl
import pytest
from scipy.spatial.distance import jensenshannon
from sklearn.metrics.pairwise import cosine_similarity

import reviewpick
from reviewpick import example
from reviewpick.arrays import owners_of, pack, unpack
from reviewpick.errors import SourceError
from reviewpick.index.digest import snapshot
from reviewpick.tips import learning, similarities
from reviewpick.tips import matcher as matcher_module
from reviewpick.tips.classifier import mutual_information
from reviewpick.tips.matcher import Matcher, learn_matcher
from reviewpick.tips.topics import jensen_shannon_similarity

THINGS = ["breakfast", "bed", "pool", "staff", "view", "shower"]
TEXTS = [f"The {thing} was {tone}." for thing in THINGS for tone in ("wonderful", "terrible")]


def labelled(same_thing_only):
    rows = [
        (f"The {a} was wonderful.", f"Excellent {b}!", a == b or not same_thing_only) for a in THINGS for b in THINGS
    ]
    rows += [(f"The {a} was wonderful.", "Terrible parking", False) for a in THINGS]
    return pl.DataFrame(rows, schema=["sentence", "tip", "match"], orient="row")


@pytest.mark.parametrize(
    ("sentence", "tip", "matches"),
    [
        ("The bed was wonderfully comfortable.", "Really comfortable beds", True),
        ("The bed was terribly uncomfortable.", "Really comfortable beds", False),
        ("The staff were not friendly.", "Friendly staff", False),
        ("The pool was lovely.", "Great breakfast", False),
        ("The pancakes were delicious.", "Great food", True),
        ("They take cash only, no cards.", "Cash only", True),
        ("The zorblatt ferry leaves from pier nine.", "Zorblatt ferry from pier nine", True),
        ("Our receptionist was rude and unhelpful.", "Lovely view. Rude receptionist.", True),
        ("Amazing!", "Amazing! The breakfast is the best in town.", False),
    ],
)
def test_what_bears_out_a_tip(shop, sentence, tip, matches):
    assert (shop.match([sentence], [tip])[0, 0] >= 0.5) == matches


def test_a_match_runs_from_the_specific_to_the_general(shop):
    texts = ["The pancakes were delicious.", "The food was delicious."]
    probabilities = shop.match(texts, texts)
    assert probabilities[0, 1] > probabilities[1, 0]


def test_a_probability_depends_on_its_pair_alone(matcher, monkeypatch):
    texts = [*TEXTS, "Good pool. Bad bed.", "", "!!!"]
    one_by_one = [[matcher.match(sentence, tip)[0, 0] for tip in texts] for sentence in texts]
    monkeypatch.setattr(matcher_module, "_PAIRS_AT_ONCE", 100)
    assert matcher.match(texts, pl.Series(texts)) == pytest.approx(np.array(one_by_one), abs=1e-5)


def test_nothing_to_match_gives_an_empty_array(shop):
    assert [shop.match(*sides).shape for sides in (([], TEXTS), (TEXTS, []), ([], []))] == [(0, 12), (12, 0), (0, 0)]


def test_tfidf_is_the_usual_cosine(matcher):
    side = matcher.side(matcher.whole([*TEXTS, "bed bed bed and pool", "zorblatt pool"]))
    counts = np.zeros((side.snippets.size, len(matcher.knowledge.idf)))
    np.add.at(counts, (owners_of(side.snippets.offsets), matcher.knowledge.columns(side.snippets.ids)), 1)
    expected = cosine_similarity(counts * matcher.knowledge.idf)
    assert similarities.tfidf_cosine(side, side) == pytest.approx(expected, abs=1e-5)


def test_topic_similarity_is_one_less_the_divergence():
    shares = np.random.default_rng(0).dirichlet(np.ones(5), 4)
    expected = [[1 - jensenshannon(a, b, base=2) ** 2 for b in shares] for a in shares]
    assert jensen_shannon_similarity(shares, shares) == pytest.approx(np.array(expected), abs=1e-6)


def test_mutual_information_is_in_bits():
    labels = np.arange(400) % 2 == 0
    assert mutual_information(labels * 1.0, labels) == pytest.approx(1)
    assert mutual_information(np.arange(400) // 200, labels) == pytest.approx(0)


def test_a_build_learns_only_what_its_similarities_use(matcher, reviews, monkeypatch):
    monkeypatch.setattr(learning, "open_wordnet", lambda: None)
    told = []
    paper = learn_matcher(matcher.model, reviews, preset="paper", notify=told.append)
    assert not matcher.knowledge.learned
    assert set(paper.knowledge.learned) == {"topics"}
    assert set(paper.classifier.coefficients) == {"tfidf", "topics"}
    assert "WordNet is not installed" in told[0]

    stored = pack(paper.to_arrays())
    assert b"breakfast" not in stored
    probabilities = Matcher.from_arrays(unpack(stored), matcher.model).match(TEXTS, TEXTS)
    assert (probabilities == paper.match(TEXTS, TEXTS)).all()
    assert probabilities[0, 0] >= 0.5 > probabilities[0, 1]


def test_refitting_follows_the_labels(matcher):
    pair = "The pool was wonderful.", "Excellent breakfast!"
    assert matcher.refit(labelled(True)).match(*pair) < 0.5 <= matcher.refit(labelled(False)).match(*pair)


def test_a_users_fit_comes_from_a_file_and_outlives_a_rebuild(tmp_path):
    table = labelled(False).with_columns(pl.col("match").replace_strict({True: "yes", False: "no"}))
    table.rename(str.title).write_csv(tmp_path / "pairs.csv", separator=";", include_bom=True)
    index = reviewpick.build(example.REVIEWS, aspects="hotel", labelled_pairs=tmp_path / "pairs.csv")
    index.rebuild()
    with snapshot(index) as view:
        assert view.learned().matcher.refitted
    assert index.match(["The pool was wonderful."], ["Excellent breakfast!"]) >= 0.5


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (labelled(True).drop("tip"), "no column 'tip'"),
        (labelled(True).filter("match"), "both kinds"),
        (labelled(True).with_columns(match=pl.lit("perhaps")), "Row 1 needs"),
        (labelled(False).with_columns(~pl.col("match")), "agrees in tone"),
    ],
)
def test_unusable_labels_are_refused(matcher, pairs, message):
    with pytest.raises(SourceError, match=message):
        matcher.refit(pairs)
