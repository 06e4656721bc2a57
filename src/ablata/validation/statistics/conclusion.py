"""The answers to a study's questions, as the record that users see."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from ablata.schemas.measurement import Component, Design, Measurement
from ablata.schemas.verdict import (
    Comparison,
    ComponentResult,
    Difference,
    Finding,
    MetricEffect,
    Outcome,
    StudyResult,
    TaskEffect,
    Together,
    Verdict,
)
from ablata.validation.statistics.estimators import Mean
from ablata.validation.statistics.evidence import Evidence
from ablata.validation.statistics.findings import findings_of, warnings_of
from ablata.validation.statistics.inquiry import Inquiry, Question
from ablata.validation.statistics.rule import ERROR_RATE, Rule
from ablata.validation.statistics.sentences import summary, untested, versus

DESCRIPTIVE = Rule(0.025, budget=None)
"""A plain 95% interval, for figures that inform but decide nothing."""
ALONE: dict[Outcome, Verdict] = {"better": "contributes", "same": "inert", "worse": "harmful"}
ADDED_BACK: dict[Outcome, Verdict] = {"better": "redundant", "same": "inert", "worse": "inert"}


def conclude(
    design: Design,
    measurements: Iterable[Measurement],
    *,
    findings: Sequence[Finding] = (),
    warnings: Sequence[str] = (),
    relaxations: Sequence[str] = (),
) -> StudyResult:
    """Valid whenever it is called. The keywords carry what the caller knows beyond the measurements."""
    inquiry = Inquiry(design, measurements)
    joint = inquiry.joint
    return StudyResult(
        claim=design.claim,
        metric=design.metric.name,
        goal=design.metric.goal,
        margin=inquiry.evidence.margin(design.metric),
        normalized=design.normalize,
        aggregate=design.aggregate,
        runs=sum(map(len, inquiry.evidence.runs.values())),
        gain=Difference(**_difference(inquiry, inquiry.gain)) if inquiry.gain else None,
        components=[_component(inquiry, component) for component in inquiry.components],
        joint=Together(components=inquiry.inert, **_difference(inquiry, joint))
        if joint and joint.mean
        else None,
        interactions=[
            Together(components=list(pair), **_difference(inquiry, question))
            for pair, question in inquiry.interactions.items()
            if question.mean
        ],
        comparisons=[_comparison(inquiry, name, question) for name, question in inquiry.comparisons.items()],
        findings=[*findings, *findings_of(inquiry)],
        warnings=[*warnings, *warnings_of(inquiry)],
        relaxations=list(relaxations),
    )


def is_exact(design: Design, measurements: Iterable[Measurement]) -> bool:
    """Whether the runs show a program without noise, whose differences need no interval."""
    return Evidence(design, measurements).constancy == "exact"


def _component(inquiry: Inquiry, component: Component) -> ComponentResult:
    removal, addition = inquiry.removals.get(component.name), inquiry.additions.get(component.name)
    known: dict[str, Any] = {
        "name": component.name,
        "metric": (component.metric or inquiry.design.metric).name,
        "switch": component.switch,
        "does": component.does,
    }
    if not removal or not removal.mean or inquiry.evidence.constancy == "degenerate":
        return ComponentResult(verdict="untested", summary=untested(inquiry, component), **known)

    deciding, verdicts = (addition, ADDED_BACK) if addition else (removal, ALONE)
    verdict, by_task = verdicts.get(deciding.outcome, "undecided"), _by_task(inquiry, removal)
    return ComponentResult(
        verdict=verdict,
        summary=summary(inquiry, component, verdict, by_task),
        margin=removal.margin,
        points=_points(inquiry, removal),
        more_seeds=deciding.seeds_needed(),
        added_back=Difference(**_difference(inquiry, addition)) if addition else None,
        by_task=by_task,
        also=_also(inquiry, removal),
        **_estimate(removal.mean, removal.rule),
        **known,
    )


def _comparison(inquiry: Inquiry, name: str, question: Question) -> Comparison:
    by_task = _by_task(inquiry, question)
    sentence = versus(question, inquiry.design, name, by_task)
    return Comparison(name=name, summary=sentence, by_task=by_task, **_difference(inquiry, question))


def _estimate(mean: Mean | None, rule: Rule) -> dict[str, Any]:
    if not mean:
        return {}
    width = rule.half_width(mean)
    interval = {"low": mean.value - width, "high": mean.value + width} if width < math.inf else {}
    return {"effect": mean.value, "seeds": mean.seeds, **interval}


def _points(inquiry: Inquiry, question: Question) -> list[float]:
    if not question.mean or inquiry.design.summarised:
        return []
    points = question.mean.points
    return [points[seed] for seed in sorted(points, key=lambda seed: (isinstance(seed, str), seed))]


def _difference(inquiry: Inquiry, question: Question) -> dict[str, Any]:
    estimate = _estimate(question.mean, question.rule)
    return {**estimate, "outcome": question.outcome, "points": _points(inquiry, question)}


def _by_task(inquiry: Inquiry, question: Question) -> list[TaskEffect]:
    """The intervals hold for all tasks at once, so that chance alone does not make one stand out."""
    rule = Rule(ERROR_RATE / len(inquiry.evidence.tasks), budget=None)
    return [
        TaskEffect(
            task=task,
            outcome=rule.judge(mean, inquiry.evidence.margin(question.metric, [task]) or 0),
            **_estimate(mean, rule),
        )
        for task, within in question.by_task.items()
        if task is not None and (mean := inquiry.evidence.overall({task: within}))
    ]


def _also(inquiry: Inquiry, question: Question) -> list[MetricEffect]:
    design, evidence = inquiry.design, inquiry.evidence
    others = [
        name for name in dict.fromkeys([design.metric.name, *design.also]) if name != question.metric.name
    ]
    means = {name: evidence.overall(evidence.by_task(question.contrast, name)) for name in others}
    return [MetricEffect(metric=name, **_estimate(mean, DESCRIPTIVE)) for name, mean in means.items()]
