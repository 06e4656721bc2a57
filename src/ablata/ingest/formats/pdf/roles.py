"""Decides what each chunk is: heading, table, reference, paragraph, footnote or none of these."""

import re

from ablata.ingest.formats.pdf.chunks import CAPTION, Chunk, is_running_text
from ablata.ingest.formats.pdf.headings import (
    APPENDIX,
    REFERENCES,
    is_evident_heading,
    looks_like_heading,
    read_heading,
)
from ablata.ingest.formats.pdf.layout import Layout
from ablata.ingest.formats.pdf.tables import gather_tables

_STEP = re.compile(r"\d{1,2}: ")
_CONTENTS = re.compile(r"(?:\. ?){5}")


def assign_roles(pages: list[list[Chunk]], layout: Layout) -> list[Chunk]:
    for chunks in pages:
        for chunk in chunks:
            if chunk.kind == "other" and is_evident_heading(chunk, layout):
                chunk.kind = "heading"
    gather_tables(pages, layout)
    for chunks in pages:
        _mark_prose(chunks, layout)
    flow = [chunk for chunks in pages for chunk in chunks]
    _mark_references(flow, layout)
    return flow


def _mark_prose(chunks: list[Chunk], layout: Layout) -> None:
    running = [chunk for chunk in chunks if chunk.kind == "other" and is_running_text(chunk, layout)]
    code = _algorithms(chunks, layout)
    for chunk in chunks:
        if chunk in code:
            chunk.kind = "other"
        elif chunk.kind == "other" and not _CONTENTS.search(chunk.text):
            if _is_footnote(chunk, running, layout):
                chunk.kind = "footnote"
            elif chunk in running or _is_paragraph(chunk, layout):
                chunk.kind = "paragraph"
    for chunk, after in reversed(list(zip(chunks, chunks[1:], strict=False))):
        leads_text = after.kind in ("paragraph", "heading") and chunk.overlaps(after)
        near = 0 < after.first.baseline - chunk.last.baseline < 5 * layout.size
        if (
            chunk.kind in ("other", "paragraph")
            and leads_text
            and near
            and chunk not in code
            and looks_like_heading(chunk, layout)
        ):
            chunk.kind = "heading"


def _algorithms(chunks: list[Chunk], layout: Layout) -> set[Chunk]:
    """From a caption such as "Algorithm 1" to the next wide gap."""
    code: set[Chunk] = set()
    for before, chunk in zip([None, *chunks], chunks, strict=False):
        label = CAPTION.match(chunk.first.text)
        if (label and label["code"] and chunk.kind == "caption" and chunk.first.lead) or _STEP.match(
            chunk.first.text
        ):
            code.add(chunk)
        elif before in code and before and chunk.kind == "other":
            if -layout.size < chunk.first.baseline - before.last.baseline < 2.1 * layout.size:
                code.add(chunk)
    return code


def _is_footnote(chunk: Chunk, running: list[Chunk], layout: Layout) -> bool:
    if not (
        0.65 * layout.size < chunk.first.size < 0.94 * layout.size and (chunk.wordy or "://" in chunk.text)
    ):
        return False
    column = [other.first.baseline for other in running if other.overlaps(chunk)]
    return bool(column) and max(column) < chunk.first.baseline


def _is_paragraph(chunk: Chunk, layout: Layout) -> bool:
    if not chunk.wordy:
        return False
    if len(chunk.lines) > 1 and chunk.right - chunk.left > 0.7 * layout.column_width:
        return chunk.first.size > 0.78 * layout.size
    in_body_type = layout.in_body_size(chunk.first) and chunk.first.font[:6] == layout.font[:6]
    return in_body_type and not re.match(r"\([a-z]\) [^.]*\.?$", chunk.text)


def _mark_references(flow: list[Chunk], layout: Layout) -> None:
    """A list runs from its heading to the next, in the type of its first entry."""
    size: float | None = None
    inside = False
    for chunk in flow:
        if chunk.kind == "heading" and REFERENCES.fullmatch(read_heading(chunk, chunk.text).title):
            inside, size = True, None
        elif inside and chunk.kind == "heading" and _ends_references(chunk, size or layout.size):
            inside = False
        elif inside and chunk.kind not in ("caption", "table"):
            size = size or (chunk.first.size if len(chunk.text) > 20 else None)
            if abs(chunk.first.size - (size or chunk.first.size)) < 0.08 * chunk.first.size:
                chunk.kind = "reference"


def _ends_references(heading: Chunk, size: float) -> bool:
    """An entry such as "A. Graves. Generating Sequences" can pass for a heading."""
    line = heading.first
    return line.bold or line.size > 1.08 * size or line.cased != line.text or bool(APPENDIX.match(line.text))
