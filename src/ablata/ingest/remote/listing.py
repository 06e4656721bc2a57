"""What a catalogue says of a paper, and the cache of such answers."""

from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, TypeAdapter

from ablata.runtime.settings import Settings
from ablata.schemas.document import Work
from ablata.schemas.errors import AblataError
from ablata.store.cache import recall, remember
from ablata.store.record import Record

Answer = TypeVar("Answer")

FRESH_SECONDS = 30 * 24 * 3600


class Listing(BaseModel):
    work: Work
    links: list[str] = []
    """Where its PDF may be, besides arXiv."""


def require_online(settings: Settings, wanted: object) -> None:
    if settings.offline:
        raise AblataError(
            f"Getting {wanted} needs the network, and ablata is offline.",
            "Leave out --offline and ABLATA_OFFLINE.",
        )


def cached(
    record: Record, settings: Settings, url: str, kind: type[Answer], ask: Callable[[], Answer]
) -> Answer:
    """Only answers are kept, never errors. Offline, an old answer is better than none."""
    adapter = TypeAdapter(kind)
    key = f"look-up {url}"
    body = recall(record, key) if settings.offline else recall(record, key, max_age_seconds=FRESH_SECONDS)
    if body is not None:
        return adapter.validate_json(body)
    require_online(settings, url.partition("?")[0])
    answer = ask()
    remember(record, key, adapter.dump_json(answer, exclude_defaults=True).decode())
    return answer
