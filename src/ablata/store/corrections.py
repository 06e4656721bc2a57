"""The user's corrections to the graph."""

from pydantic import TypeAdapter

from ablata.schemas.correction import Correction
from ablata.store.record import Record

CORRECTION: TypeAdapter[Correction] = TypeAdapter(Correction)


def save_correction(record: Record, correction: Correction) -> None:
    with record.transaction(changes_graph=True) as db:
        db.execute("INSERT INTO corrections (body) VALUES (?)", (correction.model_dump_json(),))


def load_corrections(record: Record) -> dict[int, Correction]:
    """By number, in the order they were made."""
    rows = record.query("SELECT id, body FROM corrections ORDER BY id")
    return {number: CORRECTION.validate_json(body) for number, body in rows}


def delete_correction(record: Record, number: int) -> None:
    with record.transaction(changes_graph=True) as db:
        db.execute("DELETE FROM corrections WHERE id = ?", (number,))
