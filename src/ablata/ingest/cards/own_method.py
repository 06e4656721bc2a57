"""Which of a paper's terms is the method that it introduces."""

import math
import re

from ablata.ingest.cards import names
from ablata.ingest.cards.terms import Mention, Term
from ablata.ingest.cards.cues import FIRST_PERSON, PROPOSING
from ablata.schemas.document import Work

SURVEY = re.compile(
    r"\b(?:survey|overview|tutorial|primer|(?:a|systematic|literature) review)\b", re.IGNORECASE
)
QUOTE = r"[“\"‘'`]*"
NAMING = re.compile(
    rf"\b(?:call(?:ed)?|named?|dub(?:bed)?|term(?:ed)?|coin(?:ed)?|namely,?|refer(?:red)? to(?: \w+){{0,3}} as)"
    rf"(?: (?:it|them|this|our|the) ?\w*(?: \w+)?)?(?: as)? (?:the |an? )?{QUOTE}$"
)
DIRECT_OBJECT = re.compile(rf"(?i:{PROPOSING.pattern})(?:(?:the|an?|novel|new|simple|our) )*{QUOTE}$")
APPOSITION = re.compile(rf"(?i:{PROPOSING.pattern}).*[,:–—] ?(?:the |i\.e\.,? )?{QUOTE}$")
CLAIMED = re.compile(r"\b(?:[Oo]ur|proposed)(?: (?:model|method|approach|system|algorithm),?)? $")
NEW_DATA = re.compile(r"\b(?:data ?set|corpus|benchmark)\b")
OURS = re.compile(r"\s*[(\[](?:ours?\b|proposed|this (?:work|paper))", re.IGNORECASE)
TITLE_TAIL = re.compile(r" (?:for|in|of|on|from|to|with|by|using|via|through)\b.*", re.IGNORECASE)
THRESHOLD = 6.5
SIBLING_THRESHOLD = 6.5


def own_terms(work: Work, terms: list[Term]) -> list[Term]:
    """The method, then its variants: terms built on its name, and others that the paper claims."""
    if SURVEY.search(work.title):
        return []
    scores = {term: points(term, work) for term in terms if len(term.mentions) > 1}
    best = max(scores, key=lambda term: scores[term], default=None)
    if best is None or scores[best] < THRESHOLD:
        return []
    spellings = "|".join(re.escape(spelling) for spelling in best.spellings if len(spelling) > 1)
    variant = re.compile(rf"(?<![A-Za-z]{2})(?:{spellings})(?![a-z]{{2}})")
    siblings = [term for term in scores if term.is_proper and scores[term] > SIBLING_THRESHOLD]
    kin = [
        term for term in terms if term.reference is None and (term in siblings or variant.search(term.name))
    ]
    return list(dict.fromkeys([best, *kin]))


def points(term: Term, work: Work) -> float:
    keys = {names.key_of(spelling) for spelling in term.spellings}
    head = names.key_of(work.title.partition(":")[0])
    # After "for", "in" or "with" a title names the field or the tools, not the contribution.
    subjects = [names.key_of(TITLE_TAIL.sub("", part)) for part in work.title.split(":")]
    roles = {mention.sentence.role for mention in term.prose}
    introductions = sorted(map(_introduction, term.mentions))
    return (
        0.8 * math.log1p(min(sum(m.sentence.role != "appendix" for m in term.mentions), 30))
        + 1.0 * bool(term.prose and FIRST_PERSON.search(term.prose[0].sentence.text))
        + 0.7 * any(m.text in m.sentence.heading for m in term.prose if m.sentence.role == "method")
        + 0.7 * (names.is_coined(term.name) and {"method", "experiments"} <= roles)
        + 4 * (head in keys)
        + 1.5 * any(len(key) > 3 and subject.endswith(key) for key in keys for subject in subjects)
        + introductions[-1]
        + 0.3 * introductions[-2]
        + 0.7 * len(roles & {"abstract", "conclusion"})
        + 0.7 * any(label.heads_row for label in term.labels)
        + 1.0 * term.is_proper
        + 2 * (term.likelihood["method"] - term.likelihood["dataset"] - term.likelihood["metric"] - 0.8)
        - 2
        * any(
            NEW_DATA.search(mention.before[-90:])
            for mention in term.prose[:3]
            if NAMING.search(mention.before)
        )
        + 2.5 * _abbreviates(term, work.title)
        - 3 * any(mention.cited() for mention in term.mentions[:8])
        - 1.5 * min(len(term.titled), 3)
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


def _abbreviates(term: Term, title: str) -> bool:
    short = term.name.replace("2", "to")
    return names.is_coined(term.name) and len(short) > 3 and names.expansion(short, title) == title
