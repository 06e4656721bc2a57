from ablata.cli.command import Invocation, command, group

app = group()


@command(app, panel="Other")
def doctor(invocation: Invocation) -> None:
    """Check the workspace, the settings and the optional programs."""
    from ablata.render.terminal.health import show_health

    health = invocation.workspace().doctor()
    invocation.show(health, show_health, ok=health.healthy)
