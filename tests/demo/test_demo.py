from pathlib import Path

import pytest
from support.cards import paper, store

from ablata.demo.tour import run_demo
from ablata.schemas.errors import AblataError
from ablata.store.papers import load_papers
from ablata.store.record import Record


def test_the_demo_goes_from_papers_to_verdicts_and_measures_again(cli, monkeypatch):
    monkeypatch.setenv("ABLATA_WORKSPACE", "mine")
    first = cli("demo", "--json").json

    assert (first["added"]["added"], first["added"]["failed"]) == (10, [])
    assert {"RMSProp", "AdaGrad", "AdamW"} <= {method["name"] for method in first["lineage"]["methods"]}
    assert len(first["gaps"]["gaps"]) == len(first["proposals"]["ideas"]) == 3
    verdicts = {component["name"]: component["verdict"] for component in first["study"]["components"]}
    assert verdicts == {"adaptive_scaling": "contributes", "look_ahead": "inert", "weight_decay": "inert"}
    assert first["study"]["switches_verified"]
    assert Path(first["report"]) == Path("ablata-demo/report.html").resolve()
    assert not Path("mine").exists()

    def entries():
        return Record(Path("ablata-demo")).query("SELECT count(*) FROM ledger")[0][0]

    before = entries()
    shown = cli("demo").stdout
    assert "0 added, 10 unchanged" in shown
    assert "written beforehand" in shown
    assert entries() >= before + first["study"]["runs"]
    assert Path(first["report"]).read_text(encoding="utf-8").count("not attributable") == 1


def test_the_demo_keeps_out_of_a_workspace_with_other_papers(tmp_path):
    record = Record(tmp_path / "mine")
    store(record, paper("My own paper", 2024, "Mine"))
    with pytest.raises(AblataError, match="papers of yours"):
        run_demo(record.root)
    assert len(list(load_papers(record))) == 1
