"""Takes running heads, page numbers and line numbers out of the pages."""

import re
from collections import Counter

from ablata.ingest.formats.pdf.lines import Line, Page

_DIGITS = re.compile(r"[\d\s]+")
_PAGE_NUMBER = re.compile(r"(?i)[-– ]*(?:page )?(?:\d{1,5}(?: ?(?:of|/) ?\d+)?|[ivx]{1,5})[-– ]*")
_LINE_NUMBERS_ON_A_PAGE = 12


def strip_margins(pages: list[Page]) -> None:
    for page in pages:
        _strip_line_numbers(page)
    outermost = [_outermost(page) for page in pages]
    repeats = Counter(key for lines in outermost for key in {_place(line) for line in lines})
    for page, lines in zip(pages, outermost, strict=True):
        dropped = [
            line
            for line in lines
            if repeats[_place(line)] >= min(3, max(len(pages) // 2, 2)) or _PAGE_NUMBER.fullmatch(line.text)
        ]
        page.margins += [line.text for line in dropped]
        page.lines = [line for line in page.lines if line not in dropped]


def _place(line: Line) -> tuple[str, int]:
    return _DIGITS.sub("", line.text), round(line.baseline / 8)


def _outermost(page: Page) -> list[Line]:
    heights = [line.baseline for line in page.lines]
    top = min(min(heights, default=0) + 12, 0.15 * page.height)
    bottom = max(max(heights, default=0) - 12, 0.82 * page.height)
    return [line for line in page.lines if not top < line.baseline < bottom]


def _strip_line_numbers(page: Page) -> None:
    """They are a stack of bare, rising numbers beside all the words."""
    for side in (0, -1):
        numbered = [line for line in page.lines if line.cells[side].text.isdecimal()]
        if len(numbered) < _LINE_NUMBERS_ON_A_PAGE:
            continue
        words = [cell for line in page.lines for cell in line.cells if len(cell.text) > 25]
        left = min((cell.left for cell in words), default=0)
        right = max((cell.right for cell in words), default=page.width)
        outside = [
            line
            for line in numbered
            if not left - 2 < line.cells[side].right or line.cells[side].left > right
        ]
        if len({line.cells[side].text for line in outside}) < _LINE_NUMBERS_ON_A_PAGE:
            continue
        for line in outside:
            _remove_cell(line, side)
        page.lines = [line for line in page.lines if line.cells]


def _remove_cell(line: Line, side: int) -> None:
    number = line.cells.pop(side).text
    if line.cells:
        line.left, line.right = line.cells[0].left, line.cells[-1].right
        line.text = " ".join(cell.text for cell in line.cells)
        line.cased = (line.cased.removesuffix(number) if side else line.cased.removeprefix(number)).strip()
