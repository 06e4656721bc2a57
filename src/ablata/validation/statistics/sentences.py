"""Each verdict in one plain sentence."""

import math
from collections.abc import Sequence

from ablata.schemas.measurement import Component, Design
from ablata.schemas.verdict import Verdict, figure
from ablata.validation.statistics.inquiry import Inquiry, Question

MOST_LISTED = 5
SWITCH_CLAUSES = {
    "switch_verified": "; switch verified, mechanism not",
    "mechanism_verified": "; switch and mechanism verified",
}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    if len(names) > MOST_LISTED:
        names = [*names[: MOST_LISTED - 1], f"{len(names) - MOST_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def amount(question: Question, design: Design, sign: int = 1) -> str:
    """The effect with its interval, such as "0.021 (0.012 to 0.030)"."""
    assert question.mean
    value, width = sign * question.mean.value, question.rule.half_width(question.mean)
    effect, low, high = (
        figure(x, question.margin, design.normalize) for x in (value, value - width, value + width)
    )
    return f"{effect} ({low} to {high})" if 0 < width < math.inf else effect


def summary(inquiry: Inquiry, component: Component, verdict: Verdict, more_seeds: int | None) -> str:
    name, design = component.name, inquiry.design
    if verdict == "untested":
        return f"{name} is untested: {_why_untested(inquiry, component)}."
    removal, addition = inquiry.removals[name], inquiry.additions.get(name)
    metric = removal.metric.name
    if verdict == "contributes":
        text = f"{name} contributes: taking it out worsens {metric} by {amount(removal, design)}"
    elif verdict == "harmful":
        text = f"{name} is harmful: taking it out improves {metric} by {amount(removal, design, -1)}"
    elif verdict == "inert":
        text = f"{name} is inert: its effect on {metric}, {amount(removal, design)}, lies within the margin"
        # By the rule of three, n runs without an event leave it possible once in n/3.
        if removal.mean and removal.mean.variance:
            seeds = removal.mean.seeds
            text += (
                f", though {seeds} seeds cannot exclude failures rarer than about {min(3, seeds)} in {seeds}"
            )
    elif verdict == "redundant" and addition:
        others = listed([other for other in inquiry.inert if other != name])
        text = f"{name} is redundant: inert alone, it improves {metric} by {amount(addition, design)} without {others}"
    else:
        text = f"{name} is undecided: {_why_undecided(inquiry, component, more_seeds)}"
    return f"{text}{SWITCH_CLAUSES.get(component.switch, '')}."


def _why_untested(inquiry: Inquiry, component: Component) -> str:
    if component.untested:
        return component.untested.rstrip(".")
    if component.switch in ("dead", "entangled"):
        return "its switch " + (
            "does nothing" if component.switch == "dead" else "also silences another component"
        )
    if inquiry.evidence.constancy == "degenerate":
        return "the metric never changes"
    return "no finished runs with and without it can be compared"


def _why_undecided(inquiry: Inquiry, component: Component, more_seeds: int | None) -> str:
    design, addition = inquiry.design, inquiry.additions.get(component.name)
    question = addition or inquiry.removals[component.name]
    if not question.mean:
        return "inert alone, it was never added back to the arm with all inert components out"
    so_far = f"{'added back to the other inert components, ' if addition else ''}its effect is {amount(question, design)}"
    if inquiry.barren:
        return f"{so_far}, on what amounts to one seed"
    if question.survivors:
        return f"{so_far} on the runs that finished, but the failed runs may be its real effect"
    if question.mean.seeds == 1:
        return f"{so_far} on one seed, which shows nothing of the noise; it takes at least {more_seeds} more"
    if question.mean.tied:
        so_far = (
            f"the difference is {amount(question, design)} on every seed, which shows nothing of the noise"
        )
    if more_seeds is None:
        return f"{so_far}, and no feasible number of seeds would settle it"
    return f"{so_far}; about {counted(more_seeds, 'more seed')} should settle it"
