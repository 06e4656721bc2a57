"""What a method was compared with, evaluated on, and built to do."""

import math
import re
from collections.abc import Callable

from ablata.ingest.cards import names
from ablata.ingest.cards.reading import Reading, confidence, item
from ablata.ingest.cards.sentences import Sentence
from ablata.ingest.cards.tables import Label
from ablata.ingest.cards.tagger import KINDS
from ablata.ingest.cards.terms import Mention, Term
from ablata.schemas.card import Item

COMPARING = re.compile(
    r"\b(?:compar|outperform|baseline|surpass|beats?\b|versus|vs\.|than\b|superior|competit|on par"
    r"|improve\w* (?:up)?on"
    r"|(?:improve|gain)\w* over)",
    re.IGNORECASE,
)
COMPARISON_HEADING = re.compile(r"baseline|compar|compet", re.IGNORECASE)
NOT_RESULTS = re.compile(
    r"ablat|hyper-?param|statistics|configuration|examples?\b|notation|variants|effect of", re.I
)
DATA_NOUN = re.compile(
    r"\)?\s*(?:\([^()]*\)\s*|\[[^\]]*\]\s*)?(?:[\w-]+ ){0,2}?(?:data ?sets?|corpus|benchmark"
    r"|database|(?:test|dev\w*|validation) sets?)\b",
    re.IGNORECASE,
)
AGAINST = re.compile(
    r"(?:compar\w+ (?:\w+ ){0,3}(?:to|with|against)|outperform\w*|surpass\w*|than|over|vs\.?|versus"
    r"|baselines?:?)"
    r" (?:the )?(?:\S+ )?$"
)
BACKBONE = re.compile(r"backbone|feature extractor|base network")
PRETRAINED_ON = re.compile(r"(?:pre-?trained|initiali[sz]ed)\b[^.]{0,40}$")
ON = re.compile(r"\b(?:on|On) (?:the |both )?$")
DATA_HEADING = re.compile(r"data|corpus|corpora|benchmark|tasks|statistics", re.IGNORECASE)
BASELINE_THRESHOLD = 5.4
DATASET_THRESHOLD = 3.3


def baselines(reading: Reading) -> list[Item]:
    found = _select(reading, baseline_points, lambda m: _comparison_strength(reading, m))
    named = {baseline.reference for baseline in found}
    for label in reading.labels:
        if _is_row_of_authors(reading, label):
            for reference in set(label.citations[0].references[:1]) - named:
                named.add(reference)
                found += filter(None, [reading.cited_work(reference, label, 0.7)])
    return found


def datasets(reading: Reading) -> list[Item]:
    return _select(reading, dataset_points, lambda m: _use_strength(reading, m))


def tasks(reading: Reading) -> list[Item]:
    return _select(reading, task_points, lambda m: reading.is_about_itself(m.sentence))[:3]


def baseline_points(reading: Reading, term: Term) -> float:
    rows = [
        label
        for label in term.labels
        if label.role != "appendix" and not NOT_RESULTS.search(label.heading[:60])
    ]
    if not rows and not term.prose:
        return -1
    compared = sum(_comparison_strength(reading, mention) for mention in term.prose)
    beaten = sum(bool(AGAINST.search(m.before[-50:])) for m in term.prose if m.sentence.role != "background")
    kind = term.likelihood
    return (
        1.2 * any(label.heads_row for label in rows)
        + 2.2 * any(label.axis in reading.own_axes for label in rows)
        + 1.0 * any(label.citations for label in rows)
        + 0.7 * any(peer.reference is not None for peer in term.peers)
        + 1.0 * math.log1p(compared)
        + 1.0 * math.log1p(beaten)
        + 1.3 * (term.reference is not None)
        + 0.8 * term.is_proper
        + 2.5 * kind["method"]
        - 1.5 * (kind["dataset"] + kind["task"] + kind["metric"])
        - 1.0 * any(BACKBONE.search(m.sentence.text, max(0, m.start - 40), m.end + 40) for m in term.prose)
        - 0.5 * term.name.endswith("s")
        - BASELINE_THRESHOLD
    )


def dataset_points(reading: Reading, term: Term) -> float:
    tested = [mention for mention in term.prose if mention.sentence.role == "experiments"]
    called_data = any(DATA_NOUN.match(mention.after) for mention in term.prose)
    return (
        5 * term.likelihood["dataset"]
        - 3 * term.likelihood["method"]
        - 3 * term.likelihood["metric"]
        - 1 * term.likelihood["task"]
        - 2 * any(" " in form and form.islower() for form in term.defined)
        - 2 * (term.seeming[KINDS.index("method")] > 0.7 and len(term.prose) > 4)
        + 1.5 * called_data
        - 1.0 * (not (called_data or tested or term.labels))
        + 0.7 * any(ON.search(mention.before) for mention in term.prose)
        + 0.7 * math.log1p(len(tested))
        + 1.0 * bool(term.labels)
        + 0.8 * any(label.paragraph in reading.own_tables for label in term.labels)
        - 1.5 * any(label.axis in reading.own_axes for label in term.labels if label.heads_row)
        - 1.0 * (not term.labels and not any(_use_strength(reading, mention) > 1 for mention in term.prose))
        + 0.7 * (term.reference is not None)
        + 0.7 * any(DATA_HEADING.search(mention.sentence.heading) for mention in tested)
        - 3 * (not term.is_proper)
        - 2.5 * (not term.labels and len(term.prose) < 4 and any(map(_is_source_of_weights, term.prose)))
        - DATASET_THRESHOLD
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
        if not any(_is_stray_form(term, other) for other in scores)
    ]


def _is_source_of_weights(mention: Mention) -> bool:
    return bool(
        PRETRAINED_ON.search(mention.before) or re.match(r"(?: \[.*?\])?[ -]pre-?train", mention.after)
    )


def _is_stray_form(term: Term, other: Term) -> bool:
    """An uncited, rare shortening or lengthening of another name: "CIFAR" or "MNLI-10K"."""
    shorter, longer = sorted((re.split(r"[\W_]+", t.name.lower()) for t in (term, other)), key=len)
    nested = len(shorter) < len(longer) and shorter in (longer[: len(shorter)], longer[-len(shorter) :])
    return nested and term.reference in (None, other.reference) and 3 * len(term.prose) < len(other.prose)


def _is_row_of_authors(reading: Reading, label: Label) -> bool:
    if not (label.heads_row and label.citations) or DATA_HEADING.search(label.heading[:25]):
        return False
    unnamed = not reading.named_in(label) and label.axis in reading.own_axes
    return unnamed or label.citations[0].start - label.start < 2 or "et al" in label.text[:20]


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
