"""An arXiv or Overleaf archive to its files, in memory: no name in it can reach the disk."""

import gzip
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO

from ablata.ingest.formats.latex.files import candidates, is_main, used_files
from ablata.schemas.errors import AblataError

MAX_EXPANDED_MB = 250
MAX_MEMBERS = 10_000
MAIN_SUFFIXES = (".tex", ".ltx", ".latex")
TEXT_SUFFIXES = (*MAIN_SUFFIXES, ".bbl", ".bib", ".sty", ".txt", ".tikz", ".inc")

Member = tuple[str, int, Callable[[], bytes]]


def unpack(content: bytes) -> dict[str, bytes]:
    """The text files, with the paper's main file first."""
    files, total = {}, 0
    try:
        for count, (name, size, load) in enumerate(_members(content), start=1):
            total += size
            _check_limits(total, count)
            path = posixpath.normpath(name)
            hidden = path.startswith("/") or any(part.startswith(".") for part in path.split("/"))
            if size and not hidden and (path.lower().endswith(TEXT_SUFFIXES)):
                files[path] = load()
    except (OSError, EOFError, RuntimeError, zlib.error, tarfile.TarError, zipfile.BadZipFile) as error:
        raise AblataError(f"The archive is damaged or locked ({error}).", "Download it again.") from error
    mains = [path for path in sorted(files) if path.lower().endswith(MAIN_SUFFIXES) and is_main(files[path])]
    if not mains:
        raise AblataError(
            "The archive holds no LaTeX document.", "If it holds PDFs, unpack it and add those."
        )
    main = max(mains, key=partial(_weight, files))
    return {main: files[main], **files}


def _check_limits(size: int, members: int = 1) -> None:
    if size > MAX_EXPANDED_MB << 20 or members > MAX_MEMBERS:
        raise AblataError(
            f"The archive expands to more than {MAX_EXPANDED_MB} MB or {MAX_MEMBERS:,} files.",
            "Unpack it, and add the paper's main .tex file.",
        )


def _members(content: bytes) -> Iterator[Member]:
    if content.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(content)) as zipped:
            for info in zipped.infolist():
                yield info.filename, info.file_size, partial(zipped.read, info)
        return
    if content.startswith(b"\x1f\x8b"):
        content = gzip.GzipFile(fileobj=BytesIO(content)).read((MAX_EXPANDED_MB << 20) + 1)
        _check_limits(len(content))
    if content[257:262] != b"ustar":
        # arXiv sends a paper of one file as that file, compressed.
        yield "main.tex", len(content), lambda: content
        return
    with tarfile.open(fileobj=BytesIO(content), mode="r:") as tar:
        for member in tar:
            # A link counts towards the limit, and is never followed.
            file = tar.extractfile(member) if member.isfile() else None
            yield member.name, member.size if file else 0, file.read if file else bytes


def _weight(files: dict[str, bytes], main: str) -> tuple[bool, int]:
    """Beside templates, replies and supplements, the paper has a compiled bibliography and the most text."""
    folders = (posixpath.dirname(main), "")
    parts = {path for name, suffix in used_files(files[main]) for path in candidates(name, suffix, folders)}
    size = sum(len(files[path]) for path in {main, *parts} if path in files and path.endswith(MAIN_SUFFIXES))
    return posixpath.splitext(main)[0] + ".bbl" in files, size
