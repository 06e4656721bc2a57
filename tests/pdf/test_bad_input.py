import contextlib
import shutil

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pdfs import BOLD, ITALIC, REGULAR, Paper, blocks, prose, scanned

from ablata.ingest.formats.pdf import read_pdf
from ablata.schemas.errors import AblataError


@pytest.fixture(scope="module")
def paper():
    paper = Paper().title("Sparse Codes for Memory").heading("Introduction", "1").paragraph(prose(6))
    return paper.new_column().heading("Conclusion", "2").paragraph(prose(6, 1)).content()


def refusal(content, max_pages=9, **options):
    with pytest.raises(AblataError) as raised:
        read_pdf(content, max_pages=max_pages, **options)
    return str(raised.value)


@pytest.mark.parametrize("content", [b"", b"%PDF-1.5\n", b"<!DOCTYPE html><html><p>Please log in</p></html>"])
def test_what_is_no_pdf_is_refused(content):
    assert "not a PDF" in refusal(content)


def test_blank_pages_are_refused():
    assert "no text" in refusal(Paper().new_page().content())


def wide_pages(sentences):
    with pymupdf.open() as pdf:
        for number in range(4):
            page = pdf.new_page(width=842, height=595)
            page.insert_text((72, 80), ("Sparse Codes", "Method", "Results", "Thanks")[number], fontsize=24)
            page.insert_textbox((72, 120, 770, 560), prose(sentences, number), fontsize=10)
        return pdf.tobytes()


def test_slides_are_refused_but_a_paper_on_wide_pages_is_read():
    assert "slide deck" in refusal(wide_pages(3))
    assert read_pdf(wide_pages(30), max_pages=9).work.title == "Sparse Codes"


def test_the_page_limit_is_named():
    assert "3 pages, and the limit is 2" in refusal(Paper().new_page().new_page().content(), max_pages=2)


def test_a_locked_file_needs_its_password(paper):
    locked = pymupdf.open(stream=paper).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame")
    assert "locked" in refusal(locked)
    assert "does not open" in refusal(locked, password="barley")
    assert read_pdf(locked, max_pages=9, password="sesame") == read_pdf(paper, max_pages=9)


@pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")
def test_a_scan_is_read_column_by_column(paper, caplog):
    document = read_pdf(scanned(paper), max_pages=9)
    assert document.work.title == "Sparse Codes for Memory"
    assert [text[:30] for text in blocks(document, "paragraph")] == [prose(1)[:30], prose(1, 1)[:30]]
    assert "OCR" in caplog.text


def test_without_tesseract_a_scan_says_how_to_get_it(paper, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "apt install tesseract-ocr" in refusal(scanned(paper))


@settings(max_examples=25)
@given(st.floats(0, 1), st.integers(1, 4000), st.booleans())
def test_a_damaged_file_is_read_or_refused(paper, place, length, cut_short):
    start = int(place * len(paper))
    damaged = paper[:start] if cut_short else paper[:start] + bytes(length) + paper[start + length :]
    with contextlib.suppress(AblataError):
        assert read_pdf(damaged, max_pages=9).text


WORDS = [
    "References",
    "Abstract",
    "Abstract.",
    "Table 1:",
    "TABLE II",
    "Algorithm 1",
    "[1]",
    "[2]",
    "1",
    "2.1",
    "A",
    "•",
]
MARKS = st.tuples(
    st.sampled_from([20, 72, 84, 130, 316, 560]),
    st.integers(3, 64).map(lambda line: 12 * line),
    st.sampled_from(
        [*WORDS, "-", "93.5", "^2", "Ada Lovel", "Our Model.", prose(1)[:50], prose(1), "and so on-"]
    ),
    st.sampled_from([REGULAR, BOLD, ITALIC]),
    st.sampled_from([7, 10, 10, 16]),
)


@given(st.lists(st.lists(MARKS, max_size=40), min_size=1, max_size=3), st.booleans())
def test_any_arrangement_of_text_gives_a_consistent_document(pages, top_down):
    paper = Paper()
    for marks in pages:
        for mark in sorted(marks, key=lambda mark: mark[1::-1]) if top_down else marks:
            paper.put(*mark)
        paper.new_page()
    with contextlib.suppress(AblataError):
        document = read_pdf(paper.content(), max_pages=9)
        assert (
            "\n\n".join(document.text[block.start : block.end] for block in document.blocks) == document.text
        )
        assert all(
            1 <= document.quote(block.start, block.end).page <= len(pages) for block in document.blocks
        )
        assert not any("\n" in text for text in blocks(document, "paragraph"))
