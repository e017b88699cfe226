import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewpick.readers import collaborative, personal, profiles
from reviewpick.readers.effects import learn_effects
from reviewpick.readers.history import Histories, by_reader, row_type
from reviewpick.readers.importance import importance, to_unit


def histories(readers, **columns):
    rows = np.zeros(len(readers), row_type(3))
    rows["seq"] = np.arange(len(readers))
    for name, values in columns.items():
        rows[name] = values
    return Histories.from_blobs([blob for _, blob in by_reader(np.array(readers), rows)], 3)


def test_the_papers_worked_example(build_plainly):
    text = (
        "An excellent hotel at an excellent location, very close to everything what is needed and very easy to get "
        "to the central station with the hotel shuttle. Helpful staff and a perfect pool/view on the roof."
    )
    found = build_plainly([{"text": text}]).interests("inn", predictor="item")
    expected = {"location": 0.75, "staff": 0.083, "pool": 0.083, "view": 0.083, "breakfast": 0, "noise": 0}
    assert found == pytest.approx(expected, abs=1e-3)


@given(st.lists(st.lists(st.tuples(st.integers(1, 50), st.integers(0, 7)), max_size=5), min_size=1, max_size=5))
def test_importance_sums_to_one_unless_no_aspect_is_mentioned(reviews):
    words, masks = np.array([sentence for review in reviews for sentence in review], int).reshape(-1, 2).T
    phi = importance(np.cumsum([0, *map(len, reviews)]), words, masks.astype(np.uint64), 3)
    assert phi.sum(axis=1) == pytest.approx([float(any(mask for _, mask in review)) for review in reviews], abs=1e-6)


@pytest.mark.parametrize("count", [0, 1, 7])
def test_the_taste_matrix_gives_a_readers_taste(count):
    random, values = np.random.default_rng(count), row_type(3)["evidence"].shape[0] - 1
    evidence = np.column_stack([np.ones(200), random.normal(0.2, 1, (200, values))])
    readers, sums = learn_effects(evidence, np.arange(200) // 4, np.zeros(values), 1), evidence[:count].sum(axis=0)
    assert sums @ personal.taste_matrix(count, readers) == pytest.approx(personal.taste_of(sums, readers))


def test_paid_profile_leaves_out_reviews_without_aspects():
    found = profiles.paid_profiles(histories([1, 1, 1], importance=[[1, 0, 0], [0, 0, 0], [0.5, 0.5, 0]]))
    assert found[0] == pytest.approx([0.75, 0.25, 0])


def test_frequency_profile_counts_keywords():
    found = profiles.frequency_profiles(histories([1, 1], keyword_hits=[[200, 0, 50], [100, 0, 50]]))
    assert found[0] == pytest.approx([0.75, 0, 0.25])


def test_rating_profile_finds_the_aspect_that_sways_the_stars():
    tone = np.random.default_rng(0).choice([-100, 100], (40, 3))
    found = profiles.rating_profiles(
        histories([1] * 40, tone=tone, stars=3 + tone[:, 1] / 50), np.array([0.5, 0.5, 0.5, 3])
    )
    assert found[0, 1] > 0.9


def test_similar_authors_weigh_more_and_no_likeness_gives_the_plain_mean():
    phi, authors = np.array([[1.0, 0, 0], [0, 1, 0]]), np.array([[1.0, 0, 0], [0.6, 0.8, 0]])
    assert collaborative.similar_authors_mean(np.array([1.0, 0, 0]), authors, phi) == pytest.approx([0.625, 0.375, 0])
    assert collaborative.similar_authors_mean(np.array([0.0, 0, 1]), authors, phi) == pytest.approx([0.5, 0.5, 0])


def test_an_effect_is_shrunk_by_how_much_is_known_and_spreads_to_related_values():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(4000), 3)
    values = random.normal(size=4000)[groups, None] * [1, 1, 0] + random.normal(size=(len(groups), 3))
    effects = learn_effects(np.column_stack([np.ones(len(groups)), values]), groups, np.zeros(3), 1)
    once, often = (effects.estimate(count * np.array([1.0, 1, 0, 0])) for count in (1, 10))
    assert once == pytest.approx([1 / 3, 1 / 3, 0], abs=0.05)  # the exact posterior mean
    assert once[0] < often[0] < 1


def test_a_prediction_is_a_distribution_however_strong_the_taste():
    weights = personal.predict(to_unit(np.array([3.0, 2, 1])), np.array([-9.0, -9, -9]))
    assert weights.min() > 0
    assert weights.sum() == pytest.approx(1)
