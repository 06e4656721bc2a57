import pytest
from support.cards import family, item, paper, store
from typer.testing import CliRunner

from ablata import AblataError
from ablata.cli import app
from ablata.store.record import Record


def links(workspace, type_):
    graph = workspace.export()
    names = {node.id: node.name for node in graph.nodes}
    return {(names[edge.source], names[edge.target]) for edge in graph.edges if edge.type == type_}


def test_merge_rename_and_undo(workspace):
    before = workspace.export()
    workspace.correct({"kind": "merge", "method": "AMSGrad", "into": "RAdam"})
    workspace.correct({"kind": "rename", "method": "AMSGrad", "name": "Both"})
    merged = workspace.lineage("RAdam")
    assert (merged.method.name, sorted(merged.method.aliases)) == ("Both", ["AMSGrad", "RAdam"])
    assert len(merged.links[-1].evidence) == 2
    workspace.corrections(undo=1)
    assert workspace.corrections(undo=2).corrections == []
    assert workspace.export() == before


def test_split_by_name(workspace):
    workspace.correct({"kind": "split", "method": "Adam", "name": "Adam (big)"})
    assert ("RAdam", "Adam (big)") in links(workspace, "COMPARES_WITH")
    assert workspace.lineage("Adam (big)").links == []
    assert links(workspace, "IMPROVES") == {("RAdam", "Adam")}


def test_split_by_paper(workspace):
    workspace.correct({"kind": "split", "method": "Adam", "name": "Other Adam", "paper": "AMSGrad"})
    assert ("AMSGrad", "Other Adam") in links(workspace, "EXTENDS")
    assert "AMSGrad" not in [method.name for method in workspace.lineage("Adam").methods]


def test_a_link_gets_the_papers_own_words_and_page(workspace):
    quote = "our final method is in the end a variant\nof dropout"
    workspace.correct(
        {"kind": "link", "method": "RAdam", "type": "ADAPTS", "target": "dropout", "quote": quote}
    )
    [[evidence]] = [link.evidence for link in workspace.lineage("Dropout").links]
    assert (evidence.quote, evidence.page) == ("Our ﬁnal method is, in the end, a variant of Drop-out", 2)


def test_rejecting_a_fix_reopens_its_gap_and_rejecting_the_gap_removes_it(workspace):
    [gap] = workspace.gaps(status="addressed").gaps
    workspace.correct({"kind": "reject", "method": "Adam", "type": "ADDRESSES", "target": gap.id})
    assert gap.id in [each.id for each in workspace.gaps().gaps]
    workspace.correct({"kind": "reject", "method": "AdaGrad", "type": "HAS_GAP", "target": gap.id})
    assert gap.id not in [node.id for node in workspace.export().nodes]


def test_a_correction_survives_a_reading_that_names_the_method_differently(workspace):
    workspace.correct({"kind": "reject", "method": "AMSGrad", "type": "EXTENDS", "target": "Adam"})
    reread = family()[3]
    reread.card.method = item("Long-Memory Adam")
    store(Record(workspace.path), reread)
    assert links(workspace, "EXTENDS") == {("AdaGrad", "SGD"), ("Adam", "AdaGrad")}


def test_a_correction_waits_while_its_method_is_gone_and_spares_a_namesake(workspace):
    workspace.correct({"kind": "rename", "method": "Dropout", "name": "Noise"})
    workspace.remove("Noise")
    store(Record(workspace.path), paper("Dropout: Predicting Who Leaves School", 2020, "Dropout"))
    assert [each.applies for each in workspace.corrections().corrections] == [False]
    store(Record(workspace.path), family()[4])
    assert ("Dropout: Noise Helps", "Noise") in links(workspace, "INTRODUCES")


@pytest.mark.parametrize(
    ("correction", "cause"),
    [
        ({"kind": "merge", "method": "Adam", "into": "ADAM"}, "already"),
        ({"kind": "merge", "method": "Adma", "into": "RAdam"}, "Did you mean: Adam"),
        ({"kind": "rename", "method": "Adam", "name": " "}, "name is not valid"),
        ({"kind": "split", "method": "Adam", "name": "Eve"}, "split nothing"),
        ({"kind": "reject", "method": "Adam", "type": "USES", "target": "Dropout"}, "no such link"),
        (
            {
                "kind": "link",
                "method": "Adam",
                "type": "USES",
                "target": "SGD",
                "quote": "Words it never said.",
            },
            "not in",
        ),
        ({"kind": "link", "method": "SGD", "type": "USES", "target": "Adam", "quote": "x"}, "--paper"),
        ({"kind": "forget"}, "kind is not valid"),
    ],
)
def test_a_correction_that_cannot_hold_is_not_stored(shared_workspace, correction, cause):
    with pytest.raises(AblataError, match=cause):
        shared_workspace.correct(correction)
    assert shared_workspace.corrections().corrections == []


def test_the_command_line(workspace):
    def run(*arguments):
        return CliRunner().invoke(app, ["correct", *arguments, "--workspace", str(workspace.path)])

    assert (
        "1. reject RAdam COMPARES_WITH AMSGrad" in run("reject", "radam", "compares-with", "amsgrad").stdout
    )
    assert run("undo", "2").exit_code == 2
    assert "No corrections" in run("undo", "1").stdout
