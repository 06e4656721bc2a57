"""Results that draw themselves. The records cannot, since `schemas` imports nothing of ours."""

from io import StringIO
from pathlib import Path

from ablata.render.effects import effect_rows, standing
from ablata.render.export import export_table
from ablata.render.forest import forest_svg, templates
from ablata.render.terminal.console import open_console
from ablata.render.terminal.verdicts import show_verdicts
from ablata.schemas.verdict import StudyResult


class DisplayedResult(StudyResult):
    """A plot and a table in a notebook, and the terminal's view when printed."""

    def export(self, path: str | Path) -> None:
        """Write the table as LaTeX (.tex) or Markdown (.md), or the plot as .svg."""
        export_table(self, Path(path))

    def _repr_html_(self) -> str:
        page = templates().get_template("result.html")
        return page.render(
            result=self, forest=forest_svg(self), rows=effect_rows(self), standing=standing(self)
        )

    def __str__(self) -> str:
        text = StringIO()
        show_verdicts(open_console(file=text, width=100, force_jupyter=False), self)
        return text.getvalue().rstrip()


def displayable(result: StudyResult) -> DisplayedResult:
    return DisplayedResult(**dict(result))
