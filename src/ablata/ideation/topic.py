"""Which methods a topic is about."""

import math

from ablata.ideation.landscape import Method
from ablata.ideation.similarity import Embedder, WordOverlap, known_terms

MAX_BASES = 16
COVERED = 0.55
"""Some method must come this near."""
MIN_RELEVANCE = 0.7


def relevant_methods(topic: str, methods: list[Method], embedder: Embedder) -> dict[Method, float]:
    """Nearest first, each with its relevance relative to the nearest. Empty if the topic is not covered."""
    nearness = shares_of_words(topic, methods)
    if embedder.name != WordOverlap.name:
        nearness = {m: (share + 2 * embedder.similarity(topic, m.about)) / 3 for m, share in nearness.items()}
    best = max(nearness.values(), default=0)
    if best < COVERED:
        return {}
    nearest = sorted(methods, key=lambda method: -nearness[method])[:MAX_BASES]
    return {method: nearness[method] / best for method in nearest if nearness[method] >= MIN_RELEVANCE * best}


def shares_of_words(topic: str, methods: list[Method]) -> dict[Method, float]:
    """Rare words weigh most, so that "graph neural networks" is not met by every neural network."""
    words = {
        method: known_terms(" ".join([method.about, *method.names, *(part.name for part in method.parts)]))
        for method in methods
    }
    weights = {
        term: math.log((len(methods) + 2) / (sum(term in each for each in words.values()) + 1))
        for term in sorted(known_terms(topic))
    }
    whole = sum(weights.values()) or 1
    return {
        method: sum(weights[term] for term in weights if term in words[method]) / whole for method in methods
    }
