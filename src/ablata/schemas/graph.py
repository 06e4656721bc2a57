"""The graph, as `ablata export --json` prints it."""

from typing import Literal

from pydantic import BaseModel

Label = Literal["Paper", "Method", "Component", "Dataset", "Task", "Gap"]
EdgeType = Literal[
    "INTRODUCES",
    "CITES",
    "EXTENDS",
    "IMPROVES",
    "REPLACES",
    "ADAPTS",
    "USES",
    "COMPARES_WITH",
    "HAS_COMPONENT",
    "EVALUATED_ON",
    "SOLVES",
    "HAS_GAP",
    "ADDRESSES",
]
GapKind = Literal["limitation", "future_work", "weakness"]
GapStatus = Literal["open", "addressed"]


class Evidence(BaseModel):
    paper: str
    """A Paper node's id."""
    page: int | None
    quote: str


class Node(BaseModel):
    id: str
    label: Label
    name: str
    aliases: list[str] = []
    year: int | None = None
    file: str | None = None
    """Papers: the base name of the file that was added, and None if it is only cited."""
    summary: str | None = None
    """Papers that were read: the abstract."""
    kind: GapKind | None = None
    """Gaps only."""
    status: GapStatus | None = None
    """Gaps only."""


class Edge(BaseModel):
    source: str
    target: str
    type: EdgeType
    confidence: float = 1.0
    evidence: list[Evidence] = []
    bottleneck: Evidence | None = None
    """Lineage only: what was wrong with the parent."""


class Graph(BaseModel):
    nodes: list[Node] = []
    edges: list[Edge] = []
