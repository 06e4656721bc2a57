"""Tells headings from other emphasised text, and reads their numbers."""

import re
from itertools import accumulate
from statistics import median_high
from typing import NamedTuple

from ablata.ingest.formats.pdf.chunks import Chunk, is_row
from ablata.ingest.formats.pdf.layout import Layout

_RUN_IN_LEVEL = 4
REFERENCES = re.compile(
    r"(?i)references?(?: and notes| cited)?|bibliography|literature cited|works cited|参考文献"
)
APPENDIX = re.compile(r"(?i)appendi(?:x|ces)\b|supplementa(?:ry|l)\b")
_CUSTOMARY = re.compile(
    rf"{REFERENCES.pattern}|abstract|introduction|related works?|conclusions?|acknowledge?ments?"
    r"|appendi(?:x|ces)|supplementa(?:ry|l) (?:materials?|information)"
)
_CLOSING = re.compile(r"(?i)conclu|acknowledg|discussion")
_NUMBERED = re.compile(
    r"(?:(?i:appendix|chapter) (?P<named>[A-Z]|\d{1,2}|[IVX]+)\b[.:]?"
    r"|(?P<number>(?:\d{1,2}|[A-Z])(?:\.\d{1,2}){0,3}|[IVX]{2,5})(?P<stop>[.)]?))"
    r" (?:[-–—] )?(?P<title>[^\W\d].+|\d[A-Za-z].+)"
)
_STATEMENT = re.compile(
    r"(?i)(?:theorem|lemma|proposition|corollary|definition|remark|assumption|proof\.|example \d)"
)


_NO_TITLE = re.compile(r"[=¼{}∈≤≥∑]|^(?:Key ?words|Index Terms)\W+\w")


class Heading(NamedTuple):
    number: str
    title: str


def read_heading(chunk: Chunk, text: str) -> Heading:
    found = _NUMBERED.fullmatch(text)
    # The "A" of "A Simple Baseline" is followed by an ordinary space.
    if not found or (found["number"] == "A" and not found["stop"] and chunk.first.cells[0].text != "A"):
        return Heading("", text.rstrip(".:"))
    return Heading(found["named"] or found["number"], found["title"].rstrip(".:"))


def is_evident_heading(chunk: Chunk, layout: Layout) -> bool:
    """One that its number or customary name gives away, wherever it stands."""
    line = chunk.first
    if len(chunk.lines) > 3 or len(line.text) > 120 or line.size < 0.7 * layout.size or is_row(line):
        return False
    number, title = read_heading(chunk, chunk.text)
    stressed = line.bold or line.size > 1.08 * layout.size or title.isupper() or line.cased != line.text
    if _CUSTOMARY.fullmatch(title) and not title.islower():
        return line.size > 0.85 * layout.size or bool(REFERENCES.fullmatch(title))
    if not number or line.size < 0.88 * layout.size or not _reads_as_title(title):
        return False
    if title[0].islower():
        return stressed and line.cells[0].text.rstrip(".") == number and not number.isalpha()
    styled = line.italic or line.font != layout.font
    return stressed or (styled and ("." in number or number.isalpha()) and not chunk.text.endswith(","))


def looks_like_heading(chunk: Chunk, below: Chunk, layout: Layout) -> bool:
    """One that only its type gives away. Labels in figures look the same, but lead to no text."""
    line = chunk.first
    near = 0 < below.first.baseline - chunk.last.baseline < 5 * layout.size and chunk.overlaps(below)
    if not near or below.kind not in ("paragraph", "heading") or len(chunk.lines) > 2 or is_row(line):
        return False
    if line.size < 0.9 * layout.size or not line.text[0].isalpha() or line.text[0].islower():
        return False
    stressed = all(line.bold for line in chunk.lines) or line.size > 1.12 * layout.size or line.text.isupper()
    flush = abs(chunk.left - below.left) < 1 and len(below.lines) > 1 and below.first.font == layout.font
    styled = (
        flush
        and chunk.wordy
        and line.font != layout.font
        and chunk.text[-1].isalpha()
        and len(chunk.text) < 60
    )
    return (stressed or styled) and _reads_as_title(chunk.text) and not _STATEMENT.match(line.text)


def _reads_as_title(title: str) -> bool:
    letters = sum(len(word) for word in re.findall(r"[^\W\d_]{2,}", title))
    return letters >= max(0.55 * len(title), 2) and len(title) < 160 and not _NO_TITLE.search(title)


def run_in_heading(chunk: Chunk) -> str:
    """The bold words that open a paragraph, if they are no part of its first sentence."""
    line = chunk.first
    lead = line.lead
    if len(lead) < 3 or not chunk.text.startswith(lead) or not lead[0].isalnum() or _STATEMENT.match(lead):
        return ""
    rest = chunk.text[len(lead) :]
    stopped = lead.endswith((".", "?")) or rest.startswith(". ")
    breaks = accumulate(len(cell.text) + 1 for cell in line.cells)
    spaced = len(lead) + 1 in breaks and not lead.endswith(":")
    return lead if (stopped or spaced) and rest.lstrip(". ")[:1].isupper() and _reads_as_title(lead) else ""


class Outline:
    """Gives each heading in turn its level, and notices where the appendix begins."""

    def __init__(self, headings: list[Chunk]) -> None:
        self._roman = any(read_heading(chunk, chunk.text).number == "II" for chunk in headings)
        sizes = [
            chunk.first.size
            for chunk in headings
            if _CUSTOMARY.fullmatch(read_heading(chunk, chunk.text).title)
        ]
        self._top_size = median_high(sizes or [0])
        self._numbered_level = 1
        self._closing = False
        self.appendix = False

    def enter(self, chunk: Chunk, heading: Heading) -> int:
        number, title = heading
        lettered = number == "A" and self._closing and not self._roman
        if lettered or APPENDIX.match(chunk.text) or APPENDIX.match(title) or REFERENCES.fullmatch(title):
            self.appendix = True
        if chunk.kind != "heading":
            return 1 if title.startswith("Acknowledg") else _RUN_IN_LEVEL
        if number:
            level = self._numbered_level = self._level_of(chunk, number)
        else:
            top = chunk.first.size > 0.97 * self._top_size and not chunk.first.italic
            level = 1 if top or _CUSTOMARY.fullmatch(title) else min(self._numbered_level + 1, 3)
        if level == 1:
            self._closing = bool(_CLOSING.search(title))
        return level

    def _level_of(self, chunk: Chunk, number: str) -> int:
        """IEEE numbers its levels I., A. and 1)."""
        if APPENDIX.match(chunk.text) or (
            self._roman and set(number) <= set("IVX") and not chunk.first.italic
        ):
            return 1
        if number.isalpha():
            return 1 if self.appendix and not self._roman else 2
        return 3 if self._roman and number.isdecimal() else min(number.count(".") + 1, 3)
