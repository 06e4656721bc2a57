from rich.console import Console
from rich.table import Table
from rich.text import Text

from ablata.schemas.health import Health

STYLES = {"ok": "green", "missing": "yellow", "broken": "bold red"}


def show_health(console: Console, health: Health) -> None:
    console.print(Text(f"ablata {health.version}", "bold"))
    table = Table.grid(padding=(0, 2))
    for check in health.checks:
        detail = Text.assemble(check.detail, (f"\n{check.remedy}" if check.remedy else "", "dim"))
        table.add_row(Text(check.status, STYLES[check.status]), Text(check.name), detail)
    console.print(table)
