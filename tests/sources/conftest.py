from pathlib import Path

import pytest

from ablata.ingest.add import add as add_sources
from ablata.runtime.settings import Settings
from ablata.store.papers import load_papers
from ablata.store.record import Record


class Shelf:
    """A workspace without its graph."""

    def __init__(self, path):
        self.record = Record(Path(path))

    def add(self, *sources, password=None, **settings):
        named = [str(source) for source in sources]
        return add_sources(self.record, Settings(**{"jobs": 1, **settings}), named, password=password)

    def papers(self):
        return list(load_papers(self.record))

    def titles(self):
        return {paper.file: paper.card.work.title for paper in self.papers()}


@pytest.fixture
def open_shelf():
    return Shelf


@pytest.fixture
def shelf():
    return Shelf(".ablata")


@pytest.fixture
def in_process(monkeypatch):
    """For tests of bookkeeping, which would otherwise spend their time starting workers."""
    monkeypatch.setattr("ablata.ingest.add.call_isolated", lambda _, function, task: (function(task), []))
