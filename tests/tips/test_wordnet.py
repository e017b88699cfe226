import nltk
import pytest
from nltk.corpus.reader import WordNetCorpusReader

from reviewpick.arrays import pack, unpack
from reviewpick.tips.matcher import Matcher, learn_matcher
from reviewpick.tips.similarities import wordnet_relatedness

KINDS = {"meal": None, "breakfast": "meal", "dinner": "meal", "bed": None}
LINE = 100  # bytes, so that a sense's offset is known before it is written


@pytest.fixture
def invented_wordnet(tmp_path, monkeypatch):
    """Four nouns in WordNet's own file format, behind NLTK's real reader."""
    folder = tmp_path / "corpora" / "wordnet"
    folder.mkdir(parents=True)
    for name in WordNetCorpusReader._FILES:
        (folder / name).touch()
    at = {word: f"{LINE * line:08}" for line, word in enumerate(KINDS)}
    pointers = {word: f"001 @ {at[kind]} n 0000" if kind else "000" for word, kind in KINDS.items()}
    senses = [f"{at[word]} 00 n 01 {word} 0 {pointers[word]} | a thing".ljust(LINE - 1) for word in KINDS]
    (folder / "data.noun").write_bytes("\n".join([*senses, ""]).encode())
    (folder / "index.noun").write_text("".join(f"{word} n 1 0 1 0 {at[word]}\n" for word in KINDS))
    (folder / "lexnames").write_text("00 noun.things 1\n")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setitem(vars(nltk.corpus), "wordnet", WordNetCorpusReader(str(folder), None))


@pytest.mark.filterwarnings("ignore:The multilingual functions")
def test_kinds_of_one_thing_are_related_and_stay_so_in_the_stored_matcher(matcher, reviews, invented_wordnet):
    paper = learn_matcher(matcher.model, reviews, preset="paper")
    assert set(paper.classifier.coefficients) == {"tfidf", "topics", "wordnet"}
    stored = Matcher.from_arrays(unpack(pack(paper.to_arrays())), matcher.model)
    side = stored.side(stored.whole(["breakfast", "dinners", "bed", "zorblatt"]))
    assert wordnet_relatedness(side, side)[0] == pytest.approx([1, 0.49 / 1.49, 0, 0], abs=1e-4)
