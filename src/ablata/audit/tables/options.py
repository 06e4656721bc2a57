from collections.abc import Mapping, Sequence
from typing import TypedDict

from ablata.schemas.errors import AblataError
from ablata.schemas.verdict import Aggregate, Goal


class TableOptions(TypedDict, total=False):
    """The flags of `audit results`. docs/results-tables.md explains each."""

    metric: str
    goal: Goal
    margin: float | str
    also: Sequence[str]
    full: str
    baseline: str
    variant: str | Sequence[str]
    seed_column: str
    task: str | Sequence[str]
    step: str
    where: Mapping[str, object] | Sequence[str]
    map: Mapping[str, str] | Sequence[str]
    unpaired: bool
    normalize: bool
    aggregate: Aggregate
    sheet: str
    seeds: int
    components: Sequence[str]
    """The components that are claimed, spelled as they should be reported."""


def pairs(flag: str, given: Mapping[str, object] | Sequence[str]) -> list[tuple[str, str]]:
    """Of `--where` or `--map`. A variant's name may hold "=", as may a column's value."""
    if isinstance(given, Mapping):
        return [(key, str(value)) for key, value in given.items()]
    items = [given] if isinstance(given, str) else given
    split = [item.rpartition("=") if flag == "--map" else item.partition("=") for item in items]
    for item, (key, equals, value) in zip(items, split, strict=True):
        if not (key.strip() and equals and (value.strip() or flag == "--where")):
            form = "VARIANT=COMPONENT" if flag == "--map" else "COLUMN=VALUE"
            raise AblataError(f"Cannot read {flag} {item!r}.", f"Write it as {flag} {form}.")
    return [(key.strip(), value.strip()) for key, _, value in split]
