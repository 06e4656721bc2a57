"""Which files and which entries of reference lists are one publication.

Files are entered first, then references from the most often seen. Each joins one work or founds one, and
two works are never joined afterwards, so a wrong identifier costs one link and chains nothing together.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from ablata.graph.names import FILLERS, identifier, squash, words
from ablata.graph.terms import overlap, terms
from ablata.schemas.document import Reference, Work
from ablata.schemas.paper import Paper

UNMISTAKABLE_TITLE = 32
"""Letters. Different papers do share shorter titles, so their authors must agree too."""
MISPRINT = 93
SAME_ABSTRACT = 0.6
# "kingma2014adam" and "Vaswani2017AttentionIA", but not "Wang_2017_CVPR", which is many papers.
TELLING_KEY = re.compile(r"([A-Za-z]{2,})[-_:]?((?:19|20)\d\d)[-_:]?([A-Z]?[a-z][a-z\d]+)[A-Z\d]*")
COMMON_FIRST_WORDS = {"deep", "learning", "neural", "multi", "towards", "improving", "unsupervised"}
FIELD_END = re.compile(r"[.,?!;“”\"]|\(\d{4}[a-z]?\)")

Key = tuple[str, ...]


class Entry(NamedTuple):
    """What a title page or a reference says of a work, in the form in which it is compared."""

    title: str
    surnames: tuple[str, ...]
    arxiv_id: str
    doi: str
    year: int
    first_word: str
    """Of the title. With the first author and the year, it is all that a citation key tells."""


@dataclass(slots=True, eq=False)
class Publication:
    id: str
    title: str
    year: int | None
    entry: Entry
    versions: list[Paper] = field(default_factory=list)
    """The files that were read, beginning with the one that speaks for them."""


class Catalogue:
    def __init__(self, papers: Sequence[Paper]) -> None:
        self.works: dict[str, Publication] = {}
        self._index: dict[Key, dict[str, Publication]] = defaultdict(dict)
        self._cited: dict[str, list[Publication | None]] = {}
        for paper in sorted(papers, key=_maturity, reverse=True):
            self._enter_file(paper)
        self.read = sorted(self.works.values(), key=lambda work: (work.year or 9999, work.id))
        self._enter_references()

    def cited_by(self, work: Publication) -> list[Publication | None]:
        """For each entry of its reference list, the work meant, unless the entry says too little."""
        return self._cited[work.id]

    def _enter_file(self, paper: Paper) -> None:
        stated, entry = paper.card.work, _entry(paper.card.work)
        work = self._find(entry) or self._retitled(paper, entry)
        work = work or self._found(entry, stated.title or paper.file, stated.year, paper.digest)
        work.versions.append(paper)
        work.year = min(filter(None, (work.year, stated.year)), default=None)
        self._register(work, [*_keys(entry), ("authors", *entry.surnames[:3])])

    def _enter_references(self) -> None:
        lists = {work.id: work.versions[0].card.references for work in self.read}
        entries = {id_: [_entry(reference) for reference in listed] for id_, listed in lists.items()}
        seen = Counter(entry.title for listed in entries.values() for entry in listed if entry.title)
        queue = sorted(
            (-seen[entry.title], not entry.arxiv_id, entry, id_, position)
            for id_, listed in entries.items()
            for position, entry in enumerate(listed)
        )
        self._cited = {id_: [None] * len(listed) for id_, listed in lists.items()}
        for *_, entry, id_, position in queue:
            self._cited[id_][position] = self._enter_reference(lists[id_][position], entry)

    def _enter_reference(self, reference: Reference, entry: Entry) -> Publication | None:
        work = self._find(entry)
        if not (work and work.versions):
            work = self._named_in(reference.text) or work
        if not work:
            name = reference.title or reference.text or entry.arxiv_id or entry.doi
            name = name or (entry.first_word and reference.key) or ""
            if not squash(name):
                return None
            work = self._found(entry, name, entry.year or None, squash(name))
        if not work.versions:
            work.year = min(filter(None, (work.year, entry.year)), default=None)
        if (entry.title or work.entry is entry) and _agree(work.entry, entry):
            self._register(work, _keys(entry))
        return work

    def _find(self, entry: Entry) -> Publication | None:
        for key in _keys(entry):
            matches = [work for work in self._under(key) if _confirms(key[0], work.entry, entry)]
            if len(matches) == 1 or (matches and key[0] != "key"):
                return matches[0]
        return None

    def _named_in(self, text: str) -> Publication | None:
        """A paper that was read, whose whole title stands in an entry that was not parsed well."""
        fields = [squash(part) for part in FIELD_END.split(text)]
        whole = "".join(fields)
        for start in range(len(fields)):
            for end in range(start + 1, min(start + 4, len(fields)) + 1):
                title = "".join(fields[start:end])
                for work in self._under(("title", title)):
                    by_them = any(surname in whole for surname in work.entry.surnames[:3])
                    if work.versions and (by_them or len(title) >= UNMISTAKABLE_TITLE):
                        return work
        return None

    def _retitled(self, paper: Paper, entry: Entry) -> Publication | None:
        """A preprint may be published under another title, but it keeps its authors and its abstract."""
        abstract = terms(paper.card.abstract)
        if not entry.surnames or len(abstract) < 25:
            return None
        for work in self._under(("authors", *entry.surnames[:3])):
            if overlap(abstract, terms(work.versions[0].card.abstract)) >= SAME_ABSTRACT:
                return work
        return None

    def _found(self, entry: Entry, title: str, year: int | None, fallback: str) -> Publication:
        id_ = identifier("Paper", entry.title or fallback)
        if id_ in self.works and entry.title:
            id_ = identifier("Paper", entry.title, fallback, *entry.surnames, entry.arxiv_id)
        return self.works.setdefault(id_, Publication(id_, title, year, entry))

    def _register(self, work: Publication, keys: Iterable[Key]) -> None:
        for key in keys:
            self._index[key][work.id] = work

    def _under(self, key: Key) -> Iterable[Publication]:
        return self._index.get(key, {}).values()


def share_authors(one: Publication, other: Publication) -> bool:
    a, b = set(one.entry.surnames), set(other.entry.surnames)
    return len(a & b) > min(len(a), len(b)) / 2


def _maturity(paper: Paper) -> tuple[object, ...]:
    work = paper.card.work
    return work.year or 0, work.doi is not None, work.month or 0, len(paper.card.references), paper.digest


def _entry(work: Work) -> Entry:
    surnames = tuple(parts[-1].casefold() for author in work.authors[:8] if (parts := words(author)))
    first_word = next((word for word in words(work.title.casefold()) if word not in FILLERS), "")
    entry = Entry(
        squash(work.title),
        surnames,
        work.arxiv_id or "",
        (work.doi or "").casefold(),
        work.year or 0,
        first_word,
    )
    key = TELLING_KEY.fullmatch(work.key or "") if isinstance(work, Reference) and not work.title else None
    return (
        entry._replace(surnames=(key[1].lower(),), year=int(key[2]), first_word=key[3].lower())
        if key
        else entry
    )


def _keys(entry: Entry) -> Iterator[Key]:
    """Where to look for it, the surest first. Each key leads to a handful of works at most."""
    for kind, value in ("title", entry.title), ("arxiv", entry.arxiv_id), ("doi", entry.doi):
        if value:
            yield kind, value
    if entry.surnames and len(entry.title) >= 12:
        yield "part", entry.surnames[0], entry.title[:12]
        yield "part", entry.surnames[0], entry.title[-12:]
    if entry.surnames and entry.year and entry.first_word:
        yield "key", entry.surnames[0], entry.first_word, str(entry.year)
        if not entry.title and entry.first_word not in COMMON_FIRST_WORDS:
            # The year of a preprint, or of its publication.
            yield "key", entry.surnames[0], entry.first_word, str(entry.year - 1)
            yield "key", entry.surnames[0], entry.first_word, str(entry.year + 1)


def _confirms(kind: str, known: Entry, entry: Entry) -> bool:
    """Whether a work found under a key of this kind is the one meant."""
    if kind == "title":
        return len(entry.title) >= UNMISTAKABLE_TITLE or not _by_others(known, entry)
    if kind == "part":
        return _misprinted(known.title, entry.title)
    if kind == "key":
        return not (known.title and entry.title)
    if kind == "doi":
        # A PDF may print the DOI of another paper, or of the whole volume.
        return not (known.title and entry.title) or ratio(known.title, entry.title) >= 70
    return _agree(known, entry)


def _agree(known: Entry, entry: Entry) -> bool:
    return not _by_others(known, entry) or ratio(known.title, entry.title) >= 70


def _by_others(one: Entry, other: Entry) -> bool:
    return bool(one.surnames and other.surnames) and set(one.surnames).isdisjoint(other.surnames)


def _misprinted(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) >= UNMISTAKABLE_TITLE and long.startswith(short) and len(long) - len(short) > 8:
        return True
    sequel = r"\d+|\+|i+$"
    return ratio(one, other) >= MISPRINT and re.findall(sequel, one) == re.findall(sequel, other)
