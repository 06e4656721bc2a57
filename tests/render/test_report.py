import json
import os
import shutil
import subprocess
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from support.cards import paper, parent, store
from typer.testing import CliRunner

from ablata import Workspace
from ablata.cli import app
from ablata.render.timeline import lay_out
from ablata.schemas.answers import Lineage, Link, Relative, Statement
from ablata.schemas.errors import AblataError
from ablata.schemas.verdict import ComponentResult, StudyResult
from ablata.store.record import Record
from ablata.store.studies import save_result

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
MARKUP = '<img src=x onerror="document.title=1"> & </title></svg><script>document.title=1</script>'
SLOW = f"Beam decoding is slow {MARKUP}"

# Runs in a page of the test's own, around the report, which allows no script.
MEASURE = """
<iframe src="report.html#link-2" style="width: %dpx; height: 800px; border: 0"></iframe><pre></pre>
<script>
onload = () => {
  const view = frames[0], page = view.document, all = (query) => [...page.querySelectorAll(query)];
  const fits = (text) => text.getBBox().width < text.parentNode.querySelector("rect").getBBox().width;
  document.querySelector("pre").textContent = JSON.stringify({
    title: page.title,
    background: view.getComputedStyle(page.body).backgroundColor.match(/\\d+/g).map(Number),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    labels: all(".box text").map((text) => [text.textContent, fits(text)]),
    arrows: all(".link .line").filter((line) => line.getTotalLength() > 20).length,
    target: page.querySelector(":target h3").innerText,
    forest: page.querySelector(".forest svg").getBoundingClientRect().height,
    requests: view.performance.getEntriesByType("resource").length,
    text: page.body.innerText,
  });
};
</script>"""


@pytest.fixture
def workspace():
    workspace = Workspace(embedder="words")
    record = Record(workspace.path)
    abstract = "We study speech recognition."
    store(
        record,
        paper("Root", 2015, "Root", abstract=abstract),
        paper(f"Quick {MARKUP}", 2017, "Quick", abstract=abstract, parents=[parent("Root", bottleneck=SLOW)]),
        paper("Wide", 2018, "WWMMWWMM", abstract=abstract, parents=[parent("Root", relation="ADAPTS")]),
    )
    effect = ComponentResult(name=MARKUP, verdict="contributes", effect=0.3, low=0.2, high=0.4, seeds=4)
    save_result(
        record, "study", StudyResult(claim=MARKUP, metric="accuracy", margin=0.1, components=[effect])
    )
    assert workspace.ideate("speech recognition").ideas
    return workspace


def test_the_page_has_all_three_parts_and_text_stays_text(workspace):
    written = json.loads(CliRunner().invoke(app, ["report", "--json", "--out", "new/page.html"]).stdout)
    page = html.fromstring(Path(written["report"]).read_bytes())

    assert page.xpath("//section/@id") == ["lineage", "proposals", "studies"]
    assert not page.xpath("//script | //img | //link | //*[@src] | //*[@onerror]")
    assert {f"#{id_}" for id_ in page.xpath("//@id")} >= set(page.xpath("//@href"))
    for section in ("lineage", "proposals"):
        assert f"“{SLOW}”" in page.xpath(f"//section[@id='{section}']//blockquote/p/text()")


@pytest.mark.skipif(not BROWSER, reason="no Chromium on PATH")
@pytest.mark.parametrize(("dark", "width"), [(False, 1200), (True, 380)])
def test_in_a_browser(workspace, tmp_path, dark, width):
    workspace.report("report.html")
    Path("measure.html").write_text(MEASURE % width)
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-sync"
    flags += " disable-component-update allow-file-access-from-files dump-dom"
    flags += f" blink-settings=preferredColorScheme={int(not dark)}" + " no-sandbox" * (os.geteuid() == 0)
    command = [BROWSER, *(f"--{flag}" for flag in flags.split()), f"--user-data-dir={tmp_path / 'profile'}"]
    done = subprocess.run([*command, (tmp_path / "measure.html").as_uri()], capture_output=True, timeout=120)
    seen = json.loads(html.fromstring(done.stdout).findtext(".//pre"))

    assert seen["title"].startswith("speech recognition")
    assert (max(seen["background"]) < 60) == dark
    assert seen["overflow"] == seen["requests"] == 0
    assert seen["labels"] == [["Root", True], ["Quick", True], ["WWMMWWMM", True]]
    assert seen["arrows"] == 2
    assert seen["target"] == "WWMMWWMM adapts Root"
    assert seen["forest"] > 50
    assert MARKUP in seen["text"]


def test_a_report_needs_something_to_show():
    with pytest.raises(AblataError, match="no lineage, proposal or study"):
        Workspace().report("report.html")


def test_a_report_does_not_overwrite_a_file_of_another_kind(workspace):
    Path("notes.tex").write_text("mine")
    with pytest.raises(AblataError, match="HTML"):
        workspace.report("notes.tex")
    assert Path("notes.tex").read_text() == "mine"


@st.composite
def lineages(draw):
    years = draw(st.lists(st.none() | st.integers(2015, 2019), min_size=1, max_size=12))
    names = st.text("aW -", max_size=70).map("M{}".format)
    methods = [Relative(id=str(at), name=draw(names), year=year) for at, year in enumerate(years)]
    ids = st.sampled_from([method.id for method in methods])
    said = [Statement(paper="p", page=1, quote="q", title="t", year=None, file="f")]
    pairs = draw(st.lists(st.tuples(ids, ids), max_size=20, unique=True))
    links = [Link(child=a, parent=b, type="EXTENDS", evidence=said) for a, b in pairs if a != b]
    return Lineage(method=methods[0], methods=methods, links=links)


@given(lineages())
def test_any_lineage_is_drawn_in_order_without_overlap(lineage):
    timeline = lay_out(lineage)
    bands = {band.label: band for band in timeline.bands}

    assert len(timeline.paths) == len(lineage.links)
    assert all(a < b for a, b in pairwise(label for label in bands if label != "undated"))
    for box in timeline.boxes:
        band = bands[str(box.method.year or "undated")]
        assert band.x < box.x - box.width / 2 < box.x + box.width / 2 < band.x + band.width
        assert 0 < box.y - box.height / 2 < box.y + box.height / 2 < timeline.height
    for a, b in combinations(timeline.boxes, 2):
        assert abs(a.x - b.x) > (a.width + b.width) / 2 or abs(a.y - b.y) > (a.height + b.height) / 2
