"""What observed runs prove of each switch: its function runs when on, not when off, and silences no other."""

from collections.abc import Iterable
from dataclasses import dataclass

from ablata.schemas.ledger import Observation, Run
from ablata.schemas.measurement import FULL, Arm, without
from ablata.schemas.verdict import Switch
from ablata.validation.lab import Lab


@dataclass(frozen=True)
class Proof:
    switch: Switch
    reason: str = ""
    # It rests on a call that did not happen, which a longer run or another task might yet make.
    by_absence: bool = False


def prove(lab: Lab, short: list[Run], long: list[Run]) -> dict[str, Proof]:
    """A component is judged on the long runs if it has any. Like is always compared with like."""
    proofs = {}
    for arm in lab.removals:
        [name] = arm.off
        runs = long if any(run.trial.arm == arm for run in long) else short
        proofs[name] = _prove(lab, name, _seen(runs, FULL), _seen(runs, arm))
    return proofs


def _seen(runs: Iterable[Run], arm: Arm) -> Observation | None:
    """All that the arm's runs did. None if one failed, since it may have stopped before a call."""
    own = [run for run in runs if run.trial.arm == arm]
    seen = [run.observation for run in own if run.observation and not run.failure]
    if not own or len(seen) < len(own):
        return None
    return Observation(
        called=[name for one in seen for name in one.called],
        loaded=[name for one in seen for name in one.loaded],
        partial=any(one.partial for one in seen),
    )


def _prove(lab: Lab, name: str, on: Observation | None, off: Observation | None) -> Proof:
    own = _own_function(lab, name, on, off)
    if own.switch == "dead" or not (on and off) or off.partial:
        return own
    if silenced := sorted(set(on.called) - set(off.called) - {name}):
        return Proof(
            "entangled",
            f"Turning {name} off also stops {' and '.join(silenced)} from running, so that arm cannot tell "
            "them apart. Give each a switch of its own, or declare them as one component.",
            by_absence=True,
        )
    return own


def _own_function(lab: Lab, name: str, on: Observation | None, off: Observation | None) -> Proof:
    code, target = lab.study.components[name].code, lab.targets(FULL).get(name)
    if not code:
        return Proof("unobserved")
    if not target:
        return Proof("unobserved", f"{code} is not a function written in Python")
    if not on or not off:
        return Proof("unobserved", "the run that was to show it failed")
    if name not in on.called:
        if on.partial:
            return Proof(
                "unobserved", "part of the run is not Python, or is started so that it cannot be watched"
            )
        if target.compiled:
            return Proof("unobserved", f"{code} is compiled")
        if name not in on.loaded and target.file in lab.project.program(lab.study.run):
            return Proof("unobserved", f"{target.file} was never loaded; an installed copy may be in use")
        return Proof("dead", f"{code} is never called, even with {name} on.", by_absence=True)
    if name not in off.called:
        return Proof("switch_verified")
    if lab.targets(without(name))[name].body != target.body:
        return Proof("unobserved", f"its switch rewrites {code}, which therefore runs in both arms")
    return Proof(
        "dead",
        f"{code} still runs with {name} off. If it is meant to, and then does nothing, "
        "point `code` at a function that runs only when the component is on.",
    )
