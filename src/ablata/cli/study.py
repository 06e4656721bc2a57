from pathlib import Path
from typing import Annotated

import typer

from ablata.cli.command import Invocation, command, group

app = group("Run ablations until each component has a verdict.")

StudyFile = Annotated[Path, typer.Argument(metavar="FILE", help="The study's TOML file.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Runs at a time; 1 by default, or as many as the GPUs allow."),
]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask scheduler's workers.")]


@command(app)
def run(
    invocation: Invocation,
    file: StudyFile,
    jobs: Jobs = None,
    cluster: Cluster = None,
    interactions: Annotated[bool, typer.Option("--interactions", help="Also take out each pair.")] = False,
) -> None:
    """Run ablations until every component has a verdict or the budget is spent. Run it again to resume."""
    from ablata.render.terminal.verdicts import show_verdicts

    result = invocation.workspace(jobs=jobs, cluster=cluster).run_study(file, interactions=interactions)
    invocation.show(result, show_verdicts, ok=result.attributable)
