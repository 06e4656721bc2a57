"""What is known of a paper from outside its text."""

import re
from datetime import date

from ablata.ingest.formats.references import arxiv_date
from ablata.schemas.document import Work

ARXIV_NAME = re.compile(
    r"(?<!\d)(?<!\d\.)(?P<new>\d\d(?:0[1-9]|1[0-2])\.(?P<number>\d{4,5}))(?!\d)"
    r"|^(?:arxiv[-_])?(?P<archive>cs|math|stat|physics|nlin|q-bio|cmp-lg|[a-z]+-(?:ph|th|mat))[-_]?"
    r"(?P<old>\d\d(?:0[1-9]|1[0-2])\d{3})(?!\d)",
    re.IGNORECASE,
)


def from_arxiv_name(name: str) -> Work:
    """The id and date in a file name such as "1706.03762v5.tar.gz". Without an id, nothing is known."""
    match = ARXIV_NAME.search(name)
    if not match:
        return Work()
    identifier = match["new"] or f"{match['archive'].lower()}/{match['old']}"
    year, month = arxiv_date(identifier)
    # arXiv changed its ids in 2007, and gave the new ones a fifth digit in 2015.
    if match["new"]:
        issued = 2007 <= year <= date.today().year and len(match["number"]) == (5 if year >= 2015 else 4)
    else:
        issued = year <= 2007
    return Work(arxiv_id=identifier, year=year, month=month) if issued else Work()


def overlay(work: Work, *stronger: Work) -> Work:
    """Each field from the last that knows it. A month stays with its year."""
    for other in stronger:
        known = {name: value for name in Work.model_fields if (value := getattr(other, name))}
        if other.year:
            known["month"] = other.month
        work = work.model_copy(update=known)
    return work
