"""Chooses what to show: the tastes take turns, and no idea is a variant of one already chosen."""

import math
from collections.abc import Mapping
from itertools import cycle
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ablata.ideation.drafts import Draft

WORTH_A_TURN = 0.7
SAME_BASE = 0.65
SHARED = {"part": 0.6, "part.owner": 0.85, "gap.id": 0.85}
"""What is left of a score if an earlier choice has an edit with the same of this."""


class Choice(NamedTuple):
    taste: str
    score: float
    """Under that taste, less the discount for what the earlier choices already say."""


def shortlist(rankings: Mapping[str, Mapping[Draft, float]], top: int) -> dict[Draft, Choice]:
    """Up to `top` drafts. A taste passes its turn if its best is far below the best of another."""
    chosen: dict[Draft, Choice] = {}
    turns = cycle(rankings)
    fresh = {draft: 1.0 for ranking in rankings.values() for draft in ranking}
    while fresh and len(chosen) < top:
        offers = {
            taste: max(left, key=itemgetter(1))
            for taste, ranking in rankings.items()
            if (left := [(draft, score * fresh[draft]) for draft, score in ranking.items() if draft in fresh])
        }
        bar = WORTH_A_TURN * max(score for _, score in offers.values())
        taste = next(taste for taste in turns if taste in offers and offers[taste][1] >= bar)
        best, score = offers[taste]
        chosen[best] = Choice(taste, score)
        fresh = {
            draft: min(was, freshness(draft, best))
            for draft, was in fresh.items()
            if not is_variant(draft, best)
        }
    return chosen


def is_variant(draft: Draft, other: Draft) -> bool:
    """Both join the same two methods, either way round, or edit one base alike."""
    one, two = ({each.base, *(edit.part.owner for edit in each.edits)} for each in (draft, other))
    return len(one & two) > 1 or (draft.base is other.base and share(draft, other, "part"))


def freshness(draft: Draft, other: Draft) -> float:
    factor = SAME_BASE if draft.base is other.base else 1.0
    return factor * math.prod(discount for what, discount in SHARED.items() if share(draft, other, what))


def share(draft: Draft, other: Draft, attribute: str) -> bool:
    of = attrgetter(attribute)
    return not set(map(of, draft.edits)).isdisjoint(map(of, other.edits))
