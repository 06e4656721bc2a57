"""One supervised process tree: limits on time, memory and output, and no survivors."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from ablata.validation.sandbox.job import Exit, Job

POLL_SECONDS = 0.1
DEFAULT_MEMORY_SHARE = 0.9
GIGABYTE = 1 << 30
MAX_OUTPUT = GIGABYTE
KEPT_OUTPUT = 16 << 20

# Standard input is a pipe that only ablata holds: however ablata ends, it closes and the job is killed.
# Commands are typed for bash, which an image may lack. +B leaves braces such as Hydra's {a:1,b:2} alone.
LAUNCHER = """
exec 3<&0 </dev/null
(read _ <&3; kill -KILL 0) &
exec 3<&-
if [ -x /bin/bash ]; then /bin/bash +B -c "$0"; else /bin/sh -c "$0"; fi
"""

_running: set["subprocess.Popen[bytes]"] = set()


def shell(command: str) -> list[str]:
    return ["/bin/sh", "-c", LAUNCHER, command]


def supervise(
    argv: Sequence[str], job: Job, scratch: Path, view: Path, env: Mapping[str, str], cwd: Path | None = None
) -> Exit:
    logs = scratch / "stdout", scratch / "stderr"
    broken: list[str] = []
    done = threading.Event()

    def watch() -> None:
        while not done.wait(min(1, POLL_SECONDS + (time.monotonic() - started) / 50)):
            if limit := _broken_limit(job, process.pid, time.monotonic() - started, logs):
                broken.append(limit)
                _kill(process)
                return

    started = time.monotonic()
    with (
        logs[0].open("wb") as stdout,
        logs[1].open("wb") as stderr,
        subprocess.Popen(
            argv,
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=stderr,
            env=env,
            cwd=cwd,
            start_new_session=True,
        ) as process,
    ):
        _running.add(process)
        # A wait with a timeout would poll, and add up to 50 ms to every run.
        watchdog = threading.Thread(target=watch, daemon=True)
        watchdog.start()
        try:
            code = process.wait()
            seconds = time.monotonic() - started
        finally:
            done.set()
            watchdog.join()
            _kill(process)
            _running.discard(process)
    failure = broken[0] if broken else f"exit code {code}" if code else None
    return Exit(failure, seconds, _tail(logs[0]), _tail(logs[1]), view)


def stop_all() -> None:
    """Ends the jobs that any thread of this process is waiting on."""
    for process in _running.copy():
        _kill(process)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


def _broken_limit(job: Job, pid: int, seconds: float, logs: Sequence[Path]) -> str | None:
    if job.timeout and seconds > job.timeout:
        return f"timed out after {job.timeout:g} s"
    memory_gb = job.memory_gb or DEFAULT_MEMORY_SHARE * psutil.virtual_memory().total / GIGABYTE
    if _uses_more(pid, memory_gb * GIGABYTE):
        return f"used more than {memory_gb:.3g} GB of memory"
    if sum(log.stat().st_size for log in logs) > MAX_OUTPUT:
        return "printed more than 1 GB"
    return None


def _uses_more(pid: int, limit: float) -> bool:
    """Resident memory is watched because a limit on address space would break CUDA and JAX."""
    try:
        tree = psutil.Process(pid).children(recursive=True)
        if sum(process.memory_info().rss for process in tree) <= limit:
            return False
        # Forked data loaders share pages. The measure that counts them once is slow, so it comes second.
        details = [process.memory_full_info() for process in tree]
        return sum(getattr(memory, "pss", memory.uss) for memory in details) > limit
    except psutil.Error:
        return False


def _tail(log: Path) -> str:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - KEPT_OUTPUT))
        return file.read().decode(errors="replace")
