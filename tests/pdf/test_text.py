import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pdfs import BOLD, ITALIC, REGULAR, Paper, blocks, in_bitmap_font, prose

from ablata.ingest.formats.pdf import read_pdf
from ablata.ingest.formats.pdf.glyphs import clean

ABSTRACT = prose(4, seed=50)


def started(**options):
    paper = Paper(**options).title("Sparse Codes for Memory")
    return paper.heading("Abstract").paragraph(ABSTRACT, indent=0).heading("Introduction", "1")


def read(paper):
    return read_pdf(paper.content(), max_pages=50)


def outline(document):
    return [(section.title, section.level, section.appendix) for section in document.sections]


@settings(max_examples=10)
@given(st.lists(st.integers(2, 30), min_size=3, max_size=8), st.sampled_from([1, 2]), st.booleans())
def test_paragraphs_come_back_whole_with_each_word_on_its_page(lengths, columns, line_numbers):
    paper = started(columns=columns, line_numbers=line_numbers, head="Sparse Codes, under review")
    paragraphs = [prose(length, seed) for seed, length in enumerate(lengths)]
    for paragraph in paragraphs:
        paper.paragraph(paragraph)
    document = read(paper)

    assert blocks(document, "paragraph") == [ABSTRACT, *paragraphs]
    for found in re.finditer(r"(?<=round )\d+\.", document.text):
        page = paper.pages[document.quote(*found.span()).page - 1]
        assert found[0] in [words for _, _, words, _, _ in page]


def test_running_heads_and_numbers_are_dropped():
    document = read(started(head="Sparse Codes, under review", line_numbers=True).paragraph(prose(250)))
    assert document.pages[-1].page > 2
    assert "under review" not in document.text
    assert len(blocks(document, "other")) == 1


def test_a_float_and_a_footnote_follow_the_paragraph_that_they_cut():
    first, rest = (
        prose(5) + " The code that each of the many layers learns is kept in the memory of",
        "a later layer.",
    )
    paper = started().paragraph(prose(8, 1)).paragraph(first).footnote("^1The code is free for all to use.")
    paper.new_column().table("Table 1: Errors.", [["Model", "Error"], ["Ours", "1.5"], ["Theirs", "2.5"]])
    document = read(paper.paragraph(rest, indent=0).paragraph(prose(6, 2)))

    assert f"{first} {rest}" in blocks(document, "paragraph")
    assert [block.kind for block in document.blocks][-5:] == [
        "paragraph",
        "footnote",
        "caption",
        "table",
        "paragraph",
    ]


def test_columns_drawn_out_of_order_are_read_in_order():
    paper = started().paragraph(prose(9, 1)).paragraph(prose(9, 2))
    split = len(paper.pages[0])
    paper.new_column().paragraph(prose(9, 3)).paragraph(prose(9, 4))
    paper.pages[0] = paper.pages[0][split:] + paper.pages[0][:split]
    assert blocks(read(paper), "paragraph")[1:] == [prose(9, seed) for seed in (1, 2, 3, 4)]


def test_notes_in_the_margin_stay_out_of_the_text():
    paper = started(columns=1).paragraph(prose(20))
    for line, words in enumerate(["Comment: this", "claim needs", "some support."]):
        paper.put(548, paper.y - 60 + 9 * line, words, size=8)
    document = read(paper)
    assert prose(20) in blocks(document, "paragraph")
    assert "claim" not in document.text


@pytest.mark.parametrize(
    ("broken", "elsewhere", "mended"),
    [
        ("represen-\ntation", "", "representation"),
        ("fine-\ntuning", "fine-tuning", "fine-tuning"),
        ("Squeeze-\nNet", "SqueezeNet", "SqueezeNet"),
        ("non-\nEuclidean", "", "non-Euclidean"),
        ("memory-\nbased", "", "memory-based"),
        ("end-\nto-end", "", "end-to-end"),
        ("CIFAR-\n10", "", "CIFAR-10"),
        ("short-\nand long-term", "", "short- and long-term"),
        ("https://example.org/\ncode", "", "https://example.org/code"),
    ],
)
def test_words_broken_at_the_end_of_a_line(broken, elsewhere, mended):
    paper = (
        started()
        .paragraph(prose(9))
        .paragraph(f"Of all the things we tried, {broken} helps {elsewhere} most.")
    )
    assert f"tried, {mended} helps" in read(paper).text


def test_the_bitmap_fonts_of_old_papers():
    lines = ["the network keeps every sequence that it has seen"] * 8
    assert blocks(read_pdf(in_bitmap_font(lines), max_pages=1), "paragraph") == [" ".join(lines)]


def test_scripts_stay_legible_and_footnote_marks_go():
    paper = started().paragraph(f"{prose(6)} We train NET_BASE for 10^5 steps on one machine.^2 It works.")
    assert "We train NET_BASE for 10⁵ steps on one machine. It works." in read(paper).text


@pytest.mark.parametrize(
    ("drawn", "typed"),
    [
        ("Sch¨olkopf and G¨ulc¸ehre", "Schölkopf and Gülçehre"),
        ("Mart´ın M ˛adry, Nicol`o", "Martín Mądry, Nicolò"),
        ("e\x0ecient \x0cne di↵erent", "efficient fine different"),
        ("a\x00 b\ud800 \ufffd c", "a b c"),
        ("soft\xadware exam\xad", "software exam-"),
    ],
)
def test_glyphs_become_what_was_typed(drawn, typed):
    assert clean(drawn) == typed


@given(st.text(st.characters(exclude_categories=())))
def test_clean_text_can_be_stored_on_one_line(text):
    cleaned = clean(text)
    assert cleaned.encode().decode() == " ".join(cleaned.split())
    assert "\0" not in cleaned


def test_numbered_headings_have_levels_and_the_appendix_is_marked():
    paper = started().paragraph(prose(6)).heading("A Sparse Code", "2").heading("Training", "2.1", size=10)
    paper.paragraph(prose(6, 1)).paragraph(prose(6, 2), lead="Baselines.", indent=0)
    paper.references(["Ada Lovel. 2019. Codes that last. In Proceedings of the Workshop on Codes."])
    document = read(paper.heading("Proofs", "A").paragraph(prose(6, 3)))

    assert outline(document) == [
        ("Abstract", 1, False),
        ("Introduction", 1, False),
        ("A Sparse Code", 1, False),
        ("Training", 2, False),
        ("Baselines", 4, False),
        ("Proofs", 1, True),
    ]
    baselines = document.sections[4]
    assert document.text[baselines.start : baselines.end] == f"Baselines\n\n{prose(6, 2)}"


def test_ieee_headings():
    paper = Paper().title("Sparse Codes").paragraph(f"Abstract—{ABSTRACT}", size=9, gap=6)
    paper.paragraph("Index Terms—Sparse codes, memory, learning", size=9)
    paper.heading("INTRODUCTION", "I.", REGULAR, 10).paragraph(prose(9)).heading("METHOD", "II.", REGULAR, 10)
    paper.heading("Sparse Layers", "A.", ITALIC, 10).paragraph(prose(9, 1))
    document = read(paper.heading("Gates", "C.", ITALIC, 10).paragraph(prose(9, 2)))

    assert [entry[:2] for entry in outline(document)] == [
        ("Abstract", 1),
        ("INTRODUCTION", 1),
        ("METHOD", 1),
        ("Sparse Layers", 2),
        ("Gates", 2),
    ]
    assert not any(section.appendix for section in document.sections)
    assert blocks(document, "paragraph")[:2] == [ABSTRACT, prose(9)]


def test_unnumbered_headings_take_their_level_from_their_size():
    paper = Paper().title("Sparse Codes").paragraph(ABSTRACT).heading("Introduction").paragraph(prose(9))
    paper.heading("Our Model").heading("Sparse Layers", size=11).paragraph(prose(9, 1))
    paper.put(paper.left + 60, paper.y + 20, "Encoder", BOLD, 12).y += 120
    document = read(paper.paragraph("Figure 1: The model.", size=9))

    assert [entry[:2] for entry in outline(document)] == [
        ("Abstract", 1),
        ("Introduction", 1),
        ("Our Model", 1),
        ("Sparse Layers", 2),
    ]
    assert blocks(document, "caption") == ["Figure 1: The model."]


RESULTS = [
    ["", "MNIST", "SVHN", "CIFAR-10"],
    ["Linear model", "92.1", "", "40.2"],
    ["Deep net [1]", "99.0", "95.1", "88.0"],
    ["Ours", "99.2", "96.0", "90.1"],
]
SIZES = [["Dataset", "Images"], ["MNIST", "70,000"], ["SVHN", "99,289"]]


@pytest.mark.parametrize("above", [True, False])
def test_stacked_tables_keep_their_cells_and_their_own_captions(above):
    paper = started().paragraph(prose(9)).table("Table 1: Accuracy.", RESULTS, caption_above=above)
    paper.table("Table 2: Sizes.", SIZES, caption_above=above).heading("Analysis", "2")
    document = read(
        paper.paragraph(f"The long-running-and-wide-ranging-tests are in Table 1. {prose(3)}", indent=20)
    )

    assert [[row.split("\t") for row in table.split("\n")] for table in blocks(document, "table")] == [
        RESULTS,
        SIZES,
    ]
    floats = [block.kind for block in document.blocks if block.kind in ("caption", "table")]
    assert floats == (["caption", "table"] if above else ["table", "caption"]) * 2


def test_heads_that_only_a_space_parts_go_over_their_columns():
    paper = started().paragraph(prose(9), gap=14).paragraph("Table 1: Scores.", size=9, gap=6)
    paper.put(150, paper.y, "MNLI QNLI MRPC", size=9)
    for row, name in enumerate(["Old", "New"], start=1):
        for x, cell in [(80, name), (153, "81.0"), (178, "82.0"), (203, "83.0")]:
            paper.put(x, paper.y + 12 * row, cell, size=9)
    assert blocks(read(paper), "table")[0].startswith("\tMNLI\tQNLI\tMRPC\nOld\t81.0\t82.0\t83.0")
