"""arXiv's catalogue and its PDFs."""

from lxml import etree

from ablata.ingest.remote.address import without_version
from ablata.runtime.http import NotFound, Reply, ServiceDown, service
from ablata.runtime.settings import Settings
from ablata.schemas.document import Work

INTERVAL_SECONDS = 3
CATALOGUE = "arXiv's catalogue"
ATOM = "{http://www.w3.org/2005/Atom}"
ARXIV = "{http://arxiv.org/schemas/atom}"


def describe(settings: Settings, arxiv_id: str) -> Work | None:
    """None does not prove that there is no such paper: the catalogue sends empty pages now and then."""
    url = f"{settings.arxiv_api_url.rstrip('/')}/api/query"
    reply = service(CATALOGUE, INTERVAL_SECONDS).get(url, {"id_list": arxiv_id})
    try:
        entry = etree.fromstring(reply.content, etree.XMLParser(resolve_entities=False)).find(f"{ATOM}entry")
    except etree.XMLSyntaxError as error:
        raise ServiceDown(CATALOGUE, "its reply is not XML") from error
    if entry is None or not (published := entry.findtext(f"{ATOM}published")):
        return None
    return Work(
        title=" ".join(entry.findtext(f"{ATOM}title", "").split()),
        authors=[name.text for name in entry.iterfind(f"{ATOM}author/{ATOM}name") if name.text],
        year=int(published[:4]),
        month=int(published[5:7]),
        doi=entry.findtext(f"{ARXIV}doi"),
        arxiv_id=without_version(arxiv_id),
    )


def get_pdf(settings: Settings, arxiv_id: str) -> Reply:
    url = f"{settings.arxiv_url.rstrip('/')}/pdf/{arxiv_id}"
    try:
        return service("arXiv", INTERVAL_SECONDS).get(url, max_mb=settings.max_file_mb)
    except NotFound as error:
        raise NotFound(f"arXiv has no PDF with the id {arxiv_id}.", "Check the id.") from error
