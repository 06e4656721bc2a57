"""Applies corrections: first those of identity, to mentions, then those of links, to the draft."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from ablata.graph.draft import TARGETS, Draft
from ablata.graph.identity.mentions import Entity, Mention
from ablata.graph.names import name_key
from ablata.schemas.correction import AddLink, Correction, Merge, Named, RejectLink, Rename, Split
from ablata.schemas.graph import Evidence, Label, Node


class Methods:
    """Finds the method that a correction names."""

    def __init__(self, entities: list[Entity]) -> None:
        self.entities = entities
        self._index: dict[str, list[Entity]] = defaultdict(list)
        for entity in entities:
            self.enter(entity)

    def enter(self, entity: Entity) -> None:
        for key in _keys(entity) | _digests(entity):
            self._index[key].append(entity)

    def find(self, named: Named) -> Entity | None:
        """By its file, else by name and paper, else by name: but never as another paper's own method."""
        key = name_key(named.name)
        owned = [e for e in self._index.get(named.digest or "", ()) if named.digest in _digests(e)]
        namesakes = [e for e in self._index.get(key, ()) if e.mentions and key in _keys(e)]
        namesakes.sort(key=lambda e: (name_key(e.name()) != key, -len(e.mentions)))
        introduced = [e for e in namesakes if (origin := e.origin()) and origin.id == named.paper]
        unclaimed = [e for e in namesakes if not (named.digest and e.owners())]
        return next(iter(owned or introduced or unclaimed), None)


def amend_identity(methods: Methods, correction: Merge | Split | Rename) -> bool:
    """Returns whether it found what it names."""
    entity = methods.find(correction.method)
    if not entity:
        return False
    if isinstance(correction, Split):
        return _split(methods, entity, correction)
    if isinstance(correction, Rename):
        entity.former_names.append(entity.name())
        entity.given_name = correction.name
        methods.enter(entity)
        return True
    kept = methods.find(correction.into)
    if kept and kept is not entity:
        kept.given_name = None if kept.is_descriptive() else kept.name()
        kept.former_names += [*entity.former_names, entity.name()]
        kept.mentions += entity.mentions
        entity.mentions = []
        methods.enter(kept)
    return kept is not None


def _split(methods: Methods, entity: Entity, split: Split) -> bool:
    key = name_key(split.name)

    def leaves(found: Mention) -> bool:
        if split.paper:
            return any(version.digest == split.paper for version in found.paper.versions)
        return key in (found.key, name_key(found.item.name))

    leaving = [found for found in entity.mentions if leaves(found)]
    if len(leaving) == len(entity.mentions):
        return False
    was_alias = key in _keys(entity) and not split.paper
    entity.mentions = [found for found in entity.mentions if not leaves(found)]
    entity.former_names = [name for name in entity.former_names if name_key(name) != key]
    for found in entity.mentions:
        found.aliases = [alias for alias in found.aliases if name_key(alias) != key]
    if leaving:
        kept = _keys(entity)
        for found in leaving:
            found.name = split.name
            found.item = found.item.model_copy(update={"name": split.name})
            found.aliases = [alias for alias in found.aliases if name_key(alias) not in kept]
        methods.entities.append(Entity(leaving, given_name=split.name))
        methods.enter(methods.entities[-1])
    return bool(leaving) or was_alias


def amend_links(
    draft: Draft, methods: Methods, nodes: Mapping[Entity, Node], corrections: Sequence[Correction]
) -> list[int]:
    """Returns the positions of the corrections that did not find what they name."""
    links = [(at, c) for at, c in enumerate(corrections) if isinstance(c, AddLink | RejectLink)]
    if not links:
        return []
    papers = {digest: node.id for node in draft.nodes.values() for digest in node.versions}
    by_name: dict[tuple[Label, str], list[Node]] = defaultdict(list)
    for node in draft.nodes.values():
        for key in {name_key(name) for name in (node.name, *node.aliases)}:
            by_name[node.label, key].append(node)

    def find(label: Label, named: Named) -> list[str]:
        if label == "Method":
            return [nodes[entity].id] if (entity := methods.find(named)) else []
        return [node.id for node in by_name.get((label, name_key(named.name)), ())]

    def apply(correction: AddLink | RejectLink) -> bool:
        type_ = correction.type
        pairs = [
            (s, t) for s in find("Method", correction.method) for t in find(TARGETS[type_], correction.target)
        ]
        if isinstance(correction, RejectLink):
            rejected = [draft.unlink(source, type_, target) for source, target in pairs]
            return any(rejected)
        if not pairs or correction.paper not in papers:
            return False
        source, target = pairs[0]
        evidence = Evidence(paper=papers[correction.paper], page=correction.page, quote=correction.quote)
        replaced = draft.unlink(source, type_, target)
        draft.link(source, type_, target, evidence, bottleneck=replaced.bottleneck if replaced else None)
        return source != target

    return [at for at, correction in links if not apply(correction)]


def _keys(entity: Entity) -> set[str]:
    return {name_key(name) for name in (entity.name(), *entity.aliases())}


def _digests(entity: Entity) -> set[str]:
    return {version.digest for paper in entity.owners() for version in paper.versions}
