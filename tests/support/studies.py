"""A tiny project with known effects: `boost` is worth 0.1, `polish` 0.05 and `ornament` nothing."""

import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from ablata import Workspace
from ablata.schemas.ledger import Run
from ablata.store.ledger import Ledger
from ablata.store.record import Record
from ablata.validation.sandbox import available_isolation

needs_isolation = pytest.mark.skipif(
    not shutil.which("bwrap") or not available_isolation(), reason="needs bubblewrap"
)

TRAIN = """\
import os, random, sys

seed, out, flags = int(sys.argv[1]), sys.argv[2], sys.argv[3:]


def boost(score):
    return score + 0.1 + random.gauss(0, 0.001)


def polish(score):
    return score + 0.05 + random.gauss(0, 0.001)


def ornament(score):
    return score + random.gauss(0, 0.001)


random.seed(seed)
score = random.gauss(0.5, 0.01)
if "--no-boost" not in flags:
    score = boost(score)
if "--no-polish" not in flags:
    score = polish(score)
if "--no-ornament" not in flags:
    score = ornament(score)
# hook
print('{"accuracy": %r}' % score)
"""


@dataclass
class Project:
    root: Path

    @classmethod
    def make(cls, root, *components, top="", metric="", tables="", observed=True):
        """The keywords are lines of TOML: at the top, under [metric], and at the end."""
        root.mkdir(exist_ok=True)
        (root / "train.py").write_text(TRAIN)
        parts = [
            f'[components.{name}]\noff = "--no-{name}"\n' + f'code = "train.py:{name}"\n' * observed
            for name in components or ["boost"]
        ]
        (root / "study.toml").write_text(
            f'run = "python train.py {{seed}} {{out}} {{switches}}"\n{top}\n'
            f'[metric]\nname = "accuracy"\ngoal = "max"\nmargin = 0.03\n{metric}\n'
            f"[budget]\nmax_seeds = 8\n{''.join(parts)}{tables}\n"
        )
        return cls(root)

    @property
    def file(self):
        return self.root / "study.toml"

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)
        return self

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        return self.write(name, text.replace(old, new))

    def hook(self, code):
        """Runs this code just before the score is printed."""
        return self.edit("train.py", "# hook", code)

    def budget(self, lines):
        return self.edit("study.toml", "[budget]", f"[budget]\n{lines}")

    def workspace(self, **settings):
        return Workspace(self.root / ".ablata", **settings)

    def run(self, **settings):
        return self.workspace(**settings).run_study(self.file)

    def check(self):
        return self.workspace().check_study(self.file)

    def ledger(self):
        return Ledger(Record(self.root / ".ablata"), "study.toml")

    def runs(self, purpose="measure"):
        return [run for run in self.ledger().entries("run", Run).values() if run.purpose == purpose]


def verdicts(result):
    return {component.name: component.verdict for component in result.components}


def findings(result):
    return {(finding.kind, finding.component) for finding in result.findings}
