import pytest
from support.studies import findings, verdicts


def switches(result):
    return {component.name: component.switch for component in result.components}


def one_seed(project):
    """Proof of a switch needs no verdict."""
    return project.edit("study.toml", "max_seeds = 8", "max_seeds = 1").run()


@pytest.mark.parametrize(
    ("condition", "says"),
    [
        ("True", "still runs with boost off"),
        ("False", "never called"),
        ('"--no-boost" in flags', "never called"),
    ],
)
def test_a_dead_switch_is_found_and_costs_no_runs(make, condition, says):
    project = make("boost", "polish").edit("train.py", '"--no-boost" not in flags', condition)
    result = project.run()
    assert verdicts(result) == {"boost": "untested", "polish": "contributes"}
    assert findings(result) == {("dead_switch", "boost")}
    assert says in result.findings[0].message
    assert not any("boost" in run.off for run in project.runs())


def test_a_switch_that_silences_another_is_entangled(make):
    result = make("boost", "polish").edit("train.py", '"--no-polish" not in flags', "not flags").run()
    assert findings(result) == {("entangled_switch", "boost")}
    assert verdicts(result) == {"boost": "untested", "polish": "contributes"}


@pytest.mark.parametrize(
    ("check", "switch", "found"),
    [
        ("true", "mechanism_verified", set()),
        ("false", "switch_verified", {("mechanism_unverified", "boost")}),
    ],
)
def test_the_mechanism_is_verified_by_its_check(make, check, switch, found):
    result = one_seed(make(tables=f'does = "adds a tenth"\ncheck = "{check}"'))
    assert (switches(result), findings(result)) == ({"boost": switch}, found)


@pytest.mark.parametrize(
    "call",
    [
        "import threading; threading.Thread(target=boost, args=[1]).start()",
        "os.wait() if os.fork() else (boost(1), os._exit(0))",
        "os.chdir('/'); import functools; functools.partial(boost, 1)()",
    ],
)
def test_calls_are_seen_in_threads_and_forks(make, call):
    assert switches(one_seed(make().edit("train.py", "score = boost(score)", call))) == {
        "boost": "switch_verified"
    }


@pytest.mark.parametrize(
    ("launcher", "text", "switch"),
    [
        ("sh", 'PYTHONPATH=. python train.py "$@"', "switch_verified"),
        ("python", "subprocess.run([sys.executable, 'train.py', *sys.argv[1:]])", "switch_verified"),
        ("python", "subprocess.run([sys.executable, 'train.py', *sys.argv[1:]], env={})", "outputs_differ"),
        ("sh", 'python -I train.py "$@"', "outputs_differ"),
    ],
)
def test_subprocesses_are_followed_and_what_cannot_be_seen_is_not_dead(make, launcher, text, switch):
    project = make().edit("study.toml", "python train.py", f"{launcher} launch")
    result = one_seed(project.write("launch", "import subprocess, sys\n" * (launcher == "python") + text))
    assert (switches(result), findings(result)) == ({"boost": switch}, set())
    assert any("weaker evidence" in warning for warning in result.warnings) == (switch == "outputs_differ")


def test_only_observed_runs_are_traced_and_uncompiled(make):
    project = make().hook("print(bool(sys.gettrace()), os.getenv('TORCHDYNAMO_DISABLE'), file=sys.stderr)")
    one_seed(project)
    for purpose, said in (("observe", b"True 1\n"), ("measure", b"False None\n")):
        assert {project.ledger().blobs.get(run.logs["stderr"]) for run in project.runs(purpose)} == {said}


def test_the_users_own_sitecustomize_still_runs(make):
    project = make(tables='[sandbox]\nenv = { PYTHONPATH = "site" }').hook("assert sys.customized")
    project.write("site/sitecustomize.py", "import sys; sys.customized = True")
    assert switches(one_seed(project)) == {"boost": "switch_verified"}


def test_a_function_that_starts_after_the_smoke_run_is_not_accused(make):
    project = make("boost", "polish", top='smoke = "--short"')
    result = one_seed(
        project.edit("train.py", '"--no-boost" not in flags', "not {'--no-boost', '--short'} & {*flags}")
    )
    assert result.switches_verified and not result.findings


def test_a_class_runs_when_a_method_other_than_its_constructor_does(make):
    layer = (
        "class Layer:\n    def __init__(self): pass\n    @staticmethod\n    def forward(x): return x + 0.1\n"
    )
    project = make().edit("train.py", "random.seed", f"{layer}layer = Layer()\nrandom.seed")
    project.edit("train.py", "= boost(score)", "= layer.forward(score)").edit(
        "study.toml", ":boost", ":Layer"
    )
    assert switches(one_seed(project)) == {"boost": "switch_verified"}


@pytest.mark.parametrize(
    ("old", "new", "switch"),
    [("score = boost(score)", "pass\\n\\n", "switch_verified"), ("score + 0.1", "score", "outputs_differ")],
)
def test_a_replacement_can_be_the_switch(make, old, new, switch):
    replacement = f'replace = [{{ file = "train.py", old = "{old}", new = "{new}" }}]'
    result = make().edit("study.toml", 'off = "--no-boost"', replacement).run()
    assert (switches(result), verdicts(result)) == ({"boost": switch}, {"boost": "contributes"})


def test_without_code_identical_outputs_show_a_dead_switch_whatever_it_echoes(make):
    project = make(observed=False).edit("train.py", '"--no-boost" not in flags', "True")
    project.hook(
        "import time; print(flags, out, time.time()); open(out + '/args.txt', 'w').write(str(flags))"
    )
    assert findings(project.run()) == {("dead_switch", "boost")}
