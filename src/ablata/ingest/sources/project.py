"""The files on disk that a LaTeX paper draws on."""

import glob
import os
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ablata.ingest.formats.latex.files import candidates, figure_folders, used_files

_MACRO = re.compile(r"(?:\\[a-zA-Z]+ ?|#\d|\*)+")


@dataclass
class Project:
    included: dict[str, Path] = field(default_factory=dict)
    """Text, by its path from the main file's folder."""
    figures: set[Path] = field(default_factory=set)


def gather(main: Path, content: bytes, max_bytes: int) -> Project:
    r"""Follows `\input` and its kin. Nothing outside the main file's folder is opened, even by a link."""
    project = Project()
    unread, folders, seen = [(main.name, content)], [""], b""
    while unread:
        user, text = unread.pop(0)
        folders += figure_folders(text)
        seen += text
        for name, suffix in [(main.stem, ".bbl"), *used_files(text)]:
            places = (*(folders if suffix == ".pdf" else [""]), posixpath.dirname(user))
            for relative, path in _locate(main.parent, candidates(name, suffix, places), seen).items():
                if suffix == ".pdf":
                    project.figures.add(path)
                elif relative not in project.included and path != main:
                    project.included[relative] = path
                    if suffix == ".tex" and len(seen) + path.stat().st_size <= max_bytes:
                        unread.append((relative, path.read_bytes()))
    return project


def _locate(root: Path, names: Iterable[str], source: bytes) -> dict[str, Path]:
    for name in dict.fromkeys(names):
        paths = [root / name]
        if _MACRO.search(name):
            # What a macro stands for is not known yet: take any file that fits and that the source mentions.
            fitting = root.glob("*".join(map(glob.escape, _MACRO.split(name))))
            paths = sorted(path for path in fitting if re.search(rb"[{/]%b[.}]" % _stem(path), source))
        found = {path.relative_to(root).as_posix(): path.resolve() for path in paths if os.path.isfile(path)}  # noqa: PTH113
        if inside := {relative: path for relative, path in found.items() if path.is_relative_to(root)}:
            return inside
    return {}


def _stem(path: Path) -> bytes:
    return re.escape(os.fsencode(path.stem))
