"""What a sandbox is asked to do, and what it hands back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol


@dataclass(frozen=True)
class Job:
    """A shell command, and everything that it may touch. All paths are absolute and resolved."""

    command: str
    project: Path
    env: dict[str, str] = field(default_factory=dict)
    # File contents that differ in this job's view, by path within the project.
    edits: dict[str, bytes] = field(default_factory=dict)
    hidden: tuple[Path, ...] = ()
    # The job finds these empty, and may write them anew.
    write_only: tuple[Path, ...] = ()
    readable: tuple[Path, ...] = ()
    writable: tuple[Path, ...] = ()
    # This machine's interpreters and libraries. A container brings its own.
    runtime: tuple[Path, ...] = ()
    # The job works on the project itself, not on a view.
    in_place: bool = False
    network: bool = False
    # None is no access. An empty tuple is whichever GPUs a scheduler gave this machine's worker.
    gpus: tuple[str, ...] | None = None
    timeout: float | None = None
    memory_gb: float | None = None


@dataclass(frozen=True)
class Exit:
    # Why the command did not succeed; None if it did.
    failure: str | None
    seconds: float
    stdout: str
    stderr: str
    # Holds, at their paths within the project, at least the files that the job wrote in its view.
    view: Path


class Sandbox(Protocol):
    @property
    def name(self) -> str: ...

    def run(self, job: Job, scratch: Path) -> Exit:
        """`scratch` is an empty folder outside the project, which the caller removes."""
