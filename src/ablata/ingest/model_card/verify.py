"""A model's answer to a card that holds only what the paper bears out."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ablata.ingest.cards import names
from ablata.ingest.cards.reading import Reading
from ablata.ingest.cards.terms import Term
from ablata.ingest.model_card.answer import Admission, Answer, Complaint, Named, NamedParent
from ablata.ingest.model_card.evidence import Evidence, Passage, is_described, is_named
from ablata.schemas.card import Card, Item, Limitation, Parent, Weakness
from ablata.schemas.document import Quote

Claim = TypeVar("Claim")
Fact = TypeVar("Fact")

CONFIDENCE = 0.9
CITATION = re.compile(r"^\[.*\]$|\bet al\b|[ (](?:19|20)\d\d[a-z]?\)?$")


def verify(reading: Reading, answer: Answer) -> tuple[Card, int]:
    """The card, and how many items were dropped."""
    check = _Check(reading)
    card = Card(
        work=reading.document.work,
        problem=next(iter(check.each(check.quote, [answer.problem])), None),
        contributions=check.each(check.quote, answer.contributions),
        method=next(iter(check.each(check.method, [answer.method])), None),
        components=check.each(check.described, answer.components),
        parents=check.each(check.parent, answer.parents),
        uses=check.each(check.earlier_work, answer.uses),
        baselines=check.each(check.earlier_work, answer.baselines),
        datasets=check.each(check.named, answer.datasets),
        tasks=check.each(check.described, answer.tasks),
        limitations=check.each(check.limitation, answer.limitations),
        weaknesses=check.each(check.weakness, answer.weaknesses),
    )
    return card, check.dropped


class _Check:
    """Each check gives the fact as the paper states it, or None."""

    def __init__(self, reading: Reading) -> None:
        self.dropped = 0
        self._reading = reading
        self._evidence = Evidence(reading)
        self._terms = {names.key_of(form): term for term in reading.terms for form in term.spellings}

    def each(self, check: Callable[[Claim], Fact | None], claims: Iterable[Claim | None]) -> list[Fact]:
        facts = [check(claim) for claim in claims if claim]
        self.dropped += facts.count(None)
        return [fact for n, fact in enumerate(facts) if fact is not None and fact not in facts[:n]]

    def quote(self, text: str | None) -> Quote | None:
        return next(map(self._evidence.quote, self._evidence.passages(text or "")), None)

    def named(self, claim: Named) -> Item | None:
        name = names.trim(claim.name) or claim.name
        term = self._term(name)
        spellings = [name, *(alias for alias in claim.aliases if self._is_alias(alias, name))]
        spellings += term.spellings if term else []
        for passage in self._passages(claim.quote):
            if any(is_named(spelling, passage) for spelling in spellings):
                reference = self._evidence.cited_with(claim.citation, name) if claim.citation else None
                if reference is None and term:
                    reference = term.reference
                return self._item(spellings, passage, reference=reference)
        return None

    def described(self, claim: Named) -> Item | None:
        """For what papers seldom give a fixed name: components and tasks."""
        spellings = [claim.name, *(alias for alias in claim.aliases if self._evidence.occurs(alias))]
        for passage in self._passages(claim.quote):
            if any(is_named(one, passage) or is_described(one, passage) for one in spellings):
                return self._item(spellings, passage)
        return None

    def method(self, claim: Named) -> Item | None:
        if item := self.named(claim):
            return item.model_copy(update={"reference": None})
        item = self.described(claim.model_copy(update={"aliases": []}))
        return item and item.model_copy(update={"descriptive": True})

    def earlier_work(self, claim: Named) -> Item | None:
        """By its name or, failing that, by the citation in its quote."""
        by_author = self._by_citation(claim.name, claim.quote) if CITATION.search(claim.name) else None
        return by_author or self.named(claim) or self._by_citation(claim.citation or "", claim.quote)

    def parent(self, claim: NamedParent) -> Parent | None:
        item = self.earlier_work(claim)
        bottleneck = self.quote(claim.bottleneck)
        return Parent(**dict(item), relation=claim.relation, bottleneck=bottleneck) if item else None

    def limitation(self, claim: Admission) -> Limitation | None:
        quote = self.quote(claim.quote)
        return Limitation(kind=claim.kind, quote=quote, confidence=CONFIDENCE) if quote else None

    def weakness(self, claim: Complaint) -> Weakness | None:
        """If the passage does not name its target, it stands as a weakness of earlier work at large."""
        quote = self.quote(claim.quote)
        target = self.earlier_work(Named(name=claim.of, quote=claim.quote)) if claim.of else None
        remedy = self.quote(claim.addressed_by)
        return Weakness(of=target, quote=quote, addressed_by=remedy, confidence=CONFIDENCE) if quote else None

    def _passages(self, quote: str) -> Iterator[Passage]:
        found = list(self._evidence.passages(quote))
        yield from found
        yield from map(self._evidence.with_lead_in, found)

    def _by_citation(self, marker: str, quote: str) -> Item | None:
        for passage in self._passages(quote):
            if (reference := self._evidence.cited(marker, passage)) is not None:
                item = self._reading.cited_work(reference, passage[0], CONFIDENCE)
                return item and item.model_copy(update={"quote": self._evidence.quote(passage)})
        return None

    def _term(self, name: str) -> Term | None:
        return self._terms.get(names.key_of(name))

    def _is_alias(self, alias: str, name: str) -> bool:
        """A false alias would fuse two methods in the graph, so one must spell out the other."""
        short, long = sorted((alias, name), key=len)
        return self._evidence.occurs(alias) and bool(names.key_of(short) and names.expansion(short, long))

    def _item(self, spellings: list[str], passage: Passage, reference: int | None = None) -> Item:
        distinct = {names.key_of(spelling): spelling for spelling in reversed(spellings)}
        name = distinct.pop(names.key_of(spellings[0]))
        return Item(
            name=name,
            aliases=sorted(distinct.values()),
            quote=self._evidence.quote(passage),
            reference=reference,
            confidence=CONFIDENCE,
        )
