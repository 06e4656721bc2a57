"""The flags that say how to read a table of runs, and where to write one."""

import inspect
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

if TYPE_CHECKING:
    from ablata.audit.results import TableOptions

ExportFile = Annotated[
    Path | None,
    typer.Option("--export", metavar="FILE", help="Also write the table (.tex, .md) or the plot (.svg)."),
]


def _flag(name: str, metavar: str | None, description: str) -> Any:
    return typer.Option(name, metavar=metavar, help=description, rich_help_panel="Reading the table")


@dataclass(frozen=True)
class TableFlags:
    full: Annotated[str | None, _flag("--full", "NAME", "The variant that is the full method.")] = None
    baseline: Annotated[str | None, _flag("--baseline", "NAME", "The variant that the gain is over.")] = None
    variant: Annotated[
        str | None, _flag("--variant", "COL[,COL]", "The columns that name a variant or switch components.")
    ] = None
    seed_column: Annotated[str | None, _flag("--seed-column", "COL", "The column of seeds.")] = None
    task: Annotated[str | None, _flag("--task", "COL", "The column of datasets, or one for each: A,B.")] = (
        None
    )
    step: Annotated[str | None, _flag("--step", "COL", "The column of steps; a run's last counts.")] = None
    where: Annotated[list[str] | None, _flag("--where", "COL=VALUE", "Keep only these rows. Repeatable.")] = (
        None
    )
    map: Annotated[
        list[str] | None, _flag("--map", "VARIANT=COMPONENT", "What a variant removes. Repeatable.")
    ] = None
    sheet: Annotated[str | None, _flag("--sheet", "NAME", "The sheet of a workbook.")] = None

    def options(self, **more: object) -> "TableOptions":
        given = asdict(self) | more
        return cast("TableOptions", {key: value for key, value in given.items() if value is not None})


def table_flags(handler: Callable[..., None]) -> Callable[..., None]:
    """Turns a command's parameter `flags` into the options of `TableFlags`."""
    shared = inspect.signature(TableFlags).parameters

    @wraps(handler)
    def run(*arguments: Any, **options: Any) -> None:
        flags = TableFlags(**{key: options.pop(key) for key in shared})
        handler(*arguments, flags=flags, **options)

    own = [p for p in inspect.signature(handler).parameters.values() if p.name != "flags"]
    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *shared.values())]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return run
