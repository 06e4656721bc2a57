"""Which mentions are one thing.

Mentions are placed from the best attested to the least: papers' own methods, names with a citation, bare
names, and last citations without a name. Each joins one entity or founds one. Entities are never joined
to each other, so a bad alias misplaces one mention and cannot chain two methods together.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ablata.graph.mentions import Entity, Mention, bears_name, is_titled
from ablata.graph.names import (
    contains,
    is_coined,
    name_key,
    same_meaning,
    spelt_out_in,
    without_depth,
    without_size,
)
from ablata.graph.works import Catalogue, Publication, share_authors

ANOTHER_THING = re.compile(r"[+/&\d]|\b(?:with|without|and|plus)\b", re.IGNORECASE)
"""What, added to a name, makes a combination or a successor."""


@dataclass(slots=True, eq=False)
class _Candidate:
    """An entity with what is known of it so far."""

    founder: Mention
    meaning: str | None
    named: bool
    entity: Entity = field(default_factory=Entity)


def identify(mentions: Sequence[Mention], catalogue: Catalogue) -> list[Entity]:
    """The result depends on the order of mentions only within each paper."""
    _vet_aliases(mentions)
    _share_citations(mentions)
    resolver = _Resolver(mentions, catalogue)
    for found in sorted(mentions, key=resolver.precedence):
        resolver.place(found)
    return [candidate.entity for candidate in resolver.candidates]


def fold_sizes(methods: Sequence[Mention]) -> None:
    """Names "BERT-large" and "ResNet-50" after their families, unless a paper introduces just that."""
    introduced = {found.key for found in methods if found.own}
    known = {name_key(without_size(found.name)) for found in methods}
    for found in methods:
        if found.key not in introduced and not found.item.descriptive:
            found.name = without_size(found.name)
            if name_key(stem := without_depth(found.name)) in known:
                found.name = stem


def _vet_aliases(mentions: Sequence[Mention]) -> None:
    """Keeps an alias that is an acronym or expansion, that two papers give, or that names nothing else."""
    names = {found.key for found in mentions}
    introduced = {found.key for found in mentions if found.own}
    others = {(found.paper.id, found.key) for found in mentions if not found.own}
    pairs = {(m.paper.id, frozenset((m.key, name_key(alias)))) for m in mentions for alias in m.aliases}
    attested = Counter(pair for _, pair in pairs)

    def holds(found: Mention, alias: str) -> bool:
        key = name_key(alias)
        if key == found.key or key not in names or alias in found.synonyms():
            return True
        if found.own:
            return key not in introduced and (found.paper.id, key) not in others
        return attested[frozenset((found.key, key))] > 1

    for found in mentions:
        found.aliases = [alias for alias in found.aliases if holds(found, alias)]


def _share_citations(mentions: Sequence[Mention]) -> None:
    """A paper cites a thing once, and from then on only names it."""
    named = [found for found in mentions if not found.item.descriptive]
    cited: dict[tuple[str, str], Publication] = {}
    for found in named:
        if found.work:
            for name in found.name, *found.aliases:
                cited.setdefault((found.paper.id, name_key(name)), found.work)
    for found in named:
        found.work = found.work or cited.get((found.paper.id, found.key))


class _Resolver:
    def __init__(self, mentions: Sequence[Mention], catalogue: Catalogue) -> None:
        self.candidates: list[_Candidate] = []
        self._by_name: dict[str, list[_Candidate]] = defaultdict(list)
        self._by_work: dict[str, list[_Candidate]] = defaultdict(list)
        self._references = {p.id: {w.id for w in catalogue.cited_by(p) if w} for p in catalogue.read}
        self._borrowed = {(m.paper.id, m.key) for m in mentions if m.work is not m.paper}
        self._votes: dict[str, Counter[str]] = defaultdict(Counter)
        for key, work, _ in {(m.key, m.work.id, m.paper.id) for m in mentions if m.work}:
            self._votes[key][work] += 1

    def precedence(self, found: Mention) -> tuple[object, ...]:
        if found.own:
            return 0, found.paper.year or 9999, found.paper.id
        if found.item.descriptive:
            return 3, found.key, found.paper.id
        if not found.work:
            return 2, not found.synonyms(), found.key, found.paper.id
        votes = self._votes[found.key][found.work.id] * (3 if bears_name(found.work, found.name) else 1)
        return (
            1,
            -votes,
            not found.synonyms(),
            len(found.key),
            found.key,
            found.work.year or 9999,
            found.paper.id,
        )

    def place(self, found: Mention) -> None:
        candidate = self._match(found)
        if not candidate:
            candidate = _Candidate(found, None, named=False)
            self.candidates.append(candidate)
        candidate.entity.mentions.append(found)
        if found.work and (found.own or found is candidate.founder):
            self._by_work[found.work.id].append(candidate)
        if not found.item.descriptive:
            candidate.named = True
            candidate.meaning = candidate.meaning or found.meaning()
        if not (found.item.descriptive and found.work) or found.own:
            for key in map(name_key, (found.name, *found.aliases)):
                if candidate not in self._by_name[key]:
                    self._by_name[key].append(candidate)

    def _match(self, found: Mention) -> _Candidate | None:
        of_work = self._by_work.get(found.work.id, []) if found.work else []
        if found.own:
            # Authors who present one name twice, say at a workshop and in a journal, mean one method.
            namesakes = [c for c in self._by_name.get(found.key, ()) if c.founder.key == found.key]
            return next((c for c in namesakes if share_authors(c.founder.paper, found.paper)), None)
        if found.item.descriptive and found.work:
            return next(iter(of_work), None)
        for name in found.name, *found.aliases:
            namesakes = self._by_name.get(name_key(name), [])
            if cited := next((c for c in of_work if c in namesakes), None):
                return cited
            if possible := [c for c in namesakes if not self._differs(found, c)]:
                return max(possible, key=lambda candidate: self._likelihood(found, candidate))
        return next((c for c in of_work if self._is_other_name(found, c)), None)

    def _likelihood(self, found: Mention, candidate: _Candidate) -> tuple[object, ...]:
        founder = candidate.founder
        return (
            bool(candidate.meaning and found.meaning()),
            bool(founder.work and founder.work.id in self._references[found.paper.id]),
            founder.key == found.key,
            len(candidate.entity.mentions),
        )

    def _is_other_name(self, found: Mention, candidate: _Candidate) -> bool:
        """Whether a new name for something in a cited work means this, and not a second thing in it."""
        work, founder = found.work, candidate.founder
        if not work or (work.id, found.key) in self._borrowed:
            return False
        if not candidate.named:
            return True
        if any(spelt_out_in(found.name, name) for name in (founder.name, *founder.aliases)):
            return True
        if spelt_out_in(founder.name, found.name):
            return True
        if ANOTHER_THING.findall(found.name) != ANOTHER_THING.findall(founder.name):
            return False
        if founder.own and contains(work.title, found.name) and not is_coined(found.name):
            return True
        qualified = contains(found.name, founder.name) and len(self._votes[found.key]) == 1
        return qualified and (founder.own or is_titled(work, founder.name))

    def _differs(self, found: Mention, candidate: _Candidate) -> bool:
        """Whether there is evidence that a namesake is something else. Another citation alone is none."""
        founder, meaning = candidate.founder, found.meaning()
        if meaning and candidate.meaning:
            return not same_meaning(meaning, candidate.meaning)
        if founder.own and _well_before(found.paper, founder.paper):
            return True
        if not (found.work and founder.work) or share_authors(found.work, founder.work):
            return False
        if not founder.own:
            return is_titled(found.work, found.name) and is_titled(founder.work, founder.name)
        # Nobody takes the name of a method that they cite for a different one.
        if found.work.id in self._references[founder.paper.id]:
            return False
        earlier = _well_before(found.work, founder.paper) and bears_name(found.work, found.name)
        return earlier or is_titled(found.work, found.name)


def _well_before(one: Publication, other: Publication) -> bool:
    """Preprints and revisions blur dates by a year."""
    return bool(one.year and other.year and one.year < other.year - 1)
