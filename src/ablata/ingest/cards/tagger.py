"""Which words name a method, a dataset, a task or a metric: a linear model over hashed context.

`scripts/train_tagger.py` makes the weights. One mention is weak evidence; the glossary pools them.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

KINDS = ("other", "method", "dataset", "task", "metric")
HASH_BITS = 18
CITATION = "¶"
"""The token that stands for a whole citation marker."""
TOKEN = re.compile(r"[^\W\d_]+|\d+|\S")

WORD, SHAPE, PREFIX, SUFFIX = range(4)
# Each feature joins one or two (trait, offset) pairs.
FEATURES = (
    *(((WORD, offset),) for offset in range(-4, 5)),
    *(((SHAPE, offset),) for offset in range(-2, 3)),
    *(((SUFFIX, offset),) for offset in range(-1, 2)),
    ((PREFIX, 0),),
    *(((WORD, offset), (WORD, offset + 1)) for offset in range(-3, 3)),
    *(((SHAPE, 0), (trait, offset)) for trait in (WORD, SHAPE) for offset in (-2, -1, 1, 2)),
)


def tag(tokens: Sequence[str]) -> NDArray[np.float32]:
    """Probabilities, of shape (tokens, KINDS)."""
    weights, bias = _weights()
    scores = sum(weights.take(rows, axis=0) for rows in hash_features(tokens).T) + bias
    odds: NDArray[np.float32] = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def hash_features(tokens: Sequence[str]) -> NDArray[np.int64]:
    """Rows of the weight table, of shape (tokens, FEATURES)."""
    traits = np.array([_traits(token) for token in tokens], dtype=np.uint64).reshape(-1, 4)
    rows = np.empty((len(tokens), len(FEATURES)), dtype=np.int64, order="F")
    for number, parts in enumerate(FEATURES):
        mixed = np.full(len(tokens), number << 32, dtype=np.uint64)
        for trait, offset in parts:
            mixed = (mixed ^ np.roll(traits[:, trait], -offset)) * np.uint64(0x9E3779B97F4A7C15)
        rows[:, number] = mixed >> np.uint64(64 - HASH_BITS)
    return rows


@lru_cache(maxsize=50_000)
def _traits(token: str) -> tuple[int, ...]:
    word = token.lower()
    shape = "".join("X" if c.isupper() else "x" if c.islower() else "0" if c.isdigit() else c for c in token)
    shape = re.sub(r"(.)\1\1+", r"\1\1", shape)
    return tuple(crc32(trait.encode(errors="replace")) for trait in (word, shape, word[:4], word[-3:]))


@cache
def _weights() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    with files(__package__).joinpath("tagger.npz").open("rb") as file, np.load(file) as stored:
        return stored["weights"].astype(np.float32) * stored["scale"], stored["bias"]
