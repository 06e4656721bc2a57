"""One paper's card, with its items as mentions that await their identity."""

from collections.abc import Iterator, Mapping

from ablata.graph.complaints import Complaint
from ablata.graph.draft import TARGETS, Draft
from ablata.graph.identity.mentions import Mention
from ablata.graph.identity.works import Catalogue, Publication
from ablata.graph.names import identifier, name_key
from ablata.schemas.card import Item
from ablata.schemas.document import Quote
from ablata.schemas.graph import EdgeType, Evidence, Label, Node


class Reading:
    def __init__(self, paper: Publication, catalogue: Catalogue) -> None:
        self.paper = paper
        self._card = card = paper.versions[0].card
        self._cited = dict(enumerate(catalogue.cited_by(paper)))
        self._own = card.method and Mention(
            paper, card.method, paper, card.method.name, card.method.aliases, own=True
        )
        self._parents = [(parent, self._mention(parent)) for parent in card.parents]
        self._criticised = [
            (weakness, weakness.of and self._mention(weakness.of)) for weakness in card.weaknesses
        ]
        roles: dict[EdgeType, list[Item]] = {
            "USES": card.uses,
            "COMPARES_WITH": card.baselines,
            "EVALUATED_ON": card.datasets,
            "SOLVES": card.tasks,
        }
        self._related = [
            (role, self._mention(item, baseline=role == "COMPARES_WITH"))
            for role, items in roles.items()
            for item in items
        ]

    def mentions(self, label: Label) -> list[Mention]:
        related = [found for role, found in self._related if TARGETS[role] == label]
        if label != "Method":
            return related
        others = (found for _, found in (*self._parents, *self._criticised))
        return [found for found in (self._own, *others, *related) if found]

    def add_links(self, draft: Draft, nodes: Mapping[Mention, Node]) -> None:
        for work in filter(None, self._cited.values()):
            draft.link(self.paper.id, "CITES", work.id)
        if not self._own:
            return
        method = nodes[self._own].id
        draft.link(self.paper.id, "INTRODUCES", method, self._evidence(self._own.item.quote))
        for parent, found in self._parents:
            evidence = self._evidence(parent.quote)
            bottleneck = self._evidence(parent.bottleneck) if parent.bottleneck else None
            draft.link(method, parent.relation, nodes[found].id, evidence, parent.confidence, bottleneck)
        for role, found in self._related:
            draft.link(method, role, nodes[found].id, self._evidence(found.item.quote), found.item.confidence)
        for item in self._card.components:
            id_ = identifier("Component", method, name_key(item.name))
            draft.add(
                Node(id=id_, label="Component", name=item.name, aliases=item.aliases, year=self.paper.year)
            )
            draft.link(method, "HAS_COMPONENT", id_, self._evidence(item.quote), item.confidence)

    def complaints(self, nodes: Mapping[Mention, Node]) -> Iterator[Complaint]:
        own = nodes[self._own] if self._own else None
        unnamed = self._unnamed_work(own)

        def against(method: Node, quote: Quote, confidence: float, fix: Quote | None) -> Complaint:
            fixed_by = (own, self._evidence(fix)) if own and fix and own is not method else None
            return Complaint(
                method, method is unnamed, "weakness", self._evidence(quote), confidence, fixed_by
            )

        for admitted in self._card.limitations:
            evidence = self._evidence(admitted.quote)
            yield Complaint(own or unnamed, own is None, admitted.kind, evidence, admitted.confidence)
        bottlenecks = {parent.bottleneck.text for parent, _ in self._parents if parent.bottleneck}
        for weakness, found in self._criticised:
            if found or weakness.quote.text not in bottlenecks:
                method = nodes[found] if found else unnamed
                yield against(method, weakness.quote, weakness.confidence, weakness.addressed_by)
        for parent, found in self._parents:
            if parent.bottleneck:
                yield against(nodes[found], parent.bottleneck, parent.confidence, parent.quote)

    def _unnamed_work(self, own: Node | None) -> Node:
        """What is said of earlier work at large must not be pinned on any one method."""
        critic = own.name if own and not own.descriptive else f"“{self.paper.title}”"
        id_ = identifier("Method", "earlier work", self.paper.id)
        return Node(id=id_, label="Method", name=f"Earlier work, as seen by {critic}", descriptive=True)

    def _mention(self, item: Item, *, baseline: bool = False) -> Mention:
        work = None if item.reference is None else self._cited.get(item.reference)
        return Mention(self.paper, item, work, item.name, item.aliases, baseline=baseline)

    def _evidence(self, quote: Quote) -> Evidence:
        return Evidence(paper=self.paper.id, page=quote.page, quote=quote.text)
