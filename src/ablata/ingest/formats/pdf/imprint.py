"""When and under which identifiers a paper appeared, from what its first page prints."""

import re
from collections.abc import Iterable
from datetime import date

from ablata.ingest.formats.pdf.chunks import Chunk
from ablata.ingest.formats.pdf.lines import Page
from ablata.ingest.formats.references import YEAR, arxiv_date, find_arxiv_id, find_doi
from ablata.schemas.document import Reference, Work

_STAMP = re.compile(r"arXiv:\S+v\d+ ")
_PUBLISHED = re.compile(
    r"(?i)©|\(c\)|c ?⃝|copyright|proceedings|conference|workshop|symposium|journal|transactions"
    r"|published|accepted|\bvol(?:\.|ume)|preprint|under review|\bdoi\b|\bISBN\b"
)
# Templates print these until the publisher fills in the real one; deposits are the paper's data.
_NOT_ITS_DOI = re.compile(r"nnn|xxx|1122445\.1122456|1234567|/123(?:_4|5)?$|000000|zenodo|figshare")
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z.]*"
_DATED = re.compile(rf"(?:\d\d? )?{_MONTH},? (?:\d\d?\w*, )?{YEAR}")
_YEAR = re.compile(rf"(?<![\d/.–-]){YEAR}(?![\d–])")


def notes_on(page: Page, chunks: list[Chunk]) -> list[str]:
    """What the first page prints around its text."""
    edge = 0.07 * page.height
    return page.margins + [
        chunk.text
        for chunk in chunks
        if chunk.kind in ("footnote", "other") or not edge < chunk.first.baseline < page.height - edge
    ]


def read_imprint(notes: list[str], created: str, references: Iterable[Reference]) -> Work:
    """`created` is the PDF's own date."""
    arxiv_id = next((find_arxiv_id(note) for note in notes if _STAMP.match(note)), None)
    doi = next((doi for doi in map(find_doi, notes) if doi and not _NOT_ITS_DOI.search(doi)), None)
    made = int(created[2:6]) if re.match(f"D:{YEAR}", created) else None
    cited = [reference.year for reference in references if reference.year]
    newest = max((year for year in cited if year <= (made or date.today().year) + 1), default=None)
    printed = _printed_year(notes, newest)
    if arxiv_id:
        year, month = arxiv_date(arxiv_id)
        # Some papers reach arXiv years after they were published.
        if not (printed and newest and newest <= printed < year - 1):
            return Work(year=year, month=month, arxiv_id=arxiv_id, doi=doi)
    # A file can be made long after its paper, but few papers cite nothing from their last two years.
    if made and newest:
        made = max(made, newest) if made <= newest + 2 else newest + 1
    return Work(year=printed or made or newest, arxiv_id=arxiv_id, doi=doi)


def _printed_year(notes: list[str], newest_cited: int | None) -> int | None:
    """A year before the newest reference is left over from a template."""
    lines = [
        note
        for note in notes
        if not _STAMP.match(note) and (_PUBLISHED.search(note) or _DATED.fullmatch(note))
    ]
    years = [int(year) for line in lines for year in _YEAR.findall(line)]
    plausible = [year for year in years if year >= (newest_cited or 0) - 1]
    return max(plausible, key=lambda year: (plausible.count(year), -year), default=None)
