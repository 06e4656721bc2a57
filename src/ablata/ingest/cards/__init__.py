"""A Document to a Card, with no language model."""

from ablata.schemas.card import Card
from ablata.schemas.document import Document


def make_card(document: Document) -> Card:
    return Card(work=document.work, references=document.references)
