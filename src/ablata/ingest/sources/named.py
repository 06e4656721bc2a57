"""What the user typed to the sources that it stands for."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ablata.ingest.sources.find import find_papers
from ablata.ingest.sources.source import Source
from ablata.runtime.settings import Settings
from ablata.schemas.errors import AblataError
from ablata.schemas.paper import Failure
from ablata.store.record import Record

if TYPE_CHECKING:
    from ablata.ingest.remote import Fetched


def failure(name: str, error: BaseException) -> Failure:
    return Failure(file=name, reason=str(error))


def resolve(
    record: Record, settings: Settings, named: Sequence[str | Fetched]
) -> tuple[list[Source], list[Failure]]:
    found = []
    for item in named:
        if not Path(item).exists():
            raise AblataError(f"There is no file or folder {item}.", "Check the path.")
        found += find_papers(Path(item), record.root)
    return [s for s in found if isinstance(s, Source)], [s for s in found if isinstance(s, Failure)]
