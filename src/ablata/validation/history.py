"""The versions of a study, and what a reader of its result should know about them."""

import json
import logging
from collections.abc import Iterator
from typing import Any

from ablata.schemas.ledger import Plan
from ablata.schemas.measurement import FULL
from ablata.validation.journal import COUNTED, Journal
from ablata.validation.lab import Request

log = logging.getLogger(__name__)


def register(journal: Journal) -> None:
    """Records the study before any run under it, and says which earlier runs no longer count."""
    lab, ledger = journal.lab, journal.ledger
    files = lab.inputs(Request("measure", lab.trial(FULL)))
    plan = Plan(
        study=lab.study.model_dump(mode="json"),
        code=ledger.blobs.put(json.dumps(files).encode()),
        evaluator=lab.seal,
    )
    plans = ledger.entries("plan", Plan)
    last = plans[max(plans)] if plans else None
    if plan == last:
        return
    ledger.append("plan", plan)
    stale = sum(run.purpose in COUNTED for run in journal.runs.values()) - len(journal.counted())
    if last and stale:
        before = json.loads(ledger.blobs.get(last.code))
        changed = sorted({name for name, _ in before.items() ^ files.items()})
        changed += ["the evaluator"] * (last.evaluator != plan.evaluator)
        changed += [lab.file.name] * (last.study != plan.study)
        log.warning(
            "%d earlier runs no longer count. Changed since the last start: %s.",
            stale,
            ", ".join(changed[:8]),
        )


def first_max_seeds(journal: Journal) -> int | None:
    """The budget under which the present evidence began."""
    start = min(journal.counted(), default=0)
    plans = [plan for position, plan in journal.ledger.entries("plan", Plan).items() if position < start]
    return plans[-1].study["budget"]["max_seeds"] if plans else None


def hindsight(journal: Journal) -> Iterator[str]:
    """Error rates hold for questions that were fixed before the answers were seen."""
    plans = journal.ledger.entries("plan", Plan)
    results = [position for position, run in journal.runs.items() if run.metrics and run.purpose in COUNTED]
    if not results:
        return
    used = [plans[at] for at in {max(at for at in plans if at < position) for position in results}]
    now = plans[max(plans)]
    if any(plan.evaluator != now.evaluator for plan in used):
        yield "The evaluator was changed after results had been seen. Runs scored by an earlier one do not count."
    present = _question(now.study)
    moved = {
        what
        for plan in used
        for what, value in _question(plan.study).items()
        if present.get(what, value) != value
    }
    for what in sorted(moved):
        yield f"The {what} was changed after results had been seen, which the error rates do not allow for."


def _question(study: dict[str, Any]) -> dict[str, Any]:
    metric = study["metric"]
    own = {f"metric of {name}": part["metric"] for name, part in study["components"].items()}
    return {"metric": metric["name"], "goal": metric["goal"], "margin": metric["margin"], **own}
