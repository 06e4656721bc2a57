"""Splits the lines of a reference list into entries."""

import re
from itertools import pairwise

from ablata.ingest.formats.pdf.layout import Layout
from ablata.ingest.formats.pdf.lines import Line
from ablata.ingest.formats.references import split_label

_LONGEST_ENTRY = 40


def split_entries(lines: list[Line], layout: Layout) -> list[list[Line]]:
    """By labels if the list has them, else by hanging indents, else by gaps and short lines."""
    starts = _labelled(lines) or _outdented(lines) or _spaced(lines, layout)
    bounds = sorted({0, *starts, len(lines)})
    return [_entry(lines[start:end]) for start, end in pairwise(bounds)]


def _entry(lines: list[Line]) -> list[Line]:
    """Leaves out what follows the list with no heading: biographies, the labels of a figure."""
    for count, (line, after) in enumerate(pairwise(lines), start=1):
        if after.page == line.page and after.baseline - line.baseline > 3 * line.size:
            return lines[:count]
    return lines[:_LONGEST_ENTRY]


def _labelled(lines: list[Line]) -> list[int]:
    starts: list[int] = []
    expected = 1
    for position, line in enumerate(lines):
        label = split_label(line.text)[0] or line.text.rstrip(".")
        if (
            line.text[0] == "["
            and lines[0].text[0] == "["
            and not re.match(r"\[(?:Online|[A-Z]\]|[a-z]{2}\.)", line.text)
        ):
            starts.append(position)
        elif label.isdecimal() and len(label) < 4 and expected <= int(label) <= expected + 1:
            starts.append(position)
            expected = int(label) + 1
    return starts if len(starts) > len(lines) / 8 and starts[0] < 3 else []


def _outdented(lines: list[Line]) -> list[int]:
    """The first lines, if most entries hang. Pages may shift, so each line is set against its neighbour."""
    indents = [
        (line.left, after.left)
        for line, after in pairwise(lines)
        if line.page == after.page and 0.4 < (after.left - line.left) / line.size < 4
    ]
    if len(indents) < len(lines) / 8:
        return []
    outer = [round(left) for left, _ in indents]
    inner = [round(left) for _, left in indents]

    def votes(edges: list[int], line: Line) -> int:
        return sum(edges.count(round(line.left) + slack) for slack in (-1, 0, 1))

    return [position for position, line in enumerate(lines) if votes(outer, line) > votes(inner, line)]


def _spaced(lines: list[Line], layout: Layout) -> list[int]:
    steps = [after.baseline - line.baseline for line, after in pairwise(lines)]
    forward = sorted(step for step in steps if step > 0.8 * lines[0].size)
    if not forward:
        return []
    leading = forward[len(forward) // 5]
    by_gaps = sum(step > leading + 0.8 for step in forward) > len(lines) / 8

    def ends_entry(line: Line, step: float) -> bool:
        if by_gaps and step > 0:
            return step > leading + 0.8
        return line.text.endswith(".") and line.width < 0.97 * layout.column_width

    return [position + 1 for position, step in enumerate(steps) if ends_entry(lines[position], step)]
