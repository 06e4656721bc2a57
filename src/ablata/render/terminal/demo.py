"""The demo's steps, each under the command that does the same on other input."""

import shlex

from rich.console import Console
from rich.text import Text

from ablata.render.terminal.added import show_added
from ablata.render.terminal.gaps import show_gaps
from ablata.render.terminal.lineage import show_lineage
from ablata.render.terminal.proposals import show_proposals
from ablata.render.terminal.verdicts import show_verdicts
from ablata.schemas.demo import Demo


def show_demo(console: Console, demo: Demo) -> None:
    def step(*arguments: str) -> None:
        console.print()
        console.rule(Text(shlex.join(["ablata", *arguments]), "bold"), align="left", style="dim")

    console.print(demo.note)
    step("add", "papers/")
    show_added(console, demo.added)
    step("lineage", demo.lineage.method.name)
    show_lineage(console, demo.lineage)
    step("gaps")
    show_gaps(console, demo.gaps)
    step("ideate", demo.proposals.topic)
    show_proposals(console, demo.proposals)
    step("study", "run", "study/study.toml")
    console.print("This code was written beforehand; the runs were made just now.\n")
    show_verdicts(console, demo.study)
    step("report")
    for line in (
        f"Open {demo.report}",
        f"The notes and the training code are in {demo.example}",
        f"Ask more: ablata card AdamW --workspace {shlex.quote(str(demo.workspace))}",
        "Read your own papers: ablata add FOLDER",
    ):
        console.print(line, soft_wrap=True)
