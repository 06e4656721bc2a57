"""What a method was compared with, evaluated on, and built to do."""

import math
import re
from collections.abc import Callable

from ablata.ingest.cards import names
from ablata.ingest.cards.glossary import Mention, Term
from ablata.ingest.cards.reading import Reading, confidence, item
from ablata.ingest.cards.sentences import Sentence
from ablata.schemas.card import Item

COMPARING = re.compile(
    r"\b(?:compar|outperform|baseline|surpass|beats?\b|versus|vs\.|than\b|superior|competit|on par|improve\w* (?:up)?on"
    r"|(?:improve|gain)\w* over)",
    re.IGNORECASE,
)
COMPARISON_HEADING = re.compile(r"baseline|compar|compet", re.IGNORECASE)
NOT_RESULTS = re.compile(
    r"ablat|hyper-?param|statistics|configuration|examples?\b|notation|variants|effect of", re.I
)
DATA_NOUN = re.compile(
    r"\)?\s*(?:\([^()]*\)\s*|\[[^\]]*\]\s*)?(?:[\w-]+ ){0,2}?(?:data ?sets?|corpus|benchmark|database|(?:test|dev\w*|validation) sets?)\b",
    re.IGNORECASE,
)
ON = re.compile(r"\b(?:on|On) (?:the |both )?$")
DATA_HEADING = re.compile(r"data|corpus|corpora|benchmark|tasks", re.IGNORECASE)


def baselines(reading: Reading) -> list[Item]:
    found = _select(reading, baseline_points, lambda m: _comparison_strength(reading, m))
    named = {baseline.reference for baseline in found}
    for label in reading.labels:
        # A row that is nothing but a citation.
        if label.heads_row and len(label.citations) == 1 and not reading.named_in(label):
            for reference in set(label.citations[0].references) - named:
                named.add(reference)
                found += filter(None, [reading.cited_work(reference, label, 0.7)])
    return found


def datasets(reading: Reading) -> list[Item]:
    return _select(reading, dataset_points, lambda m: _use_strength(reading, m))


def tasks(reading: Reading) -> list[Item]:
    return _select(reading, task_points, lambda m: reading.is_about_itself(m.sentence))[:3]


def baseline_points(reading: Reading, term: Term) -> float:
    rows = [label for label in term.labels if not NOT_RESULTS.search(label.heading[:60])]
    tested = [mention for mention in term.prose if mention.sentence.role == "experiments"]
    compared = sum(_comparison_strength(reading, mention) for mention in term.prose)
    return (
        2.0 * any(label.heads_row and label.role != "appendix" for label in rows)
        + 0.7 * bool(rows)
        + 1.2 * math.log1p(compared)
        + 0.3 * math.log1p(len(tested))
        + 1.5 * (term.reference is not None)
        + 1.0 * term.is_proper
        + 3 * (term.likelihood["method"] - term.likelihood["dataset"] - term.likelihood["metric"])
        - 6.0
    )


def dataset_points(reading: Reading, term: Term) -> float:
    tested = [mention for mention in term.prose if mention.sentence.role == "experiments"]
    return (
        5 * term.likelihood["dataset"]
        - 3 * term.likelihood["method"]
        - 3 * term.likelihood["metric"]
        + 1.5 * any(DATA_NOUN.match(mention.after) for mention in term.prose)
        + 0.7 * any(ON.search(mention.before) for mention in term.prose)
        + 0.7 * math.log1p(len(tested))
        + 1.0 * bool(term.labels)
        + 0.7 * (term.reference is not None)
        + 0.7 * any(DATA_HEADING.search(mention.sentence.heading) for mention in tested)
        - 3 * (not term.is_proper)
        - 3.3
    )


def task_points(reading: Reading, term: Term) -> float:
    roles = {mention.sentence.role for mention in term.prose}
    return (
        5 * term.likelihood["task"]
        + 0.5 * math.log(len(term.mentions))
        + 1.0 * ("abstract" in roles)
        + 0.5 * len(roles & {"experiments", "conclusion"})
        + 1.0 * (names.key_of(term.name) in names.key_of(reading.document.work.title))
        - 3 * (" " not in max(term.spellings, key=len))
        - 5.0
    )


def _select(
    reading: Reading, points: Callable[[Reading, Term], float], strength: Callable[[Mention], float]
) -> list[Item]:
    """The terms with points to spare, best first, each with its most telling mention."""
    scores = {term: score for term in reading.others if (score := points(reading, term)) > 0}
    return [
        item(term, _evidence(term, strength), confidence(scores[term]))
        for term in sorted(scores, key=lambda term: -scores[term])
    ]


def _evidence(term: Term, strength: Callable[[Mention], float]) -> Sentence:
    best = max(term.prose or term.mentions, key=strength)
    return term.labels[0] if term.labels and strength(best) < 1 else best.sentence


def _comparison_strength(reading: Reading, mention: Mention) -> float:
    sentence = mention.sentence
    if sentence.role != "experiments":
        summary = sentence.role in ("abstract", "conclusion", "introduction")
        return 0.5 * bool(summary and COMPARING.search(mention.before) and reading.is_about_itself(sentence))
    listed = COMPARISON_HEADING.search(sentence.heading) and mention.start < 5
    return bool(listed or COMPARING.search(sentence.text)) * (1 + 0.5 * reading.is_about_itself(sentence))


def _use_strength(reading: Reading, mention: Mention) -> float:
    tested = mention.sentence.role == "experiments"
    return tested + 0.6 * reading.is_about_itself(mention.sentence) + 0.5 * bool(ON.search(mention.before))
