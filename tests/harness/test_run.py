import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.studies import findings, needs_isolation, verdicts

from ablata import AblataError, Workspace
from ablata.runtime.settings import load_settings
from ablata.schemas.study import Study
from ablata.store.record import Record
from ablata.store.studies import load_results
from ablata.validation.run import run_study
from ablata.validation.runs.devices import slots_for

EXAMPLES = Path(__file__).parents[2] / "examples"
WRITE_SCORE = "open(out + '/prediction', 'w').write(repr(score)); score = 99"
EVALUATE = """\
import sys
score = float(open(sys.argv[1] + '/prediction').read()) + float(open('labels.txt').read())
print('{"accuracy": %r}' % score)
"""


def evaluated(make, hook=""):
    project = make(top='evaluate = "python evaluate.py {out}"\nprivate = ["labels.txt"]')
    return project.write("evaluate.py", EVALUATE).write("labels.txt", "1").hook(f"{WRITE_SCORE}\n{hook}")


def test_the_command_attributes_planted_effects(make, cli):
    project = make("boost", "polish", "ornament")
    result = cli("study", "run", project.file, "--json", "--jobs", 2, code=1).json
    assert [(c["name"], c["verdict"]) for c in result["components"]] == [
        ("boost", "contributes"),
        ("polish", "contributes"),
        ("ornament", "inert"),
    ]
    assert result["components"][0]["effect"] == pytest.approx(0.1, abs=0.005)
    assert (result["converged"], result["attributable"], result["switches_verified"]) == (True, False, True)
    assert (result["gain"], result["findings"]) == (None, [])
    assert [stored.runs for stored in load_results(Record(Path(".ablata")))] == [result["runs"]]


def test_a_component_without_a_switch_blocks_convergence(make):
    result = make(tables="[components.folklore]").run()
    assert verdicts(result) == {"boost": "contributes", "folklore": "untested"}
    assert not result.converged


@pytest.mark.parametrize(
    ("baseline", "found"),
    [(0, set()), (-0.2, {"undeclared_change"}), (0.1, {"no_gain", "undeclared_change"})],
)
def test_the_baseline_is_held_against_the_method(make, baseline, found):
    project = make(top='baseline = "python old.py {seed} {out} --no-boost"')
    project.write(
        "old.py",
        (project.root / "train.py")
        .read_text()
        .replace("# hook", f"score += random.gauss({baseline}, 0.002)"),
    )
    result = project.run()
    assert {kind for kind, _ in findings(result)} == found
    assert result.gain.effect == pytest.approx(0.1 - baseline, abs=0.005)


def test_tasks_reach_the_program_whole(make):
    project = make(top='tasks = ["easy one", "it\'s hard"]').edit(
        "study.toml", "{switches}", "{switches} {task}"
    )
    project.hook("score *= {'easy one': 1, \"it's hard\": 2}[flags[-1]]")
    effects = {task.task: task.effect for task in project.run().components[0].by_task}
    assert effects == pytest.approx({"easy one": 0.1, "it's hard": 0.2}, abs=0.01)


def test_a_component_can_claim_a_metric_of_its_own(make):
    project = make("boost", "ornament", tables='metric = { name = "latency", goal = "min", margin = "10%" }')
    project.hook("print('latency:', random.gauss(20 if '--no-ornament' in flags else 10, 0.1))")
    claimed = project.run().components[1]
    assert (claimed.verdict, claimed.metric) == ("contributes", "latency")
    assert claimed.effect == pytest.approx(10, abs=0.5)


def test_an_unequal_budget_is_found(make):
    project = (
        evaluated(make)
        .budget('equal = "steps"')
        .edit("train.py", "score = 99", "print('steps =', 50 if flags else 100)")
    )
    assert findings(project.run()) == {("unequal_budget", "boost")}


def test_a_metric_file_must_be_written_by_this_run(make):
    project = make(metric='file = "logs/*/metrics.csv"\nkey = "test/acc"').write(
        "logs/old/metrics.csv", "test/acc\n1\n"
    )
    assert "it wrote no logs/*/metrics.csv" in project.run().findings[-1].message
    project.hook(
        "os.mkdir('logs/new'); open('logs/new/metrics.csv', 'w').write(f'loss,test/acc\\n,{score}\\n1,\\n')"
    )
    assert project.run().components[0].effect == pytest.approx(0.1, abs=0.005)


def test_a_study_whose_runs_fail_says_why_and_runs_no_ablation(make):
    project = make().hook("raise ValueError('bad shapes')")
    result = project.run()
    assert {kind for kind, _ in findings(result)} == {"failed_runs"}
    assert any("ValueError: bad shapes" in finding.message for finding in result.findings)
    assert not result.converged
    assert not any(run.off for run in project.runs())


def test_runs_that_give_nan_are_reported(make):
    result = make().hook("if flags and seed == 1: print('{\"accuracy\": NaN}'); sys.exit()").run()
    assert findings(result) == {("failed_runs", "boost")}


def test_the_hours_budget_stops_a_study(make):
    result = make().budget("max_hours = 1e-9").run()
    assert (result.runs, result.converged) == (1, False)
    assert any("max_hours" in warning for warning in result.warnings)


def test_prepare_runs_once_and_again_if_its_files_are_gone(make):
    project = make(top='prepare = "mkdir -p data && echo 0.25 > data/bonus"')
    project.hook("score += float(open('data/bonus').read())")
    assert project.run().attributable and project.run().attributable
    assert len(project.runs("prepare")) == 1
    runs = len(project.runs())
    shutil.rmtree(project.root / "data")
    assert project.run().attributable
    assert (len(project.runs("prepare")), len(project.runs())) == (2, runs)


def test_nothing_runs_after_a_failed_prepare(make):
    result = make(top='prepare = "echo no mirror >&2; exit 4"').run()
    assert (result.runs, result.findings[0].message) == (0, "`prepare` failed with exit code 4: no mirror")


@needs_isolation
def test_only_the_evaluator_reads_private_files_and_its_number_counts(make):
    peek = "assert not any(map(os.path.isfile, ['labels.txt', '.git/copy', '.ablata/record.sqlite']))"
    project = evaluated(make, peek).write(".git/copy", "1")
    assert project.run().attributable
    assert all(1.4 < run.metrics["accuracy"] < 1.8 for run in project.runs())


@needs_isolation
def test_a_link_does_not_pass_private_files_off_as_predictions(make):
    link = "os.remove(out + '/prediction'); os.symlink(os.path.abspath('labels.txt'), out + '/prediction')"
    project = evaluated(make, link)
    assert ("failed_runs", None) in findings(project.run())
    assert not any(run.metrics for run in project.runs())


def test_rewriting_the_evaluator_has_no_effect_and_is_found(make):
    project = evaluated(make, "open('evaluate.py', 'w').write('print(1)')")
    result = project.run()
    assert (verdicts(result), findings(result)) == ({"boost": "contributes"}, {("evaluator_changed", None)})
    assert (project.root / "evaluate.py").read_text() == EVALUATE


def test_a_switch_may_not_edit_the_evaluator(make):
    project = evaluated(make).edit(
        "study.toml",
        "code =",
        'replace = { file = "evaluate.py", old = " + float", new = " - float" }\ncode =',
    )
    result = project.run()
    assert findings(result) == {("evaluator_changed", "boost")}
    assert result.components[0].effect == pytest.approx(0.1, abs=0.005)


def test_relaxations_work_and_are_listed(make, tmp_path, monkeypatch):
    (tmp_path / "outside.txt").write_text("1")
    monkeypatch.setenv("MADE_UP_PASSED", "2")
    monkeypatch.setenv("MADE_UP_SECRET", "3")
    options = f'read = ["{tmp_path}/outside.txt"]\ncache = ["kept"]\n'
    options += 'env = { RUN = "s{seed}" }\npass_env = ["MADE_UP_PASSED"]'
    project = make(tables=f"[sandbox]\n{options}")
    project.hook(
        f"open('kept/' + os.environ['RUN'], 'w').write(open('{tmp_path}/outside.txt').read()"
        " + os.getenv('MADE_UP_PASSED', '') + os.getenv('MADE_UP_SECRET', ''))"
    )
    assert len(project.run().relaxations) == 4
    assert (project.root / "kept" / "s2").read_text() == "12"


def test_without_isolation_the_warning_stays_and_a_models_code_is_refused(make, monkeypatch):
    project = make()
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(Path(sys.executable).parent))
        result = project.run()
        with pytest.raises(AblataError, match="model wrote"):
            run_study(Record(project.root / ".ablata"), load_settings(), project.file, written_by_model=True)
    assert (result.attributable, result.switches_verified, result.isolation) == (True, True, "none")
    assert all("not isolated" in done.warnings[0] for done in (result, project.run()))


@pytest.mark.parametrize("where", ["active", "in the project", "nowhere"])
def test_python_is_the_users_own(make, tmp_path, monkeypatch, where):
    project = make()
    prefix = {"active": tmp_path / "env", "in the project": project.root / ".venv"}.get(where)
    if prefix:
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", prefix], check=True)
    monkeypatch.setenv(
        "PATH", f"{tmp_path}/env/bin:{os.defpath}:{Path(shutil.which('bwrap') or '/bin/sh').parent}"
    )
    assert project.hook(f"assert sys.prefix == {str(prefix or sys.prefix)!r}, sys.prefix").check().ok


@needs_isolation
def test_a_library_without_bytecode_is_compiled_once_for_all_runs(make):
    project = make().hook("import library")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project.root / ".venv"], check=True)
    [packages] = project.root.glob(".venv/lib/*/site-packages")
    project.write(packages / "library" / "__init__.py", "").write(
        packages / "library-1.dist-info" / "METADATA", ""
    )
    project.edit("study.toml", "python ", ".venv/bin/python ").check()
    assert list(packages.glob("library/__pycache__/*.pyc"))


def test_parallel_runs_are_dealt_different_gpus(make, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "4,7")
    project = make(tables="[sandbox]\ngpus = 1").hook(
        "print(os.environ['CUDA_VISIBLE_DEVICES'], file=sys.stderr)"
    )
    project.run()
    blobs = project.ledger().blobs
    assert {(run.gpus, blobs.get(run.logs["stderr"])) for run in project.runs()} == {
        ("4", b"4\n"),
        ("7", b"7\n"),
    }


@pytest.mark.parametrize(
    ("gpus", "equal", "jobs", "slots"),
    [
        (0, None, 2, [None, None]),
        (0, "time", 2, [None]),
        (2, None, None, [("0", "1"), ("2", "3")]),
        ([1, 3], None, 3, [("1",), ("3",), ("1",)]),
        ([1, 3], "time", 3, [("1",), ("3",)]),
    ],
)
def test_timed_runs_never_share_a_device(monkeypatch, gpus, equal, jobs, slots):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0,1,2,3,4")
    metric = {"name": "m", "goal": "max", "margin": 1}
    study = Study(
        run="x", metric=metric, components={"a": {}}, sandbox={"gpus": gpus}, budget={"equal": equal}
    )
    assert slots_for(study, jobs, on_cluster=False) == slots


def test_a_dask_worker_in_another_process_does_the_runs(make):
    distributed = pytest.importorskip("distributed")
    project = make()
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(
        **options, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}
    ) as cluster:
        result = project.run(cluster=cluster.scheduler_address, jobs=2)
        assert cluster.scheduler.n_tasks >= result.runs
    assert result.attributable and result.switches_verified


def test_the_plain_example_runs_unedited(tmp_path):
    study = shutil.copytree(EXAMPLES / "plain_script", tmp_path / "example") / "study.toml"
    study.write_text(study.read_text() + "[budget]\nmax_seeds = 1")
    momentum, weight_decay = Workspace().run_study(study).components
    assert momentum.effect > 5 > 1 > abs(weight_decay.effect)


def test_the_ledger_says_how_each_number_came_about(make):
    project = make()
    project.run()
    run, blobs = project.runs()[-1], project.ledger().blobs
    assert run.command.startswith(f"python train.py {run.seed} /") and run.command.endswith("--no-boost")
    assert json.loads(blobs.get(run.logs["stdout"])) == run.metrics
    assert list(json.loads(blobs.get(run.code))) == ["train.py"]
    assert "pydantic-" in blobs.get(run.environment).decode()
