"""What makes evidence stale, what survives, and the ledger that holds it."""

import signal
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from support.studies import findings, verdicts

from ablata import AblataError
from ablata.schemas.ledger import Attempt, Contract, Signature
from ablata.schemas.verdict import Finding
from ablata.validation.phases.contracts import Gate
from ablata.validation.project import Project


def arms_run_again(project):
    before = len(project.runs())
    project.run()
    return {str(run.trial.arm) for run in project.runs()[before:]}


def test_only_evidence_that_depended_on_an_edit_goes_stale(make, caplog):
    project = make(
        "boost",
        "polish",
        top='baseline = "python old.py {seed} {out} --no-boost --no-polish"',
        observed=False,
    )
    project.write("old.py", (project.root / "train.py").read_text()).write("helper.py", "").hook(
        "import helper"
    )
    project.run()
    project.write("README.md", "Notes").write("result.json", "{}").edit(
        "study.toml", "max_seeds = 8", "max_seeds = 16"
    )
    assert arms_run_again(project) == set()
    assert arms_run_again(project.edit("old.py", "# hook", "pass")) == {"baseline"}
    project.edit("study.toml", '"--no-polish"\n', '"--no-polish --quiet"\n')
    assert arms_run_again(project) == {"w/o polish", "w/o boost + polish"}
    assert "full" in arms_run_again(project.write("helper.py", "rate = 1"))
    assert "no longer count, after a change to helper.py" in caplog.text
    assert arms_run_again(project.write("helper.py", "")) == set()


def test_a_new_script_that_is_ignored_costs_no_evidence(make):
    project = make(observed=False)
    project.run()
    project.write("plot.py", "").edit("study.toml", "[metric]", 'ignore = ["plot.py"]\n[metric]')
    assert arms_run_again(project) == set()


def test_dropping_a_task_or_reweighing_tasks_after_the_results_leaves_a_warning(make):
    project = make(top='tasks = ["a", "b"]', observed=False).edit("study.toml", "{out}", "{out} {task}")
    assert not any("after results" in warning for warning in project.run().warnings)
    project.edit("study.toml", '"a", "b"', '"a"').edit(
        "study.toml", "[metric]", '[metric]\naggregate = "iqm"'
    )
    said = " ".join(project.run().warnings)
    assert "list of tasks was changed" in said and "way of combining tasks was changed" in said


def test_which_files_a_command_depends_on(tmp_path):
    code = "import yaml; open('prompt.md'); load('conf'); open(f'part{i}.csv'); Path('data')"
    used = {
        "train.py": code,
        "lib/other.py": "",
        "prompt.md": "",
        "conf/a.yaml": "vocabulary: words.txt",
        "words.txt": "",
    }
    used |= {"part1.csv": "", "data/x.npy": ""}
    unused = [
        "README.md",
        "data/README.md",
        "runs.csv",
        "check.py",
        "outputs/a.yaml",
        "plots/curve.py",
        "env/pyvenv.cfg",
        "env/x.py",
    ]
    for name, text in (used | dict.fromkeys(unused, "")).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    assert Project(tmp_path, [], [], ["plots"]).inputs("python train.py", ["python check.py"]) == set(used)


def test_a_larger_budget_goes_on_from_the_runs_there_are(make):
    project = make().edit("study.toml", "max_seeds = 8", "max_seeds = 1")
    assert verdicts(project.run()) == {"boost": "undecided"}
    result = project.edit("study.toml", "max_seeds = 1", "max_seeds = 8").run()
    assert verdicts(result) == {"boost": "contributes"}
    assert len(project.runs()) == result.runs


def test_a_margin_chosen_in_hindsight_is_on_record(make):
    project = make()
    before = project.run().warnings
    project.edit("study.toml", "margin = 0.03", "margin = 0.04").run()
    [warning] = set(project.run().warnings) - set(before)
    assert "margin was changed after results had been seen" in warning


def test_a_failed_run_stands_until_its_limits_change(make):
    project = make(observed=False).budget("run_timeout = 1.5")
    project.hook("if flags and seed == 1: import time; time.sleep(2)")
    assert findings(project.run()) == {("failed_runs", "boost")}
    assert arms_run_again(project) == set()
    assert not project.edit("study.toml", "run_timeout = 1.5", "run_timeout = 60").run().findings


def test_a_study_that_never_worked_is_tried_afresh(make):
    project = make(tables='[sandbox]\ncache = ["disk"]').hook("open('disk/mounted')")
    assert not project.run().converged
    result = project.write("disk/mounted", "").run()
    assert result.attributable and result.switches_verified


def stalling(make, top=""):
    """Its run of seed 1 without boost waits until the test lets it go on."""
    project = make(top=top, tables='[sandbox]\ncache = ["gate"]', observed=False)
    return project.hook(
        "import time\nwhile flags and seed == 1 and not os.path.exists('gate/open'):"
        "\n    open('gate/waiting', 'w'); time.sleep(0.05)\n"
        "open(out + '/score', 'w').write('{\"accuracy\": %r}' % score)"
    )


def wait_at_gate(project):
    deadline = time.monotonic() + 60
    while not (project.root / "gate" / "waiting").exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_study_resumes_and_repeats_no_finished_run(make, how):
    project = stalling(make)
    command = [sys.executable, "-m", "ablata", "study", "run", "study.toml"]
    # A shell's background jobs inherit an order to ignore Ctrl-C.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, cwd=project.root, stderr=subprocess.PIPE, text=True, preexec_fn=heed
    ) as process:
        wait_at_gate(project)
        with pytest.raises(AblataError, match="already being run"):
            project.run()
        process.send_signal(how)
        assert "Traceback" not in process.communicate(timeout=30)[1]
    assert len(project.runs()) == 4
    result = project.write("gate/open", "").run()
    assert result.attributable
    assert len(project.runs()) == len({run.trial for run in project.runs()}) == result.runs


def edited_midway(project, name):
    with ThreadPoolExecutor() as pool:
        running = pool.submit(project.run)
        wait_at_gate(project)
        project.write(name, (project.root / name).read_text() + "\n").write("gate/open", "")
        return running.result()


def test_an_edit_to_the_code_stops_a_running_study(make):
    with pytest.raises(AblataError, match=r"train\.py changed while the study was running"):
        edited_midway(stalling(make), "train.py")


def test_an_edit_to_the_evaluator_during_a_study_is_a_finding(make):
    project = stalling(make, 'evaluate = "sh score.sh {out}"').write("score.sh", "cat $1/score")
    result = edited_midway(project, "score.sh")
    assert (findings(result), result.runs) == ({("evaluator_changed", None)}, 4)
    again = project.run()
    assert again.attributable and any("evaluator was changed" in warning for warning in again.warnings)


@pytest.mark.parametrize(
    "change",
    ["UPDATE ledger SET body = replace(body, '0.6', '0.9')", "DELETE FROM ledger WHERE position = 5"],
)
def test_the_ledger_refuses_changes_and_shows_forced_ones(make, change):
    project = make(observed=False)
    project.run()
    db = sqlite3.connect(project.root / ".ablata" / "record.sqlite", isolation_level=None)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        db.execute(change)
    db.executescript(f"DROP TRIGGER ledger_no_update; DROP TRIGGER ledger_no_delete; {change}")
    db.close()
    with pytest.raises(AblataError, match="was altered"):
        project.run()


def test_a_phase_waits_for_the_signature_before_it_and_every_attempt_is_kept(make):
    ledger = make().ledger()
    first = Contract(name="first", inputs=["plan"], deliverables=["count"], checks=["positive"])
    second = Contract(name="second", after="first", inputs=[], deliverables=[])

    def positive(delivered):
        return [] if delivered["count"] > 0 else [Finding(kind="failed_runs", message="none")]

    gate = Gate(ledger, {"positive": positive})
    assert not gate.fulfil(first, {"plan": 1}, lambda contract: {}).signed
    assert not gate.fulfil(first, {"plan": 1}, lambda contract: {"count": 0}).signed
    with pytest.raises(RuntimeError, match="before first is signed"):
        gate.fulfil(second, {}, lambda contract: {})
    assert gate.fulfil(first, {"plan": 1}, lambda contract: {"count": 1}).signed
    assert gate.fulfil(first, {"plan": 1}, lambda contract: {"count": 2}).deliverables == {"count": 1}
    assert gate.fulfil(first, {"plan": 2}, lambda contract: {"count": 3}).deliverables == {"count": 3}
    assert gate.fulfil(second, {}, lambda contract: {}).signed
    assert len(ledger.entries("attempt", Attempt)) == 5
    assert [s.signed for s in ledger.entries("signature", Signature).values()] == [
        False,
        False,
        True,
        True,
        True,
    ]
