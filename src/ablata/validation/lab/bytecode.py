"""Libraries are read-only to runs, so one that has never been imported would be compiled anew in each.

uv installs no bytecode, and compiling torch takes longer than many a run.
"""

import os
import shlex
from pathlib import Path

from ablata.validation.lab import Lab
from ablata.validation.sandbox import scratch_folder
from ablata.validation.sandbox.bubblewrap import Bubblewrap
from ablata.validation.sandbox.job import Job

IMPORT_ALL = "import sys\nfor name in sys.argv[1:]:\n try: __import__(name)\n except Exception: pass"
TIMEOUT_SECONDS = 600


def compile_libraries(lab: Lab) -> None:
    """Imports them once with leave to write, in a sandbox that holds none of the project's code."""
    if not isinstance(lab.sandbox, Bubblewrap):
        return
    environment = lab.access.environment
    imported = lab.project.imports(f"{lab.study.run} {lab.study.evaluate}")
    for python, folders in environment.libraries.items():
        writable = tuple(folder for folder in folders if os.access(folder, os.W_OK))
        if names := sorted(name for name in imported for folder in writable if _is_uncompiled(folder, name)):
            with scratch_folder(lab.root) as empty, scratch_folder(lab.root) as scratch:
                job = Job(
                    shlex.join([python, "-I", "-c", IMPORT_ALL, *names]),
                    empty,
                    environment.variables,
                    writable=writable,
                    runtime=environment.paths,
                    timeout=TIMEOUT_SECONDS,
                )
                lab.sandbox.run(job, scratch)


def _is_uncompiled(folder: Path, module: str) -> bool:
    package = folder.joinpath(*module.split("."))
    return (package / "__init__.py").is_file() and not (package / "__pycache__").is_dir()
