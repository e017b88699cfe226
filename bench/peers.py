"""`analyze` and `build`, beside the two usual ways to get aspects and tone from reviews."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.util import find_spec

import polars as pl

import reviewpick
from bench.building import timed_analyze
from bench.measuring import Setup, seconds
from bench.tables import Comparison, Result
from reviewpick.text.encoder import load_encoder

Keywords = Mapping[str, Sequence[str]]
Tagger = Callable[[list[str]], object]


def against_pipelines(setup: Setup) -> list[Result]:
    ours, cores = timed_analyze(setup), os.cpu_count() or 1
    texts = pl.read_parquet(setup.table, columns=["text"])["text"]
    sample = texts.sample(min(len(texts), 1 + setup.requests // 50), seed=0)
    scale = texts.str.len_bytes().to_numpy().sum() / sample.str.len_bytes().to_numpy().sum()
    with reviewpick.open(setup.index_path) as index:
        keywords = index.aspects

    def theirs(tagger: Tagger | None, share: float = 1) -> float | None:
        return tagger and share * float(scale) * seconds(lambda: tagger(sample.to_list()), rounds=2)

    peers = {
        "NLTK and VADER": theirs(_nltk_and_vader(keywords), 1 / cores),
        "MiniLM on every sentence": theirs(_minilm(keywords) if setup.encoder != "none" else None),
    }
    own = {"`analyze`, every review": ours, "`build`": setup.build_seconds}
    return [
        *(Comparison(what, time, *peer) for what, time in own.items() for peer in peers.items()),
        f"These two peers are timed on {len(sample):,} reviews, and scaled by bytes. NLTK and VADER: Punkt, cached "
        f"Porter stems, keyword look-up and VADER's tone, divided by {cores} as if it used every core. MiniLM: int8 "
        "ONNX on every core, batched by length, and the nearest aspect, with no tone. Both do only the work of "
        "`analyze`: they learn nothing and store nothing.",
    ]


def _nltk_and_vader(keywords: Keywords) -> Tagger | None:
    if not (find_spec("nltk") and find_spec("vaderSentiment")):
        return None
    from nltk import PorterStemmer, PunktSentenceTokenizer, wordpunct_tokenize
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    stem, split = cache(PorterStemmer().stem), PunktSentenceTokenizer().tokenize
    tone = SentimentIntensityAnalyzer().polarity_scores
    aspect_of = {stem(word): aspect for aspect, words in keywords.items() for word in words}
    return lambda texts: [
        ({aspect_of.get(stem(word)) for word in wordpunct_tokenize(sentence.lower())}, tone(sentence))
        for text in texts
        for sentence in split(text)
    ]


def _minilm(keywords: Keywords) -> Tagger | None:
    try:
        encoder = load_encoder()
    except reviewpick.EncoderError:
        return None
    aspects = encoder.embed([" ".join(words[:10]) for words in keywords.values()])

    def tag(texts: list[str]) -> object:
        sentences = [sentence for text in texts for sentence in re.split(r"(?<=[.!?])\s+", text)]
        return (encoder.embed(sentences) @ aspects.T).argmax(axis=1)

    return tag
