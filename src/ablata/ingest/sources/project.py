"""The files on disk that a LaTeX paper draws on."""

import glob
import os
import posixpath
import re
from dataclasses import dataclass, field
from pathlib import Path

from ablata.ingest.formats.latex.files import candidates, used_files

# What a macro stands for is known only once the paper is read, so every file that it could name is taken.
_MACRO = re.compile(r"(?:\\[a-zA-Z]+ ?|#\d)+")


@dataclass
class Project:
    included: dict[str, Path] = field(default_factory=dict)
    """Text, by its path from the main file's folder."""
    figures: set[Path] = field(default_factory=set)


def gather(main: Path, content: bytes, max_bytes: int) -> Project:
    """Follows `\\input` and its kin. Nothing outside the main file's folder is opened, even by a link."""
    project, root = Project(), main.parent
    unread = [(main.name, content)]
    while unread:
        user, text = unread.pop()
        for name, suffix in [(main.stem, ".bbl"), *used_files(text)]:
            for relative, path in _locate(root, name, suffix, posixpath.dirname(user)).items():
                if suffix == ".pdf":
                    project.figures.add(path)
                elif relative not in project.included and path != main:
                    project.included[relative] = path
                    if suffix == ".tex" and path.stat().st_size <= max_bytes:
                        unread.append((relative, path.read_bytes()))
    return project


def _locate(root: Path, name: str, suffix: str, beside: str) -> dict[str, Path]:
    for relative in dict.fromkeys(candidates(name, suffix, ("", beside))):
        if not _MACRO.search(relative):
            matches = [relative] if os.access(f"{root}/{relative}", os.F_OK) else []
        elif relative.endswith(suffix):
            matches = sorted(
                p.relative_to(root).as_posix()
                for p in root.glob(_MACRO.sub("*", glob.escape(relative.replace("*", ""))))
            )
        else:
            continue
        paths = {match: (root / match).resolve() for match in matches}
        if inside := {
            match: path for match, path in paths.items() if path.is_relative_to(root) and path.is_file()
        }:
            return inside
    return {}
