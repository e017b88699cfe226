import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reviewpick.analysis import model as model_module
from reviewpick.analysis.analysed import joined
from reviewpick.analysis.learn import learn
from reviewpick.analysis.model import Model
from reviewpick.arrays import mask_bits, pack, unpack
from reviewpick.errors import RequestError

WORDS = "the room staff pool front desk was not but and , . ! lovely dirty rude great 房 zzyzx 😀 \n"
TEXTS = st.lists(st.lists(st.sampled_from(WORDS.split(" ")), max_size=30).map(" ".join) | st.text(), max_size=5)


def arrays_of(analysed):
    return [*analysed.sentences, *analysed.opinions, *analysed.terms, *analysed[3:]]


def assert_same(one, other):
    for left, right in zip(arrays_of(one), arrays_of(other), strict=True):
        np.testing.assert_array_equal(left, right, strict=True)


def polarity(model, text):
    return model.analyse([text]).sentences.polarity.item()


@given(TEXTS)
def test_a_text_gets_the_same_analysis_alone_as_in_a_batch(model, texts):
    texts = [*texts, "Clean room."]
    assert_same(model.analyse(texts), joined([model.analyse([text]) for text in texts]))


def test_a_batch_large_enough_for_threads_gets_the_same_analysis(model, hotels, monkeypatch):
    whole = model.analyse(hotels["text"])
    monkeypatch.setattr(model_module, "_CHUNK_BYTES", 5000)
    assert_same(whole, model.analyse(hotels["text"]))
    assert_same(whole, whole._replace(**model.skim(hotels["text"])._asdict()))


@given(TEXTS)
def test_opinions_lie_in_their_sentence_and_hold_just_its_aspects(model, texts):
    sentences, opinions, *_ = model.analyse(texts)
    held = np.zeros_like(sentences.aspects)
    np.bitwise_or.at(held, opinions.sentence, opinions.aspects)
    assert np.array_equal(held, sentences.aspects)
    assert (sentences.start[opinions.sentence] <= opinions.start).all()
    assert (opinions.start < opinions.end).all()
    assert (opinions.end <= sentences.end[opinions.sentence]).all()
    assert (np.abs(opinions.polarity) <= 1).all()


@given(TEXTS)
def test_the_vocabulary_gives_the_term_ids_of_the_analysis(model, texts):
    assert [term for text in texts for _, term in model.vocabulary.words(text)] == model.analyse(
        texts
    ).terms.ids.tolist()


def test_null_and_empty_texts_have_no_sentences(model):
    assert model.analyse([None, "", "Fine.", " "]).sentences.offsets.tolist() == [0, 0, 0, 1, 1]
    assert model.analyse([]).keyword_hits.shape == (0, 16)


@pytest.mark.parametrize("texts", ["one string", [3], None])
def test_what_is_no_list_of_texts_is_refused(model, texts):
    with pytest.raises(RequestError):
        model.analyse(texts)


def test_the_same_sample_gives_the_same_model_which_survives_storage(model, hotels):
    stored = pack(learn(hotels, aspects="hotel").to_arrays())
    assert stored == pack(model.to_arrays())
    assert_same(Model.from_arrays(unpack(stored)).analyse(hotels["text"]), model.analyse(hotels["text"]))


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("The bed was comfortable.", 1),
        ("The staff were nice.", 1),
        ("The bed was not comfortable.", -1),
        ("We had no problems.", 1),
        ("The lobby is lovely but the carpets are filthy.", -1),
        ("The carpets are worn but the lobby is lovely.", 1),
        ("Although the carpets are worn, the lobby is lovely.", 1),
    ],
)
def test_tone_follows_negation_and_contrast(model, text, sign):
    assert sign * polarity(model, text) > 0.1


def test_a_plain_fact_and_a_foreign_sentence_have_no_tone(model):
    assert abs(polarity(model, "We arrived on Monday.")) < 0.1
    assert polarity(model, "Das Zimmer war die ganze Woche sehr ruhig.") == 0


def test_a_sentence_of_two_minds_gives_each_aspect_its_own_tone(model):
    text = "The staff were wonderful, but the pool was awful."
    opinions = model.analyse([text]).opinions
    names = [np.array(model.aspects)[bits].tolist() for bits in mask_bits(opinions.aspects, 16)]
    assert names == [["service"], ["pool"]]
    assert [text[a:b] for a, b in zip(opinions.start, opinions.end, strict=True)] == text.split(", ")
    assert opinions.polarity[0] > 0.2 > -0.2 > opinions.polarity[1]
    assert len(model.analyse(["The staff, the pool and the view were wonderful."]).opinions.start) == 1


def test_sentences_that_need_the_one_before_are_marked(model):
    sentences = model.analyse(["But it is small. However, it is cheap. That was a relief. We slept."]).sentences
    assert sentences.turns.tolist() == [False, True, False, False]
    assert sentences.leans.tolist() == [False, False, True, False]


def test_keywords_are_counted_by_text(model):
    hits = model.analyse(["The pool, oh the pool.", "Hello."]).keyword_hits
    assert hits[:, model.aspects.index("pool")].tolist() == [2, 0]


def test_the_vocabulary_knows_words_that_no_review_uses(model):
    vocabulary = model.vocabulary
    violin, cello, carpet = vocabulary.vectors[vocabulary.rows([i for _, i in vocabulary.words("violin cello carpet")])]
    assert violin @ cello > violin @ carpet + 0.2


def test_rows_are_found_among_many_ids(model):
    known = model.vocabulary.ids
    ids = np.concatenate([known, known + 1, known])
    at = {term: row for row, term in enumerate(known.tolist())}
    assert model.vocabulary.rows(ids).tolist() == [at.get(term, -1) for term in ids.tolist()]


def test_the_vocabulary_loads_nothing_heavy():
    code = "import sys, reviewpick.analysis.vocabulary; sys.exit(bool({'polars', 'numba', 'scipy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
