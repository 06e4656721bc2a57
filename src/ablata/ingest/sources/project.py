"""The files on disk that a LaTeX or Markdown paper draws on."""

import glob
import os
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ablata.ingest.formats.latex.files import candidates, figure_folders, used_files

_MACRO = re.compile(r"(?:\\[a-zA-Z]+ ?|#\d|\*)+")
_MENTION = re.compile(rb"[{/]([^{}/]+?)(?:\.\w{3})?(?=\})")
_BIBLIOGRAPHY_FIELD = re.compile(rb"^bibliography:.*(?:\n[ \t]*- .*)*", re.MULTILINE)
_BIB_NAME = re.compile(r"[\w./-]+\.bib\b")


@dataclass
class Project:
    included: dict[str, Path] = field(default_factory=dict)
    """Text, by its path from the main file's folder."""
    figures: set[Path] = field(default_factory=set)


def gather(main: Path, content: bytes, max_bytes: int) -> Project:
    r"""Follows `\input` and its kin. Nothing outside the main file's folder is opened, even by a link."""
    project, root = Project(), main.parent
    unread, folders, seen = [(main.name, content)], [""], b""
    while unread:
        user, text = unread.pop(0)
        folders += figure_folders(text)
        seen += text
        for name, suffix in dict.fromkeys([(main.stem, ".bbl"), *used_files(text)]):
            places = dict.fromkeys([*(folders if suffix == ".pdf" else [""]), posixpath.dirname(user)])
            names = candidates(name, suffix, tuple(places))
            for relative, path in _locate(root, names, suffix, seen).items():
                if suffix == ".pdf":
                    project.figures.add(path)
                elif relative not in project.included and path != main:
                    project.included[relative] = path
                    if suffix == ".tex" and len(seen) + path.stat().st_size <= max_bytes:
                        unread.append((relative, path.read_bytes()))
    return project


def bibliographies(manuscript: Path, content: bytes) -> dict[str, Path]:
    """The BibTeX files that Pandoc's front matter names, if they lie in the manuscript's folder or below."""
    listed = _BIBLIOGRAPHY_FIELD.search(content)
    found: dict[str, Path] = {}
    for name in _BIB_NAME.findall(listed[0].decode(errors="replace")) if listed else []:
        found |= _locate(manuscript.parent, [name], ".bib", content)
    return found


def _locate(root: Path, names: Iterable[str], suffix: str, source: bytes) -> dict[str, Path]:
    """The first of the names that exists. Most do not, so `Path`s are made only for those that do."""
    for name in names:
        fitting = [name]
        if _MACRO.search(name):
            fitting = _fitting(root, name, source) if name.endswith(suffix) else []
        found = {name: (root / name).resolve() for name in fitting if os.path.isfile(f"{root}/{name}")}  # noqa: PTH113
        if inside := {name: path for name, path in found.items() if path.is_relative_to(root)}:
            return inside
    return {}


def _fitting(root: Path, name: str, source: bytes) -> list[str]:
    """What a macro stands for is not known yet: take any file that fits and that the source mentions."""
    paths = sorted(root.glob("*".join(map(glob.escape, _MACRO.split(name)))))
    mentioned = set(_MENTION.findall(source)) if paths else set()
    return [path.relative_to(root).as_posix() for path in paths if os.fsencode(path.stem) in mentioned]
