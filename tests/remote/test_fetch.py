import pytest
from support.loopback import Response
from support.services import FEED, Listed

from ablata.ingest.remote import fetch
from ablata.runtime.http import ATTEMPTS, NotFound, ServiceDown
from ablata.runtime.settings import Settings, load_settings
from ablata.schemas.document import Work
from ablata.schemas.errors import AblataError

PREPRINT = Listed("p", "Tall & Thin Networks", 2019, arxiv="1907.11692", doi="10.1234/tall")
ARTICLE = Listed("a", "Wide Networks", doi="10.1234/wide#1", link="wide.pdf")
CLOSED = Listed("c", "Closed Networks", doi="10.1234/closed")


def down(status=503):
    return [Response("<html>Sorry</html>", status)] * ATTEMPTS


@pytest.fixture
def get(services, record):
    services.papers = [PREPRINT, ARTICLE, CLOSED]
    return lambda text, **options: fetch(record, load_settings(**options), text)


def test_the_fake_stands_in_for_every_service(services):
    outside = {name for name, field in Settings.model_fields.items() if str(field.default).startswith("http")}
    assert outside == set(services.settings)


def test_an_arxiv_id_gives_the_pdf_and_its_record(get):
    fetched = get("arXiv:1907.11692v2")
    assert (fetched.path.name, fetched.path.read_bytes()) == ("1907.11692v2.pdf", PREPRINT.pdf)
    assert fetched.work == Work(
        title="Tall & Thin Networks", authors=["Ada Example"], year=2019, month=7, arxiv_id="1907.11692"
    )


def test_a_paper_is_downloaded_once_and_is_then_there_offline(get, services):
    with pytest.raises(AblataError, match="offline"):
        get("1907.11692", offline=True)
    assert not services.requests
    first = get("1907.11692")
    services.requests.clear()
    assert get("https://arxiv.org/abs/1907.11692") == get("1907.11692", offline=True) == first
    assert not services.requests


def test_a_deleted_download_is_fetched_again(get):
    get("1907.11692").path.unlink()
    assert get("1907.11692").path.read_bytes() == PREPRINT.pdf


@pytest.mark.parametrize("replies", [[Response(FEED.format(""))], [Response("Rate exceeded.")], down()])
def test_the_pdf_is_enough_when_the_catalogue_fails(get, services, replies):
    services.script["/api/query"] = list(replies)
    assert get("1907.11692").work == Work(arxiv_id="1907.11692")


@pytest.mark.parametrize(
    ("text", "paths"), [("1907.99999", ["/pdf"]), ("10.1234/none", ["/works"]), ("10.1234/none", ["/graph"])]
)
def test_not_found_and_down_are_different_answers(get, services, text, paths):
    for path in paths:
        services.script[path] = down()
    with pytest.raises(ServiceDown):
        get(text)
    with pytest.raises(NotFound):
        get(text)


def test_a_doi_leads_to_its_preprint_and_keeps_the_first_date(get, services):
    fetched = get("https://doi.org/10.1234/TALL", mailto="me@example.org")
    assert (fetched.path.name, fetched.path.read_bytes()) == ("10.1234_tall.pdf", PREPRINT.pdf)
    assert fetched.work == Work(
        title="Tall & Thin Networks",
        authors=["Ada Example", "The Example Consortium"],
        year=2019,
        doi="10.1234/tall",
        arxiv_id="1907.11692",
    )
    assert [request.query.get("mailto") for request in services.requests] == ["me@example.org", None, None]


def test_one_catalogue_is_enough(get, services):
    services.script["/works"] = down()
    assert get("10.1234/wide#1").path.read_bytes() == ARTICLE.pdf


def test_closed_is_not_claimed_while_a_catalogue_is_down(get, services):
    services.script["/graph"] = down(429)
    with pytest.raises(ServiceDown, match="429"):
        get("10.1234/closed")
    with pytest.raises(AblataError, match="No open PDF"):
        get("10.1234/closed")
    assert len(services.asked("/works")) == 1


def test_a_doi_filed_under_another_title_does_not_bring_the_wrong_paper(get, services):
    other = {"paperId": "p", "title": "A Survey of Tides", "externalIds": {"ArXiv": PREPRINT.arxiv}}
    services.script["/graph"] = [Response(other)]
    with pytest.raises(AblataError, match="No open PDF"):
        get("10.1234/closed")


def test_a_page_leads_to_the_pdf_that_it_names(get, services):
    services.script["/forum"] = [Response(status=302, headers={"Location": "/site/page"})]
    services.script["/site/page"] = [Response('<html><meta content="wide.pdf" name="citation_pdf_url">')]
    fetched = get(f"{services.url}/forum?id=../../x y")
    assert fetched.path.read_bytes() == ARTICLE.pdf
    assert fetched.path.name == "x_y.pdf"


@pytest.mark.parametrize(
    "page",
    ["<html>Please sign in</html>", "", "<!-- -->", '<meta name="citation_pdf_url" content="file:///x">'],
)
def test_what_is_not_a_pdf_is_never_stored(get, services, record, page):
    services.script["/page"] = [Response(page)]
    with pytest.raises(AblataError, match=r"no PDF|Cannot follow"):
        get(f"{services.url}/page")
    assert not (record.root / "downloads").exists()


@pytest.mark.parametrize("url", ["http://[oops/a.pdf", "http://127.0.0.1:port/a.pdf", "http:///a.pdf"])
def test_a_malformed_url_is_named(get, url):
    with pytest.raises(AblataError, match="Cannot follow"):
        get(url)


def test_the_size_limit_covers_downloads(get, services):
    services.script["/pdf"] = [Response(b"%PDF-" + bytes(2**20))]
    with pytest.raises(AblataError, match="larger than 1 MB"):
        get("1907.11692", max_file_mb=1)
