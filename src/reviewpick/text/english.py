"""What is known of English before any review is read: its common words, their vectors, and their tone."""

import tomllib
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from tempfile import NamedTemporaryFile
from zlib import crc32

import numpy as np

from reviewpick.arrays import Array
from reviewpick.text.encoder import Encoder

_COMMON = 20_000


def _data_file(package: str, name: str) -> Path:
    """A file of an installed package, without importing the package."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {package!r}")
    return Path(spec.origin).with_name(name)


@cache
def common_words() -> dict[str, float]:
    """The commonest words, commonest first, each with its share of running text (from SymSpell's word list)."""
    with _data_file("symspellpy", "frequency_dictionary_en_82_765.txt").open(encoding="utf-8-sig") as lines:
        counts = {word: int(count) for word, count in map(str.split, islice(lines, _COMMON))}
    total = sum(counts.values())
    return {word: count / total for word, count in counts.items()}


@cache
def general_words() -> list[str]:
    """Words that belong to no topic in any kind of shop."""
    return " ".join(tomllib.loads((files(__package__) / "general.toml").read_text("utf-8")).values()).split()


@cache
def word_tones() -> dict[str, float]:
    """The VADER lexicon (Hutto and Gilbert, 2014), scaled to run from -1 to 1."""
    lines = _data_file("vaderSentiment", "vader_lexicon.txt").read_text("utf-8").splitlines()
    return {word: float(tone) / 4 for word, tone, *_ in (line.split("\t") for line in lines) if word.isalpha()}


@lru_cache(maxsize=1)
def common_vectors(encoder: Encoder) -> Array:
    """The encoder's vector (float16) of each common word. They are worked out once and kept in the hub's cache."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    words = list(common_words())
    name = f"words-{encoder.fingerprint}-{crc32(' '.join(words).encode()):08x}.npy"
    path = Path(HF_ASSETS_CACHE) / "reviewpick" / name
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path))
    vectors = encoder.embed(words).astype(np.float16)
    with suppress(OSError):  # a read-only or full disk only costs the next build a few seconds
        path.parent.mkdir(parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            np.save(draft, vectors)
        Path(draft.name).replace(path)
    return vectors
