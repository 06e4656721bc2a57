"""Replies of models and outside services, kept so that no request is paid for twice."""

import math
import time

from ablata.store.record import Record


def recall(record: Record, key: str, *, max_age_seconds: float = math.inf) -> str | None:
    rows = record.query(
        "SELECT body FROM cache WHERE key = ? AND created > ?", (key, time.time() - max_age_seconds)
    )
    return str(rows[0][0]) if rows else None


def remember(record: Record, key: str, body: str) -> None:
    with record.transaction() as db:
        db.execute("INSERT OR REPLACE INTO cache VALUES (?, ?, ?)", (key, time.time(), body))
