import asyncio

import pymupdf
import pytest
from support.loopback import Response
from support.services import Listed

from ablata.ingest.remote.scholar import Scholar
from ablata.runtime.http import ATTEMPTS, ServiceDown
from ablata.runtime.settings import load_settings
from ablata.schemas.errors import AblataError
from ablata.workspace import Workspace

TOPIC = "long-range attention"


def listed(id, title, **fields):
    with pymupdf.open() as pdf:
        page = pdf.new_page()
        page.insert_text((72, 72), "Preprint", fontsize=18)
        page.insert_text((72, 120), f"We propose a model named Net{id}. It works well on long inputs.")
        return Listed(id, title, pdf=pdf.tobytes(), **fields)


@pytest.fixture
def literature(services):
    services.papers = [
        listed(
            "a",
            "Long-Range Attention in Windows",
            arxiv="2004.00001",
            builds_on=("root",),
            mentions=("tool",),
        ),
        listed("b", "Hashed Long Range Attention", link="b.pdf", builds_on=("root",), mentions=("tool",)),
        listed("closed", "Priced Long-Range Attention", doi="10.1234/closed", withheld=True, year=None),
        listed("root", "Sequences Without Recurrence", arxiv="1706.00001", year=2017),
        listed(
            "heir", "Wider Windows", arxiv="2101.00001", abstract="Attention at long range.", builds_on=("a",)
        ),
        listed("tool", "A Library of Arrays", arxiv="1901.00001"),
    ]
    return services


def test_the_command_adds_hits_their_ancestor_and_their_heir(literature):
    result = Workspace().discover(TOPIC, papers=4)
    assert {(paper.title, paper.via, paper.file) for paper in result.papers} == {
        ("Long-Range Attention in Windows", "search", "2004.00001.pdf"),
        ("Hashed Long Range Attention", "search", "b.pdf"),
        ("Priced Long-Range Attention", "search", None),
        ("Sequences Without Recurrence", "references", "1706.00001.pdf"),
        ("Wider Windows", "citations", "2101.00001.pdf"),
    }
    assert (result.added, result.failed, result.interrupted) == (4, [], None)
    assert Workspace().card("1706.00001.pdf").work.title == "Sequences Without Recurrence"

    literature.requests.clear()
    again = Workspace(offline=True).discover(TOPIC, papers=4)
    assert (again.papers, again.unchanged) == (result.papers, 4)
    assert Workspace().add("arxiv.org/abs/2004.00001").unchanged == 1
    assert not literature.requests


@pytest.mark.parametrize("requests", [1, 2, 5])
def test_the_budget_of_requests_is_kept(literature, requests):
    literature.script["/pdf"] = [Response(status=404)] * 9
    literature.script["/site"] = [Response(status=404)]
    result = Workspace().discover(TOPIC, requests=requests)
    assert len(literature.asked("/graph")) == result.requests == requests


def test_an_outage_keeps_what_was_found_and_the_next_run_carries_on(literature):
    literature.script["/graph/v1/paper/a/citations"] = [Response("<html>", 503)] * ATTEMPTS
    first = Workspace().discover(TOPIC, papers=1)
    assert first.added == 1
    assert "not answering" in first.interrupted
    assert Workspace().discover(TOPIC, papers=1).interrupted is None
    assert len(literature.asked("/graph/v1/paper/search")) == 1


def test_add_takes_ids_and_a_missing_one_costs_only_itself(literature):
    result = Workspace().add("arXiv:2004.00001", "2004.99999", "doi:10.1234/closed")
    assert result.added == 1
    reasons = {failure.file: failure.reason for failure in result.failed}
    assert "no PDF with the id" in reasons["2004.99999"]
    assert "No open PDF" in reasons["doi:10.1234/closed"]


def test_a_download_that_cannot_be_read_is_fetched_again(services):
    services.papers = [listed("p", "Tall Networks", arxiv="1907.11692")]
    services.script["/pdf"] = [Response(b"%PDF-1.7 cut short")]
    workspace = Workspace()
    assert "damaged" in workspace.add("1907.11692").failed[0].reason
    assert workspace.add("1907.11692").added == 1


def test_the_command_line(literature, cli):
    literature.papers = literature.papers[1:3]
    shown = cli("discover", TOPIC, "--requests", 1).stdout
    assert all(text in shown for text in ("Hashed Long Range Attention", "doi.org/10.1234/closed", "1 added"))
    assert cli("discover", "sheep", "--json", code=1).json["papers"] == []


@pytest.mark.parametrize(
    "reply",
    [
        Response({"message": "Too Many Requests"}, 429),
        Response("<html>", 500),
        Response(status=502),
        Response({"message": "Endpoint request timed out"}, 504),
        Response("<html>Sign in to this network</html>"),
        Response({"data": ["rubbish"]}),
    ],
)
def test_an_outage_is_never_an_empty_result(literature, record, settings, reply):
    literature.script["/graph"] = [reply] * ATTEMPTS
    with pytest.raises(ServiceDown):
        Scholar(record, settings).search(TOPIC)


def test_the_topic_stays_text_and_every_request_has_the_key(literature, record):
    scholar = Scholar(record, load_settings(semantic_scholar_key="secret"))
    scholar.search("Q&A C++ #1 100% &limit=1")
    scholar.linked("a", "references")
    assert literature.requests[0].query["query"] == "Q&A C++ #1 100% &limit=1"
    assert [request.headers["x-api-key"] for request in literature.requests] == ["secret"] * 2


def test_a_refused_key_is_named(literature):
    literature.script["/graph"] = [Response({"message": "Forbidden"}, 403)]
    with pytest.raises(AblataError, match="ABLATA_SEMANTIC_SCHOLAR_KEY"):
        Workspace().discover(TOPIC)


def test_it_works_inside_a_notebooks_event_loop(literature, record, settings):
    async def cell():
        return Scholar(record, settings).search(TOPIC)

    assert len(asyncio.run(cell())) == 3


@pytest.mark.parametrize(("topic", "options"), [(" - ", {}), ("x" * 301, {}), (TOPIC, {"papers": 0})])
def test_bad_input_is_refused_before_any_request(literature, topic, options):
    with pytest.raises(AblataError):
        Workspace().discover(topic, **options)
    assert not literature.requests
