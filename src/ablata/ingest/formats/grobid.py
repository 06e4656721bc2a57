"""Reads a PDF through a GROBID server."""

from http import HTTPStatus
from typing import Any

from grobid_client.grobid_client import GrobidClient, ServerUnavailableException

from ablata.ingest.formats.tei import read_tei
from ablata.schemas.document import Document
from ablata.schemas.errors import AblataError

BUSY_WAIT_SECONDS = 5
_ATTEMPTS = 12
_START_IT = (
    "Start it (docker run --init -p 8070:8070 grobid/grobid:0.9.1-crf), "
    "correct the address, or leave out --grobid."
)
_WITHOUT_IT = "Add the file without --grobid."


class _Client(GrobidClient):
    def __init__(self, url: str) -> None:
        super().__init__(grobid_server=url.rstrip("/"), sleep_time=BUSY_WAIT_SECONDS, check_server=False)
        self.logger.disabled = True
        self.last_status: int | None = None
        self._attempts = 0

    def post(self, *arguments: Any, **options: Any) -> tuple[Any, int]:
        self.last_status = None
        self._attempts += 1
        # Told not to consolidate, the client says nothing, and GROBID then looks the paper up at Crossref.
        options["data"]["consolidateHeader"] = "0"
        response, status = super().post(*arguments, **options)
        response.encoding = "utf-8"
        self.last_status = status
        # The client would wait on a busy server for ever.
        given_up = status == HTTPStatus.SERVICE_UNAVAILABLE and self._attempts >= _ATTEMPTS
        return response, HTTPStatus.TOO_MANY_REQUESTS if given_up else status


def check_server(url: str) -> None:
    try:
        alive, status = _Client(url).ping()
    except ServerUnavailableException as error:
        raise AblataError(f"No GROBID server answers at {url}.", _START_IT) from error
    if not alive:
        raise AblataError(
            f"The server at {url} is not GROBID, or is still starting (HTTP {status}).", _START_IT
        )


def read_with_grobid(content: bytes, url: str) -> Document:
    client = _Client(url)
    _, _, reply = client.process_pdf(
        "processFulltextDocument",
        content,
        consolidate_header=False,
        include_raw_citations=True,
        tei_coordinates=True,
        segment_sentences=True,
    )
    if client.last_status != HTTPStatus.OK:
        raise _refusal(client.last_status, reply or "", url)
    try:
        return read_tei((reply or "").encode())
    except AblataError as error:
        raise AblataError(f"GROBID's reply is of no use. {error.cause}", _WITHOUT_IT) from error


def _refusal(status: int | None, reply: str, url: str) -> AblataError:
    if status is None:
        return AblataError(f"The GROBID server at {url} stopped answering.", _START_IT)
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        return AblataError(f"GROBID was still busy after {_ATTEMPTS} tries.", "Add the file again later.")
    if status == HTTPStatus.NO_CONTENT:
        return AblataError("GROBID found nothing in the PDF.", _WITHOUT_IT)
    if "NO_BLOCKS" in reply:
        return AblataError(
            "The PDF is a scan, which GROBID cannot read.", "Add it without --grobid, for OCR."
        )
    return AblataError(f"GROBID failed on the PDF (HTTP {status}).", _WITHOUT_IT)
