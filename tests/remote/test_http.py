import gzip
import itertools
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import stamina
from support.loopback import HANG_UP, Response

from ablata.runtime import http
from ablata.runtime.http import NotFound, Service, ServiceDown
from ablata.schemas.errors import AblataError


@pytest.fixture
def get(services):
    """Requests a page that gives these responses in turn."""

    def get(*responses, **options):
        services.script["/page"] = list(responses)
        return Service("The site", 0).get(f"{services.url}/page", **options).content

    return get


def test_passing_trouble_is_retried(get):
    cut_short = Response(b"half", headers={"Content-Length": 100})
    assert get(Response(status=429), Response(status=503), HANG_UP, cut_short, Response("whole")) == b"whole"


def test_retries_are_bounded(get, services):
    with pytest.raises(ServiceDown, match=r"The site is not answering \(HTTP 502\)"):
        get(*[Response(status=502)] * 20)
    assert len(services.requests) == http.ATTEMPTS


@pytest.mark.parametrize(("status", "kind"), [(404, NotFound), (410, NotFound), (403, AblataError)])
def test_an_answer_is_not_retried(get, services, status, kind):
    with pytest.raises(AblataError) as raised:
        get(Response(status=status))
    assert type(raised.value) is kind
    assert len(services.requests) == 1


def test_retry_after_is_honoured(get, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    with stamina.set_testing(False):
        assert get(Response(status=429, headers={"Retry-After": 20}), Response("now")) == b"now"
    assert 20 <= max(waits) <= 21


def test_a_wait_of_hours_is_not_sat_out(get, services):
    with pytest.raises(ServiceDown, match="54000 s"):
        get(Response(status=429, headers={"Retry-After": 54000}), Response("later"))
    assert len(services.requests) == 1


def test_a_service_that_keeps_failing_is_left_alone_for_a_while(services, monkeypatch):
    services.script["/page"] = [Response(status=503)] * 2 * http.ATTEMPTS + [
        Response(status=404),
        Response("back"),
    ]
    site = Service("The site", 0)
    for _ in range(10):
        with pytest.raises(ServiceDown):
            site.get(f"{services.url}/page")
    assert len(services.requests) == 2 * http.ATTEMPTS
    with monkeypatch.context() as later, pytest.raises(NotFound):
        later.setattr(http, "REST_SECONDS", 0)
        site.get(f"{services.url}/page")
    assert site.get(f"{services.url}/page").content == b"back"


def test_threads_and_retries_share_one_rate_limit(services):
    services.script["/page"] = [Response(status=429), *[Response("ok")] * 4]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Service("The site", 0.05).get, [f"{services.url}/page"] * 4))
    gaps = [second.time - first.time for first, second in itertools.pairwise(services.requests)]
    assert len(gaps) == 4
    assert min(gaps) >= 0.05


@pytest.mark.parametrize(
    "response",
    [
        Response(bytes(100_000), headers={"Content-Length": 10**12}),
        Response(itertools.repeat(bytes(65536))),
        Response(gzip.compress(bytes(5_000_000)), headers={"Content-Encoding": "gzip"}),
    ],
    ids=["declared", "endless", "compressed"],
)
def test_a_large_download_is_refused(get, response):
    with pytest.raises(AblataError, match="larger than 1 MB"):
        get(response, max_mb=1)


def test_a_trickle_does_not_last_for_ever(get, monkeypatch):
    monkeypatch.setattr(http, "TRANSFER_SECONDS", 0.05)
    with pytest.raises(ServiceDown, match="took over"):
        get(Response(time.sleep(0.01) or b"." for _ in itertools.count()))


def test_a_redirect_loop_is_named(get):
    with pytest.raises(AblataError, match="redirects"):
        get(*[Response(status=302, headers={"Location": "/page"})] * 50)
