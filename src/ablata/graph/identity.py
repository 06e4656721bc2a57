"""Which mentions are one thing.

Mentions are placed from the best attested to the least: papers' own methods, names with a citation, bare
names, and last citations without a name. Each joins one entity or founds one. Entities are never joined
to each other, so a bad alias misplaces one mention and cannot chain two methods together.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from ablata.graph.mentions import Entity, Mention, bears_name, could_introduce, credit, is_titled
from ablata.graph.names import (
    contains,
    is_coined,
    name_key,
    same_meaning,
    stands_for,
    without_depth,
    without_size,
)
from ablata.graph.works import Catalogue, Publication, share_authors

ANOTHER_THING = re.compile(r"[+/&\d]|\b(?:with|without|and|plus)\b", re.IGNORECASE)
"""What, added to a name, makes a combination or a successor."""
MOST_SOURCES = 3


@dataclass(slots=True, eq=False)
class _Candidate:
    """An entity with what is known of it so far."""

    founder: Mention
    meaning: str | None = None
    names: dict[str, None] = field(default_factory=dict)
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
        self._works = catalogue.works
        self._by_name: dict[str, list[_Candidate]] = defaultdict(list)
        self._by_work: dict[str, list[_Candidate]] = defaultdict(list)
        self._references = {p.id: {w.id for w in catalogue.cited_by(p) if w} for p in catalogue.read}
        self._borrowed = {(m.paper.id, m.key) for m in mentions if m.work is not m.paper}
        self._votes: dict[str, Counter[str]] = defaultdict(Counter)
        for key, work, _ in {(m.key, m.work.id, m.paper.id) for m in mentions if m.work and not m.own}:
            self._votes[key][work] += 1
        self._doubtful = _doubtful_claims(mentions)

    def precedence(self, found: Mention) -> tuple[object, ...]:
        if found.own:
            return 0, found.paper.year or 9999, found.paper.id
        if found.item.descriptive:
            return 3, found.key, found.paper.id
        if not found.work:
            return 2, not found.synonyms(), found.key, found.paper.id
        # "OpenAI GPT" must find "GPT" already there.
        qualified = " " in found.name and is_coined(found.name)
        votes = credit(found.work, found.name, self._votes[found.key][found.work.id])
        return 1, qualified, -votes, not found.synonyms(), found.key, found.work.year or 9999, found.paper.id

    def place(self, found: Mention) -> None:
        candidate = self._match(found)
        if not candidate:
            candidate = _Candidate(found)
            self.candidates.append(candidate)
        candidate.entity.mentions.append(found)
        if found.work and self._is_source(found, found.work, candidate):
            _enter(self._by_work[found.work.id], candidate)
        if not found.item.descriptive:
            candidate.names.update(dict.fromkeys((found.name, *found.aliases)))
            candidate.meaning = candidate.meaning or found.meaning()
        if found.own or not (found.item.descriptive and found.work):
            for name in found.name, *found.aliases:
                _enter(self._by_name[name_key(name)], candidate)

    def _is_source(self, found: Mention, work: Publication, candidate: _Candidate) -> bool:
        """Whether a bare citation of this work may be taken to mean the candidate."""
        if found.own or found.item.descriptive or bears_name(work, found.name):
            return True
        repeated = self._votes[found.key][work.id] > 1
        return found is candidate.founder and (repeated or could_introduce(work, found.name))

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
        return self._under_another_name(found)

    def _differs(self, found: Mention, candidate: _Candidate) -> bool:
        """Whether there is evidence that a namesake is something else. Another citation alone is none."""
        founder, meaning = candidate.founder, found.meaning()
        if founder in self._doubtful:
            return True
        if meaning and candidate.meaning:
            return not same_meaning(meaning, candidate.meaning)
        if founder.own and _well_before(found.paper, founder.paper):
            return True
        if not (found.work and founder.work and is_titled(found.work, found.name)):
            return False
        if share_authors(found.work, founder.work):
            return False
        if founder.own:
            # Nobody gives their method the name of another that they cite.
            return found.work.id not in self._references[founder.paper.id]
        return is_titled(founder.work, founder.name)

    def _likelihood(self, found: Mention, candidate: _Candidate) -> tuple[object, ...]:
        founder = candidate.founder
        return (
            bool(candidate.meaning and found.meaning()),
            bool(founder.work and founder.work.id in self._references[found.paper.id]),
            founder.key == found.key,
            len(candidate.entity.mentions),
        )

    def _under_another_name(self, found: Mention) -> _Candidate | None:
        """A new name can mean what is known from the cited work, if no other authors are cited for it."""
        if not found.work or len(self._votes[found.key]) > MOST_SOURCES:
            return None
        works = [self._works[id_] for id_ in sorted(self._votes[found.key])]
        if not all(work is found.work or share_authors(work, found.work) for work in works):
            return None
        for work in works:
            for candidate in self._by_work.get(work.id, ()):
                if (work.id, found.key) not in self._borrowed and _renames(found, candidate, work):
                    return candidate
        return None


def _renames(found: Mention, candidate: _Candidate, work: Publication) -> bool:
    """Whether it is another name for the candidate, and not a second thing in the same work."""
    if not candidate.names:
        return not found.name.islower() or could_introduce(work, found.name)
    if candidate.founder.own and not is_coined(found.name) and name_key(work.title).startswith(found.key):
        return True
    is_main = candidate.founder.own or is_titled(work, candidate.founder.name)
    return any(
        stands_for(found.name, name)
        or stands_for(name, found.name)
        or (is_main and contains(found.name, name) and _marks(found.name) == _marks(name))
        for name in candidate.names
        if name.count("+") == found.name.count("+")
    )


def _marks(name: str) -> list[str]:
    return ANOTHER_THING.findall(name)


def _doubtful_claims(mentions: Sequence[Mention]) -> set[Mention]:
    """Own methods whose name was in use before, and is not in the title: most likely misread.

    Such a method is joined only by mentions that cite its paper, so it cannot capture the real one's.
    """
    first_used: dict[str, int] = {}
    for found in mentions:
        cited = [found.work] if found.work and bears_name(found.work, found.name) else []
        year = min(work.year or 9999 for work in (found.paper, *cited))
        first_used[found.key] = min(year, first_used.get(found.key, year))
    return {
        found
        for found in mentions
        if found.own
        and first_used[found.key] < (found.paper.year or 0) - 1
        and not is_titled(found.paper, found.name)
    }


def _enter(candidates: list[_Candidate], candidate: _Candidate) -> None:
    if candidate not in candidates:
        candidates.append(candidate)


def _well_before(one: Publication, other: Publication) -> bool:
    """Preprints and revisions blur dates by a year."""
    return bool(one.year and other.year and one.year < other.year - 1)
