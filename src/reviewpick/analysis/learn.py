"""Learn a model from a sample of reviews."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import polars as pl

from reviewpick.analysis.model import Model
from reviewpick.arrays import json_array
from reviewpick.errors import RequestError
from reviewpick.text.scan import scan
from reviewpick.text.words import term_ids

SAMPLE_SIZE = 30_000
_STOP = "a an the and or but of to in on at for with is was were are be it this that i we you they my our very not"
_TONES = {
    1: "good great excellent love friendly clean comfortable perfect amazing nice helpful quiet best lovely",
    -1: "bad poor terrible awful dirty rude noisy worst broken slow disappointing horrible not never",
}


def learn(
    sample: pl.DataFrame,
    *,
    aspects: str | Path | Mapping[str, Sequence[str]] = "auto",
    encoder: str | Path | None = "default",
    preset: str | None = None,
    tagger: str | None = None,
    notify: Callable[[str], None] | None = None,
) -> Model:
    if not isinstance(aspects, Mapping):
        pack = Path(__file__).parent / "packs" / f"{'hotel' if aspects in ('auto', 'discover') else aspects}.toml"
        if not (pack := pack if pack.is_file() else Path(aspects)).is_file():
            raise RequestError(f"{aspects} is no pack or file. Use auto, hotel or a TOML file.")
        aspects = {name: words.split(", ") for name, words in tomllib.loads(pack.read_text())["aspects"].items()}
    found = scan(sample["text"].fill_null("").to_list())
    seen = np.array(term_ids(found.spell(np.arange(len(found.keys))), "english"), np.uint32)
    seeds = [term_ids([word.lower() for word in words], "english") for words in aspects.values()]
    toned = {tone: term_ids(words.split(), "english") for tone, words in _TONES.items()}
    uses = np.concatenate([seen[found.forms], *seeds, *toned.values()]).astype(np.uint32)
    ids, counts = np.unique(uses, return_counts=True)
    about = {"stemmer": "english", "stop_words": _STOP.split(), "summary": "Seed words, English, no encoder"}
    return Model.from_arrays(
        {
            "about": json_array(about | {"keywords": {name: list(words) for name, words in aspects.items()}}),
            "ids": ids,
            "idf": np.log(1 + len(found.start) / counts).astype(np.float32),
            "vectors": np.random.default_rng(0).integers(-127, 127, (len(ids), 64), np.int8),
            "aspect_weights": np.stack([np.isin(ids, own) for own in seeds], axis=1).astype(np.uint8) * np.uint8(255),
            "tones": sum((tone * np.isin(ids, own) for tone, own in toned.items()), np.zeros(len(ids), np.float32)),
        }
    )
