import random

import pytest

import reviewpick
from reviewpick.analysis.learn import learn
from reviewpick.analysis.seed_file import as_toml
from reviewpick.analysis.seeds import PACKS, pack, seeds_of
from reviewpick.arrays import pack as stored
from reviewpick.errors import EncoderError, RequestError

BIKE_PARTS = ["saddle", "brakes", "gears", "price", "paint", "tyres", "basket", "delivery", "instructions", "bell"]


@pytest.fixture(scope="module")
def bikes(sample_of):
    pick = random.Random(0)

    def sentence():
        verdict = pick.choice(["excellent", "poor", "great", "awful"])
        others = ["I love this bicycle.", "My friend got the Zoomer too.", "A great product."]
        return f"The {pick.choice(BIKE_PARTS)} was {verdict}." if pick.random() < 0.7 else pick.choice(others)

    return sample_of([" ".join(sentence() for _ in range(3)) for _ in range(80)])


def test_the_learned_tagger_finds_what_seeds_miss(bikes, tags):
    aspects = {"cost": ["price", "cheap", "expensive"], "weather": ["rain", "snow", "wind"]}
    learned, plain = learn(bikes, aspects=aspects), learn(bikes, aspects=aspects, tagger="seeds")
    assert learned.aspects == ("cost", "weather")
    for text, wanted in {"Very costly.": {"cost"}, "Fine in a storm.": {"weather"}, "A great product.": set()}.items():
        assert (tags(learned, text), tags(plain, text)) == (wanted, set())


def test_a_phrase_is_one_seed_and_outranks_its_words(sample_of, tags):
    aspects = {"room": ["room"], "service": ["room service", "check-in", "value for money"]}
    model = learn(sample_of(["Hello."]), aspects=aspects, tagger="seeds", encoder=None)
    for text in ("Room service came.", "Checking in was slow.", "Good value for money."):
        assert tags(model, text) == {"service"}
    assert tags(model, "Nice room, service aside. Check. In we went. Good value for us.") == {"room"}


@pytest.mark.parametrize("tagger", ["seeds", "learned"])
def test_a_phrase_of_the_fitting_pack_hides_no_seed(tagger, hotels, tags):
    model = learn(hotels, aspects={"size": ["small"], "room": ["room"]}, tagger=tagger, encoder=None)
    assert tags(model, "A small room.") == {"size", "room"}
    assert tags(model, "Too small.") == {"size"}


def test_the_paper_preset_bootstraps_words_seen_ten_times(sample_of):
    texts = ["The pool has a slide."] * 10 + ["The pool has a grotto."] * 9 + ["The staff wear hats."] * 10
    model = learn(sample_of(texts), aspects={"pool": ["pool"], "staff": ["staff"]}, preset="paper", encoder="none")
    assert {name: set(words) for name, words in model.keywords.items()} == {
        "pool": {"pool", "slide"},
        "staff": {"staff", "wear", "hats"},
    }


def test_discovery_names_topics_and_not_brands_praise_or_the_product(bikes):
    found = learn(bikes).aspects
    assert 8 <= len(found) <= 20
    assert len(set(found) & set(BIKE_PARTS)) >= 8
    assert not {"zoomer", "bicycle", "product", "great", "friend"} & set(found)


def test_auto_starts_from_the_pack_that_fits_and_adds_what_it_lacks(sample_of):
    texts = ["A fine hotel. The casino was excellent.", "Our room was clean. The casino is awful."] * 30
    model = learn(sample_of(texts))
    assert model.aspects == (*pack("hotel"), "casino")
    assert model.summary.startswith("The hotel pack and 1 discovered")
    assert learn(sample_of(texts), aspects="discover").summary.startswith("Discovered")


@pytest.mark.parametrize("name", PACKS)
def test_each_seed_of_a_pack_tags_its_aspect(name, sample_of, tags):
    model = learn(sample_of(["Hello."]), aspects=name, encoder="none")
    for aspect, words in pack(name).items():
        assert [word for word in words if aspect not in tags(model, f"Well, {word} then")] == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["Good.", "!!!", "房间很干净。", "สวัสดี", "word " * 30_000], ids=lambda text: text[:5])
def test_one_review_is_enough(text, sample_of):
    assert learn(sample_of([text], rating=[5.0]), encoder="none").aspects


def test_tone_is_learned_from_stars(sample_of):
    texts = ["The drive is zorpy."] * 60 + ["The drive is blargy."] * 60
    model = learn(sample_of(texts, rating=[5.0] * 60 + [1.0] * 60), encoder="none")
    good, bad = model.analyse(["So zorpy.", "So blargy."]).sentences.polarity
    assert good > 0.2 > -0.2 > bad


@pytest.mark.parametrize("rating", [None, 5.0])
def test_tone_needs_no_bad_ratings(rating, sample_of):
    model = learn(sample_of(["It broke.", "It is sturdy."] * 20, rating=[rating] * 40), encoder="none")
    good, bad = model.analyse(["It is sturdy.", "It broke."]).sentences.polarity
    assert good > 0.2 > -0.2 > bad


@pytest.mark.parametrize(
    ("language", "text", "seed", "praise", "fault"),
    [
        (
            "Spanish",
            "Las habitaciones son muy grandes y la cama es nueva.",
            "habitación",
            "Es cómodo.",
            "No es cómodo.",
        ),
        ("German", "Die Betten sind sehr breit und das Bad ist neu.", "Bett", "Sehr sauber.", "Nicht sauber."),
        ("Chinese", "我们的房间很大。", "房间", "很好", "不好"),
    ],
)
def test_other_languages_get_their_own_words_and_no_english_encoder(
    language, text, seed, praise, fault, sample_of, tags
):
    model = learn(sample_of([text] * 5), aspects={"room": [seed]})
    assert model.summary.endswith(f"{language}; no encoder")
    assert tags(model, text) == {"room"}
    good, bad = model.analyse([praise, fault]).sentences.polarity
    assert good > 0 > bad


def test_reviews_in_another_language_do_not_shape_the_model(bikes, sample_of):
    german = ["Die Bremse war sehr gut und der Sattel ist auch nicht schlecht."] * 30
    mixed, pure = learn(sample_of([*german, *bikes["text"]]), encoder="none"), learn(bikes, encoder="none")
    assert mixed.keywords == pure.keywords
    assert mixed.vocabulary.ids.tolist() == pure.vocabulary.ids.tolist()


@pytest.mark.parametrize(
    ("authors", "kept"), [(["ann"] * 12, False), (["ann", "bo"] * 6, False), (["a", "b", "c"] * 4, True)]
)
def test_a_word_is_stored_readably_only_if_three_people_use_it(authors, kept, sample_of):
    sample = sample_of(["The pool by the quibbleton was great."] * 12 + ["We left."] * 12, user_id=authors * 2)
    for options in ({"aspects": "discover"}, {"aspects": {"pool": ["pool"]}, "tagger": "bootstrap"}):
        assert (b"quibbleton" in stored(learn(sample, encoder="none", **options).to_arrays())) == kept


def test_a_toml_file_reads_back_as_written(tmp_path):
    seeds = {"Wi-Fi": ["wifi"], 'the "feel"\\': ["café", "hot tub"]}
    (tmp_path / "a.toml").write_text(as_toml(seeds), "utf-8-sig")
    assert seeds_of(tmp_path / "a.toml") == seeds
    (tmp_path / "b.toml").write_text('[aspects]\nnoise = "Loud quiet"\npool = "swim, hot tub"\nview = []')
    assert seeds_of(str(tmp_path / "b.toml")) == {
        "noise": ["loud", "quiet"],
        "pool": ["swim", "hot tub"],
        "view": ["view"],
    }


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"aspects": "hotle"}, "one of: hotel"),
        ({"aspects": __file__}, "not TOML"),
        ({"aspects": ["noise"]}, "mapping"),
        ({"aspects": {}}, "from 1 to 64"),
        ({"aspects": {f"a{number}": ["a"] for number in range(65)}}, "from 1 to 64"),
        ({"aspects": {"noise": [1]}}, "not a list of words"),
        ({"aspects": {"noise": ["?!"]}}, "hold no word"),
        ({"aspects": {"noise": ["loud"], "Noise": ["din"]}}, "Two aspects"),
        ({"tagger": "magic"}, "no tagger"),
        ({"preset": "magic"}, "no preset"),
    ],
)
def test_bad_options_are_named(options, message, sample_of):
    with pytest.raises(RequestError, match=message):
        learn(sample_of(["Hello."]), **options)


def test_a_missing_encoder_stops_learning(sample_of, tmp_path):
    with pytest.raises(EncoderError):
        learn(sample_of(["Hello."]), encoder=tmp_path / "absent")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "typed",
    [
        'baño grande = ["ducha", "agua caliente"]\r\nview = []\r\n',
        "“baño grande” = [“ducha”, “agua caliente”]\nview = []",
        "baño grande = [ducha, agua caliente]  # mine\nview = []",
        "baño grande = ducha, agua caliente\nview = view",
        '" baño grande " = ["ducha, agua caliente"]\nview = []',
        'baño grande = [\n  "ducha",\n  "agua caliente",\n]\nview = []',
    ],
)
def test_a_toml_file_is_read_as_people_type_it(tmp_path, typed, encoding):
    (tmp_path / "a.toml").write_bytes(typed.encode(encoding))
    assert seeds_of(tmp_path / "a.toml") == {"baño grande": ["ducha", "agua caliente"], "view": ["view"]}


def test_a_toml_file_may_list_names_alone(tmp_path):
    (tmp_path / "a.toml").write_text('aspects = ["noise", "bed"]')
    assert seeds_of(tmp_path / "a.toml") == {"noise": ["noise"], "bed": ["bed"]}


def test_without_an_encoder_a_few_reviews_lend_no_tone_to_neutral_words(sample_of):
    neutral = "We drove up on the Friday after work and it took us longer than it usually does on that road."
    texts = [f"{neutral} The pool was awful.", "Lovely staff.", f"The view was great. {neutral}"]
    model = learn(sample_of(texts), aspects="hotel", encoder="none")
    plain, complaint = model.analyse([neutral, "The pool was awful."]).sentences.polarity
    assert abs(plain) < 0.05
    assert complaint < -0.5


@pytest.mark.parametrize(
    ("sentences", "words"),
    [
        (["房间很好。", "早餐很差。", "位置很棒。", "这个房间很吵。"], {"房间", "早餐", "位置"}),
        (
            ["部屋が良いです。", "朝食は悪いです。", "スタッフが良いです。", "この部屋は汚いです。"],
            {"部屋", "朝食", "スタッフ"},
        ),
    ],
)
def test_discovery_names_whole_words_in_text_without_spaces(sample_of, tags, sentences, words):
    model = learn(sample_of(sentences * 6))
    assert words <= {word for seeds in model.seeds.values() for word in seeds}
    assert min(map(len, model.aspects)) > 1
    assert tags(model, sentences[1]) == {sentences[1][:2]}


def test_a_plain_complaint_counts_in_a_shop_of_five_star_reviews():
    rows = [{"text": text, "rating": 5} for text in ("Lovely staff.", "The pool was terrible.")]
    overview = reviewpick.build(rows, aspects="hotel", encoder="none").overview()
    assert {topic.aspect: topic.fault for topic in overview} == {"service": 0, "pool": 1}


def test_an_aspect_with_only_a_name_takes_the_words_of_the_packs(hotels, tags):
    model = learn(hotels, aspects={"cleanliness": [], "food": []}, encoder="none")
    assert "cleanliness" in tags(model, "It was spotless.")
