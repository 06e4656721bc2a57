from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from ablata.schemas.measurement import (
    BASELINE,
    FULL,
    Component,
    Design,
    Measurement,
    Metric,
    Trial,
    likely_goal,
    without,
)
from ablata.schemas.verdict import Finding, StudyResult
from ablata.validation.statistics import conclude, next_trials
from ablata.validation.statistics.estimators import interquartile_weights, lattice_step
from ablata.validation.statistics.rule import Rule

SCORE = Metric("score", "max", 1)
ONE = Design(SCORE, (Component("a"),), max_seeds=32)
TWO = replace(ONE, components=(Component("a"), Component("b")))


def noisy(trial, sd=0.5):
    return Random(f"{trial.arm}{trial.seed}{trial.task}").gauss(0, sd)


def finish(design, measure, runs=(), slots=1):
    runs = list(runs)
    while trials := next_trials(design, runs, slots=slots):
        runs += [Measurement(trial, measure(trial)) for trial in trials]
    return runs


def scores(arm, values, first_seed=0, **others):
    return [
        Measurement(Trial(arm, seed), {"score": x, **others}) for seed, x in enumerate(values, first_seed)
    ]


def a_matters(trial):
    return {"score": noisy(trial) - 3 * ("a" in trial.arm.off)}


@pytest.mark.parametrize("budget", [3, 8, 64])
@pytest.mark.parametrize("alpha", [0.05, 0.05 / 12])
def test_looking_after_every_seed_spends_no_more_than_the_error_rate(alpha, budget):
    draws = np.random.default_rng(0).standard_normal((30_000, 100), dtype=np.float32)
    n = np.arange(3, 101)
    means = draws.cumsum(axis=1)[:, 2:] / n
    variances = ((draws**2).cumsum(axis=1)[:, 2:] - n * means**2) / (n - 1)
    bounds = stats.t.isf([Rule(alpha, budget).level(seeds) for seeds in n], n - 1)
    each_side = (means**2 * n > bounds**2 * variances).any(axis=1).mean() / 2
    assert 0.6 * alpha < each_side < 1.05 * alpha


def test_a_small_budget_is_not_charged_for_looks_that_it_cannot_take():
    assert Rule(0.05, 3).level(3) > 4 * Rule(0.05, 64).level(3)


def test_raising_the_budget_keeps_earlier_verdicts_and_repeats_no_run():
    def measure(trial):
        return {"score": noisy(trial, sd=1) - 30 * ("a" in trial.arm.off)}

    small = replace(TWO, max_seeds=3)
    before = finish(small, measure)
    raised = replace(small, max_seeds=64, first_max_seeds=3)
    after = finish(raised, measure, before)
    assert [c.verdict for c in conclude(small, before).components] == ["contributes", "undecided"]
    assert conclude(raised, after).components[0] == conclude(small, before).components[0]
    assert conclude(raised, after).converged and len({run.trial for run in after}) == len(after)


def test_the_seeds_said_to_be_needed_are_about_the_seeds_it_takes():
    ratios = []
    for shift in range(0, 3000, 100):

        def measure(trial, shift=shift):
            return {"score": noisy(trial._replace(seed=trial.seed + shift), sd=1)}

        (early,) = conclude(small := replace(ONE, max_seeds=8), runs := finish(small, measure)).components
        if early.more_seeds:
            raised = replace(small, max_seeds=99, first_max_seeds=8)
            (late,) = conclude(raised, finish(raised, measure, runs)).components
            ratios.append(late.seeds / (early.seeds + early.more_seeds))
    assert 0.6 < np.median(ratios) < 1.4


@given(st.randoms(use_true_random=True), st.integers(0, 30))
def test_a_study_resumes_from_any_point_in_any_order(random, stop):
    whole = finish(TWO, a_matters)
    begun = whole[:stop]
    random.shuffle(begun)
    assert conclude(TWO, finish(TWO, a_matters, begun)) == conclude(TWO, whole)


@given(
    st.lists(st.one_of(st.floats(), st.integers(0, 1), st.floats(0, 1)), min_size=1, max_size=30),
    st.builds(
        dict,
        max_seeds=st.integers(1, 5),
        tasks=st.sampled_from([(), ("x",), ("x", "y")]),
        aggregate=st.sampled_from(["mean", "iqm"]),
        randomness=st.sampled_from(["seeded", "none", "unknown"]),
        metric=st.sampled_from([SCORE, Metric("score", "min", "1%")]),
        **dict.fromkeys(["baseline", "interactions", "paired", "normalize"], st.booleans()),
    ),
)
def test_any_numbers_end_within_budget_in_a_result_that_survives_json(values, options):
    design, random = replace(TWO, **options), Random(0)
    runs = finish(design, lambda _: {"score": random.choice(values)})
    result = conclude(design, runs)
    assert all(run.trial.seed < design.max_seeds for run in runs)
    assert StudyResult.model_validate_json(result.model_dump_json()) == result


def test_spare_slots_are_filled_with_later_seeds():
    runs = [Measurement(trial, {"score": noisy(trial, sd=9)}) for trial in next_trials(ONE, [])]
    assert [len(next_trials(ONE, runs, slots=slots)) for slots in (1, 2, 7, 500)] == [2, 2, 6, 58]


def test_imported_seeds_are_completed_before_new_ones_are_begun():
    trials = next_trials(ONE, scores(FULL, [1.1, 1.3], first_seed=42))
    assert trials == [
        Trial(without("a"), 42),
        Trial(without("a"), 43),
        Trial(FULL, 0),
        Trial(without("a"), 0),
    ]


def test_a_faulty_switch_gets_no_runs_and_is_not_mistaken_for_an_undeclared_change():
    components = Component("a", switch="switch_verified"), Component("b", switch="entangled")
    design = replace(ONE, components=components, baseline=True)
    runs = finish(design, lambda trial: {"score": a_matters(trial)["score"] - 6 * (trial.arm == BASELINE)})
    result = conclude(design, runs)
    assert {run.trial.arm for run in runs} == {FULL, without("a"), BASELINE}
    assert ([c.verdict for c in result.components], result.findings) == (["contributes", "untested"], [])
    assert result.components[0].summary.endswith("switch verified, mechanism not.")
    assert not result.converged and not result.switches_verified


def test_any_finding_stands_against_attribution():
    runs = finish(ONE, a_matters)
    assert conclude(ONE, runs).attributable
    assert not conclude(ONE, runs, findings=[Finding(kind="evaluator_changed", message="")]).attributable


def test_identical_outputs_are_inert_if_the_switch_was_seen_to_work_or_other_outputs_differ():
    def measure(trial):
        return {"score": noisy(trial._replace(arm=FULL))}

    seen = replace(ONE, components=(Component("a", switch="mechanism_verified"),))
    runs = finish(seen, measure)
    assert conclude(seen, runs).components[0].verdict == "inert"
    assert conclude(ONE, runs).components[0].switch == "dead"
    (a,) = conclude(ONE, [replace(run, fingerprint=str(run.trial)) for run in runs]).components
    assert (a.verdict, a.switch) == ("inert", "outputs_differ")


def test_a_seed_that_changes_nothing_leaves_one_seed_of_evidence():
    runs = finish(TWO, lambda trial: a_matters(trial._replace(seed=0)))
    result = conclude(TWO, runs)
    assert ([f.kind for f in result.findings], len(runs)) == (["seed_ignored"], 9)
    assert [c.verdict for c in result.components] == ["undecided"] * 2
    assert conclude(replace(TWO, randomness="none"), runs).components[0].verdict == "contributes"


def test_a_component_is_judged_on_its_own_metric():
    design = replace(ONE, components=(Component("a", Metric("seconds", "min", "10%")),))
    runs = finish(design, lambda t: {"score": noisy(t), "seconds": 60 + noisy(t) + 30 * len(t.arm.off)})
    (a,) = conclude(design, runs).components
    assert (a.verdict, a.metric, [also.metric for also in a.also]) == ("contributes", "seconds", ["score"])
    assert (a.effect, a.margin) == pytest.approx((30, 6), abs=1)


def test_a_visible_outlier_keeps_an_arm_open():
    calm = [Random(seed).gauss(0, 0.1) for seed in range(20)]
    table, full = replace(ONE, max_seeds=None), scores(FULL, [0] * 20)
    (a,) = conclude(table, full + scores(without("a"), [*calm[:-1], -5])).components
    assert a.verdict == "undecided" and -1 < a.low < a.high < 1 and "outlier" in a.summary
    assert conclude(table, full + scores(without("a"), calm)).components[0].verdict == "inert"


def test_arms_with_different_seeds_are_compared_unpaired():
    full, other = [5.1, 5.9, 5.4, 5.2, 5.6], [1.2, 2.3, 1.8]
    runs = scores(FULL, full) + scores(without("a"), other, first_seed=4)
    (a,) = conclude(replace(ONE, max_seeds=None), runs).components
    assert (a.low, a.high) == pytest.approx(
        stats.ttest_ind(full, other, equal_var=False).confidence_interval(0.9)
    )


def test_a_small_unpaired_arm_is_not_believed_to_be_calmer_than_a_large_one():
    runs = scores(FULL, [0.1, 0.3, -2.2, 0.2, -1.4, 0.4, 0.5, 0, 0.35]) + scores(
        without("a"), [0, 0.01, 0.03]
    )
    (a,) = conclude(replace(ONE, max_seeds=None, paired=False), runs).components
    assert a.verdict == "undecided" and a.low < -1


def test_two_inert_components_without_a_joint_arm_carry_a_warning():
    runs = [run for run in finish(TWO, lambda trial: {"score": noisy(trial)}) if len(run.trial.arm.off) < 2]
    assert any("may stand in for each other" in warning for warning in conclude(TWO, runs).warnings)


@pytest.mark.parametrize(
    ("quantity", "full", "other", "unequal"),
    [
        ("steps", 1000, 1005, False),
        ("steps", 1000, 900, True),
        ("time", 0.4, 0.9, False),
        ("time", 60, 80, True),
    ],
)
def test_budgets_must_be_equal_beyond_jitter(quantity, full, other, unequal):
    runs = scores(FULL, [5.1, 5.2, 5.4], **{quantity: full}) + scores(
        without("a"), [1, 1.2, 1.1], **{quantity: other}
    )
    findings = conclude(replace(ONE, equal=quantity), runs).findings
    assert [(f.kind, f.component) for f in findings] == [("unequal_budget", "a")] * unequal


def test_an_arm_that_reports_no_budget_is_named():
    runs = scores(FULL, [5.1, 5.2, 5.4], steps=9) + scores(without("a"), [1, 1.2, 1.1])
    (warning,) = conclude(replace(ONE, max_seeds=None, equal="steps"), runs).warnings
    assert warning.startswith("No run of w/o a reported steps")


@pytest.mark.parametrize(("full", "named"), [([5.1, 5.2, 5.4], True), ([5, 5, 6], False)])
def test_an_arm_that_alone_ignores_its_seed_is_named_unless_the_metric_is_coarse(full, named):
    runs = scores(FULL, full) + scores(without("a"), [1, 1, 1])
    result = conclude(replace(ONE, max_seeds=None), runs)
    assert ["changed nothing for w/o a," in warning for warning in result.warnings] == [True] * named
    assert result.attributable


def test_an_open_question_of_an_undeclared_change_comes_with_its_figures():
    runs = scores(FULL, [90, 91, 92]) + scores(without("a"), [3, 5, 1]) + scores(BASELINE, [1, 0, 2])
    (warning,) = conclude(replace(ONE, max_seeds=None, baseline=True), runs).warnings
    assert "every component off, the method is 2.0 (-" in warning


@given(st.lists(st.floats(-100, 100), min_size=1, max_size=20))
def test_the_interquartile_mean_is_the_mean_of_the_middle_half(values):
    assert np.dot(interquartile_weights(values), values) == pytest.approx(
        stats.trim_mean(values * 4, 0.25), abs=1e-9
    )


def many_tasks(noise):
    """Twelve tasks on which the component is worth 0 to 11, and task 6 lies in the middle half."""
    design = replace(ONE, max_seeds=None, tasks=tuple(map(str, range(12))), aggregate="iqm")
    runs = [
        Measurement(Trial(arm, seed, str(task)), {"score": (arm == FULL) * (task + (seed - 1) * noise(task))})
        for arm in (FULL, without("a"))
        for task in range(12)
        for seed in range(3)
    ]
    return conclude(design, runs).components[0]


def test_one_wild_task_does_not_set_the_interval_of_an_interquartile_mean():
    wild, wilder = (many_tasks(lambda task, sd=sd: sd if task == 6 else 0.1) for sd in (100, 10_000))
    assert (wild.verdict, wild.effect) == ("contributes", pytest.approx(5.5))
    assert wilder.low == pytest.approx(wild.low)


def test_luck_that_all_tasks_share_counts_in_full_in_an_interquartile_mean():
    shared = many_tasks(lambda _: 100)
    assert shared.high - shared.effect == pytest.approx(stats.t.isf(0.05, 2) * 100 / 3**0.5)


def test_the_step_of_an_accuracy_is_found_even_in_single_precision():
    assert lattice_step(float(np.float32(right / 360)) for right in (349, 350, 353)) == 1 / 360
    assert lattice_step(Random(seed).random() for seed in range(3)) == 0


def test_a_goal_is_guessed_from_whole_words():
    lower = ["valLoss", "logloss", "eval/WER", "top1_err", "peak_memory", "ECE", "runtime", "FID50k", "x ↓"]
    higher = ["sentiment_f1", "terrain_reward", "supply_accuracy", "membership_auc", "fidelity"]
    assert [likely_goal(name) for name in lower + higher] == ["min"] * len(lower) + ["max"] * len(higher)
