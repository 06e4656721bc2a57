from io import StringIO

import pytest
from lxml import etree, html
from markdown_it import MarkdownIt
from pylatexenc.latex2text import LatexNodes2Text
from rich.console import Console

from ablata import AblataError
from ablata.render.export import latex, markdown
from ablata.render.forest import forest_svg
from ablata.render.notebook import displayable
from ablata.render.terminal.verdicts import show_verdicts
from ablata.schemas.verdict import ComponentResult, Difference, Finding, StudyResult

HOSTILE = r"[red]<b onload=x>|a_b & 5% \x"
RESULT = StudyResult(
    metric="accuracy",
    margin=0.01,
    runs=12,
    gain=Difference(effect=0.05, low=-90, high=90, seeds=3),
    components=[
        ComponentResult(
            name="momentum",
            verdict="contributes",
            summary="momentum contributes.",
            effect=0.03,
            low=0.02,
            high=0.04,
            seeds=3,
            margin=0.01,
            points=[0.01, 0.03, 0.05],
        ),
        ComponentResult(name="cache", verdict="contributes", metric="seconds", effect=18, margin=6),
        ComponentResult(name=HOSTILE, verdict="untested", summary=f"{HOSTILE} is untested."),
    ],
    findings=[Finding(kind="dead_switch", message=f"{HOSTILE} does nothing.")],
)


def test_the_plot_puts_points_and_effects_on_the_scale_of_the_margin():
    svg = etree.fromstring(forest_svg(RESULT))
    band = svg.find("{*}rect")
    margin = float(band.get("width")) / 2
    zero = float(band.get("x")) + margin
    points = [(float(circle.get("cx")) - zero) / margin for circle in svg.iter("{*}circle")]
    diamonds = [path.get("transform") for path in svg.iter("{*}path") if path.get("transform")]
    effects = [(float(place.split("(")[1].split(")")[0]) - zero) / margin for place in diamonds]
    assert points == pytest.approx([1, 3, 5], abs=0.02)
    assert effects == pytest.approx([3, 3, 5], abs=0.02)
    assert HOSTILE in [text.text for text in svg.iter("{*}text")]


@pytest.mark.parametrize("width", [70, 80, 140])
def test_the_terminal_shows_the_plot_the_sentences_and_the_findings(width):
    console = Console(file=StringIO(), width=width, markup=False)
    show_verdicts(console, RESULT)
    shown = console.file.getvalue()
    row = next(line for line in shown.splitlines() if line.startswith("momentum"))
    assert row.index("░") < row.index("◆") < row.rindex("•") < row.index("0.030") < row.index("contributes")
    assert f"dead_switch {HOSTILE} does nothing." in shown
    assert "Not converged (12 runs): 1 untested, dead_switch." in shown


def test_a_notebook_gets_a_plot_and_a_table():
    page = html.fromstring(displayable(RESULT)._repr_html_())
    assert page.xpath("//svg") and not page.xpath("//*[@onload]")
    assert page.xpath("//tr[2]/td/text()") == ["momentum", "contributes", "0.030", "0.020 to 0.040", "3"]
    assert displayable(RESULT).model_dump() == RESULT.model_dump()


def test_exported_names_stay_text_and_findings_travel_with_the_table():
    page = html.fromstring(MarkdownIt().enable("table").render(markdown(RESULT)))
    assert page.xpath("//td[1]/text()") == ["momentum", "cache (seconds)", HOSTILE, "vs baseline"]
    assert f"{HOSTILE} does nothing." in page.xpath("//p/text()")
    rows = [line for line in latex(RESULT).splitlines() if line.endswith(r"\\")]
    assert [row.replace(r"\&", "").count("&") for row in rows] == [4] * 5
    assert HOSTILE in LatexNodes2Text().latex_to_text(rows[3])


def test_an_export_says_what_its_intervals_are_and_keeps_the_warnings():
    result = RESULT.model_copy(update={"warnings": ["The margin\nwas changed."]})
    assert "% Warning: The margin was changed." in latex(result).splitlines()
    assert "The margin was changed." in markdown(result)
    assert all("one-sided 95% bound" in text.replace("\\", "") for text in (latex(result), markdown(result)))


def test_an_empty_result_still_draws(tmp_path):
    empty = displayable(StudyResult(metric="accuracy"))
    empty.export(tmp_path / "plot.svg")
    assert etree.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")
    assert "Nothing is attributed" in str(empty)
    with pytest.raises(AblataError, match=r"\.tex, \.md or \.svg"):
        empty.export(tmp_path / "table.docx")
