"""Crossref: the publisher's own record of a DOI."""

import html
import json
import re
from typing import Any
from urllib.parse import quote

from ablata.ingest.remote.listing import Listing, cached
from ablata.runtime.http import ServiceDown, service
from ablata.runtime.settings import Settings
from ablata.schemas.document import Work
from ablata.store.record import Record

NAME = "Crossref"
INTERVAL_SECONDS = 0.2


def by_doi(record: Record, settings: Settings, doi: str) -> Listing:
    url = f"{settings.crossref_url.rstrip('/')}/works/{quote(doi, safe='')}"

    def ask() -> Listing:
        polite = {"mailto": settings.mailto} if settings.mailto else None
        reply = service(NAME, INTERVAL_SECONDS).get(url, polite)
        try:
            return _listing(json.loads(reply.content)["message"])
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ServiceDown(NAME, "its reply is not a record of a work") from error

    return cached(record, settings, url, Listing, ask)


def _listing(message: dict[str, Any]) -> Listing:
    title = ": ".join(message.get("title", [])[:1] + message.get("subtitle", [])[:1])
    date: list[int | None] = message.get("issued", {}).get("date-parts", [[]])[0]
    year, month, *_ = [*date, None, None]
    work = Work(
        # Titles carry the publisher's markup, such as <i>.
        title=" ".join(html.unescape(re.sub(r"</?[a-z][^<>]*>", "", title)).split()),
        authors=[
            author.get("name") or f"{author.get('given', '')} {author.get('family', '')}".strip()
            for author in message.get("author", [])
        ],
        year=year,
        month=month,
        doi=message["DOI"].lower(),
    )
    links = [link["URL"] for link in message.get("link", []) if link["content-type"] == "application/pdf"]
    # The article's page leads to the PDF when that is open.
    page = message.get("resource", {}).get("primary", {}).get("URL")
    return Listing(work=work, links=[*links, page] if page else links)
