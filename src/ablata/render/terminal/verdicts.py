"""A study's result: how its table was read, the forest plot, and a sentence for each component."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ablata.render.effects import Axis, Row, caption, effect_rows, standing
from ablata.schemas.verdict import Reading, StudyResult, figure

STYLES = {"helps": "green", "hurts": "red", "neutral": "blue", "stands_in": "magenta", "open": "yellow"}
NARROWEST_PLOT, WIDEST_PLOT = 16, 48


def show_verdicts(console: Console, result: StudyResult) -> None:
    if result.claim:
        console.print(Text(result.claim, style="bold"), "", sep="\n")
    if result.reading:
        _paragraphs(console, _reading(result.reading))
    console.print(_forest(result, console.width))
    console.print(Text(f"{caption(result)}.\n◆ effect  ━ interval  • seed  ░ └┴┘ margin\n", style="dim"))
    _paragraphs(console, _sentences(result))
    _paragraphs(console, _caveats(result))
    console.print(Text(standing(result), style="bold green" if result.attributable else "bold"))


def _paragraphs(console: Console, items: Iterable[tuple[Text, str]]) -> None:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for mark, text in items:
        grid.add_row(mark, Text(text))
    if grid.row_count:
        console.print(grid, "", sep="\n")


def _reading(reading: Reading) -> Iterator[tuple[Text, str]]:
    yield Text("Read", style="dim"), reading.file
    yield Text("Columns", style="dim"), "; ".join(f"{role}: {name}" for role, name in reading.columns.items())
    by_meaning = defaultdict(list)
    for variant, meaning in reading.variants.items():
        by_meaning[meaning].append(variant)
    meanings = (f"{'; '.join(variants)} → {meaning}" for meaning, variants in by_meaning.items())
    yield Text("Variants", style="dim"), "\n".join(meanings)
    yield from ((Text("Note", style="dim"), note) for note in reading.notes)


def _sentences(result: StudyResult) -> Iterator[tuple[Text, str]]:
    for component in result.components:
        yield Text("•"), component.summary
        rows = (Row(e.metric, "", "open", e, [], None, result.normalized) for e in component.also)
        if figures := [f"{r.label} {r.effect}{r.interval and f' ({r.interval})'}" for r in rows if r.effect]:
            yield Text(), f"With it minus without: {'; '.join(figures)}."
    yield from ((Text("•"), comparison.summary) for comparison in result.comparisons)


def _caveats(result: StudyResult) -> Iterator[tuple[Text, str]]:
    yield from ((Text(finding.kind, style="red"), finding.message) for finding in result.findings)
    yield from ((Text("warning", style="yellow"), warning) for warning in result.warnings)
    yield from ((Text("relaxed", style="yellow"), relaxation) for relaxation in result.relaxations)


def _forest(result: StudyResult, width: int) -> Table:
    rows = effect_rows(result)
    axis = Axis.of(rows, result.margin)
    texts = [
        [("  " if r.minor else "") + r.short_label, r.effect, r.interval, str(r.estimate.seeds), r.status]
        for r in rows
    ]
    header = ["", "effect", "interval", "seeds", "verdict"]
    widths = [max(map(len, column)) for column in zip(header, *texts, strict=True)]
    # Where both do not fit, the plot stays and the intervals are left to the sentences.
    if width - sum(widths) - len(widths) < NARROWEST_PLOT:
        widths[2] = 0
    plot = max(NARROWEST_PLOT // 2, min(WIDEST_PLOT, width - sum(widths) - len(widths) - 1))

    table = Table(box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style="dim")
    table.add_column(max_width=widths[0], overflow="fold")
    table.add_column(width=plot, no_wrap=True)
    shown = [index for index in range(1, len(header)) if widths[index]]
    for index in shown:
        table.add_column(
            header[index], justify="left" if header[index] == "verdict" else "right", no_wrap=True
        )
    for row, (label, *figures) in zip(rows, texts, strict=True):
        cells = [Text(figures[index - 1]) for index in shown]
        cells[-1].stylize(STYLES[row.tone])
        table.add_row(Text(label), _strip(row, axis, plot), *cells, style="dim" if row.minor else None)
    table.add_row("", _scale(axis, plot, result), style="dim")
    return table


def _scale(axis: Axis, width: int, result: StudyResult) -> Text:
    """Where the margin and zero fall, since an interval may cover them, and the values at the ends."""
    cells = ["─"] * width
    for mark, value in (("└", -axis.margin), ("┘", axis.margin), ("┴", 0)):
        cells[round((width - 1) * axis.place(value))] = mark
    marks = re.sub("^─+(?=[└┴])|(?<=[┘┴])─+$", lambda outside: " " * len(outside[0]), "".join(cells))
    low, high = (figure(end, result.margin, result.normalized) for end in (axis.low, axis.high))
    return Text(f"{marks}\n{low}{high:>{max(0, width - len(low))}}" if len(low + high) < width else marks)


def _strip(row: Row, axis: Axis, width: int) -> Text:
    cells = [(" ", "")] * width

    def draw(mark: str, style: str, *span: float, of: Row | None = row) -> None:
        first, last = (round((width - 1) * min(1, max(0, axis.place(x, of)))) for x in (span[0], span[-1]))
        cells[first : last + 1] = [(mark, style)] * (last + 1 - first)

    style, estimate = STYLES[row.tone], row.estimate
    draw("░", "dim", -axis.margin, axis.margin, of=None)
    draw("│", "dim", 0)
    if estimate.low is not None and estimate.high is not None:
        draw("━", style, estimate.low, estimate.high)
        draw("┿" if estimate.low <= 0 <= estimate.high else "│", "dim", 0)
        for mark, end in (("<", estimate.low), (">", estimate.high)):
            if not 0 <= axis.place(end, row) <= 1:
                draw(mark, style, end)
    for point in row.points:
        draw("•", style, point)
    if estimate.effect is not None:
        draw("◆", f"bold {style}", estimate.effect)
    return Text.assemble(*cells)
