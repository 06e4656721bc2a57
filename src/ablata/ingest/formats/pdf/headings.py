"""Tells headings from other emphasised text, and reads their numbers."""

import re
from typing import NamedTuple

from ablata.ingest.formats.pdf.chunks import Chunk
from ablata.ingest.formats.pdf.layout import Layout

RUN_IN_LEVEL = 4
REFERENCES = re.compile(
    r"(?i)references?(?: and notes| cited)?|bibliography|literature cited|works cited|参考文献"
)
APPENDIX = re.compile(r"(?i)appendi(?:x|ces)\b|supplementa(?:ry|l)\b")
_CUSTOMARY = re.compile(
    rf"{REFERENCES.pattern}|abstract|introduction|related works?|conclusions?|acknowledge?ments?"
    r"|appendi(?:x|ces)|supplementa(?:ry|l) (?:materials?|information)"
)
_NUMBERED = re.compile(
    r"(?:(?i:appendix|chapter) (?P<named>[A-Z]|\d{1,2}|[IVX]+)\b[.:]?"
    r"|(?P<number>(?:\d{1,2}|[A-Z])(?:\.\d{1,2}){0,3}|[IVX]{2,5})(?P<stop>[.)]?))"
    r" (?:[-–—] )?(?P<title>[^\W\d].+|\d[A-Za-z].+)"
)
_STATEMENT = re.compile(
    r"(?i)(?:theorem|lemma|proposition|corollary|definition|remark|assumption|proof\.|example \d)"
)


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
    if len(chunk.lines) > 3 or len(line.text) > 120 or line.size < 0.78 * layout.size:
        return False
    number, title = read_heading(chunk, chunk.text)
    stressed = line.bold or line.size > 1.08 * layout.size or title.isupper()
    if (_CUSTOMARY.fullmatch(title) and title[0] != title[0].lower()) or title == "参考文献":
        return stressed or len(title) > 7
    if (
        not number
        or title[0].islower()
        or line.size < 0.88 * layout.size
        or not _reads_as_title(chunk, title)
    ):
        return False
    styled = line.italic or line.font != layout.font
    return stressed or (styled and ("." in number or number.isalpha()) and not chunk.text.endswith(","))


def looks_like_heading(chunk: Chunk, layout: Layout) -> bool:
    """One that only its type gives away. Labels in figures look the same."""
    line = chunk.first
    if len(chunk.lines) > 2 or line.size < 0.95 * layout.size or _STATEMENT.match(line.text):
        return False
    stressed = all(line.bold for line in chunk.lines) or line.size > 1.12 * layout.size or line.text.isupper()
    return (
        stressed
        and line.text[0].isalpha()
        and not line.text[0].islower()
        and _reads_as_title(chunk, chunk.text)
    )


def _reads_as_title(chunk: Chunk, title: str) -> bool:
    cells = chunk.first.cells
    spread = len(cells) > 2 and cells[-1].left - cells[-2].right > 1.5 * chunk.first.size
    letters = sum(map(str.isalpha, title))
    return not spread and "=" not in title and letters >= max(0.55 * len(title), 2) and len(title) < 160


def run_in_heading(chunk: Chunk) -> str:
    """The bold words that open a paragraph, if they are no part of its first sentence."""
    line = chunk.first
    lead = line.lead
    if not lead or not chunk.text.startswith(lead) or not lead[0].isalnum() or _STATEMENT.match(lead):
        return ""
    rest = chunk.text[len(lead) :]
    stopped = lead.endswith((".", "?")) or rest.startswith(". ")
    spaced = len(line.cells) > 1 and line.cells[0].text == lead and not lead.endswith(":")
    return lead if (stopped or spaced) and rest.lstrip(". ")[:1].isupper() and len(lead) > 3 else ""


class Outline:
    """Gives each heading in turn its level, and notices where the appendix begins."""

    def __init__(self, headings: list[Chunk]) -> None:
        numbers = {read_heading(chunk, chunk.text).number for chunk in headings}
        self._roman = "II" in numbers
        self._top_size = max(
            (chunk.first.size for chunk in headings if _CUSTOMARY.search(chunk.text)), default=0
        )
        self._numbered_level = 1
        self.appendix = False

    def enter(self, chunk: Chunk, heading: Heading) -> int:
        number = heading.number
        lettered = number[:1].isalpha() and not self._roman
        if APPENDIX.match(chunk.text) or (lettered and number[0] == "A"):
            self.appendix = True
        if not number:
            top = chunk.first.size > 0.97 * self._top_size and not (self._roman and chunk.first.italic)
            return 1 if top or _CUSTOMARY.fullmatch(heading.title) else min(self._numbered_level + 1, 3)
        self._numbered_level = (
            self._roman_level(chunk, number) if self._roman else min(number.count(".") + 1, 3)
        )
        return self._numbered_level

    def _roman_level(self, chunk: Chunk, number: str) -> int:
        """IEEE numbers its levels I., A. and 1)."""
        if APPENDIX.match(chunk.text) or (set(number) <= set("IVX") and not chunk.first.italic):
            return 1
        return 2 if number.isalpha() else 3
