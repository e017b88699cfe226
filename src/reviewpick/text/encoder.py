"""A sentence encoder in ONNX form, from the Hugging Face hub or a folder.

encoder = load_encoder("default")
vectors = encoder.embed(["a quiet room", "no noise at night"])  # unit float32 rows
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from zlib import crc32

import numpy as np

from reviewpick.arrays import Array
from reviewpick.errors import EncoderError

DEFAULT = "Xenova/all-MiniLM-L6-v2"
_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"  # pinned, so that the same input gives the same model
_WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_MOST_TOKENS = 128
_BATCH_TOKENS = 1024
_WAYS_ON = (
    f"Connect once to download it, name a folder that holds {_TOKENIZER} and model.onnx with --encoder FOLDER, "
    "or build without it with --encoder none."
)


class Encoder:
    def __init__(self, weights: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        except Exception as error:  # both libraries raise plain exceptions
            raise EncoderError(f"The encoder in {tokenizer.parent} is damaged or no ONNX model. {_WAYS_ON}") from error
        self._truncation = Truncation(_MOST_TOKENS)
        self._weights = weights

    @cached_property
    def fingerprint(self) -> str:
        return f"{crc32(self._weights.read_bytes()):08x}"

    def embed(self, texts: Sequence[str]) -> Array:
        """A unit float32 row for each text: the mean of its tokens' vectors."""
        encodings = self._tokenizer.encode_batch(list(texts) or [""], padding=None, truncation=self._truncation)
        tokens = [encoding.ids for encoding in encodings]
        lengths = np.array([len(ids) for ids in tokens])
        order, parts = np.argsort(lengths, kind="stable"), []
        for alike in np.split(order, np.flatnonzero(np.diff(lengths[order])) + 1):  # of one length, so no padding
            for batch in np.array_split(alike, -(-len(alike) * max(lengths[alike[0]], 1) // _BATCH_TOKENS)):
                parts.append(self._run(np.array([tokens[text] for text in batch], np.int64)))
        vectors: Array = np.concatenate(parts)[np.argsort(order)][: len(texts)]
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return vectors

    def _run(self, ids: Array) -> Array:
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        try:
            output = self._session.run(None, {put.name: given[put.name] for put in self._session.get_inputs()})[0]
        except Exception as error:
            raise EncoderError(f"{self._weights} is no sentence encoder for its tokenizer. {_WAYS_ON}") from error
        return np.asarray(output.mean(axis=1) if output.ndim == 3 else output, np.float32)


def load_encoder(name: str | Path = "default", notify: Callable[[str], None] | None = None) -> Encoder:
    """Load "default", a folder, or a model on the hub. The hub is asked only for what its cache lacks."""
    folder = Path(name).expanduser()
    if name == "default":
        return _loaded(*_from_hub(DEFAULT, _DEFAULT_REVISION, notify))
    if not folder.exists() and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", str(name)):
        return _loaded(*_from_hub(str(name), None, notify))
    weights = next((folder / file for file in _WEIGHTS if (folder / file).is_file()), None)
    if weights is None or not (folder / _TOKENIZER).is_file():
        raise EncoderError(
            f"{name} is no encoder. Use default, none, a name such as {DEFAULT}, "
            f"or a folder that holds {_TOKENIZER} and model.onnx."
        )
    return _loaded(weights, folder / _TOKENIZER)


_loaded = lru_cache(maxsize=1)(Encoder)


def _from_hub(name: str, revision: str | None, notify: Callable[[str], None] | None) -> tuple[Path, Path]:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    cached = [try_to_load_from_cache(name, file, revision=revision) for file in (_TOKENIZER, *_WEIGHTS)]
    weights = next((path for path in cached[1:] if isinstance(path, str)), None)
    if weights and isinstance(cached[0], str):
        return Path(weights), Path(cached[0])
    failure = None
    for file in _WEIGHTS[:1] if name == DEFAULT else _WEIGHTS:
        try:
            size = get_hf_file_metadata(hf_hub_url(name, file, revision=revision)).size or 0
            if notify:
                notify(f"Downloading the encoder {name} ({size / 2**20:.0f} MB). This happens once.")
            weights, tokenizer = (hf_hub_download(name, part, revision=revision) for part in (file, _TOKENIZER))
            return Path(weights), Path(tokenizer)
        except Exception as error:  # the hub's errors, its HTTP client's and the disk's share no base
            failure = error
    doubt = "" if name == DEFAULT else " Check its name, and that it has an ONNX form."
    raise EncoderError(f"The encoder {name} is not cached and could not be downloaded.{doubt} {_WAYS_ON}") from failure
