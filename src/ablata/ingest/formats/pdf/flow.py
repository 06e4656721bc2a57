"""Writes the chunks out as blocks, with each paragraph whole and the floats that cut it after it."""

from dataclasses import replace

from ablata.ingest.formats.builder import DocumentBuilder
from ablata.ingest.formats.pdf.chunks import BULLET, Chunk, ends_sentence
from ablata.ingest.formats.pdf.front import ABSTRACT
from ablata.ingest.formats.pdf.headings import REFERENCES, RUN_IN_LEVEL, Outline, read_heading, run_in_heading
from ablata.ingest.formats.pdf.layout import Layout
from ablata.ingest.formats.pdf.words import Joiner, without_marks
from ablata.schemas.document import PageRun


def mend(chunks: list[Chunk], layout: Layout) -> list[Chunk]:
    """Joins the parts of each paragraph, and the neighbours that are not prose."""
    mended: list[Chunk] = []
    paragraph: Chunk | None = None
    tail = 0  # Where the chunks that follow the last part of `paragraph` begin.
    for chunk in chunks:
        last = mended[-1] if mended else None
        if chunk.kind == "paragraph" and paragraph and _resumes(paragraph, mended[tail:], chunk, layout):
            paragraph.lines += chunk.lines
            tail = len(mended)
        elif last and last.kind == chunk.kind == "other" and last.first.page == chunk.first.page:
            last.lines += chunk.lines
        else:
            mended.append(Chunk(list(chunk.lines), chunk.kind, chunk.rows))
            if chunk.kind in ("paragraph", "heading", "reference"):
                paragraph, tail = mended[-1] if chunk.kind == "paragraph" else None, len(mended)
    return mended


def _resumes(paragraph: Chunk, between: list[Chunk], chunk: Chunk, layout: Layout) -> bool:
    end, start = paragraph.last, chunk.first
    if abs(end.size - start.size) > 0.08 * end.size or run_in_heading(chunk):
        return False
    if BULLET.match(start.text) and (ends_sentence(end) or not start.text[0].isalnum()):
        return False
    turned = start.page != end.page or start.baseline < end.baseline
    if not between and not ends_sentence(end) and start.text[0].islower():
        return True
    floated = any(other.kind in ("caption", "footnote") for other in between)
    if between and not floated and (not turned or _lies_under(between[0], paragraph)):
        return False
    widest = max(line.width for line in paragraph.lines[-3:])
    full = end.width > 0.9 * (widest if len(paragraph.lines) > 1 else layout.column_width)
    if not ends_sentence(end):
        return full and (turned or floated or start.baseline - end.baseline < 2 * end.size)
    flush = len(chunk.lines) == 1 or abs(start.left - chunk.lines[1].left) < 0.4 * start.size
    return (turned or floated) and end.width > 0.99 * widest and full and flush and not start.lead


def _lies_under(formula: Chunk, paragraph: Chunk) -> bool:
    line, end = formula.first, paragraph.last
    return line.page == end.page and 0 < line.baseline - end.baseline < 3 * end.size


def write(chunks: list[Chunk], builder: DocumentBuilder, joiner: Joiner, *, keep_marks: bool) -> None:
    outline = Outline([chunk for chunk in chunks if chunk.kind == "heading"])
    for chunk in chunks:
        page = [PageRun(start=0, page=chunk.first.page)]
        if chunk.kind == "heading":
            heading = read_heading(chunk, without_marks(joiner.join(line.cased for line in chunk.lines)))
            if not REFERENCES.fullmatch(heading.title):
                level = outline.enter(chunk, heading)
                title = "Abstract" if ABSTRACT.fullmatch(heading.title) else heading.title
                builder.heading(title, level=level, appendix=outline.appendix, pages=page)
        elif chunk.kind == "table":
            builder.table(([without_marks(cell) for cell in row] for row in chunk.rows), pages=page)
        elif chunk.kind != "reference":
            lines = chunk.lines
            if chunk.kind == "paragraph" and (lead := run_in_heading(chunk)):
                builder.heading(lead.rstrip("."), level=RUN_IN_LEVEL, appendix=outline.appendix, pages=page)
                lines = [replace(lines[0], text=lines[0].text.removeprefix(lead).lstrip(". ")), *lines[1:]]
            text, pages = joiner.join_pages(lines, keep_marks=keep_marks)
            builder.add(chunk.kind, text, pages=pages)


def open_abstract(chunks: list[Chunk]) -> None:
    """Gives the abstract a heading of its own, where it has none or one that runs into its text."""
    if not chunks or chunks[0].kind == "heading":
        return
    first = chunks[0].first
    label = ABSTRACT.match(first.text)
    if not label and not any(chunk.kind == "heading" for chunk in chunks[1:6]):
        return
    if rest := first.text[label.end() if label else 0 :]:
        chunks[0].lines[0] = replace(first, text=rest, lead="")
    else:
        del chunks[0].lines[0]
    body = [Chunk(chunks[0].lines, "paragraph")] if chunks[0].lines else []
    chunks[:1] = [Chunk([replace(first, text="Abstract", cased="Abstract")], "heading"), *body]
