"""The edits that the graph suggests for a base: add, replace, rewire and remove."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product, starmap

from ablata.ideation.concerns import concerns
from ablata.ideation.landscape import Fix, Gap, Method, Part
from ablata.ideation.matching import likeness, prominence, same_role, same_sort, tie
from ablata.ideation.screening import aims, akin, donors, live_gaps, stated_by, tried
from ablata.ideation.similarity import Embedder, mentions
from ablata.schemas.idea import EditKind

MIN_FIT = 0.5
MIN_SUPPORT = 0.3
WHOLE_METHOD = 0.8
"""A whole method is a blunter answer to a gap than the part that was made for it."""
BLAMED = 0.7
"""The fit of taking out a part that a gap names."""


@dataclass(frozen=True, eq=False)
class Edit:
    kind: EditKind
    part: Part
    gap: Gap
    fit: float
    """How well the sources tie the part to the gap."""
    certainty: float
    """That the gap was read correctly and holds for the base."""
    kinship: float = 1.0
    """How alike the papers of the base and of the part are."""
    target: str | None = None
    precedent: Fix | None = None

    @property
    def key(self) -> str:
        return f"{self.kind} {self.part.name} of {self.part.owner.id}"

    @cached_property
    def support(self) -> float:
        return self.fit * math.sqrt(self.certainty) * self.part.confidence * prominence(self.part)


def suggest_edits(base: Method, methods: list[Method], embedder: Embedder) -> list[Edit]:
    """For each borrowed method and gap only the best part, and for each part only the best gap."""
    gaps = live_gaps(base, embedder)
    edits = list(removals(base, gaps))
    for donor, kinship in donors(base, methods, embedder):
        parts = [part for part in donor.parts if not tried(base, part)]
        # The part must also make sense where the gap arose.
        near = {gap: sure for gap, sure in gaps.items() if akin(gap.owner, donor, embedder)}
        borrowed = [e for e in borrowings(base, near, parts, kinship, embedder) if e.support >= MIN_SUPPORT]
        edits += borrowed
        if parts == donor.parts and not borrowed:
            edits += rewirings(base, gaps, donor, kinship, embedder)
    best: list[Edit] = []
    for edit in sorted((e for e in edits if e.support >= MIN_SUPPORT), key=lambda e: -e.support):
        if not any(edit.part == e.part or (edit.gap, edit.part.owner) == (e.gap, e.part.owner) for e in best):
            best.append(edit)
    return best


def borrowings(
    base: Method, gaps: dict[Gap, float], parts: list[Part], kinship: float, embedder: Embedder
) -> Iterator[Edit]:
    """A component of the donor, beside the base's own or in place of one that does the same job."""
    for part in parts:
        rival = same_role(base, part, embedder)
        if rival and rival == next(iter(base.parts), None):
            continue  # Without its main contribution it would no longer be the base.
        for gap, certainty in gaps.items():
            fit, precedent = tie(gap, part, embedder)
            if fit >= MIN_FIT:
                kind: EditKind = "replace" if rival else "add"
                yield Edit(kind, part, gap, fit, certainty, kinship, rival.name if rival else None, precedent)


def rewirings(
    base: Method, gaps: dict[Gap, float], donor: Method, kinship: float, embedder: Embedder
) -> Iterator[Edit]:
    """The whole donor in place of a source of the base, if it is that source's successor."""
    shared = next((source for source in base.sources if source in donor.parents), None)
    # Two things of one sort, or two answers to one problem, are rivals: neither can be built on the other.
    if not (shared and donor.whole) or any(starmap(same_sort, product(base.names, donor.names))):
        return
    for gap, fix in product(gaps, donor.fixes):
        fit = WHOLE_METHOD * likeness(gap, fix, embedder)
        if fit >= MIN_FIT and gap.owner in (base, shared) and not concerns(fix.text) & aims(base):
            yield Edit("rewire", donor.whole, gap, fit, gaps[gap], kinship, shared.name, fix)


def removals(base: Method, gaps: dict[Gap, float]) -> Iterator[Edit]:
    """A lesser part of the base that another paper names in a fault."""
    for gap, part in product(base.faults, base.parts[1:]):
        if not stated_by(base, gap) and mentions(gap.statements[0].quote, part.name):
            yield Edit("remove", part, gap, BLAMED, gaps[gap])
