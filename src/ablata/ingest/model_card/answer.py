"""What the model is asked for. Nothing here is trusted until it has been found in the paper."""

from typing import Literal

from pydantic import BaseModel

from ablata.schemas.card import Lineage


class Named(BaseModel):
    name: str
    aliases: list[str] = []
    citation: str | None = None
    quote: str


class NamedParent(Named):
    relation: Lineage
    bottleneck: str | None = None


class Admission(BaseModel):
    kind: Literal["limitation", "future_work"]
    quote: str


class Complaint(BaseModel):
    of: str | None
    quote: str
    addressed_by: str | None = None


class Answer(BaseModel):
    problem: str | None
    contributions: list[str]
    method: Named | None
    components: list[Named]
    parents: list[NamedParent]
    uses: list[Named]
    baselines: list[Named]
    datasets: list[Named]
    tasks: list[Named]
    limitations: list[Admission]
    weaknesses: list[Complaint]
