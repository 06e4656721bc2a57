"""What `ablata demo` and `ablata report` made."""

from pathlib import Path

from pydantic import BaseModel

from ablata.schemas.answers import Gaps, Lineage
from ablata.schemas.idea import Proposals
from ablata.schemas.paper import AddResult
from ablata.schemas.verdict import StudyResult


class Written(BaseModel):
    report: Path


class Demo(Written):
    workspace: Path
    example: Path
    """The folder in the package that holds the notes and the training code."""
    note: str
    """What was prepared beforehand."""
    added: AddResult
    lineage: Lineage
    gaps: Gaps
    proposals: Proposals
    study: StudyResult
