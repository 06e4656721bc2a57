"""The methods that a paper's own descends from, and those that it merely uses."""

import math
import re
from dataclasses import dataclass

from ablata.ingest.cards import names
from ablata.ingest.cards.cues import PROPOSING
from ablata.ingest.cards.gaps import Criticism
from ablata.ingest.cards.reading import Reading, confidence, item
from ablata.ingest.cards.relations import relation_after
from ablata.ingest.cards.sentences import Sentence
from ablata.ingest.cards.terms import Mention, Term
from ablata.schemas.card import Item, Lineage, Parent

CARRIES_ON = re.compile(
    r"(?:It|Th(?:e|is) (?:model|method|approach|architecture|algorithm|network|framework))\b"
)
CONTRASTING = re.compile(r"compar|outperform|\bthan\b|[Uu]nlike|differ|similar|same as")
USING = re.compile(
    r"\b(?:[Ww]e (?:\w+ )?(?:use|adopt|employ|apply)d?|uses|adopts|employs) (?:the |an? )?(?:\S+ )?$"
)
PROMINENCE = {"abstract": 1.3, "introduction": 1.1, "conclusion": 1.1, "method": 1.0, "background": 0.7}
# A whole field is no one's parent.
FIELD = re.compile(
    r"(?:(?:deep|artificial|large|machine|pre-?trained) )*(?:neural |language )?(?:net(?:work)?"
    r"|model|learning)s?",
    re.IGNORECASE,
)
THRESHOLD = 7.5
LENIENCE = 2.0
MOST = 3


@dataclass(frozen=True)
class Statement:
    """A sentence in which the paper relates its own work to something else."""

    sentence: Sentence
    relation: Lineage
    weight: float


def parents(reading: Reading, criticisms: list[Criticism]) -> list[Parent]:
    # Of several complaints about one method, the bottleneck is the one that the paper says it fixes.
    ordered = sorted(criticisms, key=lambda c: (c.weakness.addressed_by is not None, c.weakness.confidence))
    criticised = {criticism.target: criticism.weakness.quote for criticism in ordered}
    candidates = [term for term in reading.others if term.prose and term.likelihood["method"] > 0.3]
    scores = {term: points(reading, term, term in criticised) for term in candidates}
    ranked = sorted(scores, key=lambda term: -scores[term])[:MOST]
    found = []
    for rank, term in enumerate(ranked):
        # Most methods have a parent and few have several, so the best candidate needs less.
        surplus = scores[term] - THRESHOLD + (LENIENCE if rank == 0 else 0)
        best = max(_statements(reading, term), key=lambda stated: _clarity(reading, stated), default=None)
        if surplus > 0 and best:
            relation = "IMPROVES" if term in criticised and best.weight < 1.5 else best.relation
            named = item(term, best.sentence, confidence(surplus))
            found.append(Parent(**dict(named), relation=relation, bottleneck=criticised.get(term)))
    return found


def uses(reading: Reading) -> list[Item]:
    return [
        item(term, mention.sentence, 0.7)
        for term in reading.others
        if term.reference is not None and term.likelihood["method"] > 0.6
        if (mention := next((m for m in term.prose if USING.search(m.before) and m.cited()), None))
    ]


def points(reading: Reading, term: Term, criticised: bool) -> float:
    weights = sorted((statement.weight for statement in _statements(reading, term)), reverse=True)
    if not weights:
        return 0
    roles = [mention.sentence.role for mention in term.prose]
    longest = max(term.spellings, key=len)
    keys = [key for key in map(names.key_of, term.spellings) if len(key) > 2]
    own = [names.key_of(spelling) for own in reading.own[:1] for spelling in own.spellings]
    contrasted = sum(
        bool(CONTRASTING.search(m.before)) and reading.is_about_itself(m.sentence) for m in term.prose
    )
    return (
        0.8 * weights[0]
        + 0.2 * sum(weights[1:3])
        + 0.5 * math.log1p(sum(role in PROMINENCE for role in roles))
        + 0.5 * len({*roles} & {"introduction", "method", "background", "experiments"})
        + 0.8 * math.log1p(contrasted)
        + (2 + term.is_proper) * any(key in name for key in keys for name in own)
        + 1.5 * (term.reference is not None)
        + 0.8 * min(3, sum(bool(mention.cited()) for mention in term.prose))
        + 1.0 * any(label.axis in reading.own_axes for label in term.labels)
        + 0.8 * criticised
        + 2 * (term.likelihood["method"] - 1)
        - 0.8 * reading.is_about_itself(term.prose[0].sentence)
        - 1.0 * (not term.is_proper and " " not in longest)
        - 3.0 * bool(FIELD.fullmatch(longest))
    )


def _clarity(reading: Reading, statement: Statement) -> float:
    """The sentence that proposes the method by name says more than one that reports its results."""
    text = statement.sentence.text
    names_itself = any(term in reading.own for term, _ in reading.named_in(statement.sentence))
    proposes = bool(re.search(r"\b(?:propose|present|introduce)\b", text))
    return statement.weight + 1.2 * names_itself + 1.2 * proposes - 3 * ("the authors" in text)


def _statements(reading: Reading, term: Term) -> list[Statement]:
    return [
        _statement(mention)
        for mention in term.prose
        if mention.sentence.role in PROMINENCE and _speaks_of_own_method(reading, mention.sentence)
        if reading.document.blocks[mention.sentence.paragraph].kind == "paragraph"
    ]


def _speaks_of_own_method(reading: Reading, sentence: Sentence) -> bool:
    """Also as "it" or "the model", where the sentence before was about it."""
    earlier = reading.before(sentence)
    carried_on = sentence.role != "background" and CARRIES_ON.match(sentence.text)
    return reading.is_about_itself(sentence) or bool(
        carried_on and (not earlier or reading.is_about_itself(earlier[-1]))
    )


def _statement(mention: Mention) -> Statement:
    relation, weight = relation_after(mention.before)
    weight += 0.5 * bool(PROPOSING.search(mention.sentence.text))
    return Statement(mention.sentence, relation, weight * PROMINENCE[mention.sentence.role])
