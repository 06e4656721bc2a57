"""Cards to the graph: a pure function, whose result does not depend on the order of the papers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ablata.graph.amend import Methods, amend_identity, amend_links
from ablata.graph.complaints import Complaint, group_complaints
from ablata.graph.draft import Draft
from ablata.graph.identity.mentions import Entity, Mention
from ablata.graph.identity.resolve import identify
from ablata.graph.identity.vetting import fold_sizes
from ablata.graph.identity.works import Catalogue, Publication
from ablata.graph.names import identifier, squash
from ablata.graph.past import as_of
from ablata.graph.reading import Reading
from ablata.schemas.correction import Correction, Merge, Rename, Split
from ablata.schemas.graph import Graph, Label, Node
from ablata.schemas.paper import Paper
from ablata.store.corrections import load_corrections
from ablata.store.papers import load_papers
from ablata.store.record import Record

INFERRED = 0.6
"""The confidence that a work introduces what other papers cite it for."""


class Assembly(NamedTuple):
    graph: Graph
    idle: set[int]
    """The positions of the corrections that name something not in the graph."""


def assemble(papers: Iterable[Paper], corrections: Sequence[Correction] = ()) -> Graph:
    return assembly(papers, corrections).graph


def graph_before(record: Record, year: int | None) -> Graph:
    """The graph of only those papers known to be older than `year`, or of all of them."""
    papers = load_papers(record) if year is None else as_of(load_papers(record), year)
    return assemble(papers, list(load_corrections(record).values()))


def assembly(papers: Iterable[Paper], corrections: Sequence[Correction]) -> Assembly:
    catalogue, draft = Catalogue(list(papers)), Draft()
    for work in catalogue.works.values():
        draft.add(_paper_node(work))
    readings = [Reading(paper, catalogue) for paper in catalogue.read]

    def mentions(label: Label) -> list[Mention]:
        return [found for reading in readings for found in reading.mentions(label)]

    fold_sizes(mentions("Method"))
    methods = Methods(identify(mentions("Method"), catalogue))
    idle = {
        position
        for position, correction in enumerate(corrections)
        if isinstance(correction, Merge | Split | Rename) and not amend_identity(methods, correction)
    }
    nodes = _add_entities(draft, "Method", methods.entities)
    nodes |= _add_entities(draft, "Dataset", identify(mentions("Dataset"), catalogue))
    nodes |= _add_entities(draft, "Task", identify(mentions("Task"), catalogue))

    meant = {found: node for entity, node in nodes.items() for found in entity.mentions}
    for reading in readings:
        reading.add_links(draft, meant)
    for group in group_complaints([complaint for each in readings for complaint in each.complaints(meant)]):
        _add_gap(draft, group)

    idle.update(amend_links(draft, methods, nodes, corrections))
    return Assembly(draft.finish(), idle)


def _paper_node(work: Publication) -> Node:
    node = Node(id=work.id, label="Paper", name=work.title, year=work.year)
    if work.versions:
        node.file, node.summary = work.versions[0].file, work.versions[0].card.abstract
        node.versions = [version.digest for version in work.versions]
    return node


def _add_entities(draft: Draft, label: Label, entities: Iterable[Entity]) -> dict[Entity, Node]:
    nodes = {}
    for entity in (entity for entity in entities if entity.mentions):
        name, origin, descriptive = entity.name(), entity.origin(), entity.is_descriptive()
        id_ = identifier(label, entity.key())
        while id_ in draft.nodes:
            id_ = identifier(label, id_, origin.id if origin else "")
        year = origin.year if origin else None
        node = Node(
            id=id_, label=label, name=name, aliases=entity.aliases(), year=year, descriptive=descriptive
        )
        nodes[entity] = draft.add(node)
        if label == "Method" and origin and not entity.owners():
            draft.link(origin.id, "INTRODUCES", id_, confidence=INFERRED)
    return nodes


def _add_gap(draft: Draft, group: list[Complaint]) -> None:
    first = group[0]
    year = max(draft.nodes[complaint.evidence.paper].year or 0 for complaint in group) or None
    id_ = identifier("Gap", first.evidence.paper, squash(first.evidence.quote))
    draft.add(Node(id=id_, label="Gap", name=first.evidence.quote, year=year, kind=first.kind, status="open"))
    for complaint in group:
        draft.link(draft.add(complaint.method).id, "HAS_GAP", id_, complaint.evidence, complaint.confidence)
        if complaint.fix:
            method, evidence = complaint.fix
            draft.link(method.id, "ADDRESSES", id_, evidence, complaint.confidence)
