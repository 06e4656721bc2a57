"""The engine, as `ablate` drives it."""

import math
from collections import Counter
from random import Random

import numpy as np
import pytest

from ablata import AblataError, ablate


def planted(noise=0.2, **effects):
    def train(seed, off, *task):
        return (
            10
            - sum(effects.get(name, 0) for name in off)
            + Random(f"{seed}{sorted(off)}{task}").gauss(0, noise)
        )

    return train


def verdicts(result):
    return [component.verdict for component in result.components]


def kinds(result):
    return [(finding.kind, finding.component) for finding in result.findings]


def test_each_arm_stops_once_settled_and_every_run_is_counted():
    calls, train = [], planted(0.5, big=20, bad=-3)
    result = ablate(
        lambda seed, off: calls.append((seed, off)) or train(seed, off), ["big", "bad", "null"], margin=1
    )
    assert verdicts(result) == ["contributes", "harmful", "inert"]
    assert (result.converged, result.attributable, result.findings) == (True, False, [])
    assert result.runs == len(calls) == len(set(calls))
    seeds = Counter(off for _, off in calls)
    assert seeds[frozenset({"big"})] == 3 < seeds[frozenset({"null"})] == seeds[frozenset()] < 32


@pytest.mark.parametrize(("noise", "seeds", "share"), [(0.01, 3, "64%"), (0.5, 11, "24%")])
def test_inert_says_what_failures_its_seeds_could_have_missed(noise, seeds, share):
    (a,) = ablate(planted(noise), ["a"], margin=1).components
    assert a.seeds == seeds and f"failures rarer than {share} of runs are not excluded" in a.summary


def test_an_effect_is_positive_when_the_component_helps_whichever_the_goal():
    result = ablate(planted(a=-3), ["a"], margin=1, goal="min")
    assert result.attributable
    assert result.components[0].low < 3 < result.components[0].high


def test_a_relative_margin_is_a_share_of_the_full_method():
    assert verdicts(ablate(planted(0.01, a=0.5), ["a"], margin="1%")) == ["contributes"]
    result = ablate(planted(0.01, a=0.5), ["a"], margin="10%")
    assert (verdicts(result), result.margin) == (["inert"], pytest.approx(1, abs=0.01))


def test_components_that_stand_in_for_each_other_are_redundant():
    train = planted()
    result = ablate(lambda seed, off: train(seed, off) - 3 * ({"a", "b"} <= off), ["a", "b", "c"], margin=1)
    assert verdicts(result) == ["redundant", "redundant", "inert"]
    assert result.joint.effect == pytest.approx(3, abs=0.4)


def test_small_effects_that_add_up_stay_inert_and_the_joint_arm_shows_their_sum():
    result = ablate(planted(0.02, a=0.6, b=0.6, c=0.6), ["a", "b", "c"], margin=1)
    assert verdicts(result) == ["inert"] * 3
    assert (result.joint.outcome, result.joint.effect) == ("better", pytest.approx(1.8, abs=0.1))


def test_interactions_are_measured_only_on_request():
    additive = planted(a=3, b=3, c=3)

    def train(seed, off):
        return additive(seed, off) + 2 * (not off & {"a", "b"})

    assert ablate(train, ["a", "b", "c"], margin=1).interactions == []
    pairs = ablate(train, ["a", "b", "c"], margin=1, interactions=True).interactions
    assert {"".join(pair.components): pair.outcome for pair in pairs} == {
        "ab": "better",
        "ac": "same",
        "bc": "same",
    }


def test_one_seed_decides_nothing():
    (a,) = ablate(planted(a=100), ["a"], margin=1, max_seeds=1).components
    assert (a.verdict, a.low, a.high, a.seeds, a.more_seeds) == ("undecided", None, None, 1, 2)


def test_tasks_show_where_a_component_wins_and_loses():
    worth = {"small": (1, 0.3), "mid": (10, 0.3), "large": (1000, -0.1)}

    def train(seed, off, task):
        size, share = worth[task]
        return size * planted(0.01, a=10 * share)(seed, off, task)

    options = {"margin": "2%", "tasks": list(worth)}
    assert verdicts(ablate(train, ["a"], **options)) == ["harmful"]
    (a,) = ablate(train, ["a"], normalize=True, **options).components
    assert (a.verdict, a.effect) == ("contributes", pytest.approx(0.5 / 3, abs=0.01))
    assert "it helps on small and mid, and hurts on large" in a.summary
    (a,) = ablate(train, ["a"], normalize=True, aggregate="iqm", **options).components
    assert a.effect == pytest.approx((-0.1 + 5 * 0.3) / 6, abs=0.01)


def test_further_metrics_get_intervals():
    train = planted(a=3)
    result = ablate(
        lambda seed, off: {"f1": np.float32(train(seed, off)), "loss": -2 * train(seed, off), "note": "ok"},
        ["a"],
        margin=1,
        metric="f1",
        also=["loss"],
    )
    (loss,) = result.components[0].also
    assert loss.metric == "loss" and loss.low < -6 < loss.high


@pytest.mark.parametrize(
    ("baseline_is_worse_by", "expected"),
    [(3, []), (6, ["undeclared_change"]), (0, ["no_gain", "undeclared_change"])],
)
def test_the_baseline_must_be_beaten_and_must_match_all_components_off(baseline_is_worse_by, expected):
    old = planted(old=baseline_is_worse_by)
    result = ablate(planted(a=3), ["a"], margin=1, baseline=lambda seed: old(seed, {"old"}))
    assert [finding.kind for finding in result.findings] == expected
    assert result.attributable == (not expected)
    assert result.gain.low < baseline_is_worse_by < result.gain.high


def test_a_baseline_that_is_the_same_code_costs_no_extra_seeds():
    train = planted(0.01, a=3, b=3)
    result = ablate(train, ["a", "b"], margin=1, baseline=lambda seed: train(seed, {"a", "b"}))
    assert (result.attributable, result.runs) == (True, 15)


def test_a_misspelt_component_is_a_dead_switch_and_not_inert():
    train = planted(scaling=3, a=3)
    result = ablate(lambda seed, off: train(seed, off & {"a", "scaling"}), ["a", "scale"], margin=1)
    assert verdicts(result) == ["contributes", "untested"]
    assert kinds(result) == [("dead_switch", "scale")] and result.runs <= 12


def test_components_that_do_the_very_same_thing_are_redundant_and_not_dead():
    train = planted(both=3)
    result = ablate(
        lambda seed, off: train(seed, {"both"} if off >= {"a", "b"} else ()), ["a", "b", "c"], margin=1
    )
    assert (verdicts(result), kinds(result)) == (
        ["redundant", "redundant", "untested"],
        [("dead_switch", "c")],
    )


def test_chance_ties_of_a_coarse_metric_are_not_a_dead_switch():
    def accuracy(seed, off):
        return (350 + seed % 3 + (seed % 5 == 4 and bool(off))) / 360

    result = ablate(accuracy, ["a"], margin=0.01)
    assert (verdicts(result), result.findings) == (["inert"], [])
    assert result.components[0].seeds > 4


def test_equal_differences_do_not_settle_until_a_rarer_step_is_excluded():
    def train(seed, off):
        return 10 * (seed % 2) - 0.25 * len(off)

    (a,) = ablate(train, ["a"], margin=1, max_seeds=20).components
    assert a.verdict == "undecided" and "on every seed" in a.summary
    assert verdicts(ablate(train, ["a"], margin=1, max_seeds=100)) == ["inert"]


def test_a_constant_difference_on_top_of_each_seeds_noise_settles_but_not_at_the_first_look():
    result = ablate(lambda seed, off: Random(seed).gauss(0, 1) - 5 * len(off), ["a"], margin=1, max_seeds=8)
    assert result.attributable and 3 < result.components[0].seeds < 6


def test_a_deterministic_function_gets_exact_verdicts():
    def train(seed, off):
        return 0.9 - 0.005 * ("a" in off) - 0.001 * ("b" in off)

    result = ablate(train, ["a", "b"], margin=0.005, deterministic=True)
    assert (verdicts(result), result.findings, result.runs) == (["contributes", "inert"], [], 9)
    assert result.components[0].low == result.components[0].high
    assert kinds(ablate(train, ["a", "b"], margin=0.005)) == [("seed_ignored", None)]


def test_a_metric_that_never_moves_is_degenerate():
    result = ablate(lambda seed, off: 1.0, ["a", "b"], margin=0.1)
    assert (verdicts(result), kinds(result)) == (["untested"] * 2, [("degenerate_metric", None)])


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: math.nan, "nan"),
        (lambda: 1e300, "1e"),
        (lambda: None, "None"),
    ],
)
def test_an_arm_that_only_fails_is_reported_and_given_up(fault, message):
    train = planted(b=3)
    result = ablate(lambda seed, off: fault() if "a" in off else train(seed, off), ["a", "b"], margin=1)
    assert (verdicts(result), kinds(result)) == (["untested", "contributes"], [("failed_runs", "a")])
    assert "3 of 3 runs" in result.findings[0].message and message in result.findings[0].message


def test_a_component_without_which_runs_diverge_is_not_inert():
    train = planted()
    result = ablate(lambda seed, off: math.nan if off and seed == 1 else train(seed, off), ["clip"], margin=1)
    assert (verdicts(result), kinds(result)) == (["undecided"], [("failed_runs", "clip")])


def test_an_interruption_keeps_what_was_measured():
    def train(seed, off):
        if seed == 3:
            raise KeyboardInterrupt
        return planted(1, a=100)(seed, off)

    result = ablate(train, ["a", "b"], margin=0.1)
    assert (verdicts(result), result.runs) == (["contributes", "undecided"], 9)
    assert "interrupted" in result.warnings[0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"components": "momentum"}, "list of names"),
        ({"components": []}, "list of names"),
        ({"components": ["a", "a"]}, "once"),
        ({"margin": 0}, "positive"),
        ({"margin": math.nan}, "positive"),
        ({"margin": None}, "positive"),
        ({"max_seeds": 0}, "1 or more"),
        ({"train": lambda seed: 1}, r"train\(seed, off\)"),
        ({"baseline": 0.9}, r"baseline\(seed\)"),
    ],
)
def test_bad_arguments_are_refused_before_any_run(change, message):
    with pytest.raises(AblataError, match=message):
        ablate(**{"train": planted(), "components": ["a"], "margin": 1} | change)
