"""Warnings that stay in a study's result, about how its runs came to be."""

from collections.abc import Iterator

from ablata.schemas.ledger import Run
from ablata.schemas.study import Study
from ablata.validation.runs.journal import Journal
from ablata.validation.runs.reach import advice
from ablata.validation.sandbox import HOW_TO_ISOLATE
from ablata.validation.sandbox.bare import Bare
from ablata.validation.sandbox.container import Container
from ablata.validation.spec.design import claimed_metric, is_seeded

MAX_EXPLAINED = 10
NOT_ISOLATED = (
    "Runs were not isolated: they could reach the network, your files, the private files and the ledger. "
    + HOW_TO_ISOLATE
)


def about_setup(journal: Journal) -> Iterator[str]:
    lab, study = journal.lab, journal.lab.study
    if Bare().name in {lab.sandbox.name, *(run.sandbox for run in journal.counted().values())}:
        yield NOT_ISOLATED
    if study.sandbox.image and not isinstance(lab.sandbox, Container):
        yield f"Neither Docker nor Podman is running, so the image {study.sandbox.image} was not used."
    if not is_seeded(study):
        yield "No {seed} reaches the program. If it fixes its own seed, verdicts hold for that seed alone."
    yield from _assumed_metrics(study)


def about_runs(journal: Journal) -> Iterator[str]:
    study, runs = journal.lab.study, list(journal.counted().values())
    made = [run for run in runs if run.purpose == "measure"]
    if imported := len(runs) - len(made):
        yield f"{imported} of the runs were imported. That this code made them is taken on trust."
    if len({run.environment for run in made}) > 1:
        yield "The installed packages were not the same for all runs. The ledger lists them for each."
    for quantity in study.metric.also:
        if lacking := sum(bool(run.metrics) and quantity.name not in run.metrics for run in runs):
            yield f"{lacking} of the runs did not report {quantity.name}."


def about_failures(journal: Journal, runs: list[Run]) -> Iterator[str]:
    failed = [run for run in runs if run.failure and run.logs and run.purpose != "import"]
    for run in list({run.failure: run for run in failed}.values())[:MAX_EXPLAINED]:
        yield from advice(journal, run)
    for run in failed[:1]:
        log = next((name for name in ("evaluate stderr", "stderr") if name in run.logs), next(iter(run.logs)))
        yield f"The output of a failed run is in {journal.ledger.blobs.path(run.logs[log])}"


def _assumed_metrics(study: Study) -> Iterator[str]:
    for name, part in study.components.items():
        metric = claimed_metric(study, part.metric)
        if metric and part.metric and not (part.metric.goal and part.metric.margin):
            yield (
                f"{name} is judged on {metric.name}, with goal {metric.goal} and margin {metric.margin}. To "
                f'choose, write metric = {{ name = "{metric.name}", goal = "{metric.goal}", margin = "1%" }}.'
            )
