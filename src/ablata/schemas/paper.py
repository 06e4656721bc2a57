"""Papers as the workspace holds them."""

from pydantic import BaseModel

from ablata.schemas.card import Card
from ablata.schemas.document import Work
from ablata.schemas.usage import Usage


class Paper(BaseModel):
    """One file that was read. Two versions of a work are two of these, and one node in the graph."""

    digest: str
    """Of the source's content, so that a renamed file is the same paper."""
    file: str
    """The base name of what was added."""
    card: Card


class Reader(BaseModel):
    """What made a paper's card. The paper is read again when this changes."""

    version: str
    grobid: bool = False
    known: Work = Work()
    """What its file name, a library or a look-up said of it."""
    model: str | None = None


class Failure(BaseModel):
    file: str
    reason: str


class ModelReading(Usage):
    dropped: int = 0
    """Items that the model gave and code refused, as when a quote is not in the paper."""


class AddResult(BaseModel):
    added: int = 0
    unchanged: int = 0
    failed: list[Failure] = []
    """Files that were skipped, and papers that were added but that the model could not improve."""
    model: ModelReading | None = None
