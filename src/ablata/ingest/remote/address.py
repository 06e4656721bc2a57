"""arXiv ids, DOIs and URLs, as people type and paste them."""

import re
from typing import Literal, NamedTuple
from urllib.parse import unquote

MONTH = r"(?:0[1-9]|1[0-2])"
NEW_ID = rf"\d\d{MONTH}\.\d{{4,5}}"
OLD_ID = rf"[a-z]+(?:-[a-z]+)?(?:\.[a-z]{{2}})?/(?:9\d|0[0-7]){MONTH}\d{{3}}"
ARXIV_ID = rf"(?P<id>(?:{NEW_ID}|{OLD_ID})(?:v\d+)?)"
SITE = r"(?:https?://)?(?:(?:www|export|dx)\.)?"

ARXIV_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?:arxiv(?: preprint arxiv)?[:/ ]\s*)?(?:abs/)?{ARXIV_ID}(?:\s*\[[a-z.-]+\])?",
        rf"{SITE}(?:arxiv|alphaxiv)\.org/(?:abs|pdf|html|src|e-print)/{ARXIV_ID}(?:\.pdf)?/?(?:[?#].*)?",
        rf"{SITE}huggingface\.co/papers/{ARXIV_ID}/?(?:[?#].*)?",
    )
]
ARXIV_DOI = re.compile(rf"10\.48550/arxiv\.{ARXIV_ID}")
DOI = re.compile(r"(?:doi[: ]\s*)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
DOI_URL = re.compile(rf"(?:doi[: ]\s*)?{SITE}doi\.org/([^?#]+).*", re.IGNORECASE)
URL = re.compile(r"(?:https?://|www\.)\S.*", re.IGNORECASE)


class Address(NamedTuple):
    kind: Literal["arxiv", "doi", "url"]
    value: str
    """One spelling for each paper. An arXiv id keeps its version."""

    def __str__(self) -> str:
        return self.value if self.kind == "url" else f"{self.kind}:{self.value}"


def parse_address(text: str) -> Address | None:
    text = text.strip().rstrip(".,;")
    if text.startswith("<"):
        text = text.strip("<>")
    if link := DOI_URL.fullmatch(text):
        text = unquote(link[1])
    if doi := DOI.fullmatch(text):
        value = doi[1].lower()
        return _arxiv(match["id"]) if (match := ARXIV_DOI.fullmatch(value)) else Address("doi", value)
    for form in ARXIV_FORMS:
        if match := form.fullmatch(text):
            return _arxiv(match["id"])
    if URL.fullmatch(text):
        url = text.partition("#")[0]
        return Address("url", f"https://{url}" if url.lower().startswith("www.") else url)
    return None


def without_version(arxiv_id: str) -> str:
    return re.sub(r"v\d+$", "", arxiv_id)


def _arxiv(arxiv_id: str) -> Address:
    # The subject class of an old id, as in math.GT/0309136, is no part of it.
    return Address("arxiv", re.sub(r"\.[a-z]{2}/", "/", arxiv_id.lower()))
