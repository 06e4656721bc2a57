"""How near methods and edits are to a topic."""

import math
from dataclasses import dataclass

from ablata.ideation.concerns import concerns
from ablata.ideation.edits import Edit
from ablata.ideation.landscape import Method
from ablata.ideation.similarity import Embedder, WordOverlap, known_terms
from ablata.runtime.progress import track

COVERED = 0.55
"""Some method must come this near."""
MAX_BASES = 16
MIN_NEARNESS = 0.55
MIN_RELEVANCE = 0.5
OTHER_CONCERN = 0.7
"""A topic that asks for speed, say, is less well served by an edit that answers another sort of gap."""


@dataclass(frozen=True)
class Topic:
    text: str
    nearness: dict[Method, float]
    """Nearest first, and relative to the nearest. Empty if the corpus does not cover the topic."""

    @property
    def bases(self) -> list[Method]:
        return [method for method, near in self.nearness.items() if near >= MIN_NEARNESS][:MAX_BASES]

    def relevance(self, base: Method, edit: Edit) -> float:
        """The base must be on the topic, and so must either the gap or the part."""
        either = max(self.nearness.get(edit.gap.owner, 0), self.nearness[edit.part.owner])
        aside = concerns(self.text) and concerns(self.text).isdisjoint(concerns(edit.gap.text))
        return self.nearness[base] * math.sqrt(either) * (OTHER_CONCERN if aside else 1)

    def admits(self, base: Method, edit: Edit) -> bool:
        return self.relevance(base, edit) >= MIN_RELEVANCE


def locate(text: str, methods: list[Method], embedder: Embedder) -> Topic:
    nearness = shares_of_words(text, methods)
    if embedder.name != WordOverlap.name:
        with track("Comparing papers with the topic", len(methods)) as advance:
            for method in methods:
                nearness[method] = (nearness[method] + 2 * embedder.similarity(text, method.about)) / 3
                advance()
    best = max(nearness.values(), default=0)
    nearest = sorted(methods, key=lambda method: -nearness[method]) if best >= COVERED else []
    return Topic(text, {method: nearness[method] / best for method in nearest})


def shares_of_words(text: str, methods: list[Method]) -> dict[Method, float]:
    """Rare words weigh most, so that "graph neural networks" is not met by every neural network."""
    words = {method: vocabulary(method) for method in methods}
    weights = {
        term: math.log((len(methods) + 2) / (sum(term in each for each in words.values()) + 1))
        for term in sorted(known_terms(text))
    }
    whole = sum(weights.values()) or 1
    return {m: sum(weight for term, weight in weights.items() if term in words[m]) / whole for m in methods}


def vocabulary(method: Method) -> frozenset[str]:
    remarks = [*(part.name for part in method.parts), *(gap.text for gap in method.faults)]
    return known_terms(" ".join([method.about, *method.names, *remarks]))
