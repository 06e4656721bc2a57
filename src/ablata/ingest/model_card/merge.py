"""One card from the model's and the rules'."""

from ablata.schemas.card import Card

LISTS = ("contributions", "components", "parents", "uses", "baselines", "datasets", "tasks")


def merge(by_rules: Card, by_model: Card) -> Card:
    card = by_rules.model_copy(update={name: getattr(by_model, name) for name in LISTS})
    card.limitations, card.weaknesses = by_model.limitations, by_model.weaknesses
    card.problem = by_model.problem or by_rules.problem
    card.method = by_model.method or by_rules.method
    return card
