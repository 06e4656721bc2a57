"""The papers that were read."""

import zlib
from collections.abc import Iterator

from ablata.schemas.card import Card
from ablata.schemas.document import Document
from ablata.schemas.paper import Paper
from ablata.store.record import Record

BATCH = 200


def save_paper(record: Record, paper: Paper, document: Document, reader: str) -> None:
    stored = record.blobs.put(zlib.compress(document.model_dump_json(exclude_defaults=True).encode(), 1))
    with record.transaction(changes_graph=True) as db:
        db.execute(
            "INSERT OR REPLACE INTO papers VALUES (?, ?, ?, ?, ?)",
            (paper.digest, paper.file, reader, stored, paper.card.model_dump_json(exclude_defaults=True)),
        )


def load_papers(record: Record) -> Iterator[Paper]:
    """In digest order, so that nothing derived from them depends on the order of adding."""
    last = ""
    while rows := record.query(
        "SELECT digest, file, body FROM papers WHERE digest > ? ORDER BY digest LIMIT ?", (last, BATCH)
    ):
        for digest, file, body in rows:
            yield Paper(digest=digest, file=file, card=Card.model_validate_json(body))
        last = rows[-1][0]


def load_document(record: Record, digest: str) -> Document:
    [(stored,)] = record.query("SELECT document FROM papers WHERE digest = ?", (digest,))
    return Document.model_validate_json(zlib.decompress(record.blobs.get(stored)))


def delete_papers(record: Record, digests: list[str]) -> None:
    with record.transaction(changes_graph=True) as db:
        db.executemany("DELETE FROM papers WHERE digest = ?", [(digest,) for digest in digests])
