import pytest
from support.cards import paper, reference

from ablata.graph.assemble import assemble

TITLE = "Sparse Gates for Very Deep Recurrent Networks"
GATES = paper(
    TITLE, 2016, "SparseGate", authors=["Ana Silva", "Bo Chen"], arxiv_id="1601.00001", doi="10.1/gates"
)
ABSTRACT = " ".join(f"w{letter}{other}x" for letter in "abcdef" for other in "ghijk")


def papers_of(graph):
    return [node for node in graph.nodes if node.label == "Paper"]


def cited_files(entry, *others):
    graph = assemble([*others, paper("A Later Paper", 2020, references=[entry])])
    files = {node.id: node.file for node in graph.nodes}
    return [files[edge.target] for edge in graph.edges if edge.type == "CITES"]


@pytest.mark.parametrize(
    "entry",
    [
        reference("Sparse gates for very deep recur-rent networks."),
        reference("Sparse gates for very deep reccurent network", 2016, "A. Silva"),
        reference(f"{TITLE} in Proceedings of Some Conference", 2016, "A. Silva"),
        reference("Gating sparsely", 2015, "A. Silva", arxiv_id="1601.00001"),
        reference(doi="10.1/GATES"),
        reference("B. Chen", text=f"Silva, A. and Chen, B. (2016) {TITLE}. In NeurIPS."),
        reference(key="silva2016sparse"),
        reference(key="Silva2017SparseGF"),
    ],
)
def test_a_reference_finds_the_paper_in_any_style(entry):
    assert cited_files(entry, GATES) == [GATES.file]


@pytest.mark.parametrize(
    "entry",
    [
        reference(f"Revisiting {TITLE}", 2018, "C. Okoye", text=f"C. Okoye. Revisiting {TITLE}. 2018."),
        reference(f"{TITLE} 2", 2017, "A. Silva"),
        reference("Protein folding at home", 2016, "C. Okoye", arxiv_id="1601.00001"),
        reference("Protein folding at home", 2016, "A. Silva", doi="10.1/gates"),
    ],
)
def test_a_similar_title_or_a_wrong_identifier_is_another_paper(entry):
    assert cited_files(entry, GATES) == [None]


def test_a_short_title_needs_its_authors():
    book = paper("Deep Learning", 2016, authors=["Ana Silva"])
    assert cited_files(reference("Deep learning", 2015, "C. Okoye"), book) == [None]
    assert cited_files(reference("Deep learning", 2016, "A. Silva"), book) == [book.file]


@pytest.mark.parametrize("key", ["ref12", "Wang_2017_CVPR"])
def test_a_key_that_means_nothing_outside_its_paper_is_no_node(key):
    assert cited_files(reference(key=key)) == []


def test_a_paper_added_later_takes_over_its_placeholder():
    citing = paper("A Later Paper", 2020, references=[reference(TITLE.lower(), 2016, "A. Silva")])
    before, after = papers_of(assemble([citing])), papers_of(assemble([citing, GATES]))
    assert [node.id for node in before] == [node.id for node in after]
    assert {node.file for node in before} == {None, citing.file}
    assert {node.file for node in after} == {GATES.file, citing.file}


@pytest.mark.parametrize(
    "preprint",
    [
        {"title": TITLE.upper()},
        {"title": "Gating", "arxiv_id": "1601.00001"},
        {"title": "Gating", "abstract": ABSTRACT},
    ],
)
def test_a_preprint_and_its_published_version_are_one_paper(preprint):
    published = GATES.model_copy(deep=True)
    published.card.abstract = f"{ABSTRACT} and one more result"
    early = paper(year=2015, authors=GATES.card.work.authors, file="preprint.pdf", **preprint)
    [node] = papers_of(assemble([early, published]))
    assert (node.file, node.year, node.versions) == (GATES.file, 2015, [GATES.digest, early.digest])


def test_papers_without_titles_stay_apart():
    assert len(papers_of(assemble([paper("", None, file="a.md"), paper("", None, file="b.md")]))) == 2
