"""The graph in numbers, and the rows of a query."""

import json
from collections import Counter

from rich.console import Console
from rich.table import Column, Table

from ablata.render.terminal.quotes import hanging, plain
from ablata.runtime.wording import count
from ablata.schemas.answers import Rows
from ablata.schemas.graph import Graph

SHOWN = 200


def show_counts(console: Console, graph: Graph) -> None:
    labels = Counter(node.label for node in graph.nodes).most_common()
    types = Counter(edge.type for edge in graph.edges).most_common()
    for noun, total, kinds in ("node", len(graph.nodes), labels), ("edge", len(graph.edges), types):
        console.print(count(total, noun), style="bold")
        console.print(hanging(*((f"{number:>9,}", kind) for kind, number in kinds)))
    console.print("For the graph itself: ablata export --json > graph.json", style="dim")


def show_rows(console: Console, rows: Rows) -> None:
    table = Table(*(Column(plain(name), overflow="fold") for name in rows.columns), box=None, pad_edge=False)
    for row in rows.rows[:SHOWN]:
        table.add_row(
            *(plain(cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)) for cell in row)
        )
    console.print(table)
    total = count(len(rows.rows), "row") + (", the limit: there are more" if rows.truncated else "")
    console.print(
        f"{total}. These are the first {SHOWN}; --json gives all." if len(rows.rows) > SHOWN else total,
        style="dim",
    )
