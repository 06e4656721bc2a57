"""Decides what each chunk is: heading, table, reference, paragraph, footnote or none of these."""

import re
from itertools import pairwise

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
from ablata.ingest.formats.references import split_label

_STEP = re.compile(r"\d{1,2}: ")
_NOT_PROSE = re.compile(r"(?i)(?:key ?words|index terms|ccs concepts|acm reference format)\W|.*(?:\. ?){5}")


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
        elif chunk.kind == "other" and not _NOT_PROSE.match(chunk.first.text):
            if _is_footnote(chunk, running, layout):
                chunk.kind = "footnote"
            elif chunk in running or _is_paragraph(chunk, layout):
                chunk.kind = "paragraph"
    for chunk, below in reversed(list(pairwise(chunks))):
        if (
            chunk.kind in ("other", "paragraph")
            and chunk not in code
            and looks_like_heading(chunk, below, layout)
        ):
            chunk.kind = "heading"


def _algorithms(chunks: list[Chunk], layout: Layout) -> set[Chunk]:
    """From a caption such as "Algorithm 1", or a numbered step, to the next wide gap."""
    code: set[Chunk] = set()
    bottom = float("-inf")
    for chunk in chunks:
        label = CAPTION.match(chunk.first.text) if chunk.kind == "caption" and chunk.first.lead else None
        follows = chunk.kind == "other" and -layout.size < chunk.first.baseline - bottom < 2.1 * layout.size
        inside = (
            follows or (label and label["code"]) or (chunk.kind == "other" and _STEP.match(chunk.first.text))
        )
        bottom = chunk.last.baseline if inside else float("-inf")
        if inside:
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
    starts = [
        position + 1
        for position, chunk in enumerate(flow)
        if chunk.kind == "heading" and REFERENCES.fullmatch(read_heading(chunk, chunk.text).title)
    ]
    for start in starts or _unheaded_list(flow):
        size = next((chunk.first.size for chunk in flow[start:] if len(chunk.text) > 20), layout.size)
        for chunk in flow[start:]:
            if chunk.kind == "heading" and _ends_references(chunk, size):
                break
            if chunk.kind not in ("caption", "table") and 0.85 < chunk.first.size / size < 1.08:
                chunk.kind = "reference"


def _unheaded_list(flow: list[Chunk]) -> list[int]:
    """Physics journals, and some scans, have no heading above "[1]"."""
    labels = [
        (n, split_label(line.text)[0])
        for n, chunk in enumerate(flow)
        for line in chunk.lines
        if line.text[0] == "["
    ]
    return [n for (n, label), (_, after) in pairwise(labels) if (label, after) == ("1", "2")][-1:]


def _ends_references(heading: Chunk, size: float) -> bool:
    """An entry such as "A. Graves. Generating Sequences" can pass for a heading."""
    line = heading.first
    return line.bold or line.size > 1.08 * size or line.text.isupper() or bool(APPENDIX.match(line.text))
