"""Run the experiments on a corpus."""

import os
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import polars as pl

from reviewpick.errors import RequestError
from reviewpick.evaluation.cases import Predictor, Selector
from reviewpick.evaluation.findings import Findings
from reviewpick.evaluation.labels import LabelSource, label_experiment, read_labels
from reviewpick.evaluation.output import Evaluation
from reviewpick.evaluation.prediction import PREDICTORS
from reviewpick.evaluation.ptrs import ptrs_experiment
from reviewpick.evaluation.quality import quality_experiment
from reviewpick.evaluation.sets import METHODS
from reviewpick.evaluation.tips.experiment import perview_experiment
from reviewpick.evaluation.withholding import withhold, without_tips_on_tests
from reviewpick.index.arguments import count_of
from reviewpick.index.building import build
from reviewpick.index.learning import Notify, Progress, no_progress, settings_of
from reviewpick.index.loading import batches_of
from reviewpick.index.request import unknown
from reviewpick.sources.columns import complete
from reviewpick.tips.labelled import read_labelled_pairs

EXPERIMENTS = ("ptrs", "perview", "quality", "labels")


def evaluate(
    reviews: Any,
    tips: Any = None,
    *,
    aspects: str | os.PathLike[str] | Mapping[str, Sequence[str]] = "auto",
    encoder: str | os.PathLike[str] | None = "default",
    tagger: str | None = None,
    preset: str | None = None,
    only: str | Collection[str] = EXPERIMENTS,
    tests: int = 2000,
    seed: int = 0,
    words: int = 150,
    predictors: Mapping[str, Predictor] | None = None,
    selectors: Mapping[str, Selector] | None = None,
    labelled_sentences: LabelSource | Sequence[LabelSource] = (),
    labelled_pairs: str | os.PathLike[str] | pl.DataFrame | None = None,
    progress: Progress = no_progress,
    notify: Notify | None = None,
) -> Evaluation:
    """Withhold up to `tests` reviews, build an index of the rest, and score every method against them.

    `reviews` to `preset` are as for `build`. `only` names the experiments to run, and `words` is the budget for
    excerpts. `predictors` and `selectors` are functions of your own, by name, which join the same tables.
    `labelled_sentences` score the tagger and polarity, and `labelled_pairs` the tip matcher.
    """
    only, predictors, selectors = [only] if isinstance(only, str) else list(only), predictors or {}, selectors or {}
    tests, words = count_of("tests", tests), count_of("words", words)
    count_of("seed", seed, least=0)
    _check_own("predictor", predictors, PREDICTORS)
    _check_own("selector", selectors, METHODS)
    if isinstance(labelled_sentences, str | os.PathLike | pl.DataFrame):
        labelled_sentences = [labelled_sentences]
    labelled = [read_labels(source) for source in labelled_sentences]
    pairs = None if labelled_pairs is None else read_labelled_pairs(labelled_pairs)
    _check_experiments(only, ptrs=bool(predictors or selectors), perview=pairs is not None, labels=bool(labelled))
    settings = settings_of(aspects, encoder, tagger, preset)

    progress("Reading reviews", 0, None)
    corpus = _whole(reviews)
    split = withhold(corpus, tests if {"ptrs", "perview"} & set(only) else 0, seed)
    counts = f"{corpus.height:,} reviews of {corpus['item_id'].n_unique():,} items, with the seed {seed}."
    findings = [Findings(notes=[counts])]
    if set(only) != {"quality"}:
        kept_tips = None if tips is None else without_tips_on_tests(_whole(tips), corpus, split)
        with build(split.kept, kept_tips, **settings._asdict(), progress=progress, notify=notify) as index:
            findings.append(Findings(notes=[f"The model: {index.info()['model']}"]))
            if "ptrs" in only:
                findings += ptrs_experiment(index, split, predictors, selectors, words, progress)
            if "perview" in only:
                progress("Running the PeRView experiment", 0, None)
                findings.append(perview_experiment(index, split.tests, labelled_pairs=pairs, seed=seed))
            if labelled:
                findings.append(label_experiment(index, labelled))
    if "quality" in only:
        progress("Testing the quality score", 0, None)
        findings.append(quality_experiment(corpus, settings, seed))
    return Evaluation(findings)


def _whole(source: Any) -> pl.DataFrame:
    return complete(pl.concat(batches_of(source)))


def _check_own(kind: str, own: Mapping[str, object], built_in: Sequence[str]) -> None:
    if not isinstance(own, Mapping) or not all(isinstance(name, str) and callable(own[name]) for name in own):
        raise RequestError(f'Give each {kind} as a function with a name: {kind}s={{"mine": function}}.')
    if taken := [name for name in own if name in built_in]:
        raise RequestError(f"There is a {kind} {taken[0]!r} already. Give yours another name.")


def _check_experiments(only: Sequence[str], **has_input: bool) -> None:
    for name in only or [""]:
        if name not in EXPERIMENTS:
            raise unknown("experiment", name, EXPERIMENTS)
    for name, given in has_input.items():
        if given and name not in only:
            raise RequestError(f"Something was given for the experiment {name}, which is not run. Add it to only.")
    if "labels" in only and not has_input["labels"] and set(only) != set(EXPERIMENTS):
        raise RequestError("The experiment labels has nothing to score. Give it a file with --labelled-sentences.")
