"""The workers of the four phases. Each delivers positions in the ledger, and judges none of them."""

from collections.abc import Iterable

from ablata.schemas.ledger import Contract
from ablata.schemas.measurement import BASELINE, FULL, Design, Trial, without
from ablata.validation.lab import Request
from ablata.validation.phases.contracts import Deliverables
from ablata.validation.phases.proof import prove
from ablata.validation.project import stamp
from ablata.validation.runs.runner import Runner
from ablata.validation.statistics import next_trials

# Enough of what `prepare` made to notice that it was deleted.
LISTED_FILES = 200


def prepare(runner: Runner, contract: Contract) -> Deliverables:
    lab = runner.lab
    if not lab.study.prepare:
        return {"runs": [], "files": []}

    def listing() -> dict[str, str]:
        cached = (path for cache in lab.access.caches for path in cache.iterdir())
        files = lab.project.files | {str(path): path for path in cached}
        return {name: stamp(path) for name, path in files.items()}

    before = listing()
    tasks = lab.study.each_task if "{task}" in lab.study.prepare else [None]
    runs = []
    for task in tasks:
        runs += runner.run(
            [Request("prepare", Trial(FULL, 0, task), command=lab.study.prepare)], contract.permits
        )
    lab.look()
    made = [name for name, state in listing().items() if before.get(name) != state]
    return {"runs": runs, "files": made[:LISTED_FILES]}


def implement(runner: Runner, contract: Contract) -> Deliverables:
    lab, study, known = runner.lab, runner.lab.study, runner.journal.runs

    def observe(trials: Iterable[Trial], *, short: bool) -> list[int]:
        return runner.run((Request("observe", trial, short) for trial in trials), contract.permits)

    short = observe([lab.trial(FULL)] if lab.targets(FULL) else [], short=True)
    if short and not known[short[0]].failure:
        short += observe(map(lab.trial, lab.removals), short=True)
    # Nobody is accused on a smoke run alone: a function may start late, or serve only one task.
    doubted = [
        without(name) for name, proof in prove(lab, [known[p] for p in short], []).items() if proof.by_absence
    ]
    arms = [FULL, *doubted] if doubted else []
    long = observe((Trial(arm, 0, task) for arm in arms for task in study.each_task), short=False)

    requests = {
        name: Request("check", lab.trial(FULL), command=check) for name, check in study.checks.items()
    }
    runner.run(requests.values(), contract.permits)
    checks = {
        name: position for name, request in requests.items() if (position := runner.journal.find(request))
    }
    return {"runs": [*short, *long, *checks.values()], "short": short, "long": long, "checks": checks}


def standard(runner: Runner, design: Design, contract: Contract) -> Deliverables:
    trials = next_trials(design, runner.journal.measurements())
    runner.run(
        (Request("measure", trial) for trial in trials if trial.arm in (FULL, BASELINE)), contract.permits
    )
    counted = runner.journal.counted()
    return {"runs": [position for position, run in counted.items() if run.trial.arm in (FULL, BASELINE)]}


def ablations(runner: Runner, design: Design, contract: Contract) -> Deliverables:
    while trials := next_trials(design, runner.journal.measurements(), slots=len(runner.slots)):
        # Seed by seed, so that a study that is cut short has whole pairs.
        ordered = sorted(trials, key=lambda trial: int(trial.seed))
        if len(runner.run((Request("measure", trial) for trial in ordered), contract.permits)) < len(trials):
            break
    return {"runs": list(runner.journal.counted())}
