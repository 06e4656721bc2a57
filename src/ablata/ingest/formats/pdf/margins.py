"""Takes running heads, page numbers, line numbers and margin notes out of the pages."""

import re
from collections import Counter

from ablata.ingest.formats.pdf.chunks import CAPTION
from ablata.ingest.formats.pdf.lines import Cell, Line, Page

_NOT_LETTERS = re.compile(r"[\W\d]+")
_PAGE_NUMBER = re.compile(r"(?i)[-– ]*(?:page )?(?:\d{1,5}(?: ?(?:of|/) ?\d+)?|[ivx]{1,5})[-– ]*")
_NOTE = re.compile(r"(?!\[).*[a-z]{3}")
_LINE_NUMBERS_ON_A_PAGE = 12


def strip_margins(pages: list[Page]) -> None:
    for page in pages:
        _strip_sides(page)
    outermost = [{line: _place(line, page) for line in _outermost(page)} for page in pages]
    repeats = Counter(place for lines in outermost for place in set(lines.values()))
    often = min(3, max(len(pages) // 2, 2))
    for page, lines in zip(pages, outermost, strict=True):
        dropped = [
            line
            for line, place in lines.items()
            if repeats[place] >= often or _PAGE_NUMBER.fullmatch(line.text)
        ]
        page.margins += [line.text for line in dropped]
        page.lines = [line for line in page.lines if line not in dropped]


def _place(line: Line, page: Page) -> tuple[str, bool, int]:
    return _NOT_LETTERS.sub("", line.text) or line.text, line.baseline < page.height / 2, round(line.size)


def _outermost(page: Page) -> list[Line]:
    """The lines at the top and the bottom, if a gap sets them apart from the rest."""
    heights = [line.baseline for line in page.lines]
    top = min(min(heights, default=0) + 12, 0.15 * page.height)
    bottom = max(max(heights, default=0) - 12, 0.82 * page.height)
    inner = [height for height in heights if top < height < bottom]
    edges = [
        ([line for line in page.lines if line.baseline <= top], min(inner, default=page.height)),
        ([line for line in page.lines if line.baseline >= bottom], max(inner, default=0)),
    ]
    outermost = []
    for lines, text in edges:
        apart = all(abs(line.baseline - text) > 1.4 * line.size for line in lines)
        outermost += [
            line for line in lines if _PAGE_NUMBER.fullmatch(line.text) or (apart and not _heads_float(line))
        ]
    return outermost


def _heads_float(line: Line) -> bool:
    """Like tables on several pages repeat at the top too."""
    return bool(CAPTION.match(line.text)) or len(line.cells) > max(3, len(line.text) / 12)


def _strip_sides(page: Page) -> None:
    text = [cell for line in page.lines for cell in line.cells if len(cell.text) > 35]
    if len(text) < 5:
        return
    left, right = min(cell.left for cell in text), max(cell.right for cell in text)
    beside = [
        (line, cell)
        for line in page.lines
        for cell in {line.cells[0], line.cells[-1]}
        if cell.right < left - 2 or cell.left > right + 2
    ]
    numbers = [(line, cell) for line, cell in beside if cell.text.isdecimal()]
    notes = [(line, cell) for line, cell in beside if len(line.cells) < 3 and _NOTE.match(cell.text)]
    if len({cell.text for _, cell in numbers}) < max(_LINE_NUMBERS_ON_A_PAGE, 0.45 * len(text)):
        numbers = []
    # Beside narrower text there may be a second column, not a margin.
    if len(notes) < 2 or right - left < 0.55 * page.width:
        notes = []
    for line, cell in numbers + notes:
        _remove(cell, line)
    page.margins += [cell.text for _, cell in notes]
    page.lines = [line for line in page.lines if line.cells]


def _remove(cell: Cell, line: Line) -> None:
    first = cell == line.cells[0]
    line.cells.remove(cell)
    if line.cells:
        line.left, line.right = line.cells[0].left, line.cells[-1].right
        line.text = " ".join(cell.text for cell in line.cells)
        line.cased = line.cased[len(cell.text) + 1 :] if first else line.cased[: -len(cell.text) - 1]
