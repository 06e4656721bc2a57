"""Explains failures that isolation caused: what did the run ask for that it could not have?"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from ablata.schemas.ledger import Run
from ablata.validation.journal import Journal
from ablata.validation.lab import Lab
from ablata.validation.sandbox.bubblewrap import SYSTEM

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
    paths = {
        Path(os.path.realpath(lab.root / os.path.expanduser(name))) for name in names if "\0" not in name
    }
    return sorted(str(path) for path in paths if os.path.exists(path) and not _visible(lab, path))  # noqa: PTH110


def advice(journal: Journal, run: Run) -> Iterator[str]:
    lab = journal.lab
    if lab.sandbox.name == "none":
        return
    for path in unreachable(journal, run)[:5]:
        if any(map(Path(path).is_relative_to, lab.access.private())):
            yield f"A failed run mentions {path}, which is private: only `evaluate` can read it."
        else:
            yield f"A failed run mentions {path}, which runs cannot see. If it needs it, add it to `read` under [sandbox]."
    output = journal.log(run)
    if run.purpose != "prepare" and not lab.study.sandbox.network and OFFLINE.search(output):
        yield "A failed run tried to use the network. Download in `prepare`, or set `network = true` under [sandbox]."
    if "Read-only file system" in output:
        yield "A failed run wrote to a read-only folder. Write to {out}, or add the folder to `cache` under [sandbox]."


def _visible(lab: Lab, path: Path) -> bool:
    job = lab.access.job("", (), {}, {})
    if any(map(path.is_relative_to, job.hidden)):
        return False
    shown = (*SYSTEM, Path("/dev"), Path("/proc"), job.project, *job.runtime, *job.readable, *job.writable)
    return any(path.is_relative_to(top) or top.is_relative_to(path) for top in shown)
