"""The command line: parse, call the workspace, show. Heavy imports wait until a command runs."""

from ablata.cli import add, audit, correct, discover, doctor, explore, papers, propose, show, study
from ablata.cli.command import group

app = group("Trace how methods evolved, propose what to try next, and attribute gains with error rates.")
for part in (add, discover, papers, explore, correct, propose, show, doctor):
    app.add_typer(part.app)
app.add_typer(study.app, name="study", rich_help_panel="Attribute")
app.add_typer(audit.app, name="audit", rich_help_panel="Attribute")
