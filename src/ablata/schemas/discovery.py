"""What `discover` found."""

from typing import Literal

from ablata.schemas.document import Work
from ablata.schemas.paper import AddResult


class Found(Work):
    via: Literal["search", "references", "citations"]
    """How it was first reached: by the search, or in that list of another paper."""
    citations: int
    file: str | None = None
    reason: str | None = None
    """Why there is no file."""


class Discovery(AddResult):
    topic: str
    papers: list[Found]
    """Best first: those that were fetched, and those among them that could not be."""
    candidates: int
    requests: int
    """To Semantic Scholar, whether or not the cache answered."""
    interrupted: str | None = None
    """Why the result is less than it might have been: a service stopped answering."""
