"""Real processes that crash, hang, are killed, or run side by side."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from support.sources import latex, misbehaving_read, note

from ablata.ingest.worker import call_isolated
from ablata.schemas.errors import AblataError

WITH_SUPPORT = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1])}
# No `__main__` guard, as in most users' scripts.
SCRIPT = """
import ablata, ablata.ingest.add, support.sources
ablata.ingest.add.read = support.sources.misbehaving_read
print(ablata.Workspace(jobs=1).add("papers").added)
"""


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def misbehaving(monkeypatch):
    monkeypatch.setattr("ablata.ingest.add.read", misbehaving_read)


@pytest.mark.usefixtures("misbehaving")
def test_a_crash_or_a_bug_costs_its_file_alone(shelf):
    note("a.md", "A", "DO crash crashed"), note("b.md", "B", "DO raise raised"), note("c.md", "C")
    before = set(psutil.Process().children())
    crashed, raised = shelf.add(".").failed
    assert (crashed.file, raised.file) == ("a.md", "b.md")
    assert "crashed" in crashed.reason
    assert "IndexError: a parser's bug" in raised.reason
    assert shelf.titles() == {"c.md": "C"}
    assert set(psutil.Process().children()) <= before


def test_a_hang_is_cut_short_and_the_next_call_works():
    first, _ = call_isolated(60, os.getpid)
    assert call_isolated(60, os.getpid) == (first, [])
    with pytest.raises(AblataError, match=r"more than 0\.2 seconds"):
        call_isolated(0.2, time.sleep, 600)
    assert has_ended(first)
    assert call_isolated(60, os.write, 1, b"noise on standard output") == (24, [])


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit.")
def test_memory_is_limited():
    with pytest.raises(AblataError, match="memory"):
        call_isolated(60, bytes, 5 << 30)


def test_a_readers_warning_names_the_file(shelf, caplog):
    Path("a.tex").write_text(latex(r"Some text. \input{absent}"))
    shelf.add("a.tex")
    assert "a.tex: absent is missing" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a stuck worker lasts until its time is up.")
def test_a_killed_run_keeps_what_was_finished_and_leaves_no_worker(shelf):
    note("papers/a.md", "A"), note("papers/b.md", "B", "DO hang stuck"), note("papers/c.md", "C")
    Path("script.py").write_text(SCRIPT)
    with subprocess.Popen([sys.executable, "script.py"], env=WITH_SUPPORT) as script:
        try:
            wait_for(lambda: shelf.papers() and Path("stuck").exists() and Path("stuck").read_text())
        finally:
            script.kill()
    wait_for(lambda: has_ended(int(Path("stuck").read_text())), seconds=20)
    assert shelf.titles() == {"a.md": "A"}
    again = subprocess.run([sys.executable, "script.py"], env=WITH_SUPPORT, capture_output=True, text=True)
    assert again.stdout == "2\n", again.stderr


def test_two_commands_at_once_read_each_paper_once(shelf, cli):
    for number in range(6):
        note(f"papers/{number}.md", f"Paper {number}")
    Path("papers/broken.pdf").write_text("not a PDF")
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda _: cli("add", "papers", "--json", "--jobs", 1, code=1).json, range(2)))
    assert sorted((run["added"], run["unchanged"]) for run in runs) == [(0, 6), (6, 0)]
    assert [item["file"] for run in runs for item in run["failed"]] == ["broken.pdf"] * 2
    assert len(shelf.papers()) == 6
    assert shelf.record.query("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.usefixtures("misbehaving")
def test_a_cluster_finishes_when_one_of_its_two_workers_dies(shelf, tmp_path):
    from distributed import LocalCluster

    for number in range(4):
        note(f"papers/{number}.md", f"Paper {number}")
    note("papers/fatal.md", "Fatal", f"DO killhost {tmp_path}/killed")
    note("papers/crash.md", "Crash", f"DO crash {tmp_path}/crashed")
    Path("elsewhere").mkdir()
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
        options = [
            "--host",
            "127.0.0.1",
            "--no-nanny",
            "--nthreads",
            "1",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, *options]
        workers = [subprocess.Popen(command, env=WITH_SUPPORT, cwd="elsewhere") for _ in range(2)]
        try:
            wait_for(lambda: len(cluster.scheduler.workers) == 2)
            result = shelf.add("papers", cluster=cluster.scheduler_address)
            assert sorted(worker.poll() is None for worker in workers) == [False, True]
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert result.added == 5
    assert [(item.file, "crashed" in item.reason) for item in result.failed] == [("crash.md", True)]
    assert shelf.titles()["fatal.md"] == "Fatal"


def test_a_scheduler_that_stops_ends_the_run_with_its_cause(shelf):
    from distributed import LocalCluster

    note("a.md", "A")
    with ThreadPoolExecutor() as pool:
        with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as cluster:
            run = pool.submit(shelf.add, "a.md", cluster=cluster.scheduler_address)
            wait_for(lambda: cluster.scheduler.tasks)
        with pytest.raises(AblataError, match="stopped answering"):
            run.result(timeout=60)
