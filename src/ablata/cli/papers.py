"""The papers in a workspace."""

from typing import Annotated

import typer

from ablata.cli.command import Invocation, command, group

app = group()

Paper = Annotated[str, typer.Argument(help="Its file, title, method or id.")]


@command(app, panel="Read")
def papers(invocation: Invocation) -> None:
    """List the papers that were read."""
    from ablata.render.terminal.papers import show_papers

    invocation.show(invocation.workspace().papers(), show_papers)


@command(app, panel="Read")
def card(invocation: Invocation, paper: Paper) -> None:
    """Show what a paper says, each item with its quote."""
    from ablata.render.terminal.papers import show_card

    invocation.show(invocation.workspace().card(paper), show_card)


@command(app, panel="Read")
def remove(invocation: Invocation, paper: Paper) -> None:
    """Take a paper out, with everything that only it stated. Your own file stays."""
    from ablata.render.terminal.papers import show_removed

    invocation.show(invocation.workspace().remove(paper), show_removed)
