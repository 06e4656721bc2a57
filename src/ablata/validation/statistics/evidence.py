"""Measurements arranged by arm, task and seed, and the differences that can be taken from them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from statistics import fmean
from typing import Literal

from ablata.schemas.measurement import BASELINE, FULL, Arm, Design, Measurement, Metric, Seed
from ablata.validation.statistics.estimators import (
    Mean,
    across_tasks,
    gaps,
    interquartile_noise,
    interquartile_weights,
    lattice_step,
    mean_of,
    unpaired,
)
from ablata.validation.statistics.rule import FIRST_LOOK

Task = str | None
Contrast = Mapping[Arm, int]
"""A sum of arms, such as {full: 1, without momentum: -1}."""

REPEATS_OF_A_COARSE_METRIC = 20
"""A coarse metric repeats itself by chance, so it takes this many repeats to show that it always does."""
LARGEST = 1e150
"""A result whose square overflows has diverged."""


class Evidence:
    def __init__(self, design: Design, measurements: Iterable[Measurement]) -> None:
        self.design = design
        self.tasks: tuple[Task, ...] = design.tasks or (None,)
        own = (component.metric.name for component in design.components if component.metric)
        self.metrics = list(dict.fromkeys([design.metric.name, *own, *design.also]))
        self.runs: dict[tuple[Arm, Task], dict[Seed, Measurement]] = defaultdict(dict)
        for run in measurements:
            if run.trial.task in self.tasks:
                self.runs[run.trial.arm, run.trial.task][run.trial.seed] = run
        self.runs = dict(self.runs)
        self.arms = list(dict.fromkeys(arm for arm, _ in self.runs))
        self._values: dict[tuple[Arm, Task, str], dict[Seed, float]] = {}

    def attempts(self, arm: Arm, task: Task) -> Mapping[Seed, Measurement]:
        return self.runs.get((arm, task), {})

    def values(self, arm: Arm, task: Task, metric: str) -> dict[Seed, float]:
        """Of the runs that succeeded."""
        if (arm, task, metric) not in self._values:
            self._values[arm, task, metric] = {
                seed: run.metrics[metric]
                for seed, run in self.attempts(arm, task).items()
                if not run.failure and abs(run.metrics.get(metric, math.nan)) < LARGEST
            }
        return self._values[arm, task, metric]

    def tried(self, arms: Iterable[Arm]) -> int:
        """The fewest seeds that any of these arms has had on any task."""
        return min(len(self.attempts(arm, task)) for arm in arms for task in self.tasks)

    def failures(self, arm: Arm, metric: str) -> int:
        return sum(len(self.attempts(arm, task)) - len(self.values(arm, task, metric)) for task in self.tasks)

    def hopeless(self, arm: Arm, metric: str) -> bool:
        """On some task it was tried enough, and never gave a result."""
        return any(
            len(self.attempts(arm, task)) >= FIRST_LOOK and not self.values(arm, task, metric)
            for task in self.tasks
        )

    @cached_property
    def constancy(self) -> Literal["varies", "exact", "seed_ignored", "degenerate"]:
        """What it means if no arm's result ever changed with the seed."""
        design = self.design
        arms = [(arm, task) for arm, task in self.runs if arm != BASELINE]
        cells = [list(self.values(*cell, design.metric.name).values()) for cell in arms]
        if design.summarised or not any(cells) or any(len(set(cell)) > 1 for cell in cells):
            return "varies"
        seeds, distinct = max(map(len, cells)), {cell[0] for cell in cells if cell}
        if seeds < 2:
            return "varies"
        repeats = sum(len(cell) - 1 for cell in cells if cell)
        spent = design.max_seeds is None or seeds >= design.max_seeds
        enough = seeds >= FIRST_LOOK and (spent or repeats >= REPEATS_OF_A_COARSE_METRIC)
        if not (enough or design.randomness == "none" or not lattice_step(distinct)):
            return "varies"
        if len(distinct) == 1 and sum(map(bool, cells)) > len(self.tasks):
            return "degenerate"
        return "seed_ignored" if design.randomness == "seeded" else "exact"

    def by_task(self, contrast: Contrast, metric: str) -> dict[Task, Mean]:
        """The contrast within each task that has results from all of its arms."""
        return {
            task: self._within(task, contrast, metric)
            for task in self.tasks
            if all(self.values(arm, task, metric) for arm in contrast)
        }

    def _within(self, task: Task, contrast: Contrast, metric: str) -> Mean:
        arms = [self.values(arm, task, metric) for arm in contrast]
        scale = self.scale(task, metric)
        weights = [sign / scale for sign in contrast.values()]
        size = max(max(map(abs, arm.values())) for arm in arms)
        shared = set(arms[0]).intersection(*arms)
        if not self.design.paired or 2 * len(shared) <= min(map(len, arms)):
            step = self._step(task, metric, size)
            return unpaired([mean_of(arm, size, step) for arm in arms], weights)
        points = dict.fromkeys(shared, 0.0)
        for arm, weight in zip(arms, weights, strict=True):
            points = {seed: total + weight * arm[seed] for seed, total in points.items()}
        mean = mean_of(points, size / scale)
        return mean_of(points, size / scale, self._step(task, metric, size) / scale) if mean.tied else mean

    def _step(self, task: Task, metric: str, size: float) -> float:
        """The least by which a change of seed moved any arm on this task. Zero if none ever did."""
        cells = (self.values(arm, task, metric) for arm in self.arms)
        return min((gap for cell in cells for gap in gaps(cell.values(), size)), default=0)

    def overall(self, by_task: Mapping[Task, Mean]) -> Mean | None:
        """Tasks weigh equally, whatever their number of runs."""
        means = list(self.counted(by_task).values())
        if not means:
            return None
        weights = [1 / len(means)] * len(means)
        if self.design.aggregate == "iqm":
            weights = interquartile_weights([mean.value for mean in means])
            means = interquartile_noise(means)
        total = across_tasks(means, weights, same_seeds=self.design.paired) if means[1:] else means[0]
        # A task that never varies adds no noise to the others, but alone it shows nothing.
        return total if total.variance or self.constancy == "exact" else replace(total, variance=math.inf)

    @staticmethod
    def counted(by_task: Mapping[Task, Mean]) -> Mapping[Task, Mean]:
        """A task with one seed has no spread, and would leave the others without an interval."""
        return {task: mean for task, mean in by_task.items() if mean.seeds > 1} or by_task

    def size(self, task: Task, metric: str) -> float:
        """How large the full method's score is on a task."""
        values = self.values(FULL, task, metric).values()
        return fmean(map(abs, values)) if values else 0.0

    def scale(self, task: Task, metric: str) -> float:
        """What differences on a task are divided by."""
        if not self.design.normalize:
            return 1.0
        others = (abs(x) for arm in self.arms for x in self.values(arm, task, metric).values())
        return self.size(task, metric) or max(others, default=0) or 1.0

    def margin(self, metric: Metric, tasks: Iterable[Task] | None = None) -> float | None:
        if self.design.normalize or not metric.relative:
            return metric.amount
        sizes = [self.size(t, metric.name) for t in tasks or self.tasks if self.values(FULL, t, metric.name)]
        return metric.amount * fmean(sizes) if sizes else None
