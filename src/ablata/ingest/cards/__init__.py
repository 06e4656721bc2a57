"""A Document to a Card, with no language model.

Each question about a paper gives points to its candidates for the evidence that a reader would use,
and keeps those above a threshold. docs/cards.md says how the points were set.
"""

import re

from ablata.ingest.cards import comparisons, components, limitations, parents, weaknesses
from ablata.ingest.cards.cues import PROPOSING
from ablata.ingest.cards.own_method import SURVEY, description
from ablata.ingest.cards.reading import Reading, item
from ablata.schemas.card import Card, Item
from ablata.schemas.document import Document

CONTRIBUTING = re.compile(
    rf"(?i:{PROPOSING.pattern})|\b[Ww]e (?:\w+ )?"
    r"(?:show|demonstrate|prove|find|release|derive|study|investigate|explore|extend|consider)\b"
)


def make_card(document: Document) -> Card:
    reading = Reading(document)
    opening = [sentence for sentence in reading.sentences if sentence.role in ("abstract", "introduction")]
    method = _method(reading)
    criticisms = weaknesses.criticisms(reading, method.quote if method else None)
    card = Card(
        work=document.work,
        abstract=" ".join(sentence.text for sentence in opening if sentence.heading == "Abstract"),
        problem=next(
            (c.weakness.quote for c in criticisms), opening[0].quote if opening and method else None
        ),
        contributions=[sentence.quote for sentence in opening if CONTRIBUTING.search(sentence.text)][:6],
        method=method,
        limitations=limitations.limitations(reading),
        weaknesses=[criticism.weakness for criticism in criticisms],
        references=document.references,
    )
    if card.method:
        card.components = components.components(reading)
        card.parents = parents.parents(reading, criticisms)
        card.uses = parents.uses(reading)
        card.baselines = comparisons.baselines(reading)
        card.datasets = comparisons.datasets(reading)
        card.tasks = comparisons.tasks(reading)
    return card


def _method(reading: Reading) -> Item | None:
    title = reading.document.work.title
    if reading.own:
        said = [mention.sentence for mention in reading.own[0].prose or reading.own[0].mentions]
        return item(reading.own[0], next((s for s in said if PROPOSING.search(s.text)), said[0]), 0.9)
    # Without a claim of its own, a text is a survey or a note.
    claim = next((s for s in reading.sentences if CONTRIBUTING.search(s.text)), None)
    if not (claim and title) or SURVEY.search(title):
        return None
    headline, colon, _ = title.partition(":")
    if colon and " " not in headline:
        return Item(name=headline, quote=claim.quote, confidence=0.8)
    return Item(name=description(title), quote=claim.quote, descriptive=True, confidence=0.5)
