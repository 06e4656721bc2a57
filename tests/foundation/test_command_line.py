import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import typer

import ablata
from ablata.cli import app
from ablata.store.record import Record

HEAVY = {"numpy", "pandas", "scipy", "pymupdf", "ladybug", "litellm", "matplotlib", "pydantic", "httpx"}


def commands(group):
    for command in group.commands.values():
        yield from commands(command) if hasattr(command, "commands") else [command]


@pytest.mark.parametrize("arguments", [("-c", "import ablata"), ("-m", "ablata", "--help")])
def test_starting_loads_nothing_heavy(arguments):
    done = subprocess.run([sys.executable, "-X", "importtime", *arguments], capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "ablata" in loaded
    assert not loaded & HEAVY


def test_every_command_takes_the_shared_options_and_says_what_it_does():
    found = list(commands(typer.main.get_command(app)))
    assert {"add", "lineage", "ideate", "run", "results", "demo", "doctor"} <= {c.name for c in found}
    for command in found:
        flags = {flag for parameter in command.params for flag in parameter.opts}
        assert {"--workspace", "--json", "--model", "--offline"} <= flags, command.name
        assert command.help, command.name


def test_the_public_names_resolve_and_no_others():
    assert all(callable(getattr(ablata, name)) for name in ablata.__all__)
    with pytest.raises(AttributeError):
        ablata.Record  # noqa: B018


def test_a_refusal_is_json_too(cli):
    Path("ablata.toml").write_text("jobs = 0")
    done = cli("doctor", "--json", code=2)
    assert "jobs" in done.json["error"]["cause"]
    assert done.json["error"]["remedy"] in done.stderr


def test_doctor_is_content_without_optional_programs_and_creates_nothing(cli):
    health = cli("doctor", "--json", env={"PATH": "", "HF_HOME": "empty"}).json

    statuses = {check["name"]: check["status"] for check in health["checks"]}
    assert statuses["graph"] == "ok"
    assert {statuses[name] for name in ("workspace", "ocr", "isolation", "embedder")} == {"missing"}
    assert not Path(".ablata").exists()


def test_doctor_finds_a_forged_ledger(cli):
    Record(Path(".ablata")).close()
    with closing(sqlite3.connect(".ablata/record.sqlite")) as db, db:
        db.execute("INSERT INTO ledger VALUES (1, 'study', 'run', '{}', 'made up')")

    shown = cli("doctor", code=1).stdout

    assert "broken" in shown
    assert "altered" in shown
