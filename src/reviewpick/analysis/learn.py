"""Learn a model from a sample of reviews. The same sample gives the same model."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from reviewpick.analysis import quality, taggers, tags, unspaced
from reviewpick.analysis.corpus import Corpus, build_corpus, main_language
from reviewpick.analysis.discovery import discover, fitting_pack
from reviewpick.analysis.model import Model
from reviewpick.analysis.seeds import PACKS, Seeds, pack, seeds_of
from reviewpick.analysis.tone_learning import learn_tone
from reviewpick.analysis.vectors import word_vectors
from reviewpick.arrays import Array, Arrays, json_array
from reviewpick.errors import RequestError
from reviewpick.text.encoder import DEFAULT, load_encoder
from reviewpick.text.english import common_words
from reviewpick.text.languages import FOREIGN, languages
from reviewpick.text.words import term_ids, word_keys, words_of

SAMPLE_SIZE = 40_000
_TAGGERS = {"learned": "learned tagger", "seeds": "seed words only", "bootstrap": "bootstrapped keywords"}
_KEYWORDS = 30
_LAST_KEY = np.uint64(2**64 - 1)  # so that the table of forms is never empty


def learn(
    sample: pl.DataFrame,
    *,
    aspects: str | Path | Mapping[str, Sequence[str]] = "auto",
    encoder: str | Path | None = "default",
    preset: str | None = None,
    tagger: str | None = None,
    notify: Callable[[str], None] | None = None,
) -> Model:
    """Learn aspects, tone and quality from reviews in the standard columns, which should come in no telling order.

    `aspects` is "auto", "discover" (packs off), a pack, a TOML file or {aspect: [seed words]}. `encoder` is "default",
    "none", a folder or a name on the hub. `tagger` is "learned", "seeds", or "bootstrap", which preset="paper" implies.
    """
    _check_names(tagger, preset)
    automatic = isinstance(aspects, str) and aspects in ("auto", "discover")
    seeds = {} if automatic else seeds_of(aspects)
    reviews, language, found = main_language(sample.head(SAMPLE_SIZE))
    if preset == "paper" and language.code == "en":
        language = replace(language, stemmer="porter")
    if encoder == "none" or (encoder == "default" and language.code != "en"):
        encoder = None
    loaded = None if encoder is None else load_encoder(encoder, notify)
    by_characters = language.code in unspaced.SUBJECTS  # whose company says too little to learn tags from
    tagger = tagger or ("bootstrap" if preset else "seeds" if by_characters and not loaded else "learned")

    fitting = None if aspects == "discover" else fitting_pack(found, language)
    start = pack(fitting) if fitting else {}
    if not automatic:  # the pack only lends words: a phrase of its own, such as "small room", would hide a seed
        start = {name: [word for word in words if len(words_of(word)) == 1] for name, words in start.items()}
    if automatic and by_characters:
        seeds = unspaced.subjects(reviews, language)
    spare = pack("shop") if automatic and not start else {}
    wanted = [word for own in (seeds, start, spare) for words in own.values() for word in words]
    corpus = build_corpus(reviews, language, found, wanted)
    vectors = word_vectors(corpus, loaded)
    with ThreadPoolExecutor(1) as aside:
        tone = aside.submit(learn_tone, corpus, vectors)
        if automatic:
            seeds = seeds or (start if start and preset == "paper" else discover(corpus, vectors, start))
            added = len(seeds.keys() - start.keys())
            source = (
                f"The {fitting} pack" + f" and {added} discovered" * bool(added) if fitting else "Discovered aspects"
            )
        else:
            source = f"The {aspects} pack" if aspects in PACKS else "Your aspects"
        if tagger == "learned":
            weights = taggers.learned_weights(corpus, vectors, seeds, {} if automatic or aspects in PACKS else start)
        else:
            weights = (taggers.seed_weights if tagger == "seeds" else taggers.bootstrapped_weights)(corpus, seeds)
        idf, stored_vectors = _idf(corpus), vectors.stored()
        quality_arrays = _quality(corpus, weights, idf)

    encoder_name = (
        "no encoder" if encoder is None else f"encoder {Path(DEFAULT if encoder == 'default' else encoder).name}"
    )
    about = {
        "keywords": _keywords(corpus, seeds, weights),
        "seeds": seeds,
        "summary": f"{source}; {_TAGGERS[tagger]}; {language.name}; {encoder_name}",
        "language": language.code,
        "stemmer": language.stemmer,
        "stop_words": corpus.language.stop_words,
    }
    return Model.from_arrays(
        {
            "about": json_array(about),
            "ids": corpus.ids,
            "idf": idf,
            "vectors": stored_vectors,
            "aspect_weights": np.rint(255 * weights).astype(np.uint8),
            "beginnings": corpus.beginnings,
            **_forms(corpus),
            **tone.result(),
            **quality_arrays,
        }
    )


def _check_names(tagger: str | None, preset: str | None) -> None:
    if preset not in (None, "paper"):
        raise RequestError(f"There is no preset {preset!r}. Use paper, or leave it out.")
    if tagger is not None and tagger not in _TAGGERS:
        raise RequestError(f"There is no tagger {tagger!r}. Use one of: {', '.join(_TAGGERS)}.")


def _keywords(corpus: Corpus, seeds: Seeds, weights: Array) -> Seeds:
    """Each aspect's seeds, then the words that tag the most sentences with it and that enough people use."""
    strength = np.where(weights >= tags.KEYWORD, weights**4, 0) * (np.sqrt(corpus.counts) * corpus.readable)[:, None]
    keywords = {}
    for (name, words), own in zip(seeds.items(), strength.T, strict=True):
        own[corpus.rows(words)] = 0
        best = np.argsort(-own, kind="stable")[: min(max(_KEYWORDS - len(words), 0), np.count_nonzero(own))]
        keywords[name] = [*words, *(corpus.words[row] for row in best)]
    return keywords


def _idf(corpus: Corpus) -> Array:
    """By sentence. General English counts as a thousand more sentences, which steadies a small sample."""
    common = common_words() if corpus.language.code == "en" else {}
    elsewhere = np.array([min(15 * common.get(word, 0), 1) for word in corpus.words]) * 1000
    total = corpus.uses.shape[0] + 1000 * bool(common)
    counts = np.where(corpus.stop, np.bincount(corpus.token_rows + 1, minlength=len(corpus.ids) + 1)[1:], corpus.counts)
    return np.asarray(np.log1p((total + 1) / (counts + elsewhere + 1)), np.float32)


def _forms(corpus: Corpus) -> Arrays:
    """The term id and role of the forms that analysis will meet most, by their hashes."""
    language = corpus.language
    english = {word for word in common_words() if len(word) < 3} if language.code == "en" else set()
    foreign = {word for other in languages().values() for word in other.stop_words} - english
    roles = (dict.fromkeys(sorted(foreign), FOREIGN) if language.code else {}) | language.roles
    often = np.bincount(corpus.found.forms, minlength=len(corpus.form_ids)) >= 2
    keys, first = np.unique(np.concatenate([word_keys(roles), corpus.found.keys[often]]), return_index=True)
    ids = np.concatenate([np.array(term_ids(roles, language.stemmer), np.uint32), corpus.form_ids[often]])
    form_roles = np.concatenate([np.array(list(roles.values()), np.uint16), corpus.form_roles[often]])
    return {
        "form_keys": np.append(keys, _LAST_KEY),
        "form_ids": np.append(ids[first], np.uint32(0)),
        "form_roles": np.append(form_roles[first], np.uint16(0)),
    }


def _quality(corpus: Corpus, weights: Array, idf: Array) -> Arrays:
    evidence = tags.evidence_of(weights)
    masks = tags.tag(corpus.found, corpus.tag_rows, evidence, np.asarray(evidence.any(axis=1)))
    form_idf = np.append(idf, np.float32(0))[corpus.form_rows]
    return quality.learn_quality(
        corpus.reviews, *quality.text_measures(corpus.found, corpus.form_roles, form_idf, masks)
    )
