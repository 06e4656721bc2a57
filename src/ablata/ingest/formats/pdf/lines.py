"""PyMuPDF's spans as lines of clean text with their geometry, in the order in which the PDF draws them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any, NamedTuple

import pymupdf

Span = dict[str, Any]

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_RAISED = str.maketrans("0123456789-−–", SUPERSCRIPTS + "⁻⁻")
_NUMERIC = re.compile(r"[−-]?\d[\d,–-]*")
_BOLD_FONT = re.compile(r"(?i)bold|black|demi|medi\b|heavy|bx|cmb\d|\.B\b|TB\b")
_ITALIC_FONT = re.compile(r"(?i)ital|obli|ti\d|\.I\b|TI\b")

# TeX draws an accent as a glyph of its own: a cedilla after its letter, the others before.
_ACCENTS = dict(
    zip(
        "¨´`ˆ˜ˇ˘˙˚˝¯¸",
        "\u0308\u0301\u0300\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327",
        strict=True,
    )
)
_ACCENTED = re.compile("([¨´`ˆ˜ˇ˘˙˚˝¯]) ?([A-Za-zı])|([cCsStT]) ?(¸) ?")
# Fonts without a Unicode map leave ligatures at their positions in TeX's encodings.
_LIGATURES = dict(
    zip(
        "\x0b\x0c\x0e\x0f\x1b\x1c\x1d\x1e\x1f",
        ["ff", "fi", "ffi", "ffl", "ff", "fi", "fl", "ffi", "ffl"],
        strict=True,
    )
)
_LIGATURE = re.compile("[\x0b\x0c\x0e\x0f\x1b-\x1f](?=[a-z]{2})|(?<=[a-z]{2})[\x0b\x0c\x1b\x1c]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\ud800-\uf8ff\ufeff\ufffd-\uffff]")


class Cell(NamedTuple):
    left: float
    right: float
    text: str


@dataclass(slots=True, eq=False)
class Line:
    """All that stands on one baseline of a column. Lengths are in points from the top left."""

    page: int
    left: float
    right: float
    baseline: float
    size: float
    font: str
    bold: bool
    italic: bool
    cells: list[Cell]
    """The pieces between gaps wider than a word space."""
    text: str
    cased: str
    """The text with small capitals in lower case, as it was typed."""
    lead: str
    """The bold words that it starts with."""

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def widest_gap(self) -> float:
        """In units of the type size."""
        gaps = (after.left - cell.right for cell, after in zip(self.cells, self.cells[1:], strict=False))
        return max(gaps, default=0) / self.size


@dataclass(slots=True)
class Page:
    width: float
    height: float
    lines: list[Line]
    margins: list[str]
    """What stands outside the text: stamps up the side and, once found, running heads."""


def read_lines(content: dict[str, Any], number: int) -> Page:
    """`content` is a page as `TextPage.extractDICT` gives it."""
    pieces = [piece for block in content["blocks"] for piece in block.get("lines", ())]
    page = Page(content["width"], content["height"], [], [])
    upright = [piece for piece in pieces if piece["dir"][0] > 0.98]
    turned = [piece for piece in pieces if piece["dir"][1] < -0.98]
    if len(turned) > 20 > len(upright):
        upright, turned = [_turn(piece, page.height) for piece in turned], upright
        page.width, page.height = page.height, page.width
    page.margins = [_clean("".join(span["text"] for span in piece["spans"])) for piece in turned]
    for piece in upright:
        line = _line(piece["spans"], number)
        if line and page.lines and _carries_on(page.lines[-1], line, page.width):
            _extend(page.lines[-1], line)
        elif line:
            page.lines.append(line)
    return page


def _turn(piece: dict[str, Any], height: float) -> dict[str, Any]:
    """Sets text upright that reads from the bottom of the page, as a wide table does."""
    for span in piece["spans"]:
        x0, y0, x1, y1 = span["bbox"]
        span["bbox"] = (height - y1, x0, height - y0, x1)
        span["origin"] = (height - span["origin"][1], span["origin"][0])
    return piece


def _clean(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = _UNPRINTABLE.sub("", _LIGATURE.sub(lambda found: _LIGATURES[found[0]], text))
        text = unicodedata.normalize("NFC", _ACCENTED.sub(_compose, text))
        text = re.sub("\xad(?=.)", "", text.rstrip()).replace("\xad", "-").replace("‐", "-")
    return " ".join(text.split())


def _compose(found: re.Match[str]) -> str:
    letter, accent = found[2] or found[3], found[1] or found[4]
    return letter.replace("ı", "i") + _ACCENTS[accent]


def _is_bold(span: Span) -> bool:
    return bool(span["flags"] & pymupdf.TEXT_FONT_BOLD or _BOLD_FONT.search(span["font"]))


def _line(spans: list[Span], page: int) -> Line | None:
    inked = [span for span in spans if not span["text"].isspace()]
    if not inked:
        return None
    main = max(inked, key=lambda span: len(span["text"]))
    capitals = main["text"].isupper()
    size = max(span["size"] for span in inked) if capitals else main["size"]
    cells = _cells(spans, size, main["origin"][1])
    if not cells or size < 1:
        return None
    text = " ".join(cell.text for cell in cells)
    lead = _bold_lead(spans) if _is_bold(inked[0]) else ""
    return Line(
        page=page,
        left=cells[0].left,
        right=cells[-1].right,
        baseline=main["origin"][1],
        size=size,
        font=main["font"],
        bold=len(lead) >= len(text) - 1 > 0
        or lead == text
        or (bool(lead) and _is_bold(main) and _is_bold(inked[-1])),
        italic=bool(main["flags"] & pymupdf.TEXT_FONT_ITALIC or _ITALIC_FONT.search(main["font"])),
        cells=cells,
        text=text,
        cased=_cased(spans, size) if capitals else text,
        lead=lead,
    )


def _cells(spans: list[Span], size: float, baseline: float) -> list[Cell]:
    cells = []
    text, left, right = "", 0.0, 0.0
    for span in spans:
        words = span["text"]
        if words.isspace():
            text += words if text else ""
            continue
        x0, _, x1, _ = span["bbox"]
        if text and x0 - right > 0.55 * size:
            cells.append(Cell(left, right, _clean(text)))
            text = ""
        if not text:
            left = x0
        if span["size"] < 0.85 * size:
            words = _scripted(words, (baseline - span["origin"][1]) / size, text)
        text += words
        right = x1
    cells.append(Cell(left, right, _clean(text)))
    return [cell for cell in cells if cell.text]


def _scripted(words: str, rise: float, before: str) -> str:
    """Keeps 10⁵ from reading as 105, and BERT_BASE as one word."""
    if rise > 0.2 and _NUMERIC.fullmatch(words.strip()):
        return words.translate(_RAISED)
    if rise < -0.08 and before[-2:].isalpha() and len(before) > 1 and len(words) > 2 and words[:3].isalpha():
        return f"_{words}"
    return words


def _bold_lead(spans: list[Span]) -> str:
    lead = ""
    for span in spans:
        if not (span["text"].isspace() or _is_bold(span)):
            break
        lead += span["text"]
    return _clean(lead)


def _cased(spans: list[Span], size: float) -> str:
    return _clean(
        "".join(span["text"].lower() if span["size"] < 0.9 * size else span["text"] for span in spans)
    )


def _carries_on(line: Line, piece: Line, page_width: float) -> bool:
    """MuPDF breaks a line at every wide gap, fraction and large operator."""
    size = max(line.size, piece.size)
    if not (-0.95 * size < piece.baseline - line.baseline < (0.9 if len(line.text) < 4 else 0.6) * size):
        return False
    if line.right < page_width / 2 < piece.left and min(line.width, piece.width) > 0.3 * page_width:
        return piece.left - line.right < 0.8 * size
    return piece.left > max(line.right - 4 * size, line.left)


def _extend(line: Line, piece: Line) -> None:
    if len(piece.text) > max(len(cell.text) for cell in line.cells):
        line.baseline, line.size, line.font, line.italic = (
            piece.baseline,
            piece.size,
            piece.font,
            piece.italic,
        )
    if line.bold and piece.lead:
        line.lead += f" {piece.lead}"
    line.bold &= piece.bold
    line.right = max(line.right, piece.right)
    line.text += f" {piece.text}"
    line.cased += f" {piece.cased}"
    line.cells += piece.cells
