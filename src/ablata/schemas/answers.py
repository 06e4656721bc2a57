"""Answers to questions about the graph."""

from typing import Any, Literal

from pydantic import BaseModel

from ablata.schemas.card import Lineage as Relation
from ablata.schemas.graph import Evidence, GapKind, GapStatus


class Statement(Evidence):
    """Evidence that names its paper, so that an answer can be read without the graph."""

    title: str
    year: int | None
    file: str


class Relative(BaseModel):
    id: str
    name: str
    aliases: list[str] = []
    year: int | None = None
    paper: str | None = None
    """The title of the paper that introduces it, if that is known."""
    generation: int = 0
    """Links from the method asked about: negative for ancestors, positive for descendants."""


class Link(BaseModel):
    child: str
    parent: str
    """Both are ids in `Lineage.methods`."""
    type: Relation
    confidence: float = 1.0
    evidence: list[Statement]
    """Never empty."""
    bottleneck: Statement | None = None
    """What was wrong with the parent."""


class Lineage(BaseModel):
    method: Relative
    methods: list[Relative]
    """The method, its ancestors and its descendants, oldest first."""
    links: list[Link]
    """In the order of their children."""
    namesakes: list[Relative] = []
    """Other methods that go by the name asked for."""


class Fix(BaseModel):
    method: str
    """Its name."""
    statement: Statement


class Ranking(BaseModel):
    """The factors of a gap's score, each from 0 to 1."""

    support: float
    recency: float
    weight: float
    confidence: float
    topic: float | None = None
    variety: float = 1.0
    """Below 1 when better gaps of the same method come first."""


class Gap(BaseModel):
    id: str
    kind: GapKind
    status: GapStatus
    methods: list[str]
    """The names of the methods that have it."""
    statements: list[Statement]
    addressed_by: list[Fix] = []
    score: float
    ranking: Ranking


class Gaps(BaseModel):
    topic: str | None
    status: Literal["open", "addressed", "all"]
    total: int
    """How many have that status and fit the topic."""
    gaps: list[Gap]


class Rows(BaseModel):
    columns: list[str]
    rows: list[list[Any]]
    truncated: bool = False
    """There were more rows than the limit."""


class PaperEntry(BaseModel):
    id: str
    title: str
    year: int | None
    files: list[str]
    """One for each version that was added."""
    method: str | None


class Papers(BaseModel):
    papers: list[PaperEntry]
