"""Which statements of limitations and weaknesses are one gap."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ablata.graph.names import squash
from ablata.graph.terms import overlap, terms
from ablata.schemas.graph import Evidence, GapKind, Node

SAME_COMPLAINT = 0.5
FEWEST_TERMS = 2
"""With fewer, a sentence says nothing: "We leave this to future work"."""
RARE_TERMS = 6
LONGEST_POSTING = 30


@dataclass(slots=True, eq=False)
class Complaint:
    method: Node
    at_large: bool
    """`method` stands for earlier work that the paper does not name."""
    kind: GapKind
    evidence: Evidence
    confidence: float
    fix: tuple[Node, Evidence] | None = None


def group_complaints(complaints: Sequence[Complaint]) -> list[list[Complaint]]:
    """Groups one sentence about several methods, and similar sentences about one. The first founds it."""
    meant = {
        c: terms(c.evidence.quote) - terms("" if c.method.descriptive else c.method.name) for c in complaints
    }
    frequency = Counter((_subject(c), term) for c in complaints for term in meant[c])
    groups: list[list[Complaint]] = []
    by_sentence: dict[tuple[str, str], list[Complaint]] = {}
    by_term: dict[tuple[str, str], list[list[Complaint]]] = defaultdict(list)

    for complaint in complaints:
        if len(meant[complaint]) < FEWEST_TERMS:
            continue
        # Similar sentences share a rare word, so each is compared with a bounded number of others.
        keys = [(_subject(complaint), term) for term in meant[complaint]]
        rare = sorted((key for key in keys if frequency[key] > 1), key=lambda key: (frequency[key], key))
        near = [group for key in rare[:RARE_TERMS] for group in by_term[key][:LONGEST_POSTING]]
        similar = (g for g in near if overlap(meant[complaint], meant[g[0]]) >= SAME_COMPLAINT)
        sentence = complaint.evidence.paper, squash(complaint.evidence.quote)
        group = by_sentence.get(sentence) or next(similar, [])
        if not group:
            groups.append(group)
        if all(_subject(known) != _subject(complaint) for known in group):
            for key in rare[:RARE_TERMS]:
                by_term[key].append(group)
        group.append(complaint)
        by_sentence[sentence] = group
    return groups


def _subject(complaint: Complaint) -> str:
    return "" if complaint.at_large else complaint.method.id
