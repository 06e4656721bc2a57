"""How gaps are ranked. The constants are choices of taste, not fitted to any data."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from ablata.schemas.graph import GapKind

HALF_LIFE_YEARS = 5
HALF_WEIGHT_PAPERS = 3
UNDATED = 0.3
IN_PAPER_ONLY = 0.5
"""What a word of the topic counts for when it is in the paper's title or abstract, but not in the gap."""
LEAST_FIT = 0.3
FUTURE_WORK = 0.75
REPEAT = 0.8
"""What is left of a score for each better gap of the same method, so that one paper cannot fill the list."""

IMPORTANCE = ("support", "recency", "weight")

Ranking = dict[str, float]


class Candidate(NamedTuple):
    id: str
    kind: GapKind
    papers: int
    year: int | None
    method: str
    method_papers: int
    confidence: float
    clarity: float
    terms: Collection[str] = ()
    context: Collection[str] = ()


def score(ranking: Ranking) -> float:
    discounts = (value for factor, value in ranking.items() if factor not in IMPORTANCE)
    return fmean(ranking[factor] for factor in IMPORTANCE) * math.prod(discounts)


def rank(candidates: Sequence[Candidate], topic: Collection[str], newest: int) -> list[tuple[str, Ranking]]:
    """Best first, without those that miss the topic. A gap of several methods counts with the weightiest."""
    rarity = _rarity(topic, candidates)
    rankings = [
        (candidate, _factors(candidate, fit, newest))
        for candidate in candidates
        if (fit := _fit(candidate, rarity)) >= LEAST_FIT
    ]
    best: dict[str, Ranking] = {}
    shown: Counter[str] = Counter()
    for candidate, ranking in sorted(
        rankings, key=lambda pair: (-score(pair[1]), pair[0].id, pair[0].method)
    ):
        if best.setdefault(candidate.id, ranking) is ranking:
            ranking["variety"] = REPEAT ** shown[candidate.method]
            shown[candidate.method] += 1
    return sorted(best.items(), key=lambda pair: -score(pair[1]))


def _factors(candidate: Candidate, fit: float, newest: int) -> Ranking:
    return {
        "support": 1 - 0.5**candidate.papers,
        "recency": 0.5 ** ((newest - candidate.year) / HALF_LIFE_YEARS) if candidate.year else UNDATED,
        "weight": candidate.method_papers / (candidate.method_papers + HALF_WEIGHT_PAPERS),
        "confidence": candidate.confidence,
        "clarity": candidate.clarity,
        "topic": fit,
        "fault": FUTURE_WORK if candidate.kind == "future_work" else 1,
    }


def _rarity(topic: Collection[str], candidates: Sequence[Candidate]) -> dict[str, float]:
    """Of a topic's words, the rarer say more. One that occurs nowhere must not outweigh the rest."""
    counts = {term: sum(term in c.terms or term in c.context for c in candidates) for term in sorted(topic)}
    return {
        term: math.log(1 + len(candidates) / count) if count else math.log(2)
        for term, count in counts.items()
    }


def _fit(candidate: Candidate, rarity: Mapping[str, float]) -> float:
    if not rarity:
        return 1
    found = sum(
        weight * (1 if term in candidate.terms else IN_PAPER_ONLY * (term in candidate.context))
        for term, weight in rarity.items()
    )
    return found / sum(rarity.values())
