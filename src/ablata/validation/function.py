"""A study of a Python function, run in the caller's own process."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from inspect import signature
from numbers import Integral
from typing import Any, SupportsFloat

from ablata.render.notebook import DisplayedResult, displayable
from ablata.runtime.progress import track
from ablata.schemas.errors import AblataError
from ablata.schemas.measurement import BASELINE, Component, Design, Measurement, Metric, Trial
from ablata.schemas.verdict import Aggregate, Finding, Goal
from ablata.validation.statistics import conclude, is_exact, next_trials

Score = SupportsFloat | Mapping[str, Any]

log = logging.getLogger(__name__)


def ablate(
    train: Callable[..., Score],
    components: Iterable[str],
    *,
    margin: float | str,
    goal: Goal = "max",
    max_seeds: int = 32,
    metric: str = "score",
    also: Sequence[str] = (),
    baseline: Callable[..., Score] | None = None,
    tasks: Sequence[str] = (),
    normalize: bool = False,
    aggregate: Aggregate = "mean",
    interactions: bool = False,
    deterministic: bool = False,
) -> DisplayedResult:
    """Call `train(seed, off)` until each component has a verdict or has had `max_seeds` seeds.

    `off` is the frozenset of components to leave out. `train` returns a number, or a mapping with
    `metric` and any of `also`. `margin` is the smallest difference that matters: a number, or a share
    of the full method such as "1%". `baseline(seed)` is what the gain is claimed over. With `tasks`,
    both functions get the task as a last argument. Set `deterministic` if the seed is meant to change
    nothing.

    A call that raises is reported as a failed run, and Ctrl-C returns what is known so far. A component
    with no benefit is credited, or one worth a full margin called inert, in at most 5% of studies,
    provided that the noise in the differences is symmetric. Rare collapses of one arm break that.
    """
    if not isinstance(max_seeds, Integral) or max_seeds < 1:
        raise AblataError(f"`max_seeds` is {max_seeds!r}.", "Give a whole number, 1 or more.")
    design = Design(
        Metric(metric, goal, margin),
        tuple(map(Component, _names("components", components, required=True))),
        max_seeds=max_seeds,
        tasks=_names("tasks", tasks),
        baseline=baseline is not None,
        also=_names("also", also),
        interactions=interactions,
        randomness="none" if deterministic else "unknown",
        normalize=normalize,
        aggregate=aggregate,
    )
    task = ["task"] if tasks else []
    _check_call("train", train, ["seed", "off", *task])
    if baseline is not None:
        _check_call("baseline", baseline, ["seed", *task])

    measurements: list[Measurement] = []
    warnings = []
    try:
        with track("Runs") as advance:
            while trials := next_trials(design, measurements):
                for trial in trials:
                    measurements.append(
                        _run(design, baseline if baseline and trial.arm == BASELINE else train, trial)
                    )
                    advance()
    except KeyboardInterrupt:
        warnings.append("The study was interrupted. The verdicts hold for the runs that finished.")
        log.warning(warnings[-1])

    findings = []
    if not deterministic and is_exact(design, measurements):
        message = (
            "The seed changed nothing, so the differences were taken as exact. If the function fixes a seed "
            "of its own, they rest on that one seed; if it has no randomness, pass deterministic=True."
        )
        findings.append(Finding(kind="seed_ignored", message=message))
    return displayable(conclude(design, measurements, findings=findings, warnings=warnings))


def _names(parameter: str, given: Iterable[str], *, required: bool = False) -> tuple[str, ...]:
    names = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else None
    if names is None or (required and not names) or not all(isinstance(name, str) and name for name in names):
        raise AblataError(f"`{parameter}` is {given!r}.", 'Give a list of names, such as ["a", "b"].')
    if len(set(names)) < len(names):
        raise AblataError(f"`{parameter}` repeats a name: {list(names)}.", "Give each name once.")
    return names


def _check_call(role: str, function: Callable[..., Score], arguments: list[str]) -> None:
    try:
        signature(function).bind(*arguments)
    except TypeError as error:
        raise AblataError(
            f"`{role}` cannot be called as it must be: {error}.",
            f"Define it as {role}({', '.join(arguments)}).",
        ) from error


def _run(design: Design, function: Callable[..., Score], trial: Trial) -> Measurement:
    off = [] if trial.arm == BASELINE else [trial.arm.off]
    try:
        score = function(trial.seed, *off, *([trial.task] if design.tasks else []))
        scores = score if isinstance(score, Mapping) else {design.metric.name: score}
        wanted = [name for name in (design.metric.name, *design.also) if name in scores]
        if design.metric.name not in wanted:
            return Measurement(trial, failure=f"it returned {list(scores)}; name one of them with `metric`")
        if scores[design.metric.name] is None:
            return Measurement(trial, failure="it returned None, not a number")
        return Measurement(trial, {name: float(scores[name]) for name in wanted})
    except Exception as error:
        return Measurement(trial, failure=f"{type(error).__name__}: {error}")
