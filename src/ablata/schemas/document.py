"""A paper as one text with layers of spans, whatever format it came in."""

from bisect import bisect_right
from typing import Literal

from pydantic import BaseModel


class Work(BaseModel):
    """What identifies a publication. What is unknown stays empty."""

    title: str = ""
    authors: list[str] = []
    """Each as "Given Family"."""
    year: int | None = None
    month: int | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    """Without its version."""


class Reference(Work):
    """An entry of a reference list."""

    text: str = ""
    key: str | None = None
    """The citation key, where the source has one. LaTeX without a bibliography has nothing else."""


class Span(BaseModel):
    start: int
    end: int


BlockKind = Literal["paragraph", "heading", "caption", "table", "footnote", "other"]


class Block(Span):
    """A paragraph is whole and on one line, even across columns, pages and floats.

    A table has a line for each row and a tab between cells, and lies next to its caption.
    `other` is what is not prose: front matter, formulas, algorithms and the labels of figures.
    """

    kind: BlockKind


class Section(Span):
    """From a heading to the next of any level. The abstract is the section titled "Abstract"."""

    title: str
    """Without its number."""
    level: int = 1
    appendix: bool = False


class Citation(Span):
    """A marker such as "[3, 5]", "(Kingma & Ba, 2015)" or "Devlin et al. (2019)"."""

    references: list[int]
    """Positions in `Document.references`; empty when the entry was not found."""


class PageRun(BaseModel):
    """Text from `start` to the next run lies on this page. A page can have several runs."""

    start: int
    page: int


class Quote(BaseModel):
    """A paper's own words, with the page that holds most of them. Sources without pages have none."""

    text: str
    page: int | None = None


class Document(BaseModel):
    """Every layer is in text order. The reference list is not part of `text`."""

    work: Work
    text: str
    blocks: list[Block] = []
    sections: list[Section] = []
    citations: list[Citation] = []
    references: list[Reference] = []
    pages: list[PageRun] = []

    def quote(self, start: int, end: int) -> Quote:
        run = bisect_right(self.pages, (start + end) // 2, key=lambda run: run.start)
        return Quote(text=self.text[start:end], page=self.pages[run - 1].page if run else None)
