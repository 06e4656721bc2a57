"""Which files are papers, and what is known of them before they are read."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sources import latex, tar_gz

from ablata.ingest.metadata import from_arxiv_name
from ablata.ingest.sources.find import Finder
from ablata.ingest.sources.library import read_library
from ablata.ingest.sources.source import Source
from ablata.schemas.document import Work
from ablata.schemas.errors import AblataError

WORK = Work(
    title="Über R&D at 50% Cost", authors=["Ada van Dam", "Bo Li"], year=2019, month=7, doi="10.1000/a_b"
)
BIBTEX = r"""@article{dam_2019,
  Title = {{\"U}ber {R\&D} at 50% Cost}, author = {van Dam, Ada and Bo Li and others},
  month = jul, year = {2019}, doi = {10.1000/a\_b},
  file = {FILES},
}"""
RIS = """TY  - JOUR\r
TI  - Über R&D at 50% Cost\r
AU  - van Dam, Ada\r
AU  - Li, Bo\r
DA  - 2019/07/26/\r
PY  - 2019\r
DO  - 10.1000/a_b\r
L1  - files/7/Dam - a_b.pdf\r
ER  - \r
"""
RDF = """<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"
 xmlns:z="http://www.zotero.org/namespaces/export#" xmlns:dc="http://purl.org/dc/elements/1.1/"
 xmlns:dcterms="http://purl.org/dc/terms/" xmlns:bib="http://purl.org/net/biblio#"
 xmlns:foaf="http://xmlns.com/foaf/0.1/" xmlns:link="http://purl.org/rss/1.0/modules/link/">
<bib:Article rdf:about="#item_6"><z:itemType>journalArticle</z:itemType>
 <dcterms:isPartOf rdf:resource="urn:issn:1"/><link:link rdf:resource="#item_7"/>
 <bib:authors><rdf:Seq>
  <rdf:li><foaf:Person>
   <foaf:surname>van Dam</foaf:surname><foaf:givenName>Ada</foaf:givenName></foaf:Person></rdf:li>
  <rdf:li><foaf:Person>
   <foaf:surname>Li</foaf:surname><foaf:givenName>Bo</foaf:givenName></foaf:Person></rdf:li>
 </rdf:Seq></bib:authors>
 <dc:title>Über R&amp;D at 50% Cost</dc:title><dc:date>2019-07-26</dc:date></bib:Article>
<bib:Journal rdf:about="urn:issn:1"><dc:title>Venue</dc:title>
 <dc:identifier>DOI 10.1000/a_b</dc:identifier></bib:Journal>
<z:Attachment rdf:about="#item_7"><z:itemType>attachment</z:itemType>
 <z:path rdf:resource="files/7/Dam - a_b.pdf"/></z:Attachment>
</rdf:RDF>"""


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def find(path):
    return Finder(Path("store").resolve(), 10).find(Path(path))


def summary(path):
    return {
        item.name if isinstance(item, Source) else item.file: item.format
        if isinstance(item, Source)
        else None
        for item in find(path)
    }


def test_a_folder_yields_papers_and_passes_over_clutter():
    write(
        dict.fromkeys(["a.pdf", "._a.pdf", "README.md", ".git/b.pdf", "store/c.pdf", "d.csv", "e.xml"], "x")
    )
    write({"f.tei.xml": "<TEI xmlns='t'>", "1706.03762v5": "%PDF-1.5", "g.tex": latex("x"), "h.tex": "stray"})
    write({"refs.bib": "@misc{a, title={No file}}"})
    assert summary(".") == {
        "a.pdf": "pdf",
        "f.tei.xml": "tei",
        "1706.03762v5": "pdf",
        "g.tex": "latex",
        "h.tex": None,
    }


def test_a_pdf_or_archive_is_known_under_any_suffix():
    write({"a.tex": "%PDF-1.5", "b.gz": "%PDF-1.5", "c.md": latex("x"), "d.md": "x" * 256 + "mustard"})
    Path("e.pdf").write_bytes(tar_gz({"main.tex": latex("x")}))
    assert summary(".") == {
        "a.tex": "pdf",
        "b.gz": "pdf",
        "c.md": "markdown",
        "d.md": "markdown",
        "e.pdf": "archive",
    }


def test_a_latex_folder_is_one_paper_named_and_dated_by_the_folder():
    folder = "2305.13245-short"
    main = latex(r"\input{parts/one} \sec{two} \includegraphics[width=2cm]{plot}\bibliography{a,b}")
    files = {
        "ms.tex": r"\graphicspath{{figs/}}\newcommand{\sec}[1]{\input{more/#1}}" + main,
        "parts/one.tex": "\\input tables/t\n% \\input{old}",
        **dict.fromkeys(["tables/t.tex", "more/two.tex", "old.tex", "a.bib", "ms.bbl", "ms.pdf"], "x"),
        **dict.fromkeys(["figs/plot.pdf", "figs/unused.pdf"], "x"),
    }
    write({f"{folder}/{name}": text for name, text in files.items()})
    [source] = find(".")
    assert (source.name, source.known.year) == (folder, 2023)
    assert set(source.included) == {"parts/one.tex", "tables/t.tex", "more/two.tex", "a.bib", "ms.bbl"}


def test_papers_beside_a_latex_project_are_still_found():
    write({"a.tex": latex(r"\bibliography{more/refs}"), "more/refs.bib": "x", "b.pdf": "x", "more/c.md": "x"})
    assert summary(".") == {"a.tex": "latex", "b.pdf": "pdf", "c.md": "markdown"}


def test_a_macro_for_a_file_name_takes_only_the_files_that_are_mentioned():
    macros = r"\def\part#1{\input{#1}}\def\figure#1{\includegraphics{#1}}"
    write({"a.tex": latex(r"\part{intro} \figure{plot}", macros), "b.tex": latex("x")})
    write(dict.fromkeys(["intro.tex", "plot.pdf", "c.pdf"], "x"))
    assert [(source.name, list(source.included)) for source in find(".")] == [
        ("a.tex", ["intro.tex"]),
        ("b.tex", []),
        ("c.pdf", []),
    ]


def test_input_never_leaves_the_papers_folder(tmp_path):
    names = ["../secret", f"{tmp_path}/secret", "link", "up/secret", r"\any/secret", "x" * 290]
    write({"secret.tex": "x", "paper/main.tex": latex("".join(f"\\input{{{name}}}" for name in names))})
    Path("paper/link.tex").symlink_to(tmp_path / "secret.tex")
    Path("paper/up").symlink_to(tmp_path)
    assert find("paper/main.tex")[0].included == {}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "zotero.bib",
            BIBTEX.replace("FILES", r"Snap:files/8/a.html:text/html;arXiv\:1 PDF:files/7/Dam - a_b.pdf:x/y"),
        ),
        ("better.bib", BIBTEX.replace("FILES", "HERE/files/7/Dam - a_b.pdf")),
        ("jabref.BIB", BIBTEX.replace("FILES", r":files/7/Dam - a{\_}b.pdf:PDF")),
        ("windows.bib", BIBTEX.replace("FILES", r"PDF:C\:\\Users\\files\\7\\Dam - a_b.pdf:application/pdf")),
        ("zotero.ris", "\ufeff" + RIS),
        ("unclosed.ris", RIS.removesuffix("ER  - \r\n")),
        ("zotero.rdf", RDF),
    ],
    ids=lambda value: value[:12],
)
def test_a_library_gives_its_files_their_metadata(name, text, tmp_path):
    write({f"export/{name}": text.replace("HERE", f"{tmp_path}/export"), "export/files/7/Dam - a_b.pdf": "x"})
    for named in (f"export/{name}", "export"):
        assert [(source.name, source.known) for source in find(named)] == [("Dam - a_b.pdf", WORK)]


@given(
    st.sampled_from([(".bib", BIBTEX), (".ris", RIS), (".rdf", RDF)]),
    st.integers(0, 2000),
    st.text(max_size=3),
)
def test_a_damaged_library_is_read_or_refused(library, position, damage):
    suffix, text = library
    position %= len(text)
    with suppress(AblataError):
        assert len(read_library((text[:position] + damage + text[position + 1 :]).encode(), suffix)) <= 3


def test_entries_that_give_no_paper_say_why():
    write({"a.bib": "@misc{bare, title={T}}\n@misc{lost, file={x.pdf}}\n@misc{cut, title={T", "b.rdf": "<a"})
    reasons = {item.file: item.reason.split(". ")[0] for item in find("a.bib")}
    assert reasons == {
        "a.bib (bare)": "No paper is attached",
        "a.bib (lost)": "Its file x.pdf is missing",
        "a.bib (line 3)": "The entry is not valid BibTeX",
    }
    assert "not valid XML" in find("b.rdf")[0].reason


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("arXiv-1706.03762v5.tar.gz", ("1706.03762", 2017, 6)),
        ("0806.3286.tex", ("0806.3286", 2008, 6)),
        ("cs0501001.gz", ("cs/0501001", 2005, 1)),
        ("hep-th_9901001.tex", ("hep-th/9901001", 1999, 1)),
        ("2019-roberta.pdf", (None, None, None)),
        ("1713.03762.pdf", (None, None, None)),
        ("1706.0376.pdf", (None, None, None)),
        ("10.1109.12345.pdf", (None, None, None)),
        ("3292500.3330701.pdf", (None, None, None)),
        ("9901.12345.pdf", (None, None, None)),
    ],
)
def test_only_an_arxiv_id_in_a_name_gives_a_date(name, expected):
    work = from_arxiv_name(name)
    assert (work.arxiv_id, work.year, work.month) == expected
