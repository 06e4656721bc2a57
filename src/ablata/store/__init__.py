"""The record on disk: SQLite and content-addressed files. Everything else can be rebuilt from it."""
