"""What one paper says about itself and about others. Every item has its quote."""

from typing import Literal

from pydantic import BaseModel

from ablata.schemas.document import Quote, Reference, Work

Lineage = Literal["EXTENDS", "IMPROVES", "REPLACES", "ADAPTS"]


class Item(BaseModel):
    """A method, component, dataset or task, as this paper names it."""

    name: str
    aliases: list[str] = []
    quote: Quote
    reference: int | None = None
    """The position in `Card.references` of the work that the paper cites for it."""
    descriptive: bool = False
    """The paper gives it no name, so `name` is a title or "Author et al. 2019"."""
    confidence: float = 1.0


class Parent(Item):
    relation: Lineage = "EXTENDS"
    bottleneck: Quote | None = None
    """What the paper says is wrong with the parent, and sets out to fix."""


class Limitation(BaseModel):
    """What the paper admits of its own method, or leaves for later."""

    kind: Literal["limitation", "future_work"]
    quote: Quote
    confidence: float = 1.0


class Weakness(BaseModel):
    """What the paper holds against other work."""

    of: Item | None = None
    """None when it speaks of earlier work at large."""
    quote: Quote
    addressed_by: Quote | None = None
    """Where the paper says that its own method fixes this."""
    confidence: float = 1.0


class Card(BaseModel):
    work: Work
    abstract: str = ""
    problem: Quote | None = None
    contributions: list[Quote] = []
    method: Item | None = None
    """None for a paper that introduces nothing, such as a survey."""
    components: list[Item] = []
    parents: list[Parent] = []
    uses: list[Item] = []
    baselines: list[Item] = []
    datasets: list[Item] = []
    tasks: list[Item] = []
    limitations: list[Limitation] = []
    weaknesses: list[Weakness] = []
    references: list[Reference] = []
