"""How often the verdicts are wrong, and how many runs they cost, on studies with planted effects.

    python benchmarks/error_rates.py [--studies 1000] [--only NAME]

Every study goes through the engine that `study run`, `ablate` and `audit results` use. Effects and noise
are in margins. Exits with 1 if a target is missed.
"""

import argparse
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from random import Random
from statistics import fmean

from ablata.schemas.measurement import (
    BASELINE,
    FULL,
    Component,
    Design,
    Measurement,
    Metric,
    Trial,
    without,
)
from ablata.schemas.verdict import StudyResult
from ablata.validation.statistics import conclude, next_trials

Noise = Callable[[Random], float]

STANDARD = (3, 1, 0, 0)
CREDITED = ("contributes", "redundant")
DISMISSED = ("inert", "redundant")
NOISES: dict[str, Noise] = {
    "normal": lambda r: r.gauss(0, 0.5),
    "normal, twice as large": lambda r: r.gauss(0, 1),
    "heavy-tailed (t, 3 d.f.)": lambda r: r.gauss(0, 0.5) / math.sqrt(r.gammavariate(1.5, 2)),
    "skewed (log-normal)": lambda r: -0.23 * r.lognormvariate(0, 1),
    "collapses (1 in 20, by 10)": lambda r: r.gauss(0, 0.5) - 10 * (r.random() < 0.05),
    "discrete (steps of 1)": lambda r: round(r.gauss(0, 0.5)),
}


@dataclass(frozen=True)
class World:
    """A program whose true effects are known."""

    effects: Sequence[float]
    noise: Noise = NOISES["normal"]
    loss: Callable[[Random, float], float] = lambda _, effect: effect
    """What one run loses without components that are worth `effect` on average."""
    tasks: int = 0
    shared: float = 0
    """The deviation of the luck that one seed brings an arm on every task."""
    baseline: bool = False
    luck: dict[object, float] = field(default_factory=dict)

    def design(self, max_seeds: int | None) -> Design:
        return Design(
            Metric("score", "max", 1),
            tuple(Component(str(index)) for index in range(len(self.effects))),
            max_seeds=max_seeds,
            tasks=tuple(map(str, range(self.tasks))),
            baseline=self.baseline,
        )

    def run(self, trial: Trial, random: Random) -> Measurement:
        lost = (
            sum(self.effects) if trial.arm == BASELINE else sum(self.effects[int(c)] for c in trial.arm.off)
        )
        luck = self.luck.setdefault(trial[:2], random.gauss(0, self.shared)) if self.shared else 0
        return Measurement(trial, {"score": luck + self.noise(random) - self.loss(random, lost)})

    def grid(self, seeds: int, random: Random, full_seeds: int = 0) -> list[Measurement]:
        counts = {FULL: full_seeds or seeds} | {without(str(i)): seeds for i in range(len(self.effects))}
        tasks = self.design(None).tasks or [None]
        return [self.run(Trial(a, s, t), random) for a, n in counts.items() for s in range(n) for t in tasks]


Study = Callable[[World, Random], StudyResult]


def sequential(*budgets: int) -> Study:
    """With several budgets, each is raised to the next once it is spent."""

    def study(world: World, random: Random) -> StudyResult:
        runs: list[Measurement] = []
        for budget in budgets:
            design = replace(world.design(budget), first_max_seeds=budgets[0])
            while trials := next_trials(design, runs):
                runs += [world.run(trial, random) for trial in trials]
        return conclude(design, runs)

    return study


def table(seeds: int, full_seeds: int = 0) -> Study:
    """A finished table; unpaired if the full method has seeds of its own."""
    return lambda world, random: conclude(
        replace(world.design(None), paired=not full_seeds), world.grid(seeds, random, full_seeds)
    )


def threshold(seeds: int, above: float) -> Study:
    """Common practice: credit whatever gains more than `above` on average, and call the rest inert."""

    def study(world: World, random: Random) -> StudyResult:
        result = table(seeds)(world, random)
        for component in result.components:
            component.verdict = "contributes" if component.effect > above else "inert"
        return result

    return study


@dataclass(frozen=True)
class Rates:
    credited: float
    dismissed: float
    right: float
    accused: float
    runs: float


def measure(world: World, study: Study, studies: int) -> Rates:
    random, rows = Random(0), []
    for _ in range(studies):
        result = study(replace(world, luck={}), random)
        pairs = [(e, c.verdict) for e, c in zip(world.effects, result.components, strict=True)]
        rows.append(
            (
                any(effect <= 0 and verdict in CREDITED for effect, verdict in pairs),
                any(effect >= 1 and verdict in DISMISSED for effect, verdict in pairs),
                all(verdict == ("contributes" if effect else "inert") for effect, verdict in pairs),
                bool(result.findings),
                result.runs,
            )
        )
    return Rates(*map(fmean, zip(*rows, strict=True)))


def heading(*cells: str) -> None:
    line(*cells)
    line(*["---"] * len(cells))


def line(*cells: object) -> None:
    print("|", " | ".join(f"{c:.1%}" if isinstance(c, float) else str(c) for c in cells), "|", flush=True)


def both_errors(world: World, study: Study, studies: int, components: int) -> tuple[Rates, Rates]:
    """Each error at its likeliest: every component useless, then every one worth exactly a margin."""
    useless, useful = (measure(replace(world, effects=[e] * components), study, studies) for e in (0, 1))
    return useless, useful


def rules(studies: int) -> Iterator[bool]:
    """Four components worth 3, 1, 0 and 0 margins, with noise of half a margin."""
    heading("rule", "credits a null", "calls a real one inert", "all four right", "runs")
    for name, study in {
        "one seed, any gain counts": threshold(1, 0),
        "three seeds, mean above the margin": threshold(3, 1),
        "12 seeds, fixed": table(12),
        "32 seeds, fixed": table(32),
        "ablata, up to 64 seeds": sequential(64),
        "ablata, up to 32 seeds": sequential(32),
    }.items():
        rates = measure(World(STANDARD), study, 2 * studies)
        line(name, rates.credited, rates.dismissed, rates.right, f"{rates.runs:.1f}")
        yield not name.startswith("ablata") or (rates.right >= 0.95 and rates.runs <= 75)


def noises(studies: int) -> Iterator[bool]:
    """Noise that is alike in every arm: studies that credit a null / call a real component inert."""
    sizes = 1, 2, 4, 12
    heading("noise", *(f"{size} component{'s' * (size > 1)}" for size in sizes))
    for name, noise in NOISES.items():
        pairs = [both_errors(World((), noise), sequential(32), studies // (1 + k // 5), k) for k in sizes]
        line(name, *(f"{useless.credited:.1%} / {useful.dismissed:.1%}" for useless, useful in pairs))
        yield all(max(useless.credited, useful.dismissed) <= 0.05 for useless, useful in pairs)


def designs(studies: int) -> Iterator[bool]:
    """Other ways to use it, with two components."""
    plain, noisy = World(()), World((), NOISES["normal, twice as large"])
    coin = World((), lambda _: 0, lambda r, effect: 5 * (r.random() < 0.2 + effect / 5))
    heading("case", "credits a null", "calls a real one inert")
    for name, (world, study) in {
        "3 seeds": (noisy, sequential(3)),
        "3 seeds, raised to 8, then to 32": (noisy, sequential(3, 8, 32)),
        "a pass-or-fail metric, 5 margins apart": (coin, sequential(32)),
        "3 tasks that share each seed's luck": (replace(plain, tasks=3, shared=0.5), sequential(32)),
        "a table of 5 seeds": (noisy, table(5)),
        "a table of 3 runs against 10, unpaired": (noisy, table(3, 10)),
        "the same, with skewed noise": (World((), NOISES["skewed (log-normal)"]), table(3, 10)),
        "a table of 20 independent tasks, 3 seeds": (
            replace(plain, noise=lambda r: r.gauss(0, 3), tasks=20),
            table(3),
        ),
    }.items():
        useless, useful = both_errors(world, study, studies, 2)
        line(name, useless.credited, useful.dismissed)
        yield max(useless.credited, useful.dismissed) <= 0.05


def one_skewed_arm(studies: int) -> Iterator[bool]:
    """Outside the guarantee: one component, worth a margin only because it prevents rare collapses."""
    levels = 0.25, 0.5, 1
    heading("without it, a run collapses", *(f"called inert, noise {level}" for level in levels))
    for one_in in (3, 5, 10, 20):
        worlds = [
            World([1], lambda r, sd=sd: r.gauss(0, sd), lambda r, e, n=one_in: e * n * (r.random() < 1 / n))
            for sd in levels
        ]
        line(f"1 time in {one_in}", *(measure(world, sequential(32), studies).dismissed for world in worlds))
    yield True


def shared_luck(studies: int) -> Iterator[bool]:
    """Outside the guarantee: a table of 20 tasks on which each seed brings an arm the same luck."""
    heading("luck, against noise of 0.5", "seeds", "credits a null", "calls a real one inert")
    for shared, seeds in product((0.15, 0.5), (3, 5)):
        useless, useful = both_errors(World((), tasks=20, shared=shared), table(seeds), studies // 2, 2)
        line(str(shared), seeds, useless.credited, useful.dismissed)
    yield True


def accusations(studies: int) -> Iterator[bool]:
    """Honest studies with a baseline (effects 3, 1, 0 and 0) that get any finding."""
    heading("noise", "accused")
    for name, noise in NOISES.items():
        accused = measure(World(STANDARD, noise, baseline=True), sequential(32), studies // 2).accused
        line(name, accused)
        yield accused <= 0.01


def main() -> None:
    parts = {
        part.__name__: part for part in (rules, noises, designs, one_skewed_arm, shared_luck, accusations)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--studies", type=int, default=1000, help="for each figure")
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    met = []
    for name, part in parts.items():
        if arguments.only in (None, name):
            print(f"\n{part.__doc__}\n")
            met += part(arguments.studies)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
