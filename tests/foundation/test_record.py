import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from ablata import AblataError
from ablata.store import record as records
from ablata.store.cache import recall, remember
from ablata.store.record import FORMAT_VERSION, Record


def add_migration(monkeypatch, tmp_path, sql):
    script = tmp_path / "next.sql"
    script.write_text(sql)
    monkeypatch.setattr(records, "MIGRATIONS", [*records.MIGRATIONS, script])
    monkeypatch.setattr(records, "FORMAT_VERSION", FORMAT_VERSION + 1)


def test_a_newer_format_is_refused_and_left_untouched(tmp_path, cli):
    Record(tmp_path / "w").close()
    database = tmp_path / "w" / "record.sqlite"
    with closing(sqlite3.connect(database)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION + 1}")
    before = database.read_bytes()

    refusal = cli("papers", "--workspace", tmp_path / "w", code=2).stderr

    assert f"has format {FORMAT_VERSION + 1}" in refusal
    assert "Upgrade ablata" in refusal
    assert database.read_bytes() == before


def test_an_older_workspace_is_migrated_with_its_content(tmp_path, monkeypatch):
    with closing(Record(tmp_path / "w")) as old:
        remember(old, "key", "kept")
    add_migration(monkeypatch, tmp_path, "ALTER TABLE cache ADD COLUMN hits INTEGER DEFAULT 0")

    new = Record(tmp_path / "w")

    assert new.query("SELECT body, hits FROM cache") == [("kept", 0)]
    assert new.query("PRAGMA user_version") == [(FORMAT_VERSION + 1,)]


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    with closing(Record(tmp_path / "w")) as old:
        remember(old, "key", "kept")
    with monkeypatch.context() as patch:
        add_migration(patch, tmp_path, "DELETE FROM cache; SELECT * FROM no_such_table")
        with pytest.raises(AblataError, match="no_such_table"):
            Record(tmp_path / "w")

    assert recall(Record(tmp_path / "w"), "key") == "kept"


def test_many_can_open_a_new_workspace_at_once(tmp_path):
    def write(number):
        with closing(Record(tmp_path / "w")) as record:
            remember(record, str(number), "")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write, range(8)))

    assert Record(tmp_path / "w").query("SELECT count(*) FROM cache") == [(8,)]


def test_a_failed_transaction_keeps_the_revision(tmp_path):
    record = Record(tmp_path / "w")
    before = record.revision()
    with pytest.raises(sqlite3.IntegrityError), record.transaction(changes_graph=True) as db:
        db.execute("INSERT INTO corrections VALUES (1, '{}')")
        db.execute("INSERT INTO corrections VALUES (1, '{}')")
    assert (record.revision(), record.query("SELECT * FROM corrections")) == (before, [])

    with record.transaction(changes_graph=True):
        pass
    assert record.revision() != before


def test_a_file_that_is_no_database_gets_a_message(tmp_path):
    (tmp_path / "w").mkdir()
    (tmp_path / "w" / "record.sqlite").write_text("not a database " * 100)
    with pytest.raises(AblataError, match="Cannot open the workspace"):
        Record(tmp_path / "w")
