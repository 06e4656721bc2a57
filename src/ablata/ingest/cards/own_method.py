"""Which of a paper's terms is the method that it introduces."""

import math
import re

from ablata.ingest.cards import names
from ablata.ingest.cards.glossary import Mention, Term
from ablata.schemas.document import Work

SURVEY = re.compile(
    r"\b(?:survey|overview|tutorial|primer|(?:a|systematic|literature) review)\b", re.IGNORECASE
)
QUOTE = r"[“\"‘'`]*"
NAMING = re.compile(
    rf"\b(?:call(?:ed)?|named?|dub(?:bed)?|term(?:ed)?|coin(?:ed)?|namely,?|refer(?:red)? to(?: \w+){{0,3}} as)"
    rf"(?: (?:it|them|this|our|the) ?\w*(?: \w+)?)?(?: as)? (?:the |an? )?{QUOTE}$"
)
PROPOSING = re.compile(
    r"(?i:\bwe|paper|work|note) (?:\w+ ){0,2}(?:propos|present|introduc|develop|describ|design|defin)\w+,? "
)
DIRECT_OBJECT = re.compile(rf"{PROPOSING.pattern}(?:(?:the|an?|novel|new|simple|our) )*{QUOTE}$")
APPOSITION = re.compile(rf"{PROPOSING.pattern}.*[,:–—] ?(?:the |i\.e\.,? )?{QUOTE}$")
CLAIMED = re.compile(r"\b(?:[Oo]ur|proposed)(?: (?:model|method|approach|system|algorithm),?)? $")
OURS = re.compile(r"\s*[(\[](?:ours?\b|proposed|this (?:work|paper))", re.IGNORECASE)
THRESHOLD = 6.0


def own_terms(work: Work, terms: list[Term]) -> list[Term]:
    """The method, then the terms that are built on its name, such as its variants."""
    if SURVEY.search(work.title):
        return []
    scores = {term: points(term, work) for term in terms if len(term.mentions) > 1}
    best = max(scores, key=lambda term: scores[term], default=None)
    if best is None or scores[best] < THRESHOLD:
        return []
    spellings = "|".join(re.escape(spelling) for spelling in best.spellings if len(spelling) > 1)
    variant = re.compile(rf"(?<![A-Za-z])(?:{spellings})(?![a-z]{{2}})")
    return [best, *(t for t in terms if t is not best and t.reference is None and variant.search(t.name))]


def points(term: Term, work: Work) -> float:
    keys = {names.key_of(spelling) for spelling in term.spellings}
    head, colon, _ = work.title.partition(":")
    title = names.key_of(work.title)
    roles = {mention.sentence.role for mention in term.prose}
    return (
        math.log(len(term.mentions))
        + 4 * (names.key_of(head) in keys or bool(colon and names.key_of(names.trim(head)) in keys))
        + 1.5 * any(len(key) > 3 and key in title for key in keys)
        + max(map(_introduction, term.mentions))
        + 0.7 * len(roles & {"abstract", "conclusion"})
        + 0.7 * bool(term.labels)
        + 1.0 * term.is_proper
        + 2 * (term.likelihood["method"] - term.likelihood["dataset"] - term.likelihood["metric"] - 0.5)
        - 3 * _is_credited_to_others(term)
    )


def _introduction(mention: Mention) -> float:
    before = mention.before
    weight = 1 if mention.sentence.role in ("abstract", "introduction", "conclusion") else 0.6
    if OURS.match(mention.after):
        return 2
    if NAMING.search(before):
        return weight * (4 if re.search(r"\b(?:[Ww]e|[Oo]ur|[Tt]his)\b", before) else 2)
    if DIRECT_OBJECT.search(before):
        return weight * 3.5
    if APPOSITION.search(before):
        return weight * 2.5
    return weight * 1.5 * bool(PROPOSING.search(before) or CLAIMED.search(before))


def _is_credited_to_others(term: Term) -> bool:
    return any(mention.cited() for mention in term.mentions[:5])
