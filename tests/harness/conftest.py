from functools import partial

import pytest
from support.studies import Project


@pytest.fixture
def make(tmp_path):
    return partial(Project.make, tmp_path / "project")
