"""What the search compares texts with: the embedding model, or shared words where there is none."""

import logging
import math
from functools import lru_cache
from typing import Protocol

from ablata.graph.terms import terms
from ablata.models.embedding import load_model
from ablata.runtime.settings import Settings
from ablata.schemas.errors import AblataError
from ablata.store.record import Record

SAME_WORDS = 0.5
"""The cosine of the words of two sentences that say the same."""

log = logging.getLogger(__name__)
known_terms = lru_cache(maxsize=1 << 15)(terms)


class Embedder(Protocol):
    name: str

    def similarity(self, first: str, second: str) -> float:
        """0 for unrelated texts, and 1 for two that say the same."""


class WordOverlap:
    name = "words"

    def similarity(self, first: str, second: str) -> float:
        one, other = known_terms(first), known_terms(second)
        shared = len(one & other)
        # One shared word is as likely chance as meaning, however short the texts.
        return min(1.0, shared / math.sqrt(len(one) * len(other)) / SAME_WORDS) if shared > 1 else 0.0


def load_embedder(record: Record, settings: Settings) -> Embedder:
    if settings.embedder != WordOverlap.name:
        try:
            return load_model(record, settings.embedder, offline=settings.offline)
        except AblataError as error:
            log.warning("%s Until then texts are compared by shared words, which is cruder.", error)
    return WordOverlap()


def mentions(text: str, name: str) -> bool:
    return bool(known_terms(name)) and known_terms(name) <= known_terms(text)
