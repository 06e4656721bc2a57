"""No isolation. Limits hold, and the job works in a copy, but nothing stops it from reaching further."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from ablata.validation.sandbox.job import Exit, Job
from ablata.validation.sandbox.process import shell, supervise
from ablata.validation.sandbox.view import copy_view


@dataclass(frozen=True)
class Bare:
    name: str = "none"

    def run(self, job: Job, scratch: Path) -> Exit:
        view = job.project if job.in_place else scratch / "view"
        for path in [] if job.in_place else copy_view(job, view):
            (view / path.relative_to(job.project)).symlink_to(path)
        (temporary := scratch / "tmp").mkdir()
        env = job.env | {"TMPDIR": str(temporary)}
        try:
            return supervise(shell(job.command), job, scratch, view, env, cwd=view)
        finally:
            _kill_strays(str(temporary))


def _kill_strays(mark: str) -> None:
    """A child that left the process group still carries the job's own TMPDIR."""
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get("TMPDIR") == mark:
                process.kill()
