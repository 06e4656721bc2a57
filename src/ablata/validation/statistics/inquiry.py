"""The questions that a study asks, and where each stands. Scheduling and concluding both start here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import combinations

from ablata.schemas.measurement import BASELINE, FULL, Arm, Component, Design, Measurement, Metric, without
from ablata.schemas.verdict import Outcome
from ablata.validation.statistics.estimators import Mean
from ablata.validation.statistics.evidence import Contrast, Evidence, Task
from ablata.validation.statistics.rule import ERROR_RATE, FIRST_LOOK, Rule
from ablata.validation.statistics.switches import compare_outputs

# A finding accuses someone, so the tests behind findings err far more rarely than verdicts may.
GAIN_ERROR_RATE = 0.01
ACCUSATION_RATE = 0.002


@dataclass(frozen=True)
class Question:
    """Is this sum of arms above zero, below it, or within the margin?"""

    contrast: Contrast
    metric: Metric
    rule: Rule
    by_task: Mapping[Task, Mean]
    mean: Mean | None
    margin: float | None
    outcome: Outcome
    open: bool
    """More seeds could help."""
    survivors: bool = False
    """Its runs failed in a way that may be the very effect, so those that finished cannot settle it."""

    @property
    def held_by_outlier(self) -> bool:
        if not (self.open and self.mean and self.mean.drag and self.margin):
            return False
        return self.rule.judge(replace(self.mean, drag=0), self.margin) == "same"

    def seeds_needed(self) -> int | None:
        return (
            self.rule.seeds_needed(self.mean, self.margin)
            if self.open and self.mean and self.margin
            else None
        )


class Inquiry:
    def __init__(self, design: Design, measurements: Iterable[Measurement]) -> None:
        self.design = design
        self.evidence = Evidence(design, measurements)
        self.barren = self.evidence.constancy in ("seed_ignored", "degenerate")
        self.components, self._probes = compare_outputs(self.evidence)
        testable = [c for c in self.components if not c.untested and c.switch not in ("dead", "entangled")]

        self.removals = {component.name: self._removal(component) for component in testable}
        self.inert = [c.name for c in testable if self.removals[c.name].outcome == "same" and not c.metric]
        self.joint = self._joint()
        self.additions = self._additions()
        self.interactions = self._interactions()
        self.comparisons = {
            name: self.ask({FULL: 1, Arm(variant=name): -1}, ERROR_RATE / len(design.comparisons))
            for name in design.comparisons
        }
        self.gain = self.ask({FULL: 1, BASELINE: -1}, GAIN_ERROR_RATE) if design.baseline else None
        # A component that cannot be turned off would be mistaken for an undeclared change.
        self.residue = (
            self._residue() if design.baseline and 0 < len(testable) == len(self.components) else None
        )

    @property
    def wanted(self) -> list[Contrast]:
        """The contrasts that another seed could help."""
        groups = self.removals, self.additions, self.interactions, self.comparisons
        alone = self.joint, self.gain, self.residue
        questions = [*(question for group in groups for question in group.values()), *alone]
        return [question.contrast for question in questions if question and question.open] + self._probes

    def ask(self, contrast: Contrast, alpha: float, metric: Metric | None = None) -> Question:
        """`contrast` starts with the arm that is claimed to be better."""
        design, evidence, metric = self.design, self.evidence, metric or self.design.metric
        rule = Rule(alpha, design.max_seeds and (design.first_max_seeds or design.max_seeds))
        signed = contrast if metric.goal == "max" else {arm: -sign for arm, sign in contrast.items()}
        by_task = evidence.by_task(signed, metric.name)
        mean, margin = evidence.overall(by_task), evidence.margin(metric, by_task)
        # A running study waits for every task. A finished table is judged on those that it has.
        whole = design.max_seeds is None or len(evidence.counted(by_task)) == len(evidence.tasks)
        outcome: Outcome = "undecided"
        if mean and margin is not None and whole and not self.barren:
            outcome = rule.judge(mean, margin)

        first, *others = (evidence.failures(arm, metric.name) for arm in contrast)
        survivors = outcome in ("same", "worse") and max(others) > first
        stuck = self.barren or any(evidence.hopeless(arm, metric.name) for arm in contrast)
        is_open = outcome == "undecided" and not stuck
        outcome = "undecided" if survivors else outcome
        return Question(contrast, metric, rule, by_task, mean, margin, outcome, is_open, survivors)

    @property
    def _share(self) -> float:
        return ERROR_RATE / len(self.components)

    def _removal(self, component: Component) -> Question:
        question = self.ask({FULL: 1, without(component.name): -1}, self._share, component.metric)
        unseen = component.switch == "unobserved" and not self.design.summarised
        if question.outcome == "same" and unseen and self.evidence.constancy != "exact":
            # Identical outputs from a switch that nobody saw work: it may as well be dead as inert.
            return replace(question, outcome="undecided", open=True)
        return question

    def _joint(self) -> Question | None:
        """Two components that stand in for each other are each inert alone. Take all such out at once."""
        if len(self.inert) < 2 or any(self._waiting(question) for question in self.removals.values()):
            return None
        question = self.ask({FULL: 1, without(*self.inert): -1}, ERROR_RATE)
        mean, margin = question.mean, question.margin
        # Only a loss would show redundancy, so there is no need to bound a gain.
        if mean and margin and mean.value + question.rule.half_width(mean) + mean.drag < margin:
            return replace(question, open=False)
        return question

    def _waiting(self, question: Question) -> bool:
        return question.open and self.evidence.tried(question.contrast) < (self.design.max_seeds or 0)

    def _additions(self) -> dict[str, Question]:
        if not self.joint or self.joint.outcome != "better":
            return {}
        out = frozenset(self.inert)
        return {name: self.ask({Arm(out - {name}): 1, Arm(out): -1}, self._share) for name in self.inert}

    def _interactions(self) -> dict[tuple[str, str], Question]:
        pairs = list(combinations(self.removals, 2)) if self.design.interactions else []
        return {
            (a, b): self.ask(
                {FULL: 1, without(a): -1, without(b): -1, without(a, b): 1}, ERROR_RATE / len(pairs)
            )
            for a, b in pairs
        }

    def _residue(self) -> Question:
        """With every component off, the method should be the baseline."""
        contrast = {without(*self.removals): 1, BASELINE: -1}
        question = self.ask(contrast, ACCUSATION_RATE)
        mean = question.mean
        identical = mean and mean.tied and not mean.value and mean.seeds >= FIRST_LOOK
        if question.open and (identical or self.ask(contrast, ERROR_RATE / 2).outcome == "same"):
            return replace(question, outcome="same", open=False)
        return question
