"""How alike two texts are in meaning, by a sentence embedding model on onnxruntime."""

import logging
from base64 import b64decode, b64encode
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from ablata.schemas.errors import AblataError
from ablata.store.cache import recall, remember
from ablata.store.record import Record

Vector = NDArray[np.float32]

MODEL_FILES = ("tokenizer.json", "onnx/model.onnx")
MAX_TOKENS = 128
HUB_PATIENCE_SECONDS = 5
# With the default model: the cosines of unrelated sentences from one field, and of two that say the same.
UNRELATED, SAME = 0.15, 0.7

log = logging.getLogger(__name__)


class SentenceModel:
    """Mean pooling over an ONNX encoder. Its vectors are kept in the workspace."""

    def __init__(self, name: str, files: Sequence[str], record: Record) -> None:
        self.name, self._files, self._record = name, files, record
        self.vector = cache(self._stored_vector)

    def similarity(self, first: str, second: str) -> float:
        cosine = float(self.vector(first) @ self.vector(second))
        return min(1.0, max(0.0, (cosine - UNRELATED) / (SAME - UNRELATED)))

    def _stored_vector(self, text: str) -> Vector:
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
            given = {
                "input_ids": tokens.ids,
                "attention_mask": tokens.attention_mask,
                "token_type_ids": tokens.type_ids,
            }
            inputs = {put.name: np.array([given[put.name]], np.int64) for put in session.get_inputs()}
            pooled = session.run(None, inputs)[0][0].mean(axis=0)
            return np.asarray(pooled / np.linalg.norm(pooled), np.float32)

        return encode


def load_model(record: Record, name: str, *, offline: bool) -> SentenceModel:
    """From the Hugging Face cache, after downloading it there if need be."""
    try:
        return SentenceModel(name, [fetch(name, file, offline=offline) for file in MODEL_FILES], record)
    # The hub's client raises the errors of whichever HTTP library its release is built on.
    except Exception as error:
        reason = "it is not on this machine yet" if offline else str(error).partition("\n")[0].rstrip(".")
        raise AblataError(
            f"Cannot load the embedder {name}: {reason}.",
            "Go online once to download it, or check the setting `embedder`.",
        ) from error


def fetch(model: str, file: str, *, offline: bool) -> str:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    if isinstance(path := try_to_load_from_cache(model, file), str):
        return path
    if not offline:
        # A download keeps retrying when there is no network; this gives up at once.
        get_hf_file_metadata(hf_hub_url(model, file), timeout=HUB_PATIENCE_SECONDS)
        log.warning("Downloading %s of the embedder %s, once.", file, model)
    return str(hf_hub_download(model, file, local_files_only=offline))
