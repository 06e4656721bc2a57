"""The versions of a study, and what a reader of its result should know about them."""

import json
import logging
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from ablata.schemas.ledger import Plan
from ablata.schemas.measurement import FULL
from ablata.validation.lab import Request
from ablata.validation.runs.journal import COUNTED, Journal

log = logging.getLogger(__name__)


def register(journal: Journal) -> None:
    """Records the study before any run under it, and says which earlier runs no longer count."""
    lab, ledger = journal.lab, journal.ledger
    files = lab.inputs(Request("measure", lab.trial(FULL)))
    code = ledger.blobs.put(to_json(files))
    plan = Plan(study=lab.study.model_dump(mode="json"), code=code, evaluator=lab.evaluator)
    if [plan] == list(ledger.entries("plan", Plan).values())[-1:]:
        return
    for last, positions in _plans_with_results(journal)[-1:]:
        if stale := positions - journal.counted().keys():
            before = json.loads(ledger.blobs.get(last.code))
            changed = sorted({name for name, _ in before.items() ^ files.items()})[:8]
            changed += ["the evaluator"] * (last.evaluator != plan.evaluator)
            changed += [lab.file.name] * (last.study != plan.study)
            cause = ", ".join(changed) or "a file that they read"
            log.warning(
                "%d earlier runs no longer count, after a change to %s. To keep them, stop and undo it; "
                "a new file that no run reads can be listed under `ignore`.",
                len(stale),
                cause,
            )
    ledger.append("plan", plan)


def first_max_seeds(journal: Journal) -> int | None:
    """The budget under which the present evidence began."""
    start = min(journal.counted(), default=0)
    plans = [plan for position, plan in journal.ledger.entries("plan", Plan).items() if position < start]
    return plans[-1].study["budget"]["max_seeds"] if plans else None


def hindsight(journal: Journal) -> Iterator[str]:
    """Error rates hold for questions that were fixed before the answers were seen."""
    used = [plan for plan, _ in _plans_with_results(journal)]
    if any(plan.evaluator != journal.lab.evaluator for plan in used):
        yield "The evaluator was changed after results had been seen. Only runs that it scored count."
    present = _question(journal.lab.study.model_dump(mode="json"))
    asked = (item for plan in used for item in _question(plan.study).items())
    for what in sorted({what for what, value in asked if present.get(what, value) != value}):
        yield f"The {what} was changed after results had been seen, which the error rates do not allow for."


def _plans_with_results(journal: Journal) -> list[tuple[Plan, set[int]]]:
    """Each with the positions of the results that were got under it, oldest first."""
    plans = journal.ledger.entries("plan", Plan)
    results: dict[int, set[int]] = {}
    for position, run in journal.runs.items():
        if run.metrics and run.purpose in COUNTED:
            results.setdefault(max(at for at in plans if at < position), set()).add(position)
    return [(plans[at], positions) for at, positions in results.items()]


def _question(study: dict[str, Any]) -> dict[str, Any]:
    metric = study["metric"]
    own = {f"metric of {name}": part["metric"] for name, part in study["components"].items()}
    return own | {
        "metric": metric["name"],
        "goal": metric["goal"],
        "margin": metric["margin"],
        "list of tasks": sorted(study["tasks"]),
        "way of combining tasks": (metric["normalize"], metric["aggregate"]),
    }
