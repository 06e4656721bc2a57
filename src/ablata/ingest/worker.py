"""Calls a function in another process, so that a hang or a crash costs that call alone.

The process is a plain child that reads pickles on a pipe. `multiprocessing` would not do: it re-runs
a script that has no `__main__` guard, and refuses to start inside a Dask worker.
"""

import ctypes
import faulthandler
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from logging.handlers import BufferingHandler
from typing import Any, TypeVar

from ablata.schemas.errors import AblataError

Result = TypeVar("Result")

MAX_MEMORY_GB = 4
PR_SET_PDEATHSIG = 1
# Papers are read side by side, so the libraries in each process keep to one core.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OMP_THREAD_LIMIT", "OPENBLAS_NUM_THREADS"), "1")
DAMAGED = "Check that it opens elsewhere, or try another copy."

_thread = threading.local()


def call_isolated(
    seconds: float, function: Callable[..., Result], *arguments: Any
) -> tuple[Result, list[str]]:
    """The result, and the warnings that it logged. Each thread keeps one process for as long as it lives."""
    # Only the thread may hold the worker: a local name would keep it alive in an error's traceback.
    if not hasattr(_thread, "worker") or _thread.worker.process.poll() is not None:
        _thread.worker = _Worker()
    outcome, warnings = _thread.worker.call(seconds, pickle.dumps((function, arguments)))
    if isinstance(outcome, AblataError):
        raise outcome
    return outcome, warnings


class _Worker:
    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, **ONE_THREAD, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self.stop = weakref.finalize(self, _stop, self.process)

    def call(self, seconds: float, request: bytes) -> Any:
        assert self.process.stdin and self.process.stdout
        deadline = time.monotonic() + seconds
        timer = threading.Timer(seconds, self.process.kill)
        timer.daemon = True
        timer.start()
        try:
            pickle.dump((seconds, request), self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self.stop()
            if time.monotonic() >= deadline:
                raise AblataError(
                    f"Reading it took more than {seconds:g} seconds.", "Raise the setting read_timeout."
                ) from error
            raise AblataError(
                f"The reader crashed on it (exit status {self.process.returncode}).", DAMAGED
            ) from error
        finally:
            timer.cancel()


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(BrokenPipeError), process:
        process.kill()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform == "linux":
        import resource

        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        with suppress(ValueError):  # A stricter limit is already in force.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_GB << 30, MAX_MEMORY_GB << 30))
    # Whatever a library prints must stay out of the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    log = BufferingHandler(sys.maxsize)
    logging.getLogger("ablata").addHandler(log)
    requests = os.fdopen(0, "rb")
    while requests.peek():
        seconds, request = pickle.load(requests)
        # Ends this process even in native code, should the parent no longer be there to do it.
        faulthandler.dump_traceback_later(seconds + 1, exit=True)
        outcome = _attempt(request)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump((outcome, [record.getMessage() for record in log.buffer]), replies)
        replies.flush()
        log.flush()


def _attempt(request: bytes) -> Any:
    try:
        function, arguments = pickle.loads(request)
        return function(*arguments)
    except AblataError as error:
        return error
    except MemoryError:
        return AblataError(f"Reading it took more memory than there is, or than {MAX_MEMORY_GB} GB.", DAMAGED)
    except Exception as error:
        return AblataError(f"The reader failed on it ({type(error).__name__}: {error}).", DAMAGED)


if __name__ == "__main__":
    _serve()
