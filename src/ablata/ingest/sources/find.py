"""Finds the papers in files and folders."""

import os
from collections.abc import Iterator
from pathlib import Path

from ablata.ingest.sources.source import SUFFIXES, Source, format_of
from ablata.schemas.paper import Failure


def find_papers(path: Path, workspace: Path) -> Iterator[Source | Failure]:
    paths = [path]
    if path.is_dir():
        paths = sorted(Path(folder, name) for folder, _, names in os.walk(path) for name in names)
        paths = [p for p in paths if p.suffix.lower() in SUFFIXES and workspace not in p.resolve().parents]
    for found in paths:
        if kind := format_of(found):
            yield Source(found.name, found.resolve(), kind)
        else:
            yield Failure(file=found.name, reason="It is not in a format that ablata reads.")
