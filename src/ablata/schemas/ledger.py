"""The entries of the ledger. Fields called digests name files in the workspace's store."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from ablata.schemas.measurement import Arm, Trial
from ablata.schemas.verdict import Finding

# Only runs that measure, or were imported, count towards a verdict.
Purpose = Literal["prepare", "observe", "check", "smoke", "measure", "import"]


class Observation(BaseModel):
    """What an observed run was seen to do."""

    # Components whose function was called, and those whose file was so much as loaded.
    called: list[str] = []
    loaded: list[str] = []
    # Some Python process of the run could not be watched.
    partial: bool = False


class Report(BaseModel):
    """What came of running something."""

    model_config = ConfigDict(ser_json_inf_nan="strings")

    command: str = ""
    machine: str = ""
    gpus: str | None = None
    started: datetime | None = None
    seconds: float = 0
    failure: str | None = None
    metrics: dict[str, float] = {}
    fingerprint: str | None = None
    observation: Observation | None = None
    # Files of the evaluator that the run rewrote in its own view.
    rewrote: list[str] = []


class Run(Report):
    purpose: Purpose
    off: list[str] = []
    variant: str | None = None
    seed: int | str = 0
    task: str | None = None
    # A hash of all that the result depends on. A run is stale when today's hash for its arm differs.
    key: str
    # A hash of limits and relaxations. A run that failed is tried again when these change.
    conditions: str = ""
    sandbox: str = ""
    relaxations: list[str] = []
    # Digests: of the hashes of the project's files, of the environment, and of each log.
    code: str = ""
    environment: str = ""
    logs: dict[str, str] = {}

    @property
    def trial(self) -> Trial:
        return Trial(Arm(frozenset(self.off), self.variant), self.seed, self.task)


class Contract(BaseModel):
    """What a phase may use and do, and what it must show before the next may start."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    after: str | None = None
    inputs: list[str]
    permits: list[str] = []
    deliverables: list[str]
    # The validator does not sign while one of these objects.
    checks: list[str] = []
    # What these find stands in the result, and the work goes on.
    reviews: list[str] = []


class Attempt(BaseModel):
    """What a worker delivered."""

    contract: Contract
    # A hash of each input that the contract declares.
    inputs: dict[str, str]
    deliverables: dict[str, Any]


class Signature(BaseModel):
    """The validator's answer to the attempt at a position in the ledger."""

    attempt: int
    signed: bool
    findings: list[Finding]


class Plan(BaseModel):
    """A version of a study, recorded before any run under it."""

    study: dict[str, Any]
    code: str
    evaluator: str
