"""Requests to outside services: paced, retried a few times, and limited in size and time."""

import logging
import math
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from typing import TypeVar

import httpx
import stamina
from stamina.exceptions import TryAgain

from ablata.schemas.errors import AblataError

Result = TypeVar("Result")

ATTEMPTS = 5
LONGEST_WAIT_SECONDS = 60
SILENCE_SECONDS = 30
TRANSFER_SECONDS = 600
FAILURES_BEFORE_REST = 2
REST_SECONDS = 60
MEGABYTE = 2**20

log = logging.getLogger(__name__)
# Its own line names neither the service nor the cause.
logging.getLogger("stamina").setLevel(logging.ERROR)


class NotFound(AblataError):
    """The service answered, and has no such thing."""


class ServiceDown(AblataError):
    """The service gave no answer, so nothing is known. The same request may succeed later."""

    def __init__(self, service: str, trouble: str) -> None:
        super().__init__(f"{service} is not answering ({trouble}).", "Try again later.")


class Busy(Exception):
    """One attempt failed in a way that the next might not."""

    def __init__(self, trouble: str, retry_after: float | None = None) -> None:
        super().__init__(trouble)
        self.retry_after = retry_after


@dataclass
class Service:
    """One request at a time, `interval` seconds apart, however many threads ask."""

    name: str
    interval: float
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False)
    _last_request: float = field(default=-math.inf, init=False)
    _failures: int = field(default=0, init=False)

    def call(self, request: Callable[[], Result]) -> Result:
        """Repeats `request` while it raises `Busy`."""
        with self._lock:
            # Else each of fifty sources would sit through every retry of a service that is plainly down.
            if self._failures >= FAILURES_BEFORE_REST and self._idle_seconds() < REST_SECONDS:
                raise ServiceDown(self.name, "its last requests all failed")
            failures, self._failures = self._failures, 0
            try:
                return with_retries(self.name, lambda: self._paced(request))
            except ServiceDown:
                self._failures = failures + 1
                raise

    def get(self, url: str, params: Mapping[str, str] | None = None, *, max_mb: int = 10) -> "Reply":
        return self.call(lambda: _get(self.name, url, params, max_mb))

    def _paced(self, request: Callable[[], Result]) -> Result:
        time.sleep(max(0, self.interval - self._idle_seconds()))
        try:
            return request()
        finally:
            self._last_request = time.monotonic()

    def _idle_seconds(self) -> float:
        return time.monotonic() - self._last_request


@dataclass(frozen=True)
class Reply:
    url: str
    """After redirects."""
    content: bytes


@cache
def service(name: str, interval: float) -> Service:
    """The process's one `Service` of this name, since a rate limit covers all of its requests."""
    return Service(name, interval)


def with_retries(name: str, request: Callable[[], Result]) -> Result:
    """Backs off while `request` raises `Busy`, and gives up with `ServiceDown`."""

    @stamina.retry(on=TryAgain, attempts=ATTEMPTS, timeout=None, wait_initial=2, wait_max=30)
    def attempt() -> Result:
        try:
            return request()
        except Busy as busy:
            if (busy.retry_after or 0) > LONGEST_WAIT_SECONDS:
                raise ServiceDown(name, f"{busy}, and asks for a wait of {busy.retry_after:.0f} s") from busy
            log.warning("%s: %s", name, busy)
            raise TryAgain(after=busy.retry_after) from busy

    try:
        return attempt()
    except Busy as busy:
        raise ServiceDown(name, str(busy)) from busy


def retry_after(headers: Mapping[str, str]) -> float | None:
    """In seconds. The header's other form, a date, gets the usual back-off."""
    value = headers.get("retry-after", "")
    return float(value) if value.isdecimal() else None


@cache
def _client() -> httpx.Client:
    return httpx.Client(
        headers={"User-Agent": f"ablata/{version('ablata')}"}, timeout=SILENCE_SECONDS, follow_redirects=True
    )


def _get(name: str, url: str, params: Mapping[str, str] | None, max_mb: int) -> Reply:
    try:
        with _client().stream("GET", url, params=params) as response:
            _check_status(name, url, response)
            return Reply(str(response.url), _read(response, max_mb))
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects, UnicodeError) as error:
        raise AblataError(f"Cannot follow {url}: {str(error).rstrip('.')}.", "Check the address.") from error
    except httpx.RequestError as error:
        raise Busy(str(error).rstrip(".") or type(error).__name__) from error


def _check_status(name: str, url: str, response: httpx.Response) -> None:
    status = f"HTTP {response.status_code}"
    if response.status_code in (408, 429) or response.is_server_error:
        raise Busy(status, retry_after(response.headers))
    if response.status_code in (404, 410):
        raise NotFound(f"There is nothing at {url} ({status}).", "Check the address.")
    if not response.is_success:
        raise AblataError(f"{name} refused {url} ({status}).", "Download it in a browser, and add the file.")


def _read(response: httpx.Response, max_mb: int) -> bytes:
    declared = int(response.headers.get("content-length", 0))
    deadline = time.monotonic() + TRANSFER_SECONDS
    content = bytearray()
    # Counted as it arrives, since the declared length may be absent, or that of a compressed body.
    for chunk in response.iter_bytes():
        content += chunk
        if max(declared, len(content)) > max_mb * MEGABYTE:
            raise AblataError(
                f"{response.url} is larger than {max_mb} MB.", "To allow a larger paper, raise max_file_mb."
            )
        if time.monotonic() > deadline:
            raise ServiceDown(response.url.host, f"the transfer took over {TRANSFER_SECONDS} s")
    return bytes(content)
