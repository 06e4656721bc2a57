"""What `ablata doctor` finds."""

from typing import Literal

from pydantic import BaseModel


class Check(BaseModel):
    name: str
    status: Literal["ok", "missing", "broken"]
    """What is `missing` is optional. What is `broken` was asked for, or is needed."""
    detail: str
    remedy: str | None = None


class Health(BaseModel):
    version: str
    healthy: bool
    checks: list[Check]
