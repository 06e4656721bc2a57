"""Chooses what to show: the tastes take turns, and no idea is a variant of one already chosen."""

from collections.abc import Mapping
from itertools import cycle, islice

from ablata.ideation.drafts import Draft
from ablata.ideation.landscape import Method

SAME_BASE = 0.7
SAME_GAP = 0.7
SAME_SOURCE = 0.75


def shortlist(rankings: Mapping[str, Mapping[Draft, float]], top: int) -> dict[Draft, str]:
    """Up to `top` drafts, each with the taste that chose it. Scores compare only within a taste."""
    chosen: dict[Draft, str] = {}
    for taste in islice(cycle(rankings), top * len(rankings)):
        left = {draft: score * freshness(draft, chosen) for draft, score in rankings[taste].items()}
        best = max(left, key=left.__getitem__, default=None)
        if best and left[best]:
            chosen[best] = taste
        if len(chosen) == top:
            break
    return chosen


def methods_in(draft: Draft) -> set[Method]:
    return {draft.base, *(edit.part.owner for edit in draft.edits)}


def freshness(draft: Draft, chosen: Mapping[Draft, str]) -> float:
    """A discount for what it shares with the chosen: 0 if it is a mere variant of one."""
    factor = 1.0
    for other in chosen:
        if {edit.part for edit in draft.edits} & {edit.part for edit in other.edits}:
            return 0.0
        if len(methods_in(draft) & methods_in(other)) > 1:
            return 0.0  # A with a part of B, then B with a part of A.
        if {edit.gap.id for edit in draft.edits} & {edit.gap.id for edit in other.edits}:
            factor *= 0 if draft.base is other.base else SAME_GAP
        if draft.base is other.base:
            factor *= SAME_BASE
        if {edit.part.owner for edit in draft.edits} & {edit.part.owner for edit in other.edits}:
            factor *= SAME_SOURCE
    return factor
