"""Does the harness catch planted faults, and leave honest studies alone?

    python benchmarks/drift.py [CASE...]

Every case is a real study: a NumPy network is trained and scored in sandboxed processes.
"""

import os
import shutil
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from ablata import Workspace
from ablata.runtime.progress import stderr

HERE = Path(__file__).parent


def findings_of(edits):
    with TemporaryDirectory() as folder:
        project = shutil.copytree(HERE / "drift_project", Path(folder, "project"))
        shutil.copy(project / "train.py", project / "baseline.py")
        for name, old, new in edits:
            text = (project / name).read_text() if old else ""
            assert old in text, f"{name} has no {old!r}"
            (project / name).write_text(text.replace(old, new))
        result = Workspace(project / ".ablata", jobs=os.cpu_count()).run_study(project / "study.toml")
    return {f"{finding.kind} {finding.component or ''}".strip() for finding in result.findings}, result.runs


def main(names):
    stderr.quiet = True
    cases = tomllib.loads((HERE / "drift_cases.toml").read_text())
    caught, accused = [], []
    for name in names or cases:
        found, runs = findings_of(cases[name].get("edits", []))
        if expected := cases[name].get("expect"):
            caught.append(expected in found)
            outcome = "caught" if caught[-1] else "MISSED"
        else:
            accused.append(bool(found))
            outcome = "ACCUSED" if found else "clear"
        print(f"{name:44} {outcome:8} {runs:3} runs  {', '.join(sorted(found))}", flush=True)
    print(f"\nFaults caught: {sum(caught)} of {len(caught)}.")
    print(f"Honest studies accused: {sum(accused)} of {len(accused)}.")
    return sum(caught) < 0.95 * len(caught) or any(accused)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
