-- Columns named `body` hold one JSON record from `schemas/`.

CREATE TABLE papers (
    digest TEXT PRIMARY KEY,
    file TEXT NOT NULL,
    -- What made the card: a paper is read again when this changes.
    reader TEXT NOT NULL,
    -- The digest of the stored Document.
    document TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX papers_by_document ON papers (document);

-- Saves hashing a file whose path, size and time are as they were.
CREATE TABLE seen_files (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, digest TEXT NOT NULL);
CREATE INDEX seen_files_by_digest ON seen_files (digest);

CREATE TABLE corrections (id INTEGER PRIMARY KEY, body TEXT NOT NULL);

CREATE TABLE searches (id TEXT PRIMARY KEY, created TEXT NOT NULL, body TEXT NOT NULL);

-- The latest result of each study. Its evidence is in the ledger.
CREATE TABLE studies (id TEXT PRIMARY KEY, updated TEXT NOT NULL, body TEXT NOT NULL);

CREATE TABLE ledger (
    position INTEGER PRIMARY KEY,
    study TEXT NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    -- Covers this entry and the hash of the one before it.
    hash TEXT NOT NULL
);
CREATE INDEX ledger_by_study ON ledger (study, kind);
CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger
BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;

CREATE TABLE model_calls (id INTEGER PRIMARY KEY, created TEXT NOT NULL, body TEXT NOT NULL);

-- Replies of models and outside services. Deleting a row costs only a repeated request.
CREATE TABLE cache (key TEXT PRIMARY KEY, created REAL NOT NULL, body TEXT NOT NULL);

-- Changes with everything that the graph is derived from.
CREATE TABLE revision (token TEXT NOT NULL);
INSERT INTO revision VALUES (hex(randomblob(8)));
