"""Corrections to the graph."""

from typing import Annotated

import typer

from ablata.cli.command import Invocation, command, group

app = group()
corrections = group("Put the graph right. Corrections survive re-reading, and can be undone.")
app.add_typer(corrections, name="correct", rich_help_panel="Explore")

Method = Annotated[str, typer.Argument(help="A method's name or id.")]
LinkType = Annotated[str, typer.Argument(metavar="TYPE", help="Such as extends, uses or compares_with.")]
Target = Annotated[str, typer.Argument(help="The name or id of what the link points to.")]


@command(corrections)
def merge(
    invocation: Invocation,
    method: Method,
    into: Annotated[str, typer.Argument(help="The one whose name is kept.")],
) -> None:
    """Make two methods one."""
    _correct(invocation, kind="merge", method=method, into=into)


@command(corrections)
def split(
    invocation: Invocation,
    method: Method,
    name: Annotated[str, typer.Argument(help="One of its other names, or with --paper a new name.")],
    paper: Annotated[str | None, typer.Option(help="The paper that means something else by METHOD.")] = None,
) -> None:
    """Take out of a method what is really another."""
    _correct(invocation, kind="split", method=method, name=name, paper=paper)


@command(corrections)
def rename(
    invocation: Invocation, method: Method, name: Annotated[str, typer.Argument(help="Its new name.")]
) -> None:
    """Rename a method. Its old name still finds it."""
    _correct(invocation, kind="rename", method=method, name=name)


@command(corrections)
def link(
    invocation: Invocation,
    method: Method,
    type_: LinkType,
    target: Target,
    quote: Annotated[str, typer.Option(help="The words that state it, which must be in the paper.")],
    paper: Annotated[str | None, typer.Option(help="Where they are, if not in METHOD's own paper.")] = None,
) -> None:
    """Add a link that was missed, or give one another type."""
    _correct(
        invocation,
        kind="link",
        method=method,
        type=_edge_type(type_),
        target=target,
        quote=quote,
        paper=paper,
    )


@command(corrections)
def reject(invocation: Invocation, method: Method, type_: LinkType, target: Target) -> None:
    """Take out a wrong link."""
    _correct(invocation, kind="reject", method=method, type=_edge_type(type_), target=target)


@command(corrections, "list")
def list_(invocation: Invocation) -> None:
    """List the corrections, with their numbers."""
    from ablata.render.terminal.corrections import show_corrections

    invocation.show(invocation.workspace().corrections(), show_corrections)


@command(corrections)
def undo(
    invocation: Invocation, number: Annotated[int, typer.Argument(help="As `correct list` gives it.")]
) -> None:
    """Take a correction back."""
    from ablata.render.terminal.corrections import show_corrections

    invocation.show(invocation.workspace().corrections(undo=number), show_corrections)


def _correct(invocation: Invocation, **correction: str | None) -> None:
    from ablata.render.terminal.corrections import show_corrections

    invocation.show(invocation.workspace().correct(correction), show_corrections)


def _edge_type(typed: str) -> str:
    return "_".join(typed.upper().replace("-", " ").split())
