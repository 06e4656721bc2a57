"""What does the harness add to a run?

    python benchmarks/overhead.py

A whole study is timed, start-up and statistics included, against the same commands run bare. The project
has 200 source files and a data folder of 2 GB in 5,000 files, which a view that copied would pay for.
"""

import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from ablata import Workspace
from ablata.runtime.progress import stderr

TARGET_MS = 60
ROUNDS = 5
# The noise dwarfs the margin, so that the study spends its whole budget.
TRAIN = """\
import random, sys
print('{"score": %r}' % random.Random(str(sys.argv)).random())  # Reads nothing from "data".
"""
STUDY = f"""\
run = "{shlex.quote(sys.executable)} train.py {{seed}} {{switches}}"
metric = {{ name = "score", goal = "max", margin = 0.0001 }}
components = {{ a = {{ off = "a" }}, b = {{ off = "b" }} }}
"""


def make_project(root):
    for folder, count, suffix, size in (("library", 200, "py", 0), ("data", 5000, "bin", 400_000)):
        (root / folder).mkdir()
        for number in range(count):
            with (root / folder / f"file{number}.{suffix}").open("wb") as file:
                file.truncate(size)
    (root / "train.py").write_text(TRAIN)
    (root / "study.toml").write_text(STUDY)


def one_round(root, workspace):
    started = time.perf_counter()
    result = Workspace(workspace).run_study(root / "study.toml")
    between = time.perf_counter()
    for seed in range(result.runs):
        subprocess.run([sys.executable, "train.py", str(seed)], cwd=root, capture_output=True, check=True)
    ended = time.perf_counter()
    return result, 1000 * (between - started) / result.runs, 1000 * (ended - between) / result.runs


def main():
    stderr.quiet = True
    added = []
    with TemporaryDirectory() as project, TemporaryDirectory() as workspaces:
        make_project(Path(project))
        for number in range(ROUNDS):
            result, harnessed, bare = one_round(Path(project), Path(workspaces, str(number)))
            added.append(harnessed - bare)
            print(
                f"{result.runs} runs, {result.isolation}: {harnessed:.1f} ms each, against {bare:.1f} ms bare"
            )
    print(f"The harness adds {median(added):.1f} ms a run (median of {ROUNDS}; target {TARGET_MS} ms).")
    return median(added) > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
