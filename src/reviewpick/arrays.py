"""Named arrays: their type, their stored form, and the ragged layout that they share."""

import json
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

Array: TypeAlias = NDArray[Any]
Arrays: TypeAlias = dict[str, Array]


def pack(arrays: Arrays) -> bytes:
    return save({name: np.ascontiguousarray(array) for name, array in arrays.items()})


def unpack(blob: bytes) -> Arrays:
    return load(blob)


def json_array(value: object) -> Array:
    """Names and settings, in a form that `pack` takes."""
    return np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), np.uint8)


def json_value(array: Array) -> Any:
    return json.loads(array.tobytes())


def offsets_of(counts: Array) -> Array:
    """Group i holds the rows offsets[i]:offsets[i + 1]."""
    offsets = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=offsets[1:])
    return offsets


def owners_of(offsets: Array) -> Array:
    """The group of each row."""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def mask_bits(masks: Array, width: int) -> Array:
    """Bit masks (uint64) as rows of `width` booleans."""
    octets = np.ascontiguousarray(masks, "<u8").view(np.uint8).reshape(-1, 8)
    return np.unpackbits(octets, axis=1, count=width, bitorder="little").view(np.bool_)


def gather(offsets: Array, groups: Array) -> tuple[Array, Array]:
    """The rows of the given groups, in that order, and the groups' offsets among those rows."""
    counts = offsets[groups + 1].astype(np.int64) - offsets[groups]
    gathered = offsets_of(counts)
    return np.repeat(offsets[groups] - gathered[:-1], counts) + np.arange(gathered[-1]), gathered


def narrowest(integers: Array) -> Array:
    """The same integers, in the smallest type that holds them."""
    low, high = int(integers.min(initial=0)), int(integers.max(initial=0))
    return integers.astype(np.min_scalar_type(min(low, -high - 1) if low < 0 else high))
