"""Sees which components' functions a run calls, with nothing installed in the user's environment."""

import ast
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path

from ablata.schemas.ledger import Observation
from ablata.validation.sandbox.job import Job

# Compiled functions are not called through Python.
NO_COMPILATION = {
    "TORCHDYNAMO_DISABLE": "1",
    "TORCH_COMPILE_DISABLE": "1",
    "PYTORCH_JIT": "0",
    "JAX_DISABLE_JIT": "1",
    "NUMBA_DISABLE_JIT": "1",
}
COMPILER = re.compile(r"jit|compile|kernel|vectorize|script|\.function")
SLOWDOWN = 3
# Launch scripts often set PYTHONPATH anew, so `python` itself puts the observer back.
SHIM = """#!/bin/sh
case "$1" in -I | -E | -S) echo partial >> {folder}/calls ;; esac
PYTHONPATH={folder}${{PYTHONPATH:+:$PYTHONPATH}} exec "$(PATH=${{PATH#*{folder}:}}; command -v {name})" "$@"
"""

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(frozen=True)
class Target:
    """Where a component's code is: the file, and the first line and name of each of its functions."""

    file: str
    functions: frozenset[tuple[int, str]]
    # The syntax tree, which tells whether a replacement changed the code itself.
    body: str
    # It has a decorator such as triton.jit, and may run without ever being called as Python.
    compiled: bool


def locate(file: str, source: bytes, name: str) -> Target | None:
    """A function, a method, or a class, which counts as running when a method other than set-up does."""
    try:
        scopes: Sequence[ast.AST] = [ast.parse(source)]
    except (SyntaxError, ValueError):
        return None
    for part in name.split("."):
        nodes = [
            inner
            for node in scopes
            for inner in ast.walk(node)
            if isinstance(inner, Definition) and inner.name == part and inner is not node
        ]
        # A plain name means the outermost definition, not a method that happens to share it.
        depth = min((node.col_offset for node in nodes), default=0)
        scopes = nodes = [node for node in nodes if node.col_offset == depth]
    functions = {
        (min(line.lineno for line in [function, *function.decorator_list]), function.name)
        for node in nodes
        for function in (node.body if isinstance(node, ast.ClassDef) else [node])
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef)
    }
    working = {function for function in functions if not function[1].endswith("init__")} or functions
    decorators = [ast.unparse(line) for node in nodes for line in node.decorator_list]
    compiled = any(map(COMPILER.search, decorators))
    return Target(file, frozenset(working), "".join(map(ast.dump, nodes)), compiled) if working else None


def observed(job: Job, targets: dict[str, Target], folder: Path) -> Job:
    folder.mkdir()
    (folder / "sitecustomize.py").write_bytes((files(__package__) / "sitecustomize.py").read_bytes())
    (folder / "watch").write_text("\n".join({target.file for target in targets.values()}))
    quoted = shlex.quote(str(folder))
    for name in ("python", "python3"):
        (folder / name).write_text(SHIM.format(folder=quoted, name=name))
        (folder / name).chmod(0o755)
    paths = f'PATH={quoted}:"$PATH" PYTHONPATH={quoted}"${{PYTHONPATH:+:$PYTHONPATH}}"'
    return replace(
        job,
        command=f"pwd > {quoted}/root; export {paths}\n{job.command}",
        env=job.env | NO_COMPILATION,
        writable=(*job.writable, folder),
        timeout=job.timeout and job.timeout * SLOWDOWN,
    )


def observation(targets: dict[str, Target], folder: Path) -> Observation:
    log = folder / "calls"
    lines = set(log.read_text(errors="replace").splitlines()) if log.is_file() else set()
    loaded = {line.partition("\t")[0] for line in lines}
    return Observation(
        called=[
            name
            for name, target in targets.items()
            if any(f"{target.file}\t{line}\t{function}" in lines for line, function in target.functions)
        ],
        loaded=[name for name, target in targets.items() if target.file in loaded],
        partial="partial" in lines or not log.exists(),
    )
