"""Which of a paper's terms is the method that it introduces."""

import math
import re

from ablata.ingest.cards import names
from ablata.ingest.cards.cues import FIRST_PERSON, PROPOSING
from ablata.ingest.cards.terms import Mention, Term
from ablata.ingest.cards.vocabulary import Cue, is_vague
from ablata.schemas.document import Work

SURVEY = Cue(r"(?:survey|overview|tutorial|primer|(?:a|systematic|literature) review)\b")
OPENING = r"[“\"‘'`]*$"
NAMING = Cue(
    r"(?:call(?:ed)?|named?|dub(?:bed)?|term(?:ed)?|coin(?:ed)?|namely,?|refer(?:red)? to(?: \w+){0,3} as)"
    rf"(?: (?:it|them|this|our|the) ?\w*(?: \w+)?)?(?: as)? (?:the |an? )?{OPENING}"
)
DIRECT_OBJECT = Cue(rf"{PROPOSING.pattern}(?:(?:the|an?|novel|new|simple|our) )*{OPENING}")
APPOSITION = Cue(rf"{PROPOSING.pattern}.*[,:–—] ?(?:the |i\.e\.,? )?{OPENING}")
CLAIMED = Cue(r"(?:our|proposed)(?: (?:model|method|approach|system|algorithm),?)? $")
OURS = re.compile(r"\s*[(\[](?:ours?\b|proposed|this (?:work|paper))", re.IGNORECASE)
NEW_DATA = Cue(r"(?:data ?set|corpus|benchmark)\b")
TITLE_MEANS = re.compile(r" (?:with|via|using|through) ", re.IGNORECASE)
TECHNIQUE = re.compile(
    r"(?:net(?:work)?|model|unit|attention|inference|embedding|coder|loss|flow)s?$", re.IGNORECASE
)
TITLE_TAIL = re.compile(r" (?:for|in|of|on|from|to|with|by|using|via|through)\b.*", re.IGNORECASE)
THRESHOLD = 6.5


def own_terms(work: Work, terms: list[Term]) -> list[Term]:
    """The method, then its variants: terms built on its name, and others that the paper names."""
    if SURVEY.search(work.title):
        return []
    candidates = [term for term in terms if len(term.mentions) > 1]
    announced = next((term for term in candidates if _is_announced(term)), None)
    scores = {term: points(term, work) + 1.5 * (term is announced) for term in candidates}
    best = max(scores, key=lambda term: scores[term], default=None)
    if best is None or scores[best] < THRESHOLD:
        return []
    variant = re.compile(rf"(?<![A-Za-z]{{2}})(?:{'|'.join(map(re.escape, best.spellings))})(?![a-z]{{2}})")
    siblings = [
        term
        for term in candidates
        if term.is_proper and scores[term] > THRESHOLD - 1 and max(map(_introduction, term.mentions)) > 1.5
    ]
    kin = [t for t in terms if t.reference is None and (t in siblings or variant.search(t.name))]
    return list(dict.fromkeys([best, *kin]))


def points(term: Term, work: Work) -> float:
    keys = {names.key_of(spelling) for spelling in term.spellings}
    subjects = [names.key_of(subject) for subject in _subjects(work.title)]
    in_title = any(len(key) > 3 and subject.endswith(key) for key in keys for subject in subjects)
    roles = {mention.sentence.role for mention in term.prose}
    *_, second, first = sorted(map(_introduction, term.mentions))
    named = [mention for mention in term.prose[:3] if NAMING.search(mention.before[-60:])]
    return (
        first
        + 0.3 * second
        + 4 * (names.key_of(work.title.partition(":")[0]) in keys)
        + 1.5 * (in_title and not term.titled)
        + 2.5 * _abbreviates(term, work.title)
        + 0.8 * math.log1p(min(sum(m.sentence.role != "appendix" for m in term.mentions), 30))
        + 1.0 * bool(term.prose and term.prose[0].sentence.first_person)
        + 0.7 * any(m.text in m.sentence.heading for m in term.prose if m.sentence.role == "method")
        + 0.7 * (names.is_coined(term.name) and {"method", "experiments"} <= roles)
        + 0.7 * len(roles & {"abstract", "conclusion"})
        + 0.7 * any(label.heads_row for label in term.labels)
        + 1.5 * _is_only_reported(term)
        + 1.0 * term.is_proper
        + 2 * (term.likelihood["method"] - term.likelihood["dataset"] - term.likelihood["metric"] - 0.8)
        - 1.5 * term.likelihood["task"]
        - 2.0 * (not (term.is_proper or term.defined or in_title or named))
        - 3.5 * any(NEW_DATA.search(mention.before[-90:]) for mention in named)
        - 2.0 * any(map(NEW_DATA.search, term.defined))
        - 1.5 * _is_background(term)
        - 2.0 * (not roles & {"abstract", "introduction"} and not term.labels)
        - 2.0 * (bool(re.fullmatch("[A-Z]+s", term.name)) and not (in_title or named))
        - 4.0 * any(map(is_vague, term.defined))
        - 3 * any(mention.cited() for mention in term.mentions[:12])
        - 1.5 * min(len(term.titled), 3)
    )


def description(title: str) -> str:
    """What to call a method that its paper never names: the title's "X" of "X for ..." or "... with X"."""
    fitting = (
        s for s in _subjects(title) if TECHNIQUE.search(s) and 1 <= s.count(" ") <= 5 and not is_vague(s)
    )
    return next(fitting, title)


def _subjects(title: str) -> list[str]:
    """Where a title tends to name its contribution. After "for" or "in" it names the field."""
    *_, means = TITLE_MEANS.split(title)
    return [TITLE_TAIL.sub("", part).strip() for part in (means, *title.split(":"))]


def _introduction(mention: Mention) -> float:
    """How strongly the words around a mention present it as new."""
    if OURS.match(mention.after):
        return 2
    before = mention.before
    weight = 1 if mention.sentence.role in ("abstract", "introduction", "conclusion") else 0.6
    if NAMING.search(before[-60:]):
        return weight * (4 if FIRST_PERSON.search(before) else 2)
    if not PROPOSING.search(before):
        return weight * 1.5 * bool(CLAIMED.search(before[-30:]))
    return weight * (3.5 if DIRECT_OBJECT.search(before) else 2.5 if APPOSITION.search(before) else 1.5)


def _is_announced(term: Term) -> bool:
    """The abstract presents it, under a name of its own."""
    presented = (_introduction(m) > 2 for m in term.prose if m.sentence.role == "abstract")
    return (term.is_proper or bool(term.defined)) and any(presented)


def _is_only_reported(term: Term) -> bool:
    """A coined name with results and no source: some papers name their method only in the experiments."""
    discussed = sum(mention.sentence.role == "experiments" for mention in term.prose)
    is_foreign = term.reference is not None or any(m.sentence.role == "background" for m in term.prose)
    return names.is_coined(term.name) and discussed > 3 and bool(term.labels) and not is_foreign


def _is_background(term: Term) -> bool:
    """The abstract first speaks of it in passing, as of something known."""
    sentence = term.mentions[0].sentence
    return sentence.role == "abstract" and not sentence.first_person and term.mentions[0].start > 4


def _abbreviates(term: Term, title: str) -> bool:
    short = term.name.replace("2", "to")
    return names.is_coined(term.name) and len(short) > 3 and names.expansion(short, title) == title
