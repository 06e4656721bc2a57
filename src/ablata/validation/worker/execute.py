"""Carries out one run, here or on a cluster's worker. It never touches the workspace."""

import os
import platform
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from ablata.schemas.ledger import Report
from ablata.schemas.study import Quantity
from ablata.validation.observer import Target, observation, observed
from ablata.validation.project import stamp
from ablata.validation.sandbox import scratch_folder
from ablata.validation.sandbox.job import Exit, Job, Sandbox
from ablata.validation.spec.template import fill, fill_command
from ablata.validation.worker.outputs import Output, Unreadable, fingerprint, read_metrics

MAX_LOG_CHARACTERS = 1 << 20
# Stands for {out} in an edited file, whose own text may well contain "{out}".
OUT_MARK = "\0out\0"


@dataclass
class Order:
    """Jobs in which only {out} is still to be filled, and what to read from them."""

    sandbox: Sandbox
    job: Job
    evaluation: Job | None = None
    quantities: list[Quantity] = field(default_factory=list)
    targets: dict[str, Target] | None = None
    # The evaluator's files, and the text of all switches.
    evaluator: list[str] = field(default_factory=list)
    switches: str = ""


def execute(order: Order, gpus: tuple[str, ...] | None) -> tuple[Report, dict[str, str]]:
    """Returns what came of it, and its logs."""
    with scratch_folder(order.job.project) as scratch:
        for name in ("out", "run", "evaluate"):
            (scratch / name).mkdir()
        out = scratch / "out"
        job = _ready(order.job, out, gpus)
        report = Report(
            command=job.command,
            machine=f"{platform.node()} {platform.system()} {platform.release()} {platform.machine()}",
            gpus=job.env.get("CUDA_VISIBLE_DEVICES") or None,
            started=datetime.now(UTC),
        )
        if order.targets is not None:
            job = observed(job, order.targets, scratch / "observer")
        ran = order.sandbox.run(job, scratch / "run")
        report.seconds, report.failure = ran.seconds, ran.failure and _with_last_words(ran.failure, ran)
        report.rewrote = [name for name in order.evaluator if _rewritten(name, job, ran.view)]
        if order.targets is not None:
            report.observation = observation(order.targets, scratch / "observer")
        logs = {"stdout": ran.stdout, "stderr": ran.stderr}
        if order.quantities and not ran.failure:
            logs |= _measure(order, ran, report, scratch, gpus)
    return report, {name: text[-MAX_LOG_CHARACTERS:] for name, text in logs.items() if text}


def _measure(
    order: Order, ran: Exit, report: Report, scratch: Path, gpus: tuple[str, ...] | None
) -> dict[str, str]:
    """Fills in the report's numbers, and returns the evaluator's logs."""
    out, logs = scratch / "out", {}
    _cut_links(out)
    report.fingerprint = fingerprint(ran.stdout + ran.stderr, out, order.switches)
    written = partial(_written, out=out, project=order.job.project)
    outputs = [Output(ran.stdout, ran.stderr, partial(written, view=ran.view, before={}))]
    if order.evaluation:
        before = {path: stamp(path) for path in out.rglob("*")}
        judged = order.sandbox.run(_ready(order.evaluation, out, gpus), scratch / "evaluate")
        outputs.append(
            Output(judged.stdout, judged.stderr, partial(written, view=judged.view, before=before))
        )
        logs = {"evaluate stdout": judged.stdout, "evaluate stderr": judged.stderr}
        if judged.failure:
            report.failure = _with_last_words(f"`evaluate` ended with {judged.failure}", judged)
            return logs
    try:
        report.metrics = read_metrics(order.quantities, outputs, ran.seconds)
    except Unreadable as reason:
        report.failure = str(reason)
    return logs


def _ready(job: Job, out: Path, gpus: tuple[str, ...] | None) -> Job:
    values = {"out": str(out)}
    env = {name: fill(value, values) for name, value in job.env.items()}
    if devices := ",".join(gpus or ()) or (gpus is not None and os.environ.get("CUDA_VISIBLE_DEVICES")):
        env["CUDA_VISIBLE_DEVICES"] = devices
    return replace(
        job,
        command=fill_command(job.command, values),
        edits={
            name: content.replace(OUT_MARK.encode(), os.fsencode(out)) for name, content in job.edits.items()
        },
        env=env,
        writable=(*job.writable, out),
        gpus=gpus,
    )


def _with_last_words(failure: str, ended: Exit) -> str:
    lines = [line for line in (ended.stderr.strip() or ended.stdout.strip()).splitlines()[-20:] if line]
    errors = [line for line in lines if "Error:" in line] or lines
    return f"{failure}: {errors[-1].strip():.300}" if errors and "exit code" in failure else failure


def _rewritten(name: str, job: Job, view: Path) -> bool:
    copy, original = view / name, job.project / name
    if original in job.hidden or name in job.edits or not copy.is_file() or not original.is_file():
        return False
    return stamp(copy) != stamp(original) and copy.read_bytes() != original.read_bytes()


def _cut_links(out: Path) -> None:
    """A link out of the folder could make the evaluator take its own labels for predictions."""
    for path in list(out.rglob("*")):
        if path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(out):
            path.unlink()


def _written(pattern: str, out: Path, view: Path, project: Path, before: dict[Path, str]) -> Path | None:
    """The newest match that the last command wrote. A file from before it holds someone else's number."""
    for root in [out] if pattern.startswith("{out}") else [out, view]:
        with suppress(ValueError, NotImplementedError):
            fresh = [
                path
                for path in root.glob(pattern.removeprefix("{out}/"))
                if path.is_file()
                and path.resolve().is_relative_to(root)
                and stamp(path) not in (before.get(path), stamp(project / path.relative_to(root)))
            ]
            if fresh:
                return max(fresh, key=lambda path: path.stat().st_mtime_ns)
    return None
