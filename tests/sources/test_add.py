"""What `add` reads, skips and replaces."""

import os
import shutil
from itertools import permutations
from pathlib import Path

import pytest
from support.loopback import Response, serve
from support.sources import latex, note, pdf

from ablata.ingest.sources.source import Source
from ablata.schemas.errors import AblataError
from ablata.schemas.paper import Reader
from ablata.store.papers import delete_papers, load_document, name_and_reader, update_paper

pytestmark = pytest.mark.usefixtures("in_process")


def counts(result):
    return result.added, result.unchanged, len(result.failed)


def test_a_folder_is_read_in_any_letter_case_and_its_pdfs_are_kept(shelf):
    original = pdf("papers/deep/FIRST.PDF", "Wide Networks Learn Faster")
    note("papers/second.Md", "Narrow Networks")
    assert counts(shelf.add("papers")) == (2, 0, 0)
    assert shelf.titles() == {"FIRST.PDF": "Wide Networks Learn Faster", "second.Md": "Narrow Networks"}
    [digest] = [paper.digest for paper in shelf.papers() if paper.file == "FIRST.PDF"]
    assert shelf.record.blobs.get(digest) == original.read_bytes()
    assert "two public datasets" in load_document(shelf.record, digest).text


def test_unchanged_files_are_not_loaded_and_leave_the_graph_alone(shelf, monkeypatch):
    note("a.md", "A")
    shelf.add(".")
    revision = shelf.record.revision()
    monkeypatch.delattr(Source, "load")
    assert counts(shelf.add(".", "a.md")) == (0, 1, 0)
    assert shelf.record.revision() == revision


def test_an_edit_replaces_the_earlier_reading_even_with_the_same_size_and_time(shelf):
    stat = note("a.md", "Draft").stat()
    shelf.add("a.md")
    os.utime(note("a.md", "Final"), ns=(stat.st_atime_ns, stat.st_mtime_ns))
    assert counts(shelf.add("a.md")) == (1, 0, 0)
    assert shelf.titles() == {"a.md": "Final"}


def test_an_edit_that_cannot_be_read_keeps_the_earlier_reading(shelf):
    path = pdf("a.pdf", "Wide Networks Learn Faster")
    shelf.add(path)
    path.write_text("not a PDF")
    assert counts(shelf.add(path)) == (0, 0, 1)
    assert shelf.titles() == {"a.pdf": "Wide Networks Learn Faster"}


def test_an_edit_spares_a_paper_that_another_file_still_holds(shelf):
    shutil.copy(note("a.md", "Old"), "b.md")
    shelf.add(".")
    note("a.md", "New")
    shelf.add(".")
    assert shelf.titles() == {"a.md": "New", "b.md": "Old"}


def test_two_files_can_swap_contents(shelf):
    note("a.md", "One"), note("b.md", "Two")
    shelf.add(".")
    note("a.md", "Two"), note("b.md", "One")
    assert counts(shelf.add(".")) == (0, 2, 0)
    assert shelf.titles() == {"a.md": "Two", "b.md": "One"}


def test_editing_an_included_file_reads_the_paper_again(shelf):
    Path("main.tex").write_text(latex(r"\input{part}"))
    for text in ("First words.", "Second words."):
        Path("part.tex").write_text(text)
        assert counts(shelf.add("main.tex")) == (1, 0, 0)
    [paper] = shelf.papers()
    assert load_document(shelf.record, paper.digest).text == "Second words."


def test_a_manuscript_takes_its_references_from_the_bibliography_in_its_folder(shelf):
    Path("paper").mkdir()
    Path("paper/a.md").write_text("---\nbibliography:\n  - refs.bib\n  - ../out.bib\n---\nAs in [@a; @b].")
    Path("paper/refs.bib").write_text("@misc{a, title={Deep Nets}}")
    Path("out.bib").write_text("@misc{b, title={Outside}}")
    assert counts(shelf.add("paper")) == (1, 0, 0)
    assert [reference.title for reference in shelf.papers()[0].card.references] == ["Deep Nets", ""]


def test_a_renamed_file_takes_its_new_name_and_keeps_its_date(shelf):
    shelf.add(note("1706.03762.md", "A"))
    assert counts(shelf.add(Path("1706.03762.md").rename("z.md"))) == (0, 1, 0)
    [paper] = shelf.papers()
    assert (paper.file, paper.card.work.year, paper.card.work.month) == ("z.md", 2017, 6)


def test_the_order_of_copies_and_libraries_changes_nothing(open_shelf):
    shutil.copy(note("copy.md", "Guessed"), "x-1706.03762v2.md")
    Path("library.bib").write_text("@article{k, title={Given}, year=2018, file={x-1706.03762v2.md}}")
    outcomes = []
    for number, order in enumerate(permutations(["copy.md", "x-1706.03762v2.md", "library.bib"])):
        shelf = open_shelf(f".{number}")
        for source in order:
            shelf.add(source)
        outcomes.append(shelf.papers())
    assert all(outcome == outcomes[0] for outcome in outcomes)
    [paper] = outcomes[0]
    assert paper.file == "copy.md"
    assert paper.card.work.model_dump(exclude_defaults=True) == {
        "title": "Given",
        "year": 2018,
        "arxiv_id": "1706.03762",
    }


def test_a_new_reader_reads_again_but_never_undoes_a_models_card(shelf, monkeypatch):
    note("a.md", "A"), note("b.md", "B")
    shelf.add(".")
    paper = next(paper for paper in shelf.papers() if paper.file == "b.md")
    reader = Reader.model_validate_json(name_and_reader(shelf.record, paper.digest)[1])
    paper.card.abstract, reader.model = "As a model read it.", "some-model"
    update_paper(shelf.record, paper, reader.model_dump_json())
    monkeypatch.setattr("ablata.ingest.plan.reader_version", lambda: "next")
    Path("library.bib").write_text("@article{k, year=2001, file={b.md}}")
    assert counts(shelf.add(".")) == (1, 1, 0)
    card = next(paper.card for paper in shelf.papers() if paper.file == "b.md")
    assert (card.abstract, card.work.year) == ("As a model read it.", 2001)


def test_a_removed_paper_leaves_no_files_and_can_be_added_again(shelf):
    shelf.add(pdf("a.pdf", "Wide Networks Learn Faster"))
    delete_papers(shelf.record, [paper.digest for paper in shelf.papers()])
    assert not [path for path in shelf.record.blobs.root.rglob("*") if path.is_file()]
    assert counts(shelf.add("a.pdf")) == (1, 0, 0)


def test_each_bad_file_is_skipped_with_its_cause(shelf):
    note("good.md", "Good")
    Path("empty.pdf").touch()
    Path("large.pdf").write_bytes(b"0" * (2 << 20))
    Path("word.docx").write_bytes(b"PK\x03\x04")
    Path("wide.md").write_text("# Title", encoding="utf-16")
    Path("blank.tex").write_text(latex(""))
    Path("dangling.pdf").symlink_to("nowhere")
    os.mkfifo("pipe.pdf")
    result = shelf.add(".", max_file_mb=1)
    causes = {
        "empty.pdf": "empty",
        "large.pdf": "the limit is 1 MB",
        "word.docx": "Save it as a PDF",
        "wide.md": "UTF-8",
        "blank.tex": "no text",
        "dangling.pdf": "broken link",
        "pipe.pdf": "not an ordinary file",
    }
    assert {item.file: causes[item.file] in item.reason for item in result.failed} == dict.fromkeys(
        causes, True
    )
    assert shelf.titles() == {"good.md": "Good"}


def test_a_password_opens_a_locked_pdf(shelf):
    pdf("locked.pdf", "Wide Networks Learn Faster", password="secret")
    assert "--password" in shelf.add("locked.pdf").failed[0].reason
    assert counts(shelf.add("locked.pdf", password="secret")) == (1, 0, 0)


def test_a_name_that_is_not_text_is_still_read(shelf):
    note(os.fsdecode(b"caf\xe9.md"), "A")
    assert counts(shelf.add(".")) == (1, 0, 0)
    assert counts(shelf.add(".")) == (0, 1, 0)
    assert shelf.titles() == {"caf\ufffd.md": "A"}


@pytest.mark.parametrize(("name", "cause"), [("typo", "no file or folder"), ("", "no file or folder")])
def test_a_name_that_stands_for_nothing_stops_before_any_reading(shelf, name, cause):
    with pytest.raises(AblataError, match=cause):
        shelf.add(note("a.md", "A"), name)
    assert shelf.papers() == []


def test_a_folder_without_papers_is_an_error(shelf):
    Path("notes.txt").write_text("nothing")
    with pytest.raises(AblataError, match="no papers in"):
        shelf.add(".")


TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>
<title level="a" type="main">As GROBID Read It</title></titleStmt></fileDesc></teiHeader>
<text><body><div><head>Introduction</head><p>Some words.</p></div></body></text></TEI>"""


def test_grobid_reads_pdfs_again_once_and_only_if_it_answers(shelf):
    pdf("a.pdf", "Wide Networks Learn Faster", password="secret"), note("b.md", "B")
    shelf.add(".", password="secret")
    uploads = []

    def grobid(request):
        uploads.append(request.body)
        return Response(TEI if request.body else "true")

    with serve(grobid) as url:
        assert counts(shelf.add(".", grobid=url, password="secret")) == (1, 1, 0)
        assert counts(shelf.add(".", grobid=url)) == (0, 2, 0)
    [upload] = filter(None, uploads)
    assert b"/Encrypt" not in upload
    assert shelf.titles()["a.pdf"] == "As GROBID Read It"
    with serve(lambda _: Response(status=503)) as url, pytest.raises(AblataError, match="GROBID"):
        shelf.add(pdf("c.pdf", "Another"), grobid=url)
