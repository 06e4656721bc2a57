"""A paper's naming of a method, dataset or task, and the entity that many such namings add up to."""

import re
from collections import Counter
from dataclasses import dataclass, field

from ablata.graph.names import abbreviates, contains, name_key, spelt_out_in
from ablata.graph.works import Publication
from ablata.schemas.card import Item


@dataclass(slots=True, eq=False)
class Mention:
    paper: Publication
    item: Item
    work: Publication | None
    """What the paper cites for it, or the paper itself if this is its own method."""
    name: str
    """The item's name, less what only tells a size."""
    aliases: list[str]
    own: bool = False

    @property
    def key(self) -> str:
        return name_key(self.name)

    def synonyms(self) -> list[str]:
        """The aliases that are plainly its acronym or its full name."""
        return [a for a in self.aliases if abbreviates(self.name, a) or abbreviates(a, self.name)]

    def meaning(self) -> str | None:
        """What its acronym stands for, according to the paper or to the title that it cites."""
        if synonyms := self.synonyms():
            return max(self.name, *synonyms, key=len)
        return spelt_out_in(self.name, self.work.title) if self.work else None


@dataclass(slots=True, eq=False)
class Entity:
    mentions: list[Mention] = field(default_factory=list)
    given_name: str | None = None
    """By a correction."""
    former_names: list[str] = field(default_factory=list)

    def owners(self) -> list[Publication]:
        """The papers that were read and present it as their own, the earliest first."""
        return sorted((m.paper for m in self.mentions if m.own), key=lambda p: (p.year or 9999, p.id))

    def origin(self) -> Publication | None:
        """Its own paper, or else the work that it is most credibly cited to."""
        if owners := self.owners():
            return owners[0]
        cited = {m.work.id: m.work for m in self.mentions if m.work}
        votes = Counter(work for work, _ in {(m.work.id, m.paper.id) for m in self.mentions if m.work})
        name = self.name()
        first_seen = min((m.paper.year or 9999 for m in self.mentions), default=9999)
        return min(
            (work for work in cited.values() if (work.year or 0) <= first_seen + 1),
            key=lambda w: (-votes[w.id] * (3 if bears_name(w, name) else 1), w.year or 9999, w.id),
            default=None,
        )

    def is_descriptive(self) -> bool:
        return not self.given_name and all(m.item.descriptive for m in self.mentions)

    def name(self) -> str:
        """As its own paper spells it, or else as most papers do."""
        if self.given_name:
            return self.given_name
        named = [m for m in self.mentions if not m.item.descriptive] or self.mentions
        own = [m for m in named if m.own]
        if own:
            return own[0].name
        spellings = Counter(m.name for m in named)
        keys = Counter(m.key for m in named)
        return min(spellings, key=lambda name: (-keys[name_key(name)], -spellings[name], len(name), name))

    def aliases(self) -> list[str]:
        """One spelling of each other name, the commonest first."""
        spellings = Counter(self.former_names)
        for m in self.mentions:
            spellings.update([*([] if m.item.descriptive else [m.name, m.item.name]), *m.aliases])
        name = self.name()
        distinct = {name.casefold(): name}
        for spelling in sorted(spellings, key=lambda spelling: (-spellings[spelling], spelling)):
            distinct.setdefault(spelling.casefold(), spelling)
        return list(distinct.values())[1:]


def is_titled(work: Publication, name: str) -> bool:
    """Whether the title announces the name, as "Adam: a method for..." does."""
    head, *rest = re.split(r":| [-–—] ", work.title, maxsplit=1)
    return bool(rest) and name_key(head) == name_key(name)


def bears_name(work: Publication, name: str) -> bool:
    return contains(work.title, name) or spelt_out_in(name, work.title) is not None
