"""The states of the search, and the steps between them: nothing yet, then a base, then a base with edits."""

from dataclasses import dataclass

from ablata.graph.concerns import concerns
from ablata.ideation.edits import Edit
from ablata.ideation.landscape import Method
from ablata.ideation.similarity import Embedder
from ablata.ideation.tastes import Taste
from ablata.ideation.topic import Topic

OVERLAP = 0.6
SHARPNESS = 4
"""Priors are raised to this power, so that widening reaches the likely steps first."""


@dataclass(frozen=True)
class Draft:
    base: Method
    edits: tuple[Edit, ...] = ()
    """Best supported first, so that the order in which they were made does not count."""

    def __str__(self) -> str:
        return "; ".join((self.base.id, *sorted(edit.key for edit in self.edits)))

    def edited(self, edit: Edit) -> "Draft":
        return Draft(self.base, tuple(sorted((*self.edits, edit), key=lambda e: (-e.support, e.key))))

    def relevance(self, topic: Topic) -> float:
        return min(topic.relevance(self.base, edit) for edit in self.edits)


State = Draft | None


@dataclass(frozen=True)
class Space:
    """All that can be proposed on a topic."""

    topic: Topic
    edits: dict[Method, list[Edit]]
    embedder: Embedder

    def steps(self, state: State, taste: Taste) -> dict[State, float]:
        """The search's proposer."""
        if state is None:
            return {Draft(base): self.topic.nearness[base] ** SHARPNESS for base in self.edits}
        if len(state.edits) == len(taste.sizes):
            return {}
        return {
            state.edited(edit): (edit.support * taste.edits[edit.kind]) ** SHARPNESS
            for edit in self.edits[state.base]
            if not any(self._clash(edit, made) for made in state.edits)
        }

    def _clash(self, first: Edit, second: Edit) -> bool:
        """Each edit must answer a gap of its own sort, from a source of its own, in a place of its own."""
        return (
            first.part.owner is second.part.owner
            or first.gap.id == second.gap.id
            or (first.is_whole and second.is_whole)
            or (first.target or first.part.name) == (second.target or second.part.name)
            or not concerns(first.gap.text).isdisjoint(concerns(second.gap.text))
            or self.embedder.similarity(first.gap.text, second.gap.text) > OVERLAP
            or self.embedder.similarity(first.part.text, second.part.text) > OVERLAP
        )
