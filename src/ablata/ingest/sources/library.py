"""Exports of reference managers: BibTeX, RIS and Zotero RDF. Each entry has metadata and attached files."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from lxml import etree

from ablata.ingest.formats.latex.bibtex import parse_entries, to_work
from ablata.ingest.formats.plain import decode
from ablata.schemas.document import Work
from ablata.schemas.errors import AblataError

_RIS_LINE = re.compile(r"^([A-Z][A-Z0-9]) {1,2}[-–—] *(.*?)\s*$", re.MULTILINE)
_BETWEEN_FILES = re.compile(r"(?<!\\);")
# Zotero, JabRef and Mendeley write "title:path:type"; Better BibTeX writes the path alone.
_DESCRIBED = re.compile(r"(?:\\.|[^:\\])*:(.+):[^:]*")
_NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "z": "http://www.zotero.org/namespaces/export#",
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcterms": "http://purl.org/dc/terms/",
    "bib": "http://purl.org/net/biblio#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "link": "http://purl.org/rss/1.0/modules/link/",
}


@dataclass(frozen=True)
class Entry:
    label: str
    work: Work
    attachments: list[str]
    broken: bool = False


def read_library(content: bytes, suffix: str) -> list[Entry]:
    if suffix == ".rdf":
        return list(_from_rdf(content))
    return list(_from_ris(decode(content)) if suffix == ".ris" else _from_bibtex(decode(content)))


def locate(attachment: str, folder: Path) -> Path | None:
    """Also finds a file that came along from another machine, and now lies near the export."""
    path = PurePosixPath(attachment.replace("\\", "/"))
    tails = (folder.joinpath(*path.parts[-count:]) for count in (3, 2, 1))
    places = (folder / path, Path("/", path), *tails)
    return next(filter(os.path.isfile, places), None)


def _from_bibtex(source: str) -> Iterator[Entry]:
    entries, broken = parse_entries(source)
    for key, fields in entries:
        listed = _BETWEEN_FILES.split(fields.get("file", ""))
        yield Entry(key, to_work(fields), [_path_of(item.strip()) for item in listed if item.strip()])
    for line in broken:
        yield Entry(f"line {line}", Work(), [], broken=True)


def _path_of(item: str) -> str:
    item = item.replace("$\\backslash$", "\\")
    path = described[1] if (described := _DESCRIBED.fullmatch(item)) else item
    return re.sub(r"\{\\(.)\}|\\([\\:;_&%#$])", r"\1\2", path)


def _from_ris(source: str) -> Iterator[Entry]:
    tags: dict[str, list[str]] = defaultdict(list)
    # The last entry may lack its closing line.
    for tag, value in [*_RIS_LINE.findall(source), ("ER", "")]:
        if tag != "ER":
            tags[tag].append(value)
        elif tags:
            yield _entry(
                title=" ".join(tags["TI"] or tags["T1"]),
                authors=[" ".join(reversed(name.split(",")[:2])) for name in tags["AU"] + tags["A1"]],
                date=" ".join(tags["DA"] + tags["PY"] + tags["Y1"]),
                identifiers=tags["DO"] + tags["UR"],
                attachments=[unquote(url[7:]) if url.startswith("file://") else url for url in tags["L1"]],
            )
            tags.clear()


def _from_rdf(content: bytes) -> Iterator[Entry]:
    try:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise AblataError(f"It is not valid XML ({error.msg}).", "Export it again.") from error
    nodes = {about: node for node in root.iterchildren("{*}*") for about in _strings(node, "@rdf:about")}
    for item in root.iterchildren("{*}*"):
        if set(_strings(item, "z:itemType/text()")) <= {"attachment", "note"}:
            continue
        links = _strings(item, "link:link/@rdf:resource | dcterms:isPartOf/@rdf:resource")
        linked = [nodes[link] for link in links if link in nodes]
        yield _entry(
            title=" ".join(_strings(item, "dc:title/text()")),
            authors=[
                " ".join(
                    _strings(person, "foaf:givenName/text() | foaf:givenname/text()")
                    + _strings(person, "foaf:surname/text()")
                )
                for person in item.iterfind("bib:authors//foaf:Person", _NAMESPACES)
            ],
            date=" ".join(_strings(item, "dc:date/text()")),
            identifiers=[
                text for node in (item, *linked) for text in _strings(node, ".//dc:identifier//text()")
            ],
            attachments=[
                path for node in linked for path in _strings(node, "(z:path | rdf:resource)/@rdf:resource")
            ],
        )


def _strings(node: etree._Element, path: str) -> list[str]:
    found = node.xpath(path, namespaces=_NAMESPACES)
    return [str(text) for text in found] if isinstance(found, list) else []


def _entry(
    title: str, authors: list[str], date: str, identifiers: list[str], attachments: list[str]
) -> Entry:
    work = to_work({"date": date, "doi": "\n".join(identifiers)})
    work.title, work.authors = " ".join(title.split()), [" ".join(author.split()) for author in authors]
    return Entry(work.title or "untitled", work, attachments)
