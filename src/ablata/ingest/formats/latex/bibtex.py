"""BibTeX entries as works, for a paper's own .bib and for a user's library."""

import logging
import re

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names
from bibtexparser.model import Entry

from ablata.ingest.formats.latex.body import to_text
from ablata.ingest.formats.latex.tokens import tokenize
from ablata.ingest.formats.references import YEAR, find_arxiv_id, find_doi
from ablata.schemas.document import Work

Fields = dict[str, str]

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

# It logs each entry that it cannot parse; `parse_entries` returns them instead.
logging.getLogger("bibtexparser").setLevel(logging.ERROR)


def parse_entries(source: str) -> tuple[list[tuple[str, Fields]], list[int]]:
    """Each entry's key and raw fields, and the lines where broken entries begin."""
    library = parse_string(source)
    entries, broken = list(library.entries), []
    for block in library.failed_blocks:
        # A repeated key or field does not spoil an entry.
        if isinstance(block.ignore_error_block, Entry):
            entries.append(block.ignore_error_block)
        elif block.ignore_error_block is None:
            broken.append((block.start_line or 0) + 1)
    return [
        (entry.key, {f.key.lower(): _bare(str(f.value)) for f in entry.fields}) for entry in entries
    ], broken


def to_work(fields: Fields) -> Work:
    dated = re.search(rf"({YEAR})(?:[-/](0?[1-9]|1[0-2])\b)?", fields.get("year") or fields.get("date", ""))
    month = fields.get("month", "").lower()[:3] or (dated and dated[2]) or ""
    numbers = {name: n for n, word in enumerate(MONTHS, start=1) for name in (word, str(n), f"{n:02}")}
    places = [fields.get(name, "") for name in ("journal", "volume", "url", "doi", "note", "howpublished")]
    people = split_multiple_persons_names(fields.get("author", ""))
    return Work(
        title=plain(fields.get("title", "")),
        authors=[name for person in people if person != "others" and (name := given_first(person))],
        year=int(dated[1]) if dated else None,
        month=numbers.get(month) if dated else None,
        doi=find_doi(fields.get("doi", "").replace("\\", "")),
        arxiv_id=find_arxiv_id(f"arXiv:{fields.get('eprint', '')}") or find_arxiv_id(" ".join(places)),
    )


def given_first(person: str) -> str:
    name = parse_single_name_into_parts(person, strict=False)
    return plain(" ".join([*name.first, *name.von, *name.last]))


def plain(latex: str) -> str:
    """In BibTeX a percent sign begins no comment."""
    return to_text(tokenize(re.sub(r"(?<!\\)([%&])", r"\\\1", latex)))


def _bare(value: str) -> str:
    """The parser leaves the delimiters on the fields of a repeated entry."""
    return value[1:-1] if re.fullmatch(r'"[^"]*"|\{[^{}]*\}', value) else value
