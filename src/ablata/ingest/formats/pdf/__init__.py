"""Reads a PDF from the fonts and boxes of its text alone.

pages -> lines -> margins -> chunks -> roles (headings, tables) -> flow -> Document
"""

from ablata.ingest.formats.builder import DocumentBuilder
from ablata.ingest.formats.markers import find_citations
from ablata.ingest.formats.pdf.bibliography import split_entries
from ablata.ingest.formats.pdf.chunks import Chunk, chunk_page
from ablata.ingest.formats.pdf.flow import mend, open_abstract, write
from ablata.ingest.formats.pdf.front import is_cover, read_front
from ablata.ingest.formats.pdf.imprint import read_imprint
from ablata.ingest.formats.pdf.layout import measure
from ablata.ingest.formats.pdf.margins import strip_margins
from ablata.ingest.formats.pdf.pages import open_pdf, read_pages
from ablata.ingest.formats.pdf.roles import assign_roles
from ablata.ingest.formats.pdf.words import Joiner
from ablata.ingest.formats.references import parse_reference
from ablata.schemas.document import Document, Reference


def read_pdf(content: bytes, *, max_pages: int, password: str | None = None) -> Document:
    with open_pdf(content, max_pages, password) as pdf:
        pages = read_pages(pdf)
        metadata = pdf.metadata or {}
    strip_margins(pages)
    pages = [page for page in pages if page.lines]
    cover = pages.pop(0).lines if len(pages) > 1 and is_cover(pages[0]) else []
    layout = measure(pages)
    joiner = Joiner(line for page in pages for line in page.lines)
    chunks = [chunk_page(page, layout) for page in pages]

    front = read_front(pages[0], chunks[0], metadata.get("title", ""), layout, joiner)
    masthead = [Chunk(chunk.lines) for chunk in chunks[0][: front.length]]
    del chunks[0][: front.length]
    body = assign_roles(chunks, layout)
    open_abstract(body)
    references = _references(body, joiner)

    aside = masthead + [chunk for chunk in chunks[0] if chunk.kind in ("footnote", "other")]
    notes = pages[0].margins + [chunk.text for chunk in aside] + [line.text for line in cover]
    work = read_imprint(notes, metadata.get("creationDate", ""), references)
    work.title, work.authors = front.title, front.authors

    builder = DocumentBuilder()
    write(mend(masthead + body, layout), builder, joiner, keep_marks=False)
    document = builder.build(work, references)
    document.citations = find_citations(document.text, references)
    return document


def _references(chunks: list[Chunk], joiner: Joiner) -> list[Reference]:
    lines = [line for chunk in chunks if chunk.kind == "reference" for line in chunk.lines]
    return [parse_reference(joiner.join(line.text for line in entry)) for entry in split_entries(lines)]
