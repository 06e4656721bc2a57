"""The cost ledger: every request to a language model."""

from datetime import UTC, datetime

from ablata.schemas.usage import ModelCall
from ablata.store.record import Record


def save_call(record: Record, call: ModelCall) -> None:
    with record.transaction() as db:
        db.execute(
            "INSERT INTO model_calls (created, body) VALUES (?, ?)",
            (datetime.now(UTC).isoformat(timespec="seconds"), call.model_dump_json()),
        )


def load_calls(record: Record) -> list[ModelCall]:
    rows = record.query("SELECT body FROM model_calls ORDER BY id")
    return [ModelCall.model_validate_json(body) for (body,) in rows]
