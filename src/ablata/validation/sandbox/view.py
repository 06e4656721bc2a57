"""A private view of the project without an overlay: small things are copied, and large ones shared."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ablata.validation.project import is_bulk, is_source
from ablata.validation.sandbox.job import Job

MAX_COPIED_BYTES = 1 << 20
MAX_COPIED_FILES = 200


def copy_view(job: Job, view: Path) -> list[Path]:
    """Fills `view`, and returns the paths that it left for the sandbox to share with the original."""
    special = {*job.hidden, *job.writable, *(job.project / name for name in job.edits)}
    shared = []

    def fill(folder: Path) -> None:
        (view / folder.relative_to(job.project)).mkdir()
        for path in folder.iterdir():
            copy = view / path.relative_to(job.project)
            if path in job.hidden:
                continue
            if path.is_symlink():
                copy.symlink_to(path.readlink())
            elif path in job.writable:
                shared.append(path)
            elif path.is_dir() and (any(path in inner.parents for inner in special) or not _is_data(path)):
                fill(path)
            elif path.is_file() and path.stat().st_size <= MAX_COPIED_BYTES:
                shutil.copy2(path, copy)
            else:
                shared.append(path)

    fill(job.project)
    write_edits(job, view)
    return [path for path in shared if str(path.relative_to(job.project)) not in job.edits]


def blank_folders(scratch: Path) -> dict[Path, Path]:
    """Empty stand-ins for the folders that programs expect to write to, by the path that each one takes."""
    blanks = {Path("/tmp"): scratch / "tmp", Path("/var/tmp"): scratch / "var", Path.home(): scratch / "home"}
    blanks.pop(Path("/"), None)
    for folder in blanks.values():
        folder.mkdir()
    return blanks


@contextmanager
def stand_ins(job: Job, scratch: Path) -> Iterator[dict[Path, Path]]:
    """An empty file or folder for each write-only path. What is written to one then replaces the original."""
    blanks = {path: scratch / f"stand-in-{number}" for number, path in enumerate(job.write_only)}
    for path, blank in blanks.items():
        blank.mkdir() if path.is_dir() else blank.touch()
    yield blanks
    for path, blank in blanks.items():
        if blank.is_dir():
            shutil.copytree(blank, path, symlinks=True, dirs_exist_ok=True)
        elif blank.stat().st_size:
            shutil.copyfile(blank, path)


def write_edits(job: Job, view: Path) -> None:
    for name, content in job.edits.items():
        (view / name).parent.mkdir(parents=True, exist_ok=True)
        (view / name).unlink(missing_ok=True)
        (view / name).write_bytes(content)
        shutil.copymode(job.project / name, view / name)


def _is_data(folder: Path) -> bool:
    """Whether it is too large to copy, and is not a folder of code."""
    names = [path.name for path in folder.iterdir()]
    if is_bulk(names):
        return True
    if any(map(is_source, names)):
        return False
    size = count = 0
    for parent, _, files in os.walk(folder):
        count += len(files)
        size += sum(Path(parent, name).lstat().st_size for name in files[:MAX_COPIED_FILES])
        if size > MAX_COPIED_BYTES or count > MAX_COPIED_FILES:
            return True
    return False
