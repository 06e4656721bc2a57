"""Which edits the graph suggests for a base, and which it rules out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from ablata.ideation.concerns import concerns
from ablata.ideation.landscape import Fix, Gap, Method, Part, ancestry, closure, related
from ablata.ideation.similarity import Embedder, known_terms, mentions
from ablata.schemas.idea import EditKind

NEAREST_DONORS = 60
# Similarities, from 0 for unrelated texts to 1 for two that say the same.
MIN_KINSHIP = 0.65
MIN_FIT = 0.45
SAME_GAP = 0.6
SAME_PART = 0.9
SAME_ROLE = 0.7
OTHER_CONCERN = 0.5
INHERITED = 0.85
"""The chance that a method keeps a fault of its source, if its paper does not claim to fix it."""
BY_DESCRIPTION = 0.8
"""A part that only sounds like the gap counts for less than one that was made for such a gap."""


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

    @property
    def support(self) -> float:
        return self.fit * math.sqrt(self.certainty * self.part.confidence)


def suggest_edits(base: Method, methods: list[Method], embedder: Embedder) -> list[Edit]:
    """For each borrowed method and gap only the best part, and for each part only the best gap."""
    gaps = live_gaps(base, embedder)
    edits = list(removals(base, gaps))
    for donor, kinship in donors(base, methods, embedder):
        edits += borrowings(base, gaps, donor, kinship, embedder)
        edits += rewirings(base, gaps, donor, kinship, embedder)
    best: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: -edit.support):
        if not any(edit.part == e.part or (edit.gap, edit.part.owner) == (e.gap, e.part.owner) for e in best):
            best.append(edit)
    return best


def live_gaps(base: Method, embedder: Embedder) -> dict[Gap, float]:
    """The base's open gaps, and the faults of its sources that its paper leaves alone; with their certainty."""
    gaps = {gap: gap.confidence for gap in base.gaps if gap.is_open}
    known = {*(gap.id for gap in base.gaps), *(fix.gap for fix in base.fixes)}
    for source, edge in base.sources.items():
        for gap in source.gaps:
            if edge.type == "REPLACES" or gap.is_plan or gap.id in known or stated_by(base, gap):
                continue
            handled = concerns(gap.text) and concerns(gap.text) <= aims(base)
            if not handled and all(likeness(gap, fix, embedder) < SAME_GAP for fix in base.fixes):
                gaps[gap] = gap.confidence * edge.confidence * INHERITED
    return gaps


def aims(method: Method) -> frozenset[str]:
    return concerns(" ".join([method.title, *(fix.text for fix in method.fixes)]))


def stated_by(method: Method, gap: Gap) -> bool:
    return any(statement.paper == method.paper for statement in gap.statements)


def donors(base: Method, methods: list[Method], embedder: Embedder) -> list[tuple[Method, float]]:
    """Methods near enough to borrow from, which no paper has yet joined with the base or set against it."""
    met = {*closure(base, lambda method: method.sources), *closure(base, lambda method: method.heirs)}
    met.update(source for heir in base.heirs for source in heir.sources)
    strangers = [other for other in methods if other not in met and not opposed(base, other)]
    kin = sorted(
        ((other, embedder.similarity(base.about, other.about)) for other in strangers),
        key=lambda pair: -pair[1],
    )
    return [
        (other, kinship)
        for other, kinship in kin[:NEAREST_DONORS]
        if kinship >= MIN_KINSHIP or related(base, other)
    ]


def opposed(first: Method, second: Method) -> bool:
    """One was offered as the answer to the other's fault, so joining them would undo it."""
    pairs = (first, second), (second, first)
    return any(fix.gap == gap.id for one, other in pairs for fix in one.fixes for gap in other.gaps)


def borrowings(
    base: Method, gaps: dict[Gap, float], donor: Method, kinship: float, embedder: Embedder
) -> Iterator[Edit]:
    """A component of the donor, beside the base's own or in place of one that does the same job."""
    tried = [part for method in (*ancestry(base), *base.heirs) for part in method.parts]
    for part in donor.parts:
        if mentions(base.about, part.name) or any(same_part(part, old, embedder) for old in tried):
            continue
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
    if not shared or donor.descriptive or not aims(base).isdisjoint(aims(donor)):
        return  # Two answers to one problem are rivals, and neither can be built on the other.
    for gap, fix in product(gaps, donor.fixes):
        fit = BY_DESCRIPTION * likeness(gap, fix, embedder)
        if fit >= MIN_FIT and gap.owner in (base, shared):
            yield Edit("rewire", fix.answer, gap, fit, gaps[gap], kinship, shared.name, fix)


def removals(base: Method, gaps: dict[Gap, float]) -> Iterator[Edit]:
    """A lesser part of the base that a stated fault names."""
    for gap, part in product(base.faults, base.parts[1:]):
        if any(mentions(statement.quote, part.name) for statement in gap.statements):
            yield Edit("remove", part, gap, MIN_FIT, gaps[gap])


def tie(gap: Gap, part: Part, embedder: Embedder) -> tuple[float, Fix | None]:
    """How well a part fits a gap: through a like gap that it was made for, or by its own description."""
    ties: list[tuple[float, Fix | None]] = [
        (BY_DESCRIPTION * resemblance(gap.text, part.text, embedder), None)
    ]
    for fix in part.owner.fixes:
        named = mentions(fix.answer.statement.quote, part.name)
        made_for = 1 if named else embedder.similarity(f"{fix.text} {fix.answer.text}", part.text)
        ties.append((likeness(gap, fix, embedder) * math.sqrt(made_for), fix))
    return max(ties, key=lambda tied: tied[0])


def likeness(gap: Gap, fix: Fix, embedder: Embedder) -> float:
    return 1.0 if fix.gap == gap.id else resemblance(gap.text, fix.text, embedder)


def resemblance(first: str, second: str, embedder: Embedder) -> float:
    return embedder.similarity(first, second) * (1 if concerns(first) & concerns(second) else OTHER_CONCERN)


def same_part(first: Part, second: Part, embedder: Embedder) -> bool:
    return mentions(second.name, first.name) or embedder.similarity(first.name, second.name) > SAME_PART


def same_role(base: Method, part: Part, embedder: Embedder) -> Part | None:
    """The part of the base that does the same job: another objective, say, or another kind of attention."""

    def kind_of(name: str) -> frozenset[str]:
        return known_terms(name.split()[-1])

    for own in (own for method in (base, *base.parents) for own in method.parts):
        if kind_of(own.name) == kind_of(part.name) or embedder.similarity(own.text, part.text) > SAME_ROLE:
            return own
    return None
