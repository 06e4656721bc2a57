"""The states of the search: nothing yet, then a base, then a base with edits."""

from collections.abc import Mapping
from dataclasses import dataclass

from ablata.ideation.concerns import concerns
from ablata.ideation.edits import Edit
from ablata.ideation.landscape import Method
from ablata.ideation.similarity import Embedder
from ablata.ideation.tastes import Taste

MAX_EDITS = 3
OVERLAP = 0.6
ASIDE = 0.8


@dataclass(frozen=True)
class Base:
    method: Method
    relevance: float
    """Of its paper to the topic."""
    wanted: frozenset[str]
    """The concerns that the topic names."""


@dataclass(frozen=True)
class Draft:
    base: Base
    edits: tuple[Edit, ...] = ()
    """Most promising first, so that the order in which they were made does not count."""

    def __str__(self) -> str:
        return "; ".join((self.base.method.id, *sorted(edit.key for edit in self.edits)))

    @property
    def relevance(self) -> float:
        """To the topic. One that asks for speed, say, is best served by edits that answer a gap in speed."""
        wanted = self.base.wanted
        aside = wanted and any(wanted.isdisjoint(concerns(edit.gap.text)) for edit in self.edits)
        return self.base.relevance * (ASIDE if aside else 1)

    def edited(self, edit: Edit) -> "Draft":
        return Draft(self.base, tuple(sorted((*self.edits, edit), key=lambda e: (-e.support, e.key))))


State = Draft | None


def next_drafts(
    state: State, options: Mapping[Base, list[Edit]], taste: Taste, embedder: Embedder
) -> dict[State, float]:
    """The search's proposer. A sharp prior lets widening reach the likely edits first."""
    if state is None:
        return {Draft(base): base.relevance**4 for base in options}
    if len(state.edits) == MAX_EDITS:
        return {}
    return {
        state.edited(edit): (edit.support * taste.edits[edit.kind]) ** 4
        for edit in options[state.base]
        if not any(clash(edit, made, embedder) for made in state.edits)
    }


def clash(first: Edit, second: Edit, embedder: Embedder) -> bool:
    """Each edit must answer a gap of its own, from a source of its own, in a place of its own."""
    return (
        first.part.owner is second.part.owner
        or (first.target is not None and first.target in (second.target, second.part.name))
        or second.target == first.part.name
        or not concerns(first.gap.text).isdisjoint(concerns(second.gap.text))
        or embedder.similarity(first.gap.text, second.gap.text) > OVERLAP
        or embedder.similarity(first.part.text, second.part.text) > OVERLAP
    )
