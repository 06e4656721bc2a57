import pytest
from support.cards import family, store

from ablata import Workspace
from ablata.store.record import Record

PAGES = ("Nothing here. ", "Our ﬁnal method is, in the end, a variant of Drop-out. It is simple.")


def filled(folder):
    store(Record(folder), *family(), pages=PAGES)
    return Workspace(folder)


@pytest.fixture
def workspace(tmp_path):
    return filled(tmp_path / "workspace")


@pytest.fixture(scope="session")
def shared_workspace(tmp_path_factory):
    """For tests that only read."""
    return filled(tmp_path_factory.mktemp("workspace"))
