"""Means with their uncertainty, and sums of them. Nothing here knows of arms or components."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

import numpy as np
from scipy.special import fdtrc, stdtrit

from ablata.schemas.measurement import Seed

ROUNDING = 1e-11
"""Numbers closer than this share of their size differ only by floating-point error."""
OUTLIER_MADS = 9
"""About six standard deviations of normal noise."""
POOLED_TASKS = 8
"""With fewer tasks, a test could not see that they share their noise."""


@dataclass(frozen=True)
class Mean:
    value: float
    variance: float
    """Of the mean itself. Infinite when nothing shows how much it would vary."""
    freedom: float
    seeds: int
    points: Mapping[Seed, float]
    tied: bool = False
    """Every point is the same, so the variance rests on the metric's resolution alone."""
    drag: float = 0.0
    """How far two more runs like a visible outlier would move the mean."""

    def half_width(self, level: float) -> float:
        """Of the t interval that errs on each side with probability `level`."""
        if self.variance in (0, math.inf):
            return self.variance
        # Two draws of the same noise differ by any one amount but zero at most one time in four.
        if self.tied and 0.25**self.seeds > level:
            return math.inf
        return -float(stdtrit(self.freedom, level)) * math.sqrt(self.variance)

    def with_seeds(self, seeds: int) -> "Mean":
        """What more seeds would give, if they looked like these."""
        shrink = self.seeds / seeds
        return replace(
            self,
            variance=self.variance * shrink ** (2 if self.tied else 1),
            freedom=self.freedom * (seeds - 1) / (self.seeds - 1),
            seeds=seeds,
            drag=self.drag * shrink,
        )

    def with_error_at_most(self, limit: float) -> "Mean":
        """Its points are drawn in towards the value until the standard error is within `limit`."""
        if not limit < (error := math.sqrt(self.variance)) < math.inf:
            return self
        shrink = limit / error
        points = {seed: self.value + shrink * (x - self.value) for seed, x in self.points.items()}
        return replace(self, variance=limit * limit, points=points, drag=self.drag * shrink)


def gaps(values: Iterable[float], size: float) -> list[float]:
    """The distances between neighbouring distinct values, where numbers are about `size` large."""
    return [b - a for a, b in pairwise(sorted(values)) if b - a > ROUNDING * size]


def mean_of(points: Mapping[Seed, float], size: float, step: float = 0) -> Mean:
    """`step` is the least by which the metric was seen to move, and matters only if all points are equal."""
    values, n = list(points.values()), len(points)
    value = math.fsum(values) / n
    if n == 1:
        return Mean(value, math.inf, 1, 1, points)
    squares = math.fsum((x - value) * (x - value) for x in values)
    distances = gaps(values, size)
    if len(distances) < n - 1:
        # Ties betray a discrete metric, whose few points understate its spread: add one a step away.
        step = min(distances, default=step)
        squares += step * step
    return Mean(value, squares / (n * (n - 1)), n - 1, n, points, not distances, _drag(values))


def _drag(values: Sequence[float]) -> float:
    centre = median(values)
    deviations = [abs(x - centre) for x in values]
    worst = max(deviations)
    return 2 * worst / len(values) if worst > OUTLIER_MADS * median(deviations) > 0 else 0.0


def weighted_sum(means: Sequence[Mean], weights: Sequence[float], points: Mapping[Seed, float]) -> Mean:
    """Of independent means, with Welch and Satterthwaite's degrees of freedom."""
    terms = [(mean, weight) for mean, weight in zip(means, weights, strict=True) if weight]
    variance = math.fsum(w * w * m.variance for m, w in terms)
    freedom = 1.0
    if 0 < variance < math.inf:
        freedom /= math.fsum((w * w * m.variance / variance) ** 2 / m.freedom for m, w in terms)
    return Mean(
        math.fsum(w * m.value for m, w in terms),
        variance,
        freedom,
        min(m.seeds for m in means),
        points,
        all(m.tied for m, _ in terms),
        max(abs(w) * m.drag for m, w in terms),
    )


def unpaired(means: Sequence[Mean], weights: Sequence[float]) -> Mean:
    """Welch's interval, or wider. With no pairs to show, each run of the last arm is set against the rest."""
    total, last = weighted_sum(means, weights, {}), means[-1]
    points = {seed: total.value + weights[-1] * (x - last.value) for seed, x in last.points.items()}
    # A small arm that missed a long tail looks calm, so it is taken to be as noisy as all arms together.
    pooled = math.fsum(m.variance * m.seeds * m.freedom for m in means) / sum(m.freedom for m in means)
    variance = pooled * math.fsum(w * w / m.seeds for m, w in zip(means, weights, strict=True))
    return replace(total, points=points, variance=max(total.variance, variance))


def across_tasks(means: Sequence[Mean], weights: Sequence[float], *, same_seeds: bool) -> Mean:
    """One seed may be lucky on every task at once. Unless that is ruled out, the seed is the unit."""
    seeds = [seed for seed in means[0].points if all(seed in mean.points for mean in means)]
    points = {s: math.fsum(w * m.points[s] for m, w in zip(means, weights, strict=True)) for s in seeds}
    total = weighted_sum(means, weights, points)
    if not same_seeds or len(points) < 2 or total.variance in (0, math.inf):
        return total
    by_seed = mean_of(points, max(map(abs, points.values())))
    independent = fdtrc(by_seed.freedom, total.freedom, by_seed.variance / total.variance) > 0.05
    if len(means) >= POOLED_TASKS and independent:
        return replace(total, variance=max(total.variance, by_seed.variance))
    return replace(total, variance=by_seed.variance or total.variance, freedom=by_seed.freedom)


def interquartile_weights(values: Sequence[float]) -> list[float]:
    """Weights whose sum over `values` is the mean of their middle half."""
    n = len(values)
    ranks = np.argsort(np.argsort(values, kind="stable"))
    inside = np.clip(np.minimum(ranks + 1, 0.75 * n) - np.maximum(ranks, 0.25 * n), 0, None)
    return [float(share) for share in inside / (n / 2)]


def interquartile_noise(means: Sequence[Mean]) -> list[Mean]:
    """A task that strays beyond a quartile drops out of the middle half, so its noise counts only that far.

    Ordinary noise is left whole, since all tasks may share it.
    """
    low, high = np.percentile([mean.value for mean in means], [25, 75])
    limit = max(float(high - low), 2 * math.sqrt(median(mean.variance for mean in means)))
    if len(means) < POOLED_TASKS or not limit:
        return list(means)
    return [mean.with_error_at_most(limit) for mean in means]


def lattice_step(values: Iterable[float]) -> float:
    """1/d if all values are multiples of it, as accuracies on d examples are; 0 if they are finer."""
    denominators = np.arange(1, 10_001)
    for value in set(values):
        multiples = denominators * value
        # The tolerance is that of single precision, in which most metrics are computed.
        denominators = denominators[np.abs(multiples - np.rint(multiples)) <= 1e-7 * np.abs(multiples)]
    return 1 / int(denominators[0]) if len(denominators) else 0.0
