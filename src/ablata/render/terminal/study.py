"""What `study init` drafted, and what `study check` found."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ablata.schemas.study import Cost, StudyCheck, StudyDraft


def show_draft(console: Console, draft: StudyDraft) -> None:
    console.print(draft.text, soft_wrap=True)
    console.print(Text(f"Wrote {draft.file}. Still to do:", style="bold"))
    for item in [*draft.todo, f"try it: ablata study check {draft.file}"]:
        console.print(f"  {item}", soft_wrap=True)


def show_check(console: Console, check: StudyCheck) -> None:
    steps = Table.grid(padding=(0, 2))
    for _ in range(3):
        steps.add_column(overflow="fold")
    for step in check.steps:
        mark = Text("ok", style="green") if step.ok else Text("FAIL", style="bold red")
        steps.add_row(mark, Text(step.name), Text(step.detail))
    console.print(steps)
    console.print()
    for warning in check.warnings:
        console.print(Text.assemble(("Note: ", "yellow"), warning), soft_wrap=True)
    console.print(f"Isolation: {check.isolation}.")
    if check.cost:
        console.print(_cost(check.cost), soft_wrap=True)
    console.print(Text("Ready to run." if check.ok else "Not ready to run.", style="bold"))


def _cost(cost: Cost) -> str:
    hours = f"{_duration(cost.min_hours)} to {_duration(cost.max_hours)}"
    runs = f"Cost: {cost.min_runs} to {cost.max_runs} runs"
    if cost.from_smoke_run:
        return (
            f"{runs}. At a smoke run's {cost.seconds_per_run:.1f} s that is {hours}; real runs take longer."
        )
    return f"{runs} of {cost.seconds_per_run:.1f} s, so {hours} of run time."


def _duration(hours: float) -> str:
    if hours >= 1:
        return f"{hours:.1f} h"
    return f"{hours * 60:.0f} min" if hours * 60 >= 2 else f"{hours * 3600:.0f} s"
