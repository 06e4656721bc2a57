"""Parallel work goes through one kind of object, whether it runs here or on a cluster."""

import logging
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

from ablata.schemas.errors import AblataError

CONNECT_SECONDS = 10


@contextmanager
def open_executor(cluster: str | None, jobs: int) -> Iterator[Executor]:
    """Tasks are expected to wait on a process of their own, so threads are enough on this machine."""
    if cluster:
        with _dask_executor(cluster) as executor:
            yield executor
        return
    pool = ThreadPoolExecutor(jobs)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _dask_executor(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError as error:
        raise AblataError(
            "--cluster needs Dask.", "In ablata's folder, run: pip install '.[cluster]'"
        ) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AblataError(
            f"No Dask scheduler answers at {address}.", "Start one with `dask scheduler`, or omit --cluster."
        ) from error
    # Dask logs tracebacks when it loses its scheduler, and advises against sending files.
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    warnings.filterwarnings("ignore", "Sending large graph")
    with client:
        yield client.get_executor(pure=False)
