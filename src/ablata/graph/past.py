"""The papers as they could have been read before some year."""

from collections.abc import Iterable, Iterator, Sequence

from ablata.schemas.card import Card, Item
from ablata.schemas.document import Reference
from ablata.schemas.paper import Paper


def as_of(papers: Iterable[Paper], year: int) -> Iterator[Paper]:
    """Those known to be older than `year`."""
    for paper in papers:
        if paper.card.work.year and paper.card.work.year < year:
            yield paper.model_copy(update={"card": _without_later_works(paper.card, year)})


def _without_later_works(card: Card, year: int) -> Card:
    """A revised paper keeps its first date, but may cite and discuss what came after."""
    later = {position for position, entry in enumerate(card.references) if (entry.year or 0) >= year}

    def earlier(items: Sequence[Item]) -> list[Item]:
        return [item for item in items if item.reference not in later]

    return card.model_copy(
        update={
            **{
                role: earlier(getattr(card, role))
                for role in ("parents", "uses", "baselines", "datasets", "tasks")
            },
            "weaknesses": [w for w in card.weaknesses if not w.of or w.of.reference not in later],
            "references": [Reference() if at in later else entry for at, entry in enumerate(card.references)],
        }
    )
