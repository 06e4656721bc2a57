"""Which content was last seen at which path."""

from collections.abc import Mapping

from ablata.store.record import Record


def last_seen(record: Record, path: str) -> tuple[str, str] | None:
    """The file's stamp and digest."""
    rows = record.query("SELECT stamp, digest FROM seen_files WHERE path = ?", (path,))
    return rows[0] if rows else None


def paths_of(record: Record, digest: str) -> list[str]:
    return [path for (path,) in record.query("SELECT path FROM seen_files WHERE digest = ?", (digest,))]


def mark_seen(record: Record, digest: str, stamps: Mapping[str, str], *, forget: list[str]) -> None:
    with record.transaction() as db:
        db.executemany("DELETE FROM seen_files WHERE path = ?", [(path,) for path in forget])
        db.executemany(
            "INSERT OR REPLACE INTO seen_files VALUES (?, ?, ?)",
            [(path, stamp, digest) for path, stamp in stamps.items()],
        )
