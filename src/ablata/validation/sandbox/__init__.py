"""Isolation for the commands of a study. Every kind answers to tests/harness/test_sandbox.py."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from ablata.schemas.errors import AblataError
from ablata.validation.sandbox.bare import Bare
from ablata.validation.sandbox.bubblewrap import Bubblewrap
from ablata.validation.sandbox.container import Container, running_engine
from ablata.validation.sandbox.job import Job, Sandbox

HOW_TO_ISOLATE = "Install bubblewrap on Linux, or start Docker or Podman and name an `image` under [sandbox]."


def choose_sandbox(project: Path, image: str | None = None, *, written_by_model: bool = False) -> Sandbox:
    if os.name != "posix":
        raise AblataError("Studies need Linux or macOS.", "On Windows, run ablata under WSL.")
    if image and (engine := running_engine()):
        return Container(engine, image)
    if sandbox := _working_bubblewrap(project):
        return sandbox
    if written_by_model:
        raise AblataError(
            "Code that a model wrote needs isolation, and this machine has none.", HOW_TO_ISOLATE
        )
    return Bare()


def available_isolation() -> str | None:
    """The name of the best isolation that works on this machine."""
    with TemporaryDirectory() as folder:
        sandbox = _working_bubblewrap(Path(folder).resolve())
    return sandbox.name if sandbox else running_engine()


@contextmanager
def scratch_folder(project: Path) -> Iterator[Path]:
    """A folder outside the project, as an overlay requires."""
    parent = Path(gettempdir()).resolve()
    outside = "/var/tmp" if parent.is_relative_to(project) else parent
    with TemporaryDirectory(prefix="ablata-", dir=outside, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _working_bubblewrap(project: Path) -> Bubblewrap | None:
    """Tried for real: the version, the kernel's policy and the project's file system all have a say."""
    if not shutil.which("bwrap"):
        return None
    for sandbox in (Bubblewrap(overlay=True), Bubblewrap(overlay=False)):
        job = Job("true", project, {"PATH": os.environ["PATH"]}, in_place=not sandbox.overlay)
        with scratch_folder(project) as scratch:
            if not sandbox.run(job, scratch).failure:
                return sandbox
    return None
