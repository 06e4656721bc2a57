"""The list of papers, and one paper's card."""

from collections.abc import Sequence

from rich.console import Console, Group
from rich.table import Column, Table
from rich.text import Text

from ablata.render.terminal.quotes import hanging, plain, quoted
from ablata.runtime.wording import count
from ablata.schemas.answers import Papers
from ablata.schemas.card import Card, Item, Parent, Weakness
from ablata.schemas.document import Quote

AUTHORS = 6


def show_papers(console: Console, papers: Papers) -> None:
    if not papers.papers:
        console.print("No papers yet. Add some with `ablata add FOLDER`.")
        return
    table = Table(
        "Year",
        *(Column(name, overflow="fold") for name in ("Title", "Method", "File")),
        box=None,
        pad_edge=False,
    )
    for entry in papers.papers:
        method = "" if entry.method in (None, entry.title) else str(entry.method)
        table.add_row(
            str(entry.year or "?"),
            plain(entry.title),
            plain(method, "bold"),
            plain(", ".join(entry.files), "dim"),
        )
    console.print(table)
    console.print(count(len(papers.papers), "paper"), style="dim")


def show_removed(console: Console, removed: Papers) -> None:
    for entry in removed.papers:
        console.print(plain(f"Removed {', '.join(entry.files)}: {entry.title}"))


def show_card(console: Console, card: Card) -> None:
    work = card.work
    authors = ", ".join(work.authors[:AUTHORS]) + (" et al." if len(work.authors) > AUTHORS else "")
    console.print(plain(work.title, "bold"))
    facts = authors, str(work.year or ""), work.doi, work.arxiv_id, count(len(card.references), "reference")
    console.print(plain(" · ".join(filter(None, facts)), "dim"))
    sections: dict[str, Sequence[Text | Group]] = {
        "Problem": [_quote(card.problem)] if card.problem else [],
        "Method": _items([card.method] if card.method else []),
        "Contributions": [_quote(quote) for quote in card.contributions],
        "Builds on": [_parent(parent) for parent in card.parents],
        "Components": _items(card.components),
        "Uses": _items(card.uses),
        "Baselines": _items(card.baselines),
        "Datasets": _items(card.datasets),
        "Tasks": _items(card.tasks),
        "Limitations": [_quote(each.quote) for each in card.limitations if each.kind == "limitation"],
        "Future work": [_quote(each.quote) for each in card.limitations if each.kind == "future_work"],
        "Weaknesses of other work": [_weakness(weakness) for weakness in card.weaknesses],
    }
    for heading, entries in sections.items():
        if entries:
            console.print(f"\n{heading}", style="bold cyan")
            console.print(hanging(*(("•", entry) for entry in entries)))


def _quote(quote: Quote) -> Text:
    return quoted(quote.text, f"p.\u00a0{quote.page}" if quote.page else None)


def _name(item: Item) -> Text:
    return plain(item.name, "bold") + plain(f" ({'; '.join(item.aliases)})" if item.aliases else "")


def _items(items: Sequence[Item]) -> list[Group]:
    """Those that one sentence lists share their quote."""
    listed: dict[str, list[Item]] = {}
    for item in items:
        listed.setdefault(item.quote.text, []).append(item)
    return [Group(Text(", ").join(map(_name, each)), _quote(each[0].quote)) for each in listed.values()]


def _parent(parent: Parent) -> Group:
    fixes = [Text("Fixes: ") + _quote(parent.bottleneck)] if parent.bottleneck else []
    return Group(Text(f"{parent.relation.lower()} ") + _name(parent), _quote(parent.quote), *fixes)


def _weakness(weakness: Weakness) -> Group:
    remedy = [Text("Remedy: ") + _quote(weakness.addressed_by)] if weakness.addressed_by else []
    return Group(*([_name(weakness.of)] if weakness.of else []), _quote(weakness.quote), *remedy)
