import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.pdfs import Paper, markers, prose

from ablata.ingest.formats.markers import find_citations
from ablata.ingest.formats.pdf import read_pdf
from ablata.ingest.formats.references import parse_reference, parse_references


def listed(names, last=", and "):
    return last.join(filter(None, [", ".join(names[:-1]), names[-1]]))


def formatted(style, people, title, year):
    def names(form):
        return [form.format(given=given, initial=given[0], family=family) for given, family in people]

    full, short, inverted = (
        names("{given} {family}"),
        names("{initial}. {family}"),
        names("{family}, {initial}."),
    )
    return {
        "acl": f"{listed(full)}. {year}. {title}. In Proceedings of Codes 2001, pages 1990–1999.",
        "natbib": f"{listed(full)}. {title}. Journal of Codes, 12(3):1990–1999, {year}.",
        "abbrv": f"{listed(short, ' and ')}. {title}. In Proc. Codes, {year}.",
        "icml": f"{listed(inverted)} {title}. In Codes, pp. 1–9, {year}.",
        "apa": f"{listed(inverted, ', & ')} ({year}). {title}. Journal of Codes, 5(2), 157–166.",
        "aaai": f"{'; '.join(inverted)} {year}. {title}. In Codes.",
        "ijcai": f"[{people[0][1]} et al., {year}] {listed(full)}. {title}. In Codes, {year}.",
        "ieee": f"[7] {listed(short)}, “{title},” in Proc. Codes, vol. 2, {year}, pp. 1990–1999.",
        "springer": f"7. {', '.join(inverted)}: {title}. In: Codes. pp. 1–9. Springer ({year})",
        "elsevier": f"[7] {', '.join(short)}, {title}, Neural Codes 12 ({year}) 1–9.",
        "vancouver": f"7. {', '.join(names('{family} {initial}'))}. {title}. J Codes. {year};6:9.",
    }[style]


STYLES = [
    "acl",
    "natbib",
    "abbrv",
    "icml",
    "apa",
    "aaai",
    "ijcai",
    "ieee",
    "springer",
    "elsevier",
    "vancouver",
]
PEOPLE = st.tuples(
    st.sampled_from(["Ada", "Łukasz", "Ming-Wei", "Zoë"]),
    st.sampled_from(["Lovel", "van der Berg", "Müller", "O’Neil", "Li", "Cesa-Rossi"]),
)
TITLES = [
    "Sparse codes for memory",
    "SCM: A simple code for long sequences",
    "Is depth needed? A study of codes",
    "Codes vs. tables in the 2012 shared task",
    "A fast way to learn 3D shapes",
]


@pytest.mark.parametrize("style", STYLES)
@given(st.lists(PEOPLE, min_size=1, max_size=5), st.sampled_from(TITLES), st.integers(1950, 2025))
def test_an_entry_gives_back_what_it_was_made_from(style, people, title, year):
    reference = parse_reference(formatted(style, people, title, year))
    assert (reference.title, reference.year) == (title, year)
    assert [name.split(" ", 1)[1] for name in reference.authors] == [family for _, family in people]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada Lovel. Codes. arXiv preprint arXiv:1607.06450v2.", {"arxiv_id": "1607.06450", "year": 2016}),
        ("Ada Lovel. Codes. CoRR, abs/1412. 6980, 2015.", {"arxiv_id": "1412.6980", "year": 2015}),
        ("Ada Lovel. Codes. arXiv:cs/0112017", {"arxiv_id": "cs/0112017", "year": 2001}),
        (
            "Ada Lovel. Codes, 1999. doi: 10.1016/S0893(98)2010-1.",
            {"doi": "10.1016/s0893(98)2010-1", "year": 1999},
        ),
        ("Ada Lovel. Codes, 2019. Accessed 3 May 2024.", {"title": "Codes", "year": 2019}),
        ("Lovel, Ada B and Chen, Bo. Codes. 2014.", {"authors": ["Ada B. Lovel", "Bo Chen"]}),
        ("A. Lovel et al., “Codes,” 2014.", {"authors": ["A. Lovel"], "title": "Codes"}),
        ("K. Ada Lovel, Bo L. Chen, and Al Roy. 2010. Codes. In Codes.", {"title": "Codes"}),
        ("Ada Lovel, Eva d’ e Wit, Bo Chen, et al. Codes. 2023.", {"title": "Codes"}),
        ("Bo Chen and Ada. Lovel. 2011. Codes. In Codes.", {"title": "Codes", "year": 2011}),
        ("A. Lovel and B. Chen, Deep Codes. MIT Press, 2016.", {"title": "Deep Codes"}),
        ("A. Lovel, B. Chen, Nature 323, 533 (1986).", {"title": "", "year": 1986}),
    ],
)
def test_fields(text, expected):
    assert parse_reference(text).model_dump(include=set(expected)) == expected


def test_a_rule_repeats_the_authors():
    _, second = parse_references(["[1] A. Lovel, “Codes,” 2014.", "[2] ——, “More codes,” 2015."])
    assert (second.authors, second.title) == (["A. Lovel"], "More codes")


NAMED = parse_references(
    [
        "Ada Lovel and Bo Chen. 2015. Codes. In Codes.",
        "Ada Lovel, Bo Chen, and Carl Wit. 2015. More codes. In Codes.",
        "Eva van der Müller, Bo Chen, and Carl Wit. 2018a. Tables. In Codes.",
        "Eva van der Müller, Al Roy, and Carl Wit. 2018b. More tables. In Codes.",
        "Al Roy. 2001. Trees. In Codes.",
    ]
)
NUMBERED = parse_references(f"[{n}] A. Lovel, “Codes of order {n},” 2015." for n in range(1, 8))
KEYED = parse_references(["[LC15] A. Lovel and B. Chen. Codes. 2015.", "[MRW+18] E. Müller. Tables. 2018."])


@pytest.mark.parametrize(
    ("references", "text", "expected"),
    [
        (NAMED, "Codes (Lovel & Chen, 2015; Roy, 2001) help.", {"(Lovel & Chen, 2015; Roy, 2001)": [0, 4]}),
        (NAMED, "Codes (Lovel et al. 2015) help.", {"(Lovel et al. 2015)": [1]}),
        (NAMED, "Recently, Lovel and Chen (2015) did.", {"Lovel and Chen (2015)": [0]}),
        (NAMED, "As in [van der Muller et al., 2018b,a].", {"[van der Muller et al., 2018b,a]": [3, 2]}),
        (NAMED, "Trees (TR, Roy, 2001) and (see Roy, 2001)", {"Roy, 2001": [4], "(see Roy, 2001)": [4]}),
        (NAMED, "Codes (Lovel, Chen, and Wit 2015).", {"(Lovel, Chen, and Wit 2015)": [1]}),
        (NAMED, "Unlisted (Stone et al., 1999).", {"(Stone et al., 1999)": []}),
        (NAMED, "Data (March 2015) in layer [2] (Roy, 2001).", {"(Roy, 2001)": [4]}),
        (NUMBERED, "Codes [1, 3–5] and [6]–[7].", {"[1, 3–5]": [0, 2, 3, 4], "[6]–[7]": [5, 6]}),
        (NUMBERED, "See [2, Thm. 4], [3]; x ∈ [1, 2], [0, 1], [64].", {"[2, Thm. 4]": [1], "[3]": [2]}),
        (NUMBERED, "Codes (1, 2) and trees (4) help.", {"(1, 2)": [0, 1], "(4)": [3]}),
        (KEYED, "Codes [LC15, MRW+18] with [CLS].", {"[LC15, MRW+18]": [0, 1]}),
    ],
)
def test_markers(references, text, expected):
    assert {
        text[found.start : found.end]: found.references for found in find_citations(text, references)
    } == expected


PIECES = st.sampled_from(
    [*"[](),.;:- “”&²", "Roy", " et al.", "2001", "3", " and ", "A.", "van ", "arXiv:", "a"]
)


@given(st.lists(PIECES | st.text(max_size=3), max_size=30).map("".join))
def test_any_text_gives_a_reference_and_markers_in_order(text):
    references = [parse_reference(text), *NAMED, *NUMBERED[: len(text) % 8]]
    assert references[0].title in references[0].text
    found = find_citations(text, references)
    edges = [edge for marker in found for edge in (marker.start, marker.end)]
    assert edges == sorted(edges)
    assert all(0 <= position < len(references) for marker in found for position in marker.references)


def citing(sentence):
    return Paper().title("Sparse Codes").heading("Introduction", "1").paragraph(f"{prose(30)} {sentence}")


@pytest.mark.parametrize(
    ("style", "setting"),
    [
        ("acl", {}),
        ("ijcai", {}),
        ("aaai", {"hang": 0, "gap": 3}),
        ("ieee", {"hang": 0}),
        ("springer", {"hang": 0}),
    ],
)
def test_a_list_is_split_across_columns_and_pages(style, setting):
    titles = [f"Learning sparse codes of order {n} from very few samples" for n in range(60)]
    entries = [
        formatted(style, [("Ada", "Lovel"), ("Bo", "Chen")], title, 1960 + n).replace(
            "7", str(n + 1), style in ("ieee", "springer")
        )
        for n, title in enumerate(titles)
    ]
    paper = citing("Codes are old.").references(entries, **setting).heading("Appendix").paragraph(prose(5, 9))
    document = read_pdf(paper.content(), max_pages=9)

    assert [(reference.title, reference.year) for reference in document.references] == list(
        zip(titles, range(1960, 2020), strict=True)
    )
    assert "Learning sparse" not in document.text
    assert document.text.endswith(prose(5, 9))


def test_raised_citations_and_a_list_without_a_heading():
    paper = citing("Codes^1 came before tables.^3").references([entry.text for entry in NUMBERED], heading="")
    assert markers(read_pdf(paper.content(), max_pages=9)) == {"¹": [0], "³": [2]}
