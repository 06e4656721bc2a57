"""Explains failures that isolation caused: what did the run ask for that it could not have?"""

import re
from collections.abc import Iterator
from pathlib import Path

from ablata.schemas.ledger import Run
from ablata.validation.runs.journal import Journal
from ablata.validation.sandbox.bare import Bare
from ablata.validation.sandbox.bubblewrap import SYSTEM
from ablata.validation.sandbox.job import Job

PATH = re.compile(r"""'([^'\n]{1,300})'|"([^"\n]{1,300})"|([\w.~/-]{1,300})""")
OFFLINE = re.compile(
    r"name resolution|Name or service not known|Network is unreachable|resolve host|MaxRetry"
)
LAST_CHARACTERS = 20_000


def unreachable(journal: Journal, run: Run) -> list[str]:
    """Paths in a failed run's command and last output that exist on this machine, and not in its view."""
    lab = journal.lab
    text = f"{run.command}\n{journal.log(run)[-LAST_CHARACTERS:]}"
    names = {"".join(groups).rstrip(".") for groups in PATH.findall(text)}
    job = lab.access.job("", (), {}, {})
    paths = filter(None, (_existing(lab.root, name) for name in names))
    return sorted({str(path) for path in paths if not _visible(job, path)})


def advice(journal: Journal, run: Run) -> Iterator[str]:
    lab = journal.lab
    if isinstance(lab.sandbox, Bare):
        return
    for path in unreachable(journal, run)[:5]:
        if any(map(Path(path).is_relative_to, lab.access.private())):
            yield f"A failed run mentions {path}, which is private: only `evaluate` can read it."
        else:
            yield f"A failed run mentions {path}, which it cannot see. You can add it to [sandbox] `read`."
    output = journal.log(run)
    if run.purpose != "prepare" and not lab.study.sandbox.network and OFFLINE.search(output):
        yield "A failed run tried to use the network. Download in `prepare`, or set [sandbox] `network`."
    if "Read-only file system" in output:
        yield "A failed run wrote to a read-only folder. Write to {out}, or add it to [sandbox] `cache`."


def _existing(root: Path, name: str) -> Path | None:
    try:
        return (root / Path(name).expanduser()).resolve(strict=True)
    except (OSError, RuntimeError, ValueError):
        return None


def _visible(job: Job, path: Path) -> bool:
    if any(map(path.is_relative_to, job.hidden)):
        return False
    shown = (*SYSTEM, Path("/dev"), Path("/proc"), job.project, *job.runtime, *job.readable, *job.writable)
    return any(path.is_relative_to(top) or top.is_relative_to(path) for top in shown)
