"""Lays a lineage out on a time axis, as a layered drawing whose links pass between the boxes."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise
from statistics import fmean
from textwrap import wrap

import networkx as nx
from scipy.optimize import isotonic_regression

from ablata.schemas.answers import Lineage, Link, Relative

LINE, PADDING = 15, 10
LINE_LETTERS = 16
MIN_GAP, MAX_GAP, ROW_GAP, AXIS, MARGIN = 44, 200, 10, 44, 20
PAGE_WIDTH = 940
ARROW = 9
SWEEPS = 6
UNDATED = 0


@dataclass(eq=False)
class Slot:
    """A method's box, or the place where links cross a column. `x` and `y` are its centre."""

    column: int
    method: Relative | None = None
    lines: list[str] = field(default_factory=list)
    x: float = 0
    y: float = 0

    @property
    def width(self) -> float:
        return max(map(text_width, self.lines), default=0) + 2 * PADDING

    @property
    def height(self) -> float:
        return len(self.lines) * LINE + 14 if self.lines else 0


@dataclass(frozen=True)
class Band:
    label: str
    x: float
    width: float


@dataclass(frozen=True)
class Timeline:
    width: float
    height: float
    bands: list[Band]
    boxes: list[Slot]
    paths: list[tuple[Link, str]]
    """Each link with its SVG path, from the parent to the child."""


def text_width(text: str) -> float:
    """A generous guess, since the font is the reader's."""
    return sum(
        13 if letter in "MWmw" or not letter.isascii() else 9 if letter.isupper() else 7 for letter in text
    )


def lay_out(lineage: Lineage) -> Timeline:
    ranks = rank(lineage)
    order = sorted(set(ranks.values()))
    boxes = {
        method.id: Slot(order.index(ranks[method.id]), method, wrap(method.name, LINE_LETTERS, max_lines=3))
        for method in lineage.methods
    }
    routes = route(lineage.links, boxes)
    slots = list(dict.fromkeys([*boxes.values(), *(slot for stops in routes for slot in stops)]))
    columns = [[slot for slot in slots if slot.column == index] for index in range(len(order))]
    height = arrange(columns, routes)

    filled = [max(slot.width for slot in column) for column in columns]
    gap = min(MAX_GAP, max(MIN_GAP, (PAGE_WIDTH - sum(filled)) / len(columns)))
    widths = [width + gap for width in filled]
    for slot in slots:
        slot.x = sum(widths[: slot.column]) + widths[slot.column] / 2
    bands = []
    for year, group in groupby(range(len(order)), key=lambda index: order[index][0]):
        first, *rest = group
        label = "undated" if year == UNDATED else str(year)
        bands.append(Band(label, sum(widths[:first]), sum(widths[index] for index in (first, *rest))))
    paths = [(link, curve(stops, widths, gap)) for link, stops in zip(lineage.links, routes, strict=True)]
    return Timeline(sum(widths), height, bands, list(boxes.values()), paths)


def rank(lineage: Lineage) -> dict[str, tuple[int, int]]:
    """Each method's year, and its place in that year: after its parents, and never beside one."""
    years = {method.id: method.year or UNDATED for method in lineage.methods}
    within: nx.DiGraph[str] = nx.DiGraph()
    within.add_nodes_from(years)
    for link in lineage.links:
        if years[link.parent] == years[link.child]:
            # Two papers can each claim to build on the other.
            reverse = nx.has_path(within, link.child, link.parent)
            within.add_edge(*((link.child, link.parent) if reverse else (link.parent, link.child)))
    generations = enumerate(nx.topological_generations(within))
    return {method: (years[method], place) for place, methods in generations for method in methods}


def route(links: list[Link], boxes: dict[str, Slot]) -> list[list[Slot]]:
    """A stop in every column that a link crosses. Links of one type from one parent share theirs."""
    crossings: dict[tuple[str, str, int], Slot] = {}
    routes = []
    for link in links:
        start, end = boxes[link.parent], boxes[link.child]
        step = 1 if end.column > start.column else -1
        between = range(start.column + step, end.column, step)
        stops = [crossings.setdefault((link.parent, link.type, column), Slot(column)) for column in between]
        routes.append([start, *stops, end])
    return routes


def arrange(columns: list[list[Slot]], routes: list[list[Slot]]) -> float:
    """Moves each slot towards the mean of its neighbours, sweeping to and fro. Returns the height."""
    neighbours: dict[Slot, list[Slot]] = defaultdict(list)
    for first, second in dict.fromkeys(pair for stops in routes for pair in pairwise(stops)):
        neighbours[first].append(second)
        neighbours[second].append(first)
    for column in columns:
        # Crossing links start in the middle, so that later generations stay level with their parents.
        boxes = [slot for slot in column if slot.method]
        stack(column, dict.fromkeys(column, 0.0) | {s: i - (len(boxes) - 1) / 2 for i, s in enumerate(boxes)})
    for sweep in range(2 * SWEEPS + 1):
        side = 1 if sweep % 2 else -1
        for column in columns[::-side]:
            behind = {s: [n.y for n in neighbours[s] if n.column == s.column + side] for s in column}
            stack(column, {slot: fmean(behind[slot] or [slot.y]) for slot in column})
    slots = [slot for column in columns for slot in column]
    top = min(slot.y - slot.height / 2 for slot in slots)
    for slot in slots:
        slot.y += AXIS - top
    return max(slot.y + slot.height / 2 for slot in slots) + MARGIN


def stack(column: list[Slot], wanted: dict[Slot, float]) -> None:
    """As near as possible to the wanted heights, in their order and without overlap."""
    column.sort(key=wanted.__getitem__)
    offsets = [0.0, *accumulate((a.height + b.height) / 2 + ROW_GAP for a, b in pairwise(column))]
    shifts = isotonic_regression([wanted[slot] - at for slot, at in zip(column, offsets, strict=True)]).x
    for slot, offset, shift in zip(column, offsets, shifts, strict=True):
        slot.y = offset + float(shift)


def curve(stops: list[Slot], widths: list[float], gap: float) -> str:
    """Level within a column and bending only in the gaps between columns, so that it crosses no box."""
    side = 1 if stops[-1].column > stops[0].column else -1
    path = f"M{stops[0].x + side * stops[0].width / 2:.0f} {stops[0].y:.0f}"
    for first, second in pairwise(stops):
        border = first.x + side * widths[first.column] / 2
        leave, enter = border - side * gap / 2, border + side * (gap / 2 - ARROW)
        bend = (leave + enter) / 2
        path += f"H{leave:.0f}C{bend:.0f} {first.y:.0f} {bend:.0f} {second.y:.0f} {enter:.0f} {second.y:.0f}"
    return f"{path}H{stops[-1].x - side * (stops[-1].width / 2 + 1):.0f}"
