"""What `discover` found."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ablata.render.terminal.added import show_added
from ablata.schemas.discovery import Discovery, Found


def show_discovery(console: Console, result: Discovery) -> None:
    if not result.papers:
        console.print(f"Semantic Scholar has nothing on {result.topic!r}. Try fewer or broader words.")
        return
    fetched = [paper for paper in result.papers if paper.file]
    missing = [paper for paper in result.papers if not paper.file]
    if fetched:
        console.print(_table(fetched))
    if missing:
        console.print(Text("\nNot fetched; add their PDFs if you have them:", style="bold"))
    for paper in missing:
        link = f" https://doi.org/{paper.doi}" if paper.doi else ""
        console.print(Text.assemble(f"  {paper.title}", (f"{link}\n    {paper.reason}", "dim")))
    console.print(f"\nChosen from {result.candidates} papers, seen in {result.requests} look-ups.")
    if result.interrupted:
        console.print(Text(f"Cut short: {result.interrupted}", style="yellow"))
    show_added(console, result)


def _table(papers: list[Found]) -> Table:
    table = Table("Year", "Title", "Cited", "Found by", box=None, pad_edge=False)
    table.columns[2].justify = "right"
    for paper in papers:
        table.add_row(str(paper.year or ""), Text(paper.title), f"{paper.citations:,}", paper.via)
    return table
