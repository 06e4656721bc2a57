import json
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, max_examples=50, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Every test starts in an empty folder, with none of the developer's settings."""
    for name in [name for name in os.environ if name.startswith("ABLATA_")]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


class Finished(subprocess.CompletedProcess):
    @property
    def json(self):
        return json.loads(self.stdout)


@pytest.fixture(scope="session")
def cli():
    """Runs `ablata ...` as a real process, and checks its exit code."""

    def run(*arguments, code=0, **options):
        command = [sys.executable, "-m", "ablata", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
        assert done.returncode == code, done.stdout + done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return Finished(command, done.returncode, done.stdout, done.stderr)

    return run
