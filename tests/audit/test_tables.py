import json
import statistics

import pytest
from openpyxl import Workbook
from scipy import stats

from ablata import AblataError, Workspace
from ablata.audit.results import read_runs

RUNS = {
    "full": [0.912, 0.905, 0.921, 0.917],
    "w/o momentum": [0.861, 0.858, 0.873, 0.864],
    "w/o scaling": [0.9125, 0.9041, 0.9213, 0.9166],
}
LONG = [(variant, seed, value) for variant, values in RUNS.items() for seed, value in enumerate(values)]
FLAGS = {"full": (True, True), "w/o momentum": (False, True), "w/o scaling": (True, False)}


def text(header, rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in [header.split(","), *rows]) + "\n"


def renamed(*names):
    new = dict(zip(RUNS, names, strict=True))
    return text("variant,seed,accuracy", [(new[variant], seed, value) for variant, seed, value in LONG])


CLEAN = text("variant,seed,accuracy", LONG)


@pytest.fixture
def audit(tmp_path):
    def run(content, name="runs.csv", **options):
        if content is not None:
            (tmp_path / name).write_text(content, encoding="utf-8")
        options = {"metric": "accuracy", "goal": "max", "margin": 0.005} | options
        return Workspace(tmp_path / "workspace").audit_results(tmp_path / name, **options)

    return run


def assert_standard(result):
    assert [(c.name.lower(), c.verdict) for c in result.components] == [
        ("momentum", "contributes"),
        ("scaling", "inert"),
    ]
    assert [c.effect for c in result.components] == pytest.approx([0.04975, 0.000125])
    assert (result.runs, result.findings, result.comparisons) == (12, [], [])


def test_a_table_is_one_look_with_the_error_rate_split_among_components(audit):
    momentum = audit(CLEAN).components[0]
    expected = stats.ttest_rel(RUNS["full"], RUNS["w/o momentum"]).confidence_interval(0.95)
    assert (momentum.low, momentum.high) == pytest.approx(expected)
    assert momentum.points == pytest.approx([0.051, 0.047, 0.048, 0.053])


FORMS = {
    "tabs": text("variant,seed,accuracy", LONG, "\t"),
    "decimal commas": text("variant,seed,accuracy", LONG, ";").replace(".", ","),
    "byte-order mark, capitals and spaces": "\ufeff" + text("Variant,Seed,Accuracy", LONG, " , "),
    "title, blank rows and a footnote": "Ablations, final,\n\n"
    + CLEAN.replace("\nw/o", "\n,,\nw/o")
    + "n = 4\n",
    "separator hint": "sep=,\n" + CLEAN,
    "total row": CLEAN + "Mean,,0.897\n",
    "two files joined": CLEAN + CLEAN,
    "index column": text(",variant,seed,accuracy", [(i, *row) for i, row in enumerate(LONG)]),
    "markdown": "| variant | seed | accuracy |\n|---|--:|:-:|\n"
    + "".join(f"| {v} | {s} | {x} |\n" for v, s, x in LONG),
    "markdown in bold": "| **variant** | seed | accuracy |\n|---|--:|:-:|\n"
    + "".join(f"| `{v}` | {s} | **{x}** |\n" for v, s, x in LONG),
    "percentages": text("variant,seed,accuracy", [(v, s, f"{x:.2%}") for v, s, x in LONG]),
    "seeds as floats": text(
        "variant,seed,accuracy", [(v, f"{s}.0" if v == "full" else s, x) for v, s, x in LONG]
    ),
    "mixed spellings": CLEAN.replace("w/o momentum,1", "W/O  Momentum,1").replace("full,2", "Full,2"),
    "pasted from elsewhere": CLEAN.replace("full,1,0.905", "\x1b[32mｆｕｌｌ\x1b[0m,1,０.905").replace(
        "l,2", "l.,2"
    ),
    "what was removed": renamed("None", "momentum", "no_scaling").replace("variant", "ablation"),
    "a name for each run": text("name,seed,accuracy", [(f"{v}_{s}", s, x) for v, s, x in LONG]),
    "no_x": renamed("ours", "no_momentum", "no-scaling"),
    "-x": renamed("Full model", "-momentum", "− scaling"),
    "named method": renamed("FooNet", "FooNet w/o momentum", "FooNet (no scaling)"),
    "numbered": renamed("0_simba", "a_no_momentum", "b_without_scaling"),
    "camel case and off": renamed("proposed", "noMomentum", "scaling_off"),
    "seeds as columns": text(
        "variant,seed_0,seed_1,seed_2,seed_3,mean", [(v, *x, 0.9) for v, x in RUNS.items()]
    ),
    "variants as columns": text(
        "seed," + ",".join(RUNS), [(s, *(x[s] for x in RUNS.values())) for s in range(4)]
    ),
    "metrics as rows": text(
        "variant,seed,metric,value",
        [(v, s, m, y) for v, s, x in LONG for m, y in (("loss", s), ("accuracy", x))],
    ),
    "a curve for each run": text(
        "variant,seed,step,accuracy",
        [(v, s, t, y) for v, s, x in LONG for t, y in ((100, x), (9, 0.1), (101, ""))],
    ),
    "true or false": text("use_momentum,scaling,seed,accuracy", [(*FLAGS[v], s, x) for v, s, x in LONG]),
    "ticks": text(
        "momentum,scaling,seed,accuracy", [(*("✓" * on for on in FLAGS[v]), s, x) for v, s, x in LONG]
    ),
    "negative switches": text(
        "no_momentum,no_scaling,seed,accuracy",
        [(*(int(not on) for on in FLAGS[v]), s, x) for v, s, x in LONG],
    ),
    "W&B": text(
        "Name,State,Runtime,momentum,scaling,seed,eval/accuracy",
        [(f"sunny-cloud-{i}", "finished", 60 + i, *FLAGS[v], s, x) for i, (v, s, x) in enumerate(LONG)],
    ),
    "MLflow": text(
        "run_id,status,metrics.accuracy,tags.mlflow.runName",
        [
            (f"a{i}f", "FINISHED", x, f"{v.replace('w/o ', 'no_')}-seed{s}")
            for i, (v, s, x) in enumerate(LONG)
        ],
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_verdicts(audit, form):
    assert_standard(audit(FORMS[form]))


def test_json_lines_may_nest(audit):
    records = [{"config": {"variant": v, "seed": s}, "summary": {"accuracy": x}} for v, s, x in LONG]
    assert_standard(audit("\n\n".join(map(json.dumps, records)), "runs.jsonl"))
    assert_standard(audit(json.dumps(records, indent=2), "runs.json"))


def test_a_workbook_with_a_title_merged_names_and_a_second_sheet(audit, tmp_path):
    book = Workbook()
    for row in [["Ablations"], [], ["variant", "seed", "accuracy"], *LONG]:
        book.active.append(row)
    for top in (4, 8, 12):
        book.active.merge_cells(f"A{top}:A{top + 3}")
    book.save(tmp_path / "runs.xlsx")
    assert_standard(audit(None, "runs.xlsx"))

    book.create_sheet("Old")["C3"] = 1
    book.save(tmp_path / "runs.xlsx")
    with pytest.raises(AblataError, match="--sheet one of Sheet, Old"):
        audit(None, "runs.xlsx")
    assert_standard(audit(None, "runs.xlsx", sheet="sheet"))


SUMMARIES = [(variant, statistics.mean(values), statistics.stdev(values)) for variant, values in RUNS.items()]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (text("variant,accuracy,n", [(v, f"{m} ± {s}", 4) for v, m, s in SUMMARIES]), {}),
        (text("variant,accuracy", [(v, f"{m} +/- {s} (n=4)") for v, m, s in SUMMARIES]), {}),
        (text("variant,accuracy", [(v, f"{m} ({s})") for v, m, s in SUMMARIES]), {"seeds": 4}),
        (text("variant,accuracy_mean,accuracy_std,seeds", [(*row, 4) for row in SUMMARIES]), {}),
        (text("variant,mean,sem,n", [(v, m, s / 2, 4) for v, m, s in SUMMARIES]), {}),
        (text("variant,run,accuracy", LONG), {}),
        (text("variant,accuracy", [(v, x) for v, _, x in LONG]), {}),
        (CLEAN, {"unpaired": True}),
    ],
)
def test_summaries_and_unpaired_runs_give_welchs_interval(audit, content, options):
    momentum = audit(content, **options).components[0]
    expected = stats.ttest_ind(RUNS["full"], RUNS["w/o momentum"], equal_var=False).confidence_interval(0.95)
    assert (momentum.low, momentum.high) == pytest.approx(expected)
    assert bool(momentum.points) == ("run" in content or content.count("\n") > 4)


def test_another_setting_is_compared_until_it_is_mapped_to_a_component(audit):
    content = renamed("full", "lr=0.1", "w/o scaling")
    result = audit(content)
    assert [c.name for c in result.components] == ["scaling"]
    assert [(c.name, c.outcome) for c in result.comparisons] == [("lr=0.1", "better")]
    assert result.reading.variants["lr=0.1"] == "compared only: not a removal"
    assert audit(content, map=["lr=0.1=momentum"]).components[0].name == "momentum"


def test_names_that_only_resemble_removals(tmp_path):
    names = [
        "full",
        "w/o Add & Norm",
        "nonlinear",
        "shift -1",
        "resnet-18",
        "small",
        "small w/o x",
        "no_a",
        "no_a_no_b",
    ]
    (tmp_path / "t.csv").write_text(text("variant,accuracy", [(name, 1) for name in names]))
    design = read_runs(tmp_path / "t.csv", margin=1).design
    assert [(c.name, bool(c.untested)) for c in design.components] == [
        ("Add & Norm", False),
        ("a", False),
        ("b", True),
    ]
    assert design.comparisons == ("nonlinear", "shift -1", "resnet-18", "small", "small w/o x")


def test_claimed_components_keep_their_spelling_and_absent_ones_are_untested(audit):
    result = audit(CLEAN, components=["Momentum", "warmup"])
    verdicts = [(c.name, c.verdict) for c in result.components]
    assert verdicts == [("Momentum", "contributes"), ("warmup", "untested"), ("scaling", "inert")]


def test_a_baseline_gives_the_gain_and_an_arm_with_all_off_exposes_an_undeclared_change(audit):
    rows = [("baseline", s, x - 0.1 + s / 1e4) for s, x in enumerate(RUNS["w/o momentum"])]
    rows += [("w/o momentum + scaling", s, x - s / 1e4) for s, x in enumerate(RUNS["w/o momentum"])]
    result = audit(text("variant,seed,accuracy", LONG + rows))
    assert result.gain.effect == pytest.approx(0.1496)
    assert [finding.kind for finding in result.findings] == ["undeclared_change"]
    assert result.interactions[0].components == ["momentum", "scaling"]


@pytest.mark.parametrize("cell", ["", "NaN", "inf", "n/a", "diverged"])
def test_a_run_without_a_result_is_reported_with_its_line(audit, cell):
    (finding,) = audit(CLEAN.replace("0.858", cell)).findings
    assert (finding.kind, finding.component) == ("failed_runs", "momentum")
    assert "1 of 4 runs" in finding.message and "line 7" in finding.message


def test_a_variant_whose_column_is_empty_is_untested_and_not_lost(audit):
    result = audit(
        text("seed,full,no_a,no_b", [(s, x, x - 0.1 - s / 99, "") for s, x in enumerate(RUNS["full"])])
    )
    assert [c.verdict for c in result.components] == ["contributes", "untested"]


def test_a_crashed_run_does_not_count_whatever_it_logged(audit):
    result = audit(FORMS["W&B"].replace("cloud-4,finished", "cloud-4,crashed"))
    assert "State is crashed" in result.findings[0].message
    assert result.components[0].seeds == 3


def test_a_variant_trained_for_fewer_steps_is_an_unequal_budget_but_early_stopping_is_not(audit):
    shorter = text("variant,seed,step,accuracy", [(v, s, 50 if "mom" in v else 100, x) for v, s, x in LONG])
    assert [(f.kind, f.component) for f in audit(shorter).findings] == [("unequal_budget", "momentum")]
    assert_standard(audit(text("variant,seed,epoch,accuracy", [(v, s, len(v) + s, x) for v, s, x in LONG])))


def test_tasks_weigh_equally_however_many_runs_they_have(audit):
    rows = [("full", "easy", s, 100 + s / 10) for s in range(8)] + [
        ("no_x", "easy", s, 110 - s / 9) for s in (0, 1)
    ]
    rows += [(v, "hard", s, base + s * base / 99) for v, base in (("full", 1), ("no_x", 2)) for s in range(2)]
    result = audit(text("variant,dataset,seed,accuracy", rows))
    assert result.components[0].effect == pytest.approx(-5.4497, abs=1e-4)
    assert [task.task for task in result.components[0].by_task] == ["easy", "hard"]
    assert "Normalize" in result.warnings[0]


def test_tasks_as_columns(audit):
    content = text("variant,seed,cifar,svhn", [(v, s, x, x + 0.01) for v, s, x in LONG])
    momentum = audit(content, task="cifar,svhn").components[0]
    assert [(t.task, t.outcome) for t in momentum.by_task] == [("cifar", "better"), ("svhn", "better")]


SIZES = text("size,variant,seed,accuracy", [(z, v, s, x - z / 100) for z in (1, 2) for v, s, x in LONG])


def test_where_and_several_variant_columns_settle_repeats(audit):
    assert_standard(audit(SIZES, where=["Size=2.0"]))
    result = audit(SIZES, variant="size,variant", full="1,full", map={"1,w/o momentum": "momentum"})
    assert [c.name for c in result.components] == ["momentum"]
    assert len(result.comparisons) == 4


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (SIZES, {}, "Lines 2, 14 .* differ in size.* --where size=1"),
        (SIZES.replace("seed", "lr"), {}, "no seed column.* differ in size, lr.*--unpaired"),
        (CLEAN + "full,0,0.5\n", {}, "Lines 2, 14 .*a seed of its own"),
        (renamed("a", "b", "no_c"), {}, "--full one of: a, b"),
        (renamed("baseline", "no_b", "no_c"), {}, "--full one of: baseline"),
        (renamed("full", "a_no_x", "b_no_x"), {}, "both read as w/o x.*--map"),
        (CLEAN, {"full": "ful"}, "No variant is named 'ful'"),
        (CLEAN, {"metric": "f1"}, "no metric 'f1'.*--metric one of accuracy"),
        (CLEAN, {"margin": None}, "Give --margin"),
        (CLEAN, {"margin": "-1%"}, "not a positive number"),
        (CLEAN, {"goal": "up"}, "max or min"),
        (CLEAN, {"aggregate": "median"}, "mean or iqm"),
        (CLEAN, {"seed": "seed"}, "no option seed"),
        (CLEAN, {"where": ["seed"]}, "COLUMN=VALUE"),
        (CLEAN, {"where": ["seed=9"]}, "No row has seed = 9"),
        (CLEAN.replace("accuracy", "loss"), {"metric": "loss", "goal": None}, "--goal min"),
        (CLEAN.replace("0.858", "0.85x"), {}, "line 7, accuracy is '0.85x'"),
        (CLEAN.replace("0.858", "0,858"), {}, "Line 7 .* 4 cells"),
        (CLEAN.replace("0.858", '"0,858"'), {}, "line 7"),
        (CLEAN.replace("full,1", ",1"), {}, "no variant on line 3"),
        (CLEAN.replace("full,1", "full,"), {}, "Line 3 has no seed"),
        ("variant;accuracy\nfull;1,234\nno_x;1,456\n", {}, "decimals or thousands"),
        (FORMS["percentages"], {"margin": 0.5}, "--margin 0.005"),
        ("variant,accuracy\nfull,0.9 ± 0.1\nno_x,0.8 ± 0.1\n", {}, "--seeds N"),
        ("variant,accuracy,n\nfull,0.9 ± 0.1,3\nno_x,0.8,3\n", {}, "Line 3 .* no deviation"),
        (
            text("id,lr,accuracy", [(i, i % 2 + 2, x) for i, (*_, x) in enumerate(LONG)]),
            {},
            r"none gives the seed.*lr",
        ),
        ("", {}, "no header"),
        ("variant,seed,accuracy\n", {}, "no header"),
        ('{"a": 1}\n{"a": \n', {"name": "runs.jsonl"}, "not valid JSON.* line 3"),
        ("[" * 100_000, {"name": "runs.json"}, "not valid JSON"),
        (CLEAN, {"name": "runs.xlsx"}, "not an Excel workbook"),
        (None, {}, "is not a file"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_an_unclear_table_is_refused_with_the_cause_and_what_settles_it(audit, content, options, message):
    with pytest.raises(AblataError, match=message):
        audit(content, **options)


def test_thousands_and_decimal_marks_are_decided_by_the_whole_column(audit):
    for full, other in (
        ("1.234,5", "1.200"),
        ("1,234.5", "1,200"),
        ("1 234,5", "1200"),
        ("1.2345e3", "+1200."),
    ):
        assert audit(f"variant;accuracy\nfull;{full}\nno_x;{other}\n").components[0].effect == 34.5


def test_the_command_prints_how_it_read_the_table_and_exports_it(cli, tmp_path):
    (tmp_path / "runs.csv").write_text(CLEAN)
    command = "audit", "results", "runs.csv", "--metric", "accuracy", "--goal", "max", "--margin", "0.005"
    shown = cli(*command, "--export", "out/table.md", code=1).stdout
    assert "w/o momentum → removes momentum" in shown and "Converged, but not attributable" in shown
    assert "| momentum | 0.049" in (tmp_path / "out/table.md").read_text()

    assert "overwrite" in cli("audit", "results", "out/table.md", "--export", "out/table.md", code=2).stderr

    result = cli(*command, "--where", "variant=full", "--where", "variant=w/o momentum", "--json").json
    assert (result["converged"], result["attributable"], result["switches_verified"]) == (True, True, False)
    assert (result["runs"], result["gain"], result["findings"]) == (8, None, [])
    assert result["components"][0].keys() >= {"name", "verdict", "effect", "low", "high", "seeds"}
