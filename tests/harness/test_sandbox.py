"""The conformance suite. TEST_CONTAINER_IMAGE=python:3.12-slim puts Docker or Podman through it."""

import os
import pickle
import shlex
import socket
import subprocess
import sys
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import psutil
import pytest

from ablata.schemas.errors import AblataError
from ablata.validation.lab.environment import find_environment
from ablata.validation.sandbox import available_isolation, choose_sandbox, scratch_folder
from ablata.validation.sandbox.bare import Bare
from ablata.validation.sandbox.bubblewrap import Bubblewrap
from ablata.validation.sandbox.container import Container, running_engine
from ablata.validation.sandbox.job import Job

IMAGE = os.environ.get("TEST_CONTAINER_IMAGE")
ISOLATING = ["overlay", "copy", "container"]
isolating = pytest.mark.parametrize("run", ISOLATING, indirect=True)


@cache
def environment():
    return find_environment(Path(sys.prefix), "")


@pytest.fixture
def project(tmp_path):
    # Shells and mount options each have characters that are special to them.
    folder = tmp_path.resolve() / "my project, v2: 'final'"
    (folder / "data").mkdir(parents=True)
    (folder / "notes.txt").write_text("original")
    (folder / "data" / "large.bin").write_bytes(bytes(3 << 20))
    return folder


def sandbox_of(kind, project):
    if kind == "bare":
        return Bare()
    if kind == "container":
        if not (IMAGE and (engine := running_engine())):
            pytest.skip("needs TEST_CONTAINER_IMAGE and a running Docker or Podman")
        return Container(engine, IMAGE)
    best = choose_sandbox(project)
    if not isinstance(best, Bubblewrap) or (kind == "overlay" and not best.overlay):
        pytest.skip("needs bubblewrap, and 0.11 or later for overlays")
    return Bubblewrap(overlay=kind == "overlay")


@pytest.fixture(params=[*ISOLATING, "bare"])
def run(request, project):
    sandbox = sandbox_of(request.param, project)

    def run(command, then=lambda ended: ended, **options):
        job = Job(command, project, environment().variables, runtime=environment().paths)
        with scratch_folder(project) as scratch:
            return then(sandbox.run(replace(job, **options), scratch))

    return run


def python(code):
    return f"python -S -c {shlex.quote(code)}"


def test_output_and_exit_code_come_back(run):
    ended = run("cat notes.txt; echo oops >&2; exit 3")
    assert (ended.stdout, ended.stderr, ended.failure) == ("original", "oops\n", "exit code 3")


def test_writes_stay_in_the_jobs_own_view(run, project):
    command = "printf changed > notes.txt && mkdir logs && cp notes.txt logs/copy && rm notes.txt"
    assert run(command, lambda ended: (ended.view / "logs" / "copy").read_text()) == "changed"
    assert (project / "notes.txt").read_text() == "original"
    assert run("ls").stdout.split() == ["data", "notes.txt"]


def test_edits_apply_only_in_the_view(run, project):
    assert run("cat notes.txt", edits={"notes.txt": b"edited"}).stdout == "edited"
    assert (project / "notes.txt").read_text() == "original"


def test_large_data_is_readable_and_not_copied(run):
    def copied(ended):
        return ended.stdout.strip(), sum(path.lstat().st_size for path in ended.view.rglob("*")) > 1 << 20

    assert run("wc -c < data/large.bin", copied) == (str(3 << 20), False)


def test_a_job_in_place_writes_to_the_project(run, project):
    run("echo made > data/new.txt", in_place=True)
    assert (project / "data" / "new.txt").read_text() == "made\n"


def test_writable_folders_persist(run, project, tmp_path):
    folders = project / "cache", tmp_path.resolve() / "cache"
    for folder in folders:
        folder.mkdir()
    run(f"echo a > cache/kept; echo b > {folders[1]}/kept", writable=folders)
    assert [(folder / "kept").read_text() for folder in folders] == ["a\n", "b\n"]


def test_the_callers_variables_stay_outside(run, monkeypatch):
    monkeypatch.setenv("MADE_UP_TOKEN", "made-up-value")
    assert "made-up-value" not in run("env").stdout


def test_hidden_files_and_folders_cannot_be_read(run, project):
    (project / "labels.txt").write_text("the answers")
    (project / "data" / "held_out").mkdir()
    (project / "data" / "held_out" / "labels.txt").write_text("the answers")
    (project / "link.txt").symlink_to("labels.txt")
    hidden = project / "labels.txt", project / "data" / "held_out"
    command = "cat labels.txt link.txt data/held_out/labels.txt notes.txt"
    assert run(command, hidden=hidden).stdout == "original"


def test_time_limit(run):
    assert run("sleep 60", timeout=0.2).failure == "timed out after 0.2 s"


def test_memory_limit(run):
    hog = python("import time; block = b'x' * (200 << 20); time.sleep(20)")
    assert run(hog, memory_gb=0.05).failure in ("used more than 0.05 GB of memory", "exit code 137")


def alive(mark):
    """Waits a little for the processes that this test marked to end."""
    for _ in range(50):
        if not any(mark in (process.info["cmdline"] or ()) for process in psutil.process_iter(["cmdline"])):
            return False
        time.sleep(0.1)
    return True


def test_no_child_outlives_its_job(run):
    mark = f"30.{time.time_ns()}"
    daemon = f"import subprocess; subprocess.Popen(['sleep', '{mark}'], start_new_session=True)"
    assert not run(f"sleep {mark} & {python(daemon)}").failure
    assert not alive(mark)


@pytest.mark.parametrize("kind", [*ISOLATING, "bare"])
def test_no_job_outlives_a_killed_ablata(kind, project, tmp_path):
    sandbox, mark = sandbox_of(kind, project), f"30.{time.time_ns()}"
    (signals := tmp_path.resolve() / "signals").mkdir()
    (scratch := tmp_path / "scratch").mkdir()
    job = Job(f"touch {signals}/started; sleep {mark}", project, environment().variables, writable=(signals,))
    script = (
        "import pickle, sys; sandbox, *arguments = pickle.load(sys.stdin.buffer); sandbox.run(*arguments)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE) as ablata:
        ablata.stdin.write(pickle.dumps((sandbox, job, scratch)))
        ablata.stdin.close()
        while not (signals / "started").exists():
            assert ablata.poll() is None
            time.sleep(0.05)
        ablata.kill()
    assert not alive(mark)


@isolating
def test_only_named_outside_paths_are_visible_and_they_are_read_only(run, tmp_path):
    shown, unnamed = tmp_path.resolve() / "shown.txt", tmp_path.resolve() / "unnamed.txt"
    shown.write_text("shown")
    unnamed.write_text("unnamed")
    assert run(f"cat {shown} {unnamed}; echo x > {shown}", readable=(shown,)).stdout == "shown"
    assert shown.read_text() == "shown"


@isolating
def test_the_original_cannot_be_written_by_any_path(run, project):
    run(f"echo x > {shlex.quote(str(project / 'notes.txt'))}; echo x > data/large.bin")
    assert (project / "notes.txt").read_text() == "original"
    assert (project / "data" / "large.bin").stat().st_size == 3 << 20


@isolating
def test_a_write_only_file_can_be_made_anew_but_not_read(run, project):
    options = {"in_place": True, "write_only": (project / "notes.txt",)}
    assert run("cat notes.txt", **options).stdout == ""
    assert (project / "notes.txt").read_text() == "original"
    run("printf anew > notes.txt", **options)
    assert (project / "notes.txt").read_text() == "anew"


@isolating
def test_no_network(run):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = python(f"import socket; socket.create_connection({listener.getsockname()}, 2)")
        assert "ConnectionRefusedError" in run(connect).stderr


@pytest.mark.parametrize("run", ["overlay", "copy"], indirect=True)
def test_network_when_permitted(run):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = python(f"import socket; socket.create_connection({listener.getsockname()}, 2)")
        assert not run(connect, network=True).failure


def test_without_isolation_only_a_users_own_code_runs(project, monkeypatch):
    monkeypatch.setenv("PATH", str(project))
    assert available_isolation() is None
    assert choose_sandbox(project, "some-image") == Bare()
    with pytest.raises(AblataError, match="model wrote"):
        choose_sandbox(project, written_by_model=True)


@pytest.mark.parametrize(("engine", "user"), [("docker", "--user="), ("podman", "--userns=keep-id")])
def test_what_a_container_engine_is_asked_for(engine, user, project, tmp_path, monkeypatch):
    """The engine is a stand-in that prints its arguments, so this holds on machines without one."""
    (stand_in := tmp_path / engine).write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    sandbox = choose_sandbox(project, "python:3.12-slim")
    job = Job("true", project, {"TOKEN": "made-up-value"}, hidden=(project / "notes.txt",), memory_gb=2)
    with scratch_folder(project) as scratch:
        asked = sandbox.run(job, scratch).stdout
    assert sandbox.name == engine
    for option in (user, "--network=none", "--cap-drop=ALL", f"--memory={2 << 30}", "python:3.12-slim"):
        assert f"\n{option}" in asked
    assert f'"source={project}/data","target={project}/data",readonly' in asked
    assert f'source={scratch}/blank,"target={project}/notes.txt",readonly' in asked
    assert "made-up-value" not in asked
