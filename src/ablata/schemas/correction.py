"""What a user puts right in the graph. Corrections are kept apart from cards, so they outlive them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from ablata.schemas.card import Lineage
from ablata.schemas.graph import EdgeType

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Named(Strict):
    """A node, described so that it is found again after its papers are read anew. A string is its name."""

    name: Name
    paper: str | None = None
    """The id of the paper that introduces it, which tells it from its namesakes."""
    digest: str | None = None
    """Of the file that presents it as its own method, whatever name and title are read from that."""

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"name": given} if isinstance(given, str) else given


class Merge(Strict):
    kind: Literal["merge"] = "merge"
    method: Named
    into: Named


class Split(Strict):
    """What papers call `name` is not `method`. With `paper`: what that one calls `method` is `name`."""

    kind: Literal["split"] = "split"
    method: Named
    name: Name
    paper: Name | None = None


class Rename(Strict):
    kind: Literal["rename"] = "rename"
    method: Named
    name: Name


class AddLink(Strict):
    kind: Literal["link"] = "link"
    method: Named
    type: Literal[Lineage, "USES", "COMPARES_WITH", "EVALUATED_ON", "SOLVES", "ADDRESSES"]
    target: Named
    quote: Name
    paper: Name | None = None
    """Where the quote is: by default, the paper that introduces `method`."""
    page: int | None = None


class RejectLink(Strict):
    kind: Literal["reject"] = "reject"
    method: Named
    type: EdgeType
    target: Named


Correction = Annotated[Merge | Split | Rename | AddLink | RejectLink, Field(discriminator="kind")]
"""Once stored, a correction's own `paper` is the digest of a file."""


class NumberedCorrection(BaseModel):
    number: int
    correction: Correction
    applies: bool
    """False while what it names is not in the graph."""


class Corrections(BaseModel):
    corrections: list[NumberedCorrection]
