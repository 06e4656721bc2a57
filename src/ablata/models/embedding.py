"""How alike texts are: by a sentence embedding model or, without one, by the words that they share."""

import logging
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, Protocol
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ablata.runtime.settings import Settings
from ablata.store.cache import recall, remember
from ablata.store.record import Record

Vector = NDArray[np.float32]

MODEL_FILES = ("tokenizer.json", "onnx/model.onnx")
MAX_TOKENS = 128
HUB_PATIENCE_SECONDS = 5
WORD_BUCKETS = 8192
STEM_LETTERS = 6
FUNCTION_WORDS = frozenset((Path(__file__).parent / "function_words.txt").read_text(encoding="utf-8").split())

log = logging.getLogger(__name__)


class Encoder(Protocol):
    name: str
    scale: tuple[float, float]
    """The cosines of unrelated sentences from one field, and of two that say the same."""

    def __call__(self, text: str) -> Vector: ...


@dataclass
class Embedder:
    encoder: Encoder
    _units: dict[str, Vector] = field(default_factory=dict)

    def unit(self, text: str) -> Vector:
        if text not in self._units:
            vector = self.encoder(text)
            self._units[text] = vector / (np.linalg.norm(vector) or np.float32(1))
        return self._units[text]

    def similarity(self, first: str, second: str) -> float:
        """0 for unrelated texts and 1 for the same statement, whichever the encoder."""
        unrelated, same = self.encoder.scale
        cosine = float(self.unit(first) @ self.unit(second))
        return min(1.0, max(0.0, (cosine - unrelated) / (same - unrelated)))


def content_words(text: str) -> list[str]:
    """Cut to their first letters, which joins most inflections and British and American spellings."""
    words = re.findall(r"[^\W\d_]{2,}", text.lower())
    return [word.removesuffix("s")[:STEM_LETTERS] for word in words if word not in FUNCTION_WORDS]


class Words:
    """Each word counts once, and none is weighted by the corpus, so other papers cannot change a vector."""

    name = "words"
    scale = (0.0, 0.5)

    def __call__(self, text: str) -> Vector:
        vector = np.zeros(WORD_BUCKETS, np.float32)
        vector[[crc32(word.encode()) % WORD_BUCKETS for word in content_words(text)]] = 1
        return vector


class SentenceModel:
    """Mean pooling over an ONNX encoder. Its vectors are kept in the workspace."""

    scale = (0.15, 0.7)

    def __init__(self, name: str, files: Sequence[str], record: Record) -> None:
        self.name, self._files, self._record = name, files, record

    def __call__(self, text: str) -> Vector:
        key = f"embedding:{self.name}:{sha256(text.encode()).hexdigest()}"
        if stored := recall(self._record, key):
            return np.frombuffer(b64decode(stored), np.float32)
        vector = self._encode(text)
        remember(self._record, key, b64encode(vector.tobytes()).decode())
        return vector

    @cached_property
    def _encode(self) -> Callable[[str], Vector]:
        from onnxruntime import InferenceSession, SessionOptions
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(self._files[0])
        tokenizer.enable_truncation(MAX_TOKENS)
        tokenizer.no_padding()
        options = SessionOptions()
        options.intra_op_num_threads = 1
        session = InferenceSession(self._files[1], options, providers=["CPUExecutionProvider"])

        # One text at a time: in a padded batch, its last digits would depend on its neighbours.
        def encode(text: str) -> Vector:
            tokens = tokenizer.encode(text)
            given: dict[str, Any] = {
                "input_ids": tokens.ids,
                "attention_mask": tokens.attention_mask,
                "token_type_ids": tokens.type_ids,
            }
            inputs = {put.name: np.array([given[put.name]], np.int64) for put in session.get_inputs()}
            return np.asarray(session.run(None, inputs)[0][0].mean(axis=0), np.float32)

        return encode


def load_embedder(record: Record, settings: Settings) -> Embedder:
    """The model that the settings name, or word overlap with a warning where it cannot be had."""
    name = settings.embedder
    if name == Words.name:
        return Embedder(Words())
    try:
        files = [fetch(name, file, offline=settings.offline) for file in MODEL_FILES]
    # The hub's client raises the errors of whichever HTTP library its release is built on.
    except Exception as error:
        reason = "it is not on this machine yet" if settings.offline else str(error).partition("\n")[0]
        log.warning("Cannot load %s (%s). Comparing by shared words, which is cruder.", name, reason)
        return Embedder(Words())
    return Embedder(SentenceModel(name, files, record))


def fetch(model: str, file: str, *, offline: bool) -> str:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    if isinstance(path := try_to_load_from_cache(model, file), str):
        return path
    if not offline:
        # A download retries for minutes when there is no network; this gives up at once.
        get_hf_file_metadata(hf_hub_url(model, file), timeout=HUB_PATIENCE_SECONDS)
        log.warning("Downloading %s of %s, once.", file, model)
    return str(hf_hub_download(model, file, local_files_only=offline))
