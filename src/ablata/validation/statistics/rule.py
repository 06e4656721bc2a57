"""The sequential rule: how sure an interval must be after n seeds, and what it then says."""

import math
from dataclasses import dataclass
from functools import cache

from ablata.schemas.verdict import Outcome
from ablata.validation.statistics.estimators import Mean

ERROR_RATE = 0.05
FIRST_LOOK = 3
RESERVE = 0.6
"""Over the root of the first budget, the share of the error rate that is kept for seeds beyond it."""
MOST_SEEDS_FORESEEN = 10_000


@cache
def _exposure(first: int, last: int | None) -> float:
    """How many independent looks the looks at seeds `first` to `last` amount to, each weighted n^-1/2.

    A look repeats most of the one before: about 4/n of the errors at look n are new. The tests
    confirm by simulation that the total stays within what is spent.
    """
    if last is None:
        return float(9 * first**-0.5)
    return float(first**-0.5 + sum(4 * n**-1.5 for n in range(first + 1, min(last, MOST_SEEDS_FORESEEN) + 1)))


@dataclass(frozen=True)
class Rule:
    """Errs in each direction with probability `alpha` at most, however often it is consulted."""

    alpha: float
    budget: int | None
    """The seeds first allowed; None for a single look at finished runs."""

    def level(self, seeds: int) -> float:
        """The one-sided level of the interval after this many seeds."""
        if self.budget is None:
            return self.alpha
        first = min(FIRST_LOOK, self.budget)
        if seeds < first:
            return 0.0
        reserve = RESERVE / math.sqrt(self.budget)
        if seeds <= self.budget:
            return self.alpha * (1 - reserve) / math.sqrt(seeds) / _exposure(first, self.budget)
        return self.alpha * reserve / math.sqrt(seeds) / _exposure(self.budget + 1, None)

    def half_width(self, mean: Mean) -> float:
        level = self.level(mean.seeds)
        return mean.half_width(level) if level or not mean.variance else math.inf

    def judge(self, mean: Mean, margin: float) -> Outcome:
        width, size = self.half_width(mean), abs(mean.value)
        # An exact effect of one margin must not slip under it by rounding.
        if size + width + mean.drag < margin * (1 - 1e-9):
            return "same"
        if size > width and size >= margin / 2:
            return "better" if mean.value > 0 else "worse"
        return "undecided"

    def seeds_needed(self, mean: Mean, margin: float) -> int | None:
        """How many more would settle it if they looked like these. None if no feasible number would."""
        if mean.seeds == 1:
            return FIRST_LOOK - 1
        seeds = mean.seeds
        while seeds < MOST_SEEDS_FORESEEN:
            seeds += 1 + seeds // 20
            if self.judge(mean.with_seeds(seeds), margin) != "undecided":
                return seeds - mean.seeds
        return None
