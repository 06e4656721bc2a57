"""The workspace's database, its format version and its migrations."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from filelock import FileLock

from ablata.schemas.errors import AblataError
from ablata.store.blobs import Blobs

MIGRATIONS = sorted((files("ablata.store") / "migrations").iterdir(), key=lambda script: script.name)
FORMAT_VERSION = len(MIGRATIONS)
BUSY_SECONDS = 60


class Record:
    """A workspace folder. Threads can share one; processes each open their own."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.blobs = Blobs(self.root / "files")
        self._lock = threading.RLock()
        try:
            self.root.mkdir(parents=True, exist_ok=True)
            with FileLock(self.root / "record.lock"):
                self._db = sqlite3.connect(
                    self.root / "record.sqlite",
                    timeout=BUSY_SECONDS,
                    isolation_level=None,
                    check_same_thread=False,
                )
                self._migrate()
        except (OSError, sqlite3.DatabaseError) as error:
            raise AblataError(
                f"Cannot open the workspace {root}: {error}.",
                "Give --workspace a folder that you can write to, or restore this one from a backup.",
            ) from error

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            return self._db.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self, *, changes_graph: bool = False) -> Iterator[sqlite3.Connection]:
        with self._lock, self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db
            if changes_graph:
                self._db.execute("UPDATE revision SET token = hex(randomblob(8))")

    def revision(self) -> str:
        """Differs whenever the graph would."""
        return str(self.query("SELECT token FROM revision")[0][0])

    def verify(self) -> None:
        try:
            [(verdict,), *_] = self.query("PRAGMA quick_check")
        except sqlite3.DatabaseError as error:
            verdict = error
        if verdict != "ok":
            raise AblataError(
                f"The record in {self.root} is damaged: {verdict}.", "Restore it from a backup."
            )

    def close(self) -> None:
        self._db.close()

    def _migrate(self) -> None:
        version = self.query("PRAGMA user_version")[0][0]
        if version > FORMAT_VERSION:
            raise AblataError(
                f"The workspace {self.root} has format {version}, "
                f"and this release of ablata reads formats up to {FORMAT_VERSION}.",
                "Upgrade ablata, or choose another folder with --workspace. Nothing was changed.",
            )
        self._db.execute("PRAGMA journal_mode = WAL")
        # In WAL mode this survives a killed process; a power cut can lose the last commits, not the file.
        self._db.execute("PRAGMA synchronous = NORMAL")
        for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
            sql = script.read_text(encoding="utf-8")
            with self._db:
                self._db.executescript(f"BEGIN IMMEDIATE; {sql}; PRAGMA user_version = {number};")
