"""What is worth asking of a base: the gaps that it still has, and the methods and parts that it lacks."""

import re
from itertools import product, starmap

from ablata.graph.concerns import concerns
from ablata.ideation.landscape import Gap, Method, Part, ancestry, closure, related
from ablata.ideation.matching import likeness, same_sort
from ablata.ideation.similarity import Embedder, mentions

NEAREST_DONORS = 60
MIN_KINSHIP = 0.65
"""With abstracts less alike than this, and no common ancestor, a part seldom carries over."""
MIN_FAMILY_KINSHIP = 0.55
"""A common ancestor says little if half the field descends from it."""
SAME_GAP = 0.6
INHERITED = 0.7
"""The chance that a method keeps a fault of its source, if its paper does not claim to fix it."""


def live_gaps(base: Method, embedder: Embedder) -> dict[Gap, float]:
    """Its open gaps and the faults of its sources that its paper leaves alone, each with its certainty."""
    gaps = {gap: gap.confidence for gap in base.gaps if gap.is_open}
    known = {*(gap.id for gap in base.gaps), *(fix.gap for fix in base.fixes)}
    for source in foundations(base):
        for gap in source.gaps:
            if gap.is_plan or gap.id in known or stated_by(base, gap):
                continue
            handled = concerns(gap.text) and concerns(gap.text) <= aims(base)
            if not handled and all(likeness(gap, fix, embedder) < SAME_GAP for fix in base.fixes):
                gaps[gap] = gap.confidence * base.sources[source].confidence * INHERITED
    return gaps


def foundations(base: Method) -> list[Method]:
    """The sources whose faults it can have: neither those that it does away with, nor mere tools."""
    replaced = {
        old for source, edge in base.sources.items() if edge.type == "REPLACES" for old in ancestry(source)
    }
    return [
        source
        for source, edge in base.sources.items()
        if source not in replaced and (edge.type != "USES" or mentions(base.about, source.name))
    ]


def aims(method: Method) -> frozenset[str]:
    return concerns(" ".join([method.title, *(fix.text for fix in method.fixes)]))


def stated_by(method: Method, gap: Gap) -> bool:
    return any(statement.paper == method.paper for statement in gap.statements)


def donors(base: Method, methods: list[Method], embedder: Embedder) -> list[tuple[Method, float]]:
    """Methods near enough to borrow from, which no paper has yet joined with the base or set against it."""
    met = {*closure(base, lambda method: method.sources), *closure(base, lambda method: method.heirs)}
    met.update(source for heir in base.heirs for source in heir.sources)
    line = re.compile("|".join(rf"\b{re.escape(method.name)}\b" for method in (base, *base.heirs)))
    strangers = [m for m in methods if not (m in met or opposed(base, m) or line.search(m.about))]
    kin = sorted(
        ((other, embedder.similarity(base.about, other.about)) for other in strangers),
        key=lambda pair: -pair[1],
    )
    near = [(other, kinship) for other, kinship in kin[:NEAREST_DONORS] if kinship >= MIN_FAMILY_KINSHIP]
    return [(other, kinship) for other, kinship in near if akin(base, other, embedder)]


def akin(first: Method, second: Method, embedder: Embedder) -> bool:
    return related(first, second) or embedder.similarity(first.about, second.about) >= MIN_KINSHIP


def opposed(first: Method, second: Method) -> bool:
    """One was offered as the answer to the other's fault, so joining them would undo it."""
    pairs = (first, second), (second, first)
    return any(fix.gap == gap.id for one, other in pairs for fix in one.fixes for gap in other.gaps)


def rivals(first: Method, second: Method) -> bool:
    """Two things of one sort, or two answers to one problem: neither can be built on the other."""
    phrases = ([name for name in method.names if " " in name] for method in (first, second))
    return bool(aims(first) & aims(second)) or any(starmap(same_sort, product(*phrases)))


def tried(base: Method, part: Part) -> bool:
    """Whether the base, an ancestor or an heir has this part already, under a longer or shorter name."""
    known = (old.name for method in (*ancestry(base), *base.heirs) for old in method.parts)
    return mentions(base.about, part.name) or any(
        mentions(name, part.name) or (" " in name and mentions(part.name, name)) for name in known
    )
