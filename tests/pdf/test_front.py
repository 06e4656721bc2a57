import pytest
from support.pdfs import BOLD, REGULAR, Paper, prose

from ablata.ingest.formats.pdf import read_pdf

TITLE = "Sparse Codes for Memory: Learning What to Keep"


def work(paper, *, cites=(), note="", **options):
    paper.heading("Abstract").paragraph(prose(5)).heading("Introduction", "1").paragraph(prose(9, 1))
    paper.footnote(note).new_page().paragraph(prose(5, 2))
    paper.references([f"Ada Lovel. {year}. Codes that last. In Workshop on Codes." for year in cites], gap=4)
    return read_pdf(paper.content(**options), max_pages=9).work


def test_a_title_of_two_lines_and_authors_with_marks():
    found = work(Paper().title(TITLE.replace(": ", ":\n") + "*", "Ada Lovel^1, Bo CHEN^a and Carl de Wit*"))
    assert (found.title, found.authors) == (TITLE, ["Ada Lovel", "Bo Chen", "Carl de Wit"])


@pytest.mark.parametrize("line", [0, 1])
def test_a_word_in_other_type_does_not_cut_the_title(line):
    paper = Paper().put(200, 50, "Sparse Codes for", BOLD, 16).put(200, 68, "Long Memories in", BOLD, 16)
    paper.pages[0].insert(line + 1, (324 + 8 * line, 50 + 18 * line, "torch", "cour", 16))
    assert work(paper.centred("")).title.replace(" torch", "") == "Sparse Codes for Long Memories in"


def test_a_title_in_small_capitals_gets_its_case_back():
    paper = Paper()
    for x, text, size in [(200, "S", 17), (209.5, "PARSE ", 13.6), (256, "C", 17), (267.4, "ODES", 13.6)]:
        paper.put(x, 70, text, REGULAR, size)
    assert work(paper.centred("").centred("Anonymous authors")).model_dump(exclude_defaults=True) == {
        "title": "Sparse Codes"
    }


def test_a_widely_spaced_word_of_small_capitals_is_in_lower_case():
    paper = Paper()
    pieces = [
        (150, "S", 17),
        (159.5, "PARSE", 13.6),
        (220, "WITH", 13.6),
        (276, "C", 17),
        (287.4, "ODES", 13.6),
    ]
    for x, text, size in pieces:
        paper.put(x, 70, text, REGULAR, size)
    assert work(paper.centred("").centred("Anonymous authors")).title == "Sparse with Codes"


@pytest.mark.parametrize(
    "banner", ["Journal of Sparse Research", "Neurocoding\njournal homepage: example.org", "CONF2023-1187"]
)
def test_a_larger_banner_is_not_the_title(banner):
    assert work(Paper().centred(banner, BOLD, 20).title(TITLE)).title == TITLE


def test_metadata_settles_the_title_only_if_the_page_bears_it_out():
    assert work(Paper().centred("Sparse Letters", BOLD, 24).title(TITLE), title=TITLE).title == TITLE
    assert work(Paper().title(TITLE), title="Microsoft Word - final2.doc").title == TITLE


def test_a_cover_sheet_is_skipped_and_pages_keep_their_numbers():
    paper = (
        Paper()
        .centred("An Open Archive", BOLD, 30)
        .paragraph("To cite this version: Ada Lovel, Workshop, 2006.")
    )
    paper.new_page().title(TITLE).heading("Abstract").paragraph(prose(9))
    document = read_pdf(paper.content(), max_pages=9)
    assert (document.work.title, document.work.year, document.pages[0].page) == (TITLE, 2006, 2)


def test_a_page_of_plain_text_has_no_title():
    document = read_pdf(Paper(columns=1).paragraph(prose(12)).content(), max_pages=9)
    assert (document.work.title, document.text) == ("", prose(12))


def test_the_arxiv_stamp_dates_the_first_version():
    found = work(
        Paper().title(TITLE), stamp="arXiv:1706.01234v7 [cs.CL] 2 Aug 2023", creationDate="D:20230803"
    )
    assert (found.title, found.arxiv_id, found.year, found.month) == (TITLE, "1706.01234", 2017, 6)


@pytest.mark.parametrize(
    ("clues", "year"),
    [
        ({"note": "Proceedings of the Workshop on Codes, pages 1990-1999, 2016.", "cites": [2014]}, 2016),
        ({"note": "Copyright 2012 by the authors.", "creationDate": "D:20200101"}, 2012),
        (
            {"note": "Journal of Class Files, Vol. 14, 2015", "cites": [2021], "creationDate": "D:20220101"},
            2022,
        ),
        (
            {"note": "Proceedings of Codes, 2005.", "cites": [2004], "stamp": "arXiv:1207.1234v1 [cs.LG]"},
            2005,
        ),
        ({"cites": [1995, 1997], "creationDate": "D:20200101"}, 1998),
        ({"cites": [2009, 2011]}, 2011),
        ({}, None),
    ],
)
def test_the_year(clues, year):
    assert work(Paper().title(TITLE), **clues).year == year


@pytest.mark.parametrize(
    ("printed", "doi"),
    [
        ("https://doi.org/10.1145/3292500.3330701.", "10.1145/3292500.3330701"),
        ("https://doi.org/10.1145/nnnnnnn.nnnnnnn", None),
        ("https://doi.org/10.1145/1122445.1122456", None),
        ("Our data are at https://doi.org/10.5281/zenodo.55", None),
    ],
)
def test_only_the_papers_own_doi_is_taken(printed, doi):
    assert work(Paper().title(TITLE), note=printed).doi == doi
