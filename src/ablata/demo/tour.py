"""The whole path, from papers to verdicts, through the same workspace as any other input."""

import json
import shlex
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from ablata.render.report import write_report
from ablata.schemas.demo import Demo
from ablata.schemas.errors import AblataError
from ablata.schemas.verdict import StudyResult
from ablata.workspace import Workspace

EXAMPLE = Path(__file__).parent / "example"
METHOD = "Adam"
TOPIC = "optimisers for training neural networks"
NOTE = (
    "The papers are sample notes, written for this demo. The implementation under study was written "
    "beforehand, not from a proposal; its verdicts are measured on each run."
)


def run_demo(folder: Path) -> Demo:
    # Shared words need no download, and give the same proposals on every machine.
    workspace = Workspace(folder, offline=True, embedder="words")
    refuse_other_papers(workspace)
    added = workspace.add(EXAMPLE / "papers")
    lineage = workspace.lineage(METHOD)
    gaps = workspace.gaps(top=3)
    proposals = workspace.ideate(TOPIC, top=3)
    study = measure(workspace)
    return Demo(
        report=write_report(
            workspace.path / "report.html", lineage=lineage, proposals=proposals, studies=[study], note=NOTE
        ),
        workspace=workspace.path,
        example=EXAMPLE,
        note=NOTE,
        added=added,
        lineage=lineage,
        gaps=gaps,
        proposals=proposals,
        study=study,
    )


def refuse_other_papers(workspace: Workspace) -> None:
    samples = {file.name for file in (EXAMPLE / "papers").iterdir()}
    if any(not samples.issuperset(paper.files) for paper in workspace.papers().papers):
        raise AblataError(
            f"{workspace.path} holds papers of yours, and the demo would mix its sample notes with them.",
            "Give --workspace a new folder.",
        )


def measure(workspace: Workspace) -> StudyResult:
    """A copy in a new folder is a new study, so no earlier run counts."""
    with TemporaryDirectory(prefix="ablata-demo-") as scratch:
        file = Path(shutil.copytree(EXAMPLE / "study", Path(scratch, "study"))) / "study.toml"
        # Whatever environment is active, this interpreter is the one known to have NumPy and the digits.
        python = json.dumps(shlex.quote(sys.executable), ensure_ascii=False)[1:-1]
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace('run = "python', f'run = "{python}'), encoding="utf-8")
        return workspace.run_study(file)
