"""Finds the papers in files and folders."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePath

from ablata.ingest.formats.latex.files import is_main
from ablata.ingest.metadata import from_arxiv_name
from ablata.ingest.sources.project import bibliographies, gather
from ablata.ingest.sources.source import SUFFIXES, Source, check_size, failure, format_of
from ablata.schemas.errors import AblataError
from ablata.schemas.paper import Failure

Found = Source | Failure

LIBRARIES = (".bib", ".bibtex", ".ris", ".rdf")
UNREADABLE = (".doc", ".docx", ".odt", ".epub", ".djvu", ".ps", ".dvi")
CLUTTER = re.compile(
    r"\.|__MACOSX$|node_modules$|site-packages$|(?:readme|licen[cs]e|changelog|contributing)\b.*\.md$",
    re.IGNORECASE,
)
HAS_FILES = re.compile(rb"file\s*=|^L1 |z:Attachment", re.IGNORECASE | re.MULTILINE)
UNKNOWN_FORMAT = AblataError(
    "It is not PDF, LaTeX, Markdown, TEI, an archive of LaTeX, BibTeX, RIS or Zotero RDF.",
    "Save it as a PDF.",
)
NOT_A_DOCUMENT = AblataError(
    "It is not the main file of a LaTeX paper, and none includes it.", "To read it anyway, name it."
)
NOT_ATTACHED = AblataError(
    "No paper is attached.", "Export with files, or give its arXiv id or DOI to `ablata add`."
)
BROKEN_ENTRY = AblataError("The entry is not valid BibTeX.", "Check its braces and commas.")


class Finder:
    def __init__(self, workspace: Path, max_mb: int) -> None:
        self._max_mb = max_mb
        self._claimed = {workspace}  # No papers: included files, figures, supplements and their folders.
        self._projects: set[Path] = set()  # Folders with a LaTeX paper of several files.

    def find(self, path: Path) -> list[Found]:
        if path.is_dir():
            return list(self._walk(path))
        return self._file(path, named=True)

    def _walk(self, top: Path) -> Iterator[Found]:
        denied: list[OSError] = []
        for name, folders, files in os.walk(top.resolve(), onerror=denied.append):
            folder = Path(name)
            yield from self._folder(folder, [folder / file for file in files if not CLUTTER.match(file)])
            folders[:] = sorted(
                sub for sub in folders if not CLUTTER.match(sub) and folder / sub not in self._claimed
            )
        yield from (failure(Path(error.filename).name, error) for error in denied)

    def _folder(self, folder: Path, paths: list[Path]) -> list[Found]:
        # LaTeX and libraries go first, since they claim other files.
        paths.sort(key=lambda path: (not _is_latex(path), _suffix(path) not in LIBRARIES, path.name))
        by_path = {path: self._file(path, named=False) for path in paths if path not in self._claimed}
        in_project = bool(self._projects.intersection((folder, *folder.parents)))
        found = [
            item
            for path, items in by_path.items()
            if not (_is_latex(path) and path in self._claimed)
            for item in items
            if not (in_project and item == failure(path.name, NOT_A_DOCUMENT))
        ]
        if folder in self._projects and len(found) == 1 and isinstance(found[0], Source):
            return [replace(found[0], name=folder.name)]
        return found

    def _file(self, path: Path, *, named: bool) -> list[Found]:
        """In a folder, files that are plainly no papers are passed over in silence."""
        suffix = _suffix(path)
        wanted = suffix in (*SUFFIXES, *LIBRARIES, *UNREADABLE)
        if not (named or wanted or suffix == ".xml" or from_arxiv_name(path.name).arxiv_id):
            return []
        try:
            if not path.is_file():
                raise AblataError("It is a broken link, or not an ordinary file.", "Check what it points to.")
            if suffix in LIBRARIES:
                return list(self._library(path, named=named))
            kind = None if suffix in UNREADABLE else format_of(path)
            if kind == "latex":
                return [self._latex(path, named=named)]
            if kind == "markdown":
                main = path.resolve()
                return [Source(path.name, main, kind, bibliographies(main, self._read(path)))]
            if kind:
                return [Source(path.name, path.resolve(), kind)]
            return [failure(path.name, UNKNOWN_FORMAT)] if named or wanted else []
        except (AblataError, OSError) as error:
            return [failure(path.name, error)]

    def _latex(self, path: Path, *, named: bool) -> Found:
        content = self._read(path)
        if not named and not is_main(content):
            return failure(path.name, NOT_A_DOCUMENT)
        main = path.resolve()
        project = gather(main, content, self._max_mb << 20)
        self._claimed.add(main.with_suffix(".pdf"))
        self._claimed.update(project.included.values())
        # A folder of figures holds unused ones too.
        self._claimed |= {
            main.parent / figure.relative_to(main.parent).parts[0] for figure in project.figures
        }
        if project.included or project.figures:
            self._projects.add(main.parent)
        # A folder that is named for an arXiv id dates a main file that is not.
        known = from_arxiv_name(main.name if from_arxiv_name(main.name).arxiv_id else main.parent.name)
        return Source(path.name, main, "latex", project.included, known)

    def _library(self, path: Path, *, named: bool) -> Iterator[Found]:
        if not named and (
            path.stat().st_size > self._max_mb << 20 or not HAS_FILES.search(path.read_bytes())
        ):
            return
        from ablata.ingest.sources.library import locate, read_library

        entries = read_library(self._read(path), _suffix(path))
        if not entries and named:
            raise AblataError("It holds no entries.", "Export it as BibTeX, RIS or Zotero RDF, with files.")
        if not named and not any(
            locate(name, path.parent) for entry in entries for name in entry.attachments
        ):
            return
        for entry in entries:
            label = f"{path.name} ({entry.label})"
            papers = [name for name in entry.attachments if _suffix(PurePath(name)) in SUFFIXES]
            papers.sort(key=lambda name: _suffix(PurePath(name)) != ".pdf")
            present = [file for name in papers if (file := locate(name, path.parent))]
            if present:
                # The first is the paper, and any others its supplements.
                for item in self._file(present[0], named=True):
                    yield replace(item, known=entry.work) if isinstance(item, Source) else item
                self._claimed.update(file.resolve() for file in present)
            elif papers:
                yield failure(
                    label, AblataError(f"Its file {papers[0]} is missing.", "Export it with its files.")
                )
            else:
                yield failure(label, BROKEN_ENTRY if entry.broken else NOT_ATTACHED)

    def _read(self, path: Path) -> bytes:
        check_size(path.stat().st_size, self._max_mb)
        return path.read_bytes()


def _is_latex(path: Path) -> bool:
    return SUFFIXES.get(_suffix(path)) == "latex"


def _suffix(path: PurePath) -> str:
    return path.suffix.lower()
