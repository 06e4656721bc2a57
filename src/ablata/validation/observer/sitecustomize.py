"""Copied into an observed run, where every Python process imports it at start-up.

It runs under the user's interpreter, so it needs only the standard library of Python 3.8.
"""

from __future__ import annotations

import os
import sys
import threading
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import FrameType
from typing import Any

HERE = str(Path(__file__).parent)
ROOT = Path(HERE, "root").read_text().rstrip("\n")
WATCHED = {os.path.realpath(Path(ROOT, name)): name for name in Path(HERE, "watch").read_text().splitlines()}
names: dict[str, str | None] = {}
seen: set[tuple[str, int, str]] = set()


def note(line: str) -> None:
    # Written at once, since workers often end without running their exit handlers.
    descriptor = os.open(HERE + "/calls", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.write(descriptor, line.encode() + b"\n")
    os.close(descriptor)


def on_call(frame: FrameType, event: str, argument: Any) -> None:
    code = frame.f_code
    if code.co_filename not in names:
        names[code.co_filename] = WATCHED.get(os.path.realpath(code.co_filename))
    name = names[code.co_filename]
    if name and (name, code.co_firstlineno, code.co_name) not in seen:
        seen.add((name, code.co_firstlineno, code.co_name))
        note(f"{name}\t{code.co_firstlineno}\t{code.co_name}")


def on_audit(event: str, arguments: tuple[Any, ...]) -> None:
    """Notes when calls may go unseen, so that their absence is not taken for proof."""
    if event == "sys.settrace" and sys._getframe(1).f_globals.get("__name__") != "threading":
        note("partial")
    elif event in ("subprocess.Popen", "os.exec", "os.posix_spawn") and "python" in str(arguments[:2]):
        words, variables = " ".join(map(str, arguments[1])).split(), arguments[-1]
        isolated = not {"-I", "-E", "-S", "env"}.isdisjoint(words)
        if isolated or (variables is not None and HERE not in str(variables.get("PYTHONPATH"))):
            note("partial")


def run_the_users_own() -> None:
    spec = PathFinder.find_spec("sitecustomize", [folder for folder in sys.path if folder != HERE])
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


run_the_users_own()
note("started")
threading.settrace(on_call)
sys.settrace(on_call)
sys.addaudithook(on_audit)
