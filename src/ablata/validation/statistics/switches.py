"""What outputs alone can say of a switch that was not observed."""

from dataclasses import replace
from itertools import combinations
from statistics import fmean, stdev

from ablata.schemas.measurement import FULL, Arm, Component, without
from ablata.schemas.verdict import Switch
from ablata.validation.statistics.estimators import lattice_step
from ablata.validation.statistics.evidence import Contrast, Evidence
from ablata.validation.statistics.rule import FIRST_LOOK

DEAD_BELOW = 0.002
"""A switch is called dead once a live one would give such ties less often than this."""
SURELY_DEAD_BELOW = DEAD_BELOW**4
"""While seeds remain. Runs that share a seed tie more readily than others, and caution costs only runs."""


def compare_outputs(evidence: Evidence) -> tuple[list[Component], list[Contrast]]:
    """The components, with what outputs show of their switches, and the comparisons still to be made."""
    design = evidence.design
    unseen = [c.name for c in design.components if c.switch == "unobserved" and not design.summarised]
    live = {name for name in unseen if _differ(evidence, FULL, without(name))}
    silent = frozenset(
        name for name in unseen if name not in live and _too_many_ties(evidence, without(name))
    )
    wanted: list[Contrast] = []
    # Two components that do the very same thing are each silent alone, so try them without one another.
    for name in sorted(silent) if len(silent) > 1 else ():
        on, off = Arm(silent - {name}), Arm(silent)
        if _differ(evidence, on, off):
            live.add(name)
        elif evidence.tried([on, off]) < FIRST_LOOK:
            wanted.append({on: 1, off: -1})
    switches: dict[str, Switch] = {**dict.fromkeys(silent, "dead"), **dict.fromkeys(live, "outputs_differ")}
    return [replace(c, switch=switches.get(c.name, c.switch)) for c in design.components], wanted


def _differ(evidence: Evidence, one: Arm, other: Arm) -> bool:
    for task in evidence.tasks:
        for metric in evidence.metrics:
            a, b = evidence.values(one, task, metric), evidence.values(other, task, metric)
            shared = a.keys() & b.keys()
            if any(a[seed] != b[seed] for seed in shared) or (a and b and not shared):
                return True
        first, second = evidence.attempts(one, task), evidence.attempts(other, task)
        for seed in first.keys() & second.keys():
            if len({first[seed].fingerprint, second[seed].fingerprint} - {None}) > 1:
                return True
    return False


def _too_many_ties(evidence: Evidence, arm: Arm) -> bool:
    """For an arm whose outputs never differed from the full method's."""
    metrics = evidence.metrics
    ties = {
        (task, metric): len(evidence.values(FULL, task, metric).keys() & evidence.values(arm, task, metric))
        for task in evidence.tasks
        for metric in metrics
    }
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
