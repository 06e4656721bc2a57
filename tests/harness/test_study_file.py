"""Reading a study, filling its commands, and reading its runs' numbers."""

import math
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ablata import AblataError
from ablata.schemas.study import Quantity, Replacement
from ablata.validation.sandbox.process import shell
from ablata.validation.spec.file import load_study
from ablata.validation.spec.template import (
    add_arguments,
    apply_replacements,
    fill_command,
    protect_interpolations,
)
from ablata.validation.worker.outputs import Output, Unreadable, read_metrics


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("max_seeds", "max_seed", "Did you mean `max_seeds`, under [budget]?"),
        ("max_seeds = 8", 'smoke = "-1"', "Did you mean `smoke`, at the top"),
        ("margin = 0.03", "", "lacks `metric.margin`"),
        ("margin = 0.03", "margin = -1", "margin '-1' is not a positive number"),
        ("margin = 0.03", 'margin = "small"', "margin 'small' is not a positive number"),
        ("margin = 0.03", "margin = 0,03", "not valid TOML"),
        ('"max"', '"up"', "`metric.goal` cannot be 'up'"),
        ("[budget]", "pattern = '('\n[budget]", "not a regular expression"),
        (" {switches}", "", "nothing can turn off boost"),
        ("{seed}", "{task}", "`tasks` and {task} go together"),
        ("[metric]", 'evaluate = "score {switches}"\n[metric]', "would not be judged alike"),
        ("[metric]", 'private = ["lables.json"]\n[metric]', "lables.json, which does not exist"),
        (":boost", ":bost", "train.py has no bost"),
        ("train.py:", "model.py:", "there is no file model.py"),
        ("code =", 'replace = { file = "train.py", old = "gauss", new = "" }\ncode =', "occurs 4 times"),
        ("code =", 'replace = { file = "../x.py", old = "a", new = "" }\ncode =', "not a file in"),
        ("[budget]", '[sandbox]\ncache = ["."]\n[budget]', "rewrite the project"),
    ],
)
def test_a_mistake_is_named_before_anything_runs(make, old, new, says):
    project = make().edit("study.toml", old, new)
    with pytest.raises(AblataError, match=re.escape(says)):
        project.run()
    assert not project.runs()


def test_a_file_as_windows_saves_it_is_the_same_study(make):
    file = make().file
    clean = load_study(file)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n").replace(b'"max"', b'"Max"'))
    assert load_study(file) == clean


def test_the_examples_are_valid():
    files = sorted((Path(__file__).parents[2] / "examples").glob("*/study.toml"))
    assert [list(load_study(file).components) for file in files] == [
        ["batch_norm", "input_noise"],
        ["momentum", "weight_decay"],
    ]


def arguments(command):
    """What a program receives from the shell that runs a job."""
    argv = shell(f"printf '%s\\0' {command}")
    with subprocess.Popen(
        argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    ) as process:
        process.wait()
        process.stdin.close()
        return process.stdout.read().decode().split("\0")[:-1]


@given(st.text("a '\"$`\\;{}*\né", min_size=1))
def test_a_task_stays_text_in_any_quotes(task):
    assert arguments(fill_command("{task} '<{task}>' \"<{task}>\"", {"task": task})) == [
        task,
        f"<{task}>",
        f"<{task}>",
    ]


def test_braces_that_are_not_ours_pass_through():
    written = "a=${seed} 'b=${x.y}' \"c=${now:%H}\" d={x:1,y:2} e={seed} ${unset:-f}"
    command = fill_command(protect_interpolations(written, []), {"seed": "7"})
    assert arguments(command) == ["a=${seed}", "b=${x.y}", "c=${now:%H}", "d={x:1,y:2}", "e=7", "f"]


def test_smoke_arguments_override_those_of_the_training_command():
    command = "cd src && train {switches} --name 'a|b' --epochs 90 2>&1 | tee log"
    assert add_arguments(command, "--epochs 1") == command.replace("90", "90 --epochs 1")


def test_replacements_suit_the_files_line_ends_and_may_not_overlap():
    first, second = Replacement(file="f", old="a\nb", new="b\na"), Replacement(file="f", old="b\nc", new="")
    assert apply_replacements(b"a\r\nb\r\nc", [first]) == b"b\r\na\r\nc"
    with pytest.raises(AblataError, match="overlaps"):
        apply_replacements(b"a\nb\nc", [first, second])


def read(text, **source):
    Path("written").write_text(text, encoding="utf-8")
    return read_metrics(
        [Quantity(name="acc", **source)], [Output(text, "", lambda name: Path("written"))], 0
    )["acc"]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ('{"acc": 0.1}\nnoise {\n{"acc": 0.5}\nbye', {}),
        ('INFO result {\n  "acc": 0.5,\n  "other": {"acc": 0.1}\n}', {}),
        ("{'acc': np.float64(0.5), 'loss': nan}", {}),
        ('{"test": {"history": [0.1, 0.5]}}', {"key": "test.history[-1]"}),
        ("acc 0.1\n\x1b[1macc\x1b[0m 0.5.", {"pattern": r"acc ([\d.]+)"}),
        ("loss 2 acc 5e-1", {"pattern": r"loss (\S+) acc (?P<acc>\S+)"}),
        ("\ufeffstep; acc\r\n1; 0.1\r\n2; 0.5\r\n3;\r\n\r\n", {"file": "m.csv"}),
        ('{"acc": 0.1}\n{"acc": 0.5}\n', {"file": "m.jsonl"}),
    ],
)
def test_the_last_reported_value_is_read(text, source):
    assert read(text, **source) == 0.5


def test_a_diverged_run_does_not_fall_back_on_an_earlier_value():
    assert math.isnan(read('{"acc": 0.9}\n{"acc": null}'))
    assert math.isnan(read('{"acc": 0.9}\n{"acc": NaN}'))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("done", "no JSON object"),
        ('{"accuracy": 1}', "only accuracy"),
        ('{"acc": [1]}', "not a number"),
        ('{"a":' * 3000, "no JSON"),
    ],
)
def test_an_unreadable_metric_says_why(text, says):
    with pytest.raises(Unreadable, match=says):
        read(text)
