import codecs
import json

import numpy as np
import polars as pl
import pytest

import reviewpick
from reviewpick.evaluation.labels import balanced_accuracy, label_experiment, read_labels

ROWS = [
    {"text": "The pool was wonderful.", "aspects": ["Pool"], "polarity": "positive"},
    {"text": "The pool was terrible.", "aspects": ["bed"], "polarity": "Negative"},
    {"text": "The bed was wonderful.", "aspects": ["bed", "ghosts"], "polarity": -1},
    {"text": "The balcony faces north.", "aspects": [], "polarity": None},
]


@pytest.fixture(scope="module")
def seeded(reviews):
    aspects = {"pool": ["pool"], "bed": ["bed"], "balcony": ["balcony"]}
    with reviewpick.build(reviews, aspects=aspects, tagger="seeds", encoder="none") as index:
        yield index


def test_scores_are_those_worked_out_by_hand(seeded, tmp_path):
    path = tmp_path / "mine.jsonl"
    path.write_bytes(codecs.BOM_UTF8 + "\r\n\r\n".join(map(json.dumps, ROWS)).encode())
    (overall, by_aspect), _, notes = label_experiment(seeded, [read_labels(path)])
    assert overall.frame.row(0, named=True) == pytest.approx(
        {"labels": "mine.jsonl", "sentences": 4, "precision": 2 / 3, "recall": 2 / 4, "micro_f1": 4 / 7}
        | {"with_polarity": 3, "balanced_accuracy": 0.75}
    )
    assert dict(by_aspect.frame["aspect", "recall"].iter_rows()) == {"bed": 0.5, "ghosts": 0, "pool": 1}
    assert "ghosts" in notes[0]


def test_polarity_alone_can_be_scored(seeded):
    frame = pl.DataFrame({"text": ["Wonderful.", "Terrible."], "polarity": ["positive", "negative"]})
    (overall,) = label_experiment(seeded, [read_labels(frame)]).tables
    assert overall.frame["micro_f1", "balanced_accuracy"].row(0) == (None, 1)


def test_balanced_accuracy_does_not_reward_the_majority():
    assert balanced_accuracy(np.ones(10), np.array([1] * 9 + [-1])) == 0.5
    assert balanced_accuracy(np.ones(2), np.array([1, 0])) is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("text,aspects", "no JSON object"),
        ('{"sentence": "Fine."}', "no JSON object with a text"),
        ('{"text": "Fine.", "aspects": [1]}', "no list of names"),
        ('{"text": "Fine.", "polarity": "great"}', "polarity 'great'"),
        ('{"text": "Fine.", "polarity": 4}', "polarity 4"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, cause):
    path = tmp_path / "mine.jsonl"
    path.write_text(f"{json.dumps(ROWS[0])}\n{line}\n")
    with pytest.raises(reviewpick.SourceError, match=f"Line 2 of mine.jsonl .*{cause}"):
        read_labels(path)
