"""What outputs alone can say of a switch that was not observed."""

from dataclasses import replace
from itertools import combinations
from statistics import fmean, stdev

from ablata.schemas.measurement import FULL, Component, without
from ablata.validation.statistics.estimators import lattice_step
from ablata.validation.statistics.evidence import Evidence, Task
from ablata.validation.statistics.rule import FIRST_LOOK

DEAD_BELOW = 0.002
"""A switch is called dead once a live one would give such ties less often than this."""
SURELY_DEAD_BELOW = DEAD_BELOW**4
"""While seeds remain. Runs that share a seed tie more readily than others, and caution costs only runs."""


def compare_outputs(evidence: Evidence, component: Component) -> Component:
    """The component, with what comparing its outputs to the full method's has shown of its switch."""
    design = evidence.design
    if component.switch != "unobserved" or design.summarised:
        return component
    arm, metrics = without(component.name), [*evidence.required, *design.also]
    ties: dict[tuple[Task, str], int] = {}
    for task in evidence.tasks:
        for metric in metrics:
            on, off = evidence.values(FULL, task, metric), evidence.values(arm, task, metric)
            shared = on.keys() & off.keys()
            if any(on[seed] != off[seed] for seed in shared) or (on and off and not shared):
                return replace(component, switch="outputs_differ")
            ties[task, metric] = len(shared)
        runs_on, runs_off = evidence.attempts(FULL, task), evidence.attempts(arm, task)
        for seed in runs_on.keys() & runs_off.keys():
            prints = {runs_on[seed].fingerprint, runs_off[seed].fingerprint} - {None}
            if len(prints) > 1:
                return replace(component, switch="outputs_differ")
    return replace(component, switch="dead") if _too_many(evidence, ties, metrics) else component


def _too_many(evidence: Evidence, ties: dict[tuple[Task, str], int], metrics: list[str]) -> bool:
    seeds = max(ties.values())
    if evidence.constancy != "varies":
        # A program without noise gives one comparison, which tells only if the metric is fine-grained.
        values = (x for cell in evidence.runs for x in evidence.values(*cell, metrics[0]).values())
        return bool(seeds) and evidence.constancy != "degenerate" and not lattice_step(values)
    if seeds < FIRST_LOOK:
        return False
    chances = dict.fromkeys(metrics, 1.0)
    for (task, metric), count in ties.items():
        chances[metric] *= _tie_chance(list(evidence.values(FULL, task, metric).values())) ** count
    return min(chances.values()) < (
        SURELY_DEAD_BELOW if seeds < (evidence.design.max_seeds or 0) else DEAD_BELOW
    )


def _tie_chance(values: list[float]) -> float:
    """That two runs give the same value: as seen, or as normal noise on the metric's lattice would."""
    if len(set(values)) < 2:
        return 1.0
    seen = fmean(a == b for a, b in combinations(values, 2))
    return min(1.0, max(seen, lattice_step(values) / (3.5 * stdev(values))))
