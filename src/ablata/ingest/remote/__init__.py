"""Papers that are named by an arXiv id, a DOI or a URL."""

from ablata.ingest.remote.address import parse_address
from ablata.ingest.remote.downloads import Fetched, recall_download, save_download
from ablata.runtime.settings import Settings
from ablata.schemas.errors import AblataError
from ablata.store.record import Record

__all__ = ["Fetched", "fetch", "is_remote"]


def is_remote(text: str) -> bool:
    return parse_address(text) is not None


def fetch(record: Record, settings: Settings, text: str) -> Fetched:
    """Downloads a paper once; after that it comes from the workspace, offline too."""
    address = parse_address(text)
    if address is None:
        raise AblataError(f"{text!r} is not an arXiv id, a DOI or a URL.", "Check its spelling.")
    if fetched := recall_download(record, address):
        return fetched
    # Imported here, so that adding local files never loads an HTTP client.
    from ablata.ingest.remote.resolve import resolve

    return save_download(record, address, *resolve(record, settings, address))
