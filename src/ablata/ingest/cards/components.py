"""The parts of its method that a paper claims as its own."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ablata.ingest.cards import names
from ablata.ingest.cards.reading import Reading, confidence
from ablata.ingest.cards.sentences import Sentence
from ablata.schemas.card import Item

CLAIMING = re.compile(
    r"\b(?:(?:propos|introduc|design|develop|devis|present)(?:e|es|s|ed|ing)?|add(?:s|ing)?|novel|new|called|call|named"
    r"|termed|dubbed|namely,?|consists? of|composed of)\s+(?:(?:it|this|an?|the|two|three|novel|new|simple|effective) )*[“\"]?"
)
ANNOUNCING = re.compile(r"\b(?:two|three|four)(?: [\w-]+){1,4}(?::|, namely,?|, i\.e\.,?) (.*)")
REMOVED = re.compile(r"^(?:w/o|without|no|[-–−+])\s*(.+)", re.IGNORECASE)
CHUNK = re.compile(r"[A-Za-z][\w\-–]*(?: [A-Za-z][\w\-–]*){0,5}")
# Words that name a section or a kind of thing, never one thing.
VAGUE = names.GENERIC_HEADS | names.words(
    """overview overall problem formulation definition statement notation setup setting detail analysis complexity
    discussion objective loss function optimization learning inference input output layer network neural deep
    motivation background preliminary property proof convergence theory theoretical example summary methodology
    structure module component mechanism strategy procedure design representation way type general main case
    comparison relation application extension parameter hyperparameter encoder decoder description idea step
    pre-training pretraining fine-tuning finetuning state-of-the-art class family version solution prediction"""
)
OPTIONAL_HEAD = re.compile(
    r" (?:mechanism|module|layer|block|strategy|approach|method|technique|scheme|component)s?$", re.I
)
THRESHOLD = 4.0
MOST = 5


@dataclass
class Candidate:
    spellings: list[str] = field(default_factory=list)
    origins: set[str] = field(default_factory=set)


def components(reading: Reading) -> list[Item]:
    candidates: defaultdict[str, Candidate] = defaultdict(Candidate)
    for origin, phrase in _phrases(reading):
        name = _clean(phrase)
        if name:
            candidate = candidates[_stems(OPTIONAL_HEAD.sub("", name))]
            candidate.spellings.append(name)
            candidate.origins.add(origin)
    stemmed = [(sentence, _stems(sentence.text)) for sentence in reading.sentences]
    terms = {names.key_of(spelling): term for term in reading.terms for spelling in term.spellings}

    scored = []
    for stems, candidate in candidates.items():
        said = [sentence for sentence, text in stemmed if stems in text]
        term = next(filter(None, (terms.get(names.key_of(name)) for name in candidate.spellings)), None)
        if said and term not in reading.own[:1]:
            borrowed = term is not None and (term.reference is not None or term.likelihood["dataset"] > 0.4)
            score = points(reading, candidate, said) - 2.0 * borrowed - 1.5 * (stems.count(" ") < 3)
            scored.append(
                (score - THRESHOLD, stems, [*candidate.spellings, *(term.defined if term else [])], said)
            )

    found: dict[str, Item] = {}
    for surplus, stems, spellings, said in sorted(scored, key=lambda entry: -entry[0]):
        if surplus > 0 and len(found) < MOST and not any(stems in other or other in stems for other in found):
            name, *aliases = {names.key_of(spelling): spelling for spelling in spellings}.values()
            quote = max(said, key=lambda sentence: _explains(reading, sentence)).quote
            found[stems] = Item(name=name, aliases=aliases, quote=quote, confidence=confidence(surplus))
    return list(found.values())


def points(reading: Reading, candidate: Candidate, said: list[Sentence]) -> float:
    roles = {sentence.role for sentence in said}
    return (
        2.0 * ("heading" in candidate.origins)
        + 1.7 * ("claimed" in candidate.origins)
        + 1.5 * ("listed" in candidate.origins)
        + 1.2 * ("defined" in candidate.origins)
        + 1.5 * ("removed" in candidate.origins)
        + 0.6 * math.log(min(len(said), 12))
        + 0.5 * len(roles & {"abstract", "introduction", "conclusion", "method"})
        + 0.7 * any("ablat" in sentence.heading.lower() for sentence in said)
        + 0.3 * any(map(reading.is_about_itself, said))
    )


def _phrases(reading: Reading) -> Iterator[tuple[str, str]]:
    """Where components tend to be named, and the words found there."""
    for heading in dict.fromkeys(s.heading for s in reading.sentences if s.role == "method"):
        yield "heading", heading.rpartition(":")[2]
    for sentence in reading.sentences:
        if sentence.role == "method" and _is_run_in_heading(reading, sentence):
            yield "heading", sentence.text
        if sentence.role in ("abstract", "introduction", "method", "conclusion"):
            passive = re.search(r"\b(?:is|are) (?:\w+ )?(?:proposed|designed|introduced)", sentence.text)
            if reading.is_about_itself(sentence) or passive:
                yield from _claims(sentence.text)
    for label in reading.labels:
        if removed := REMOVED.match(label.text):
            yield "removed", removed[1]


def _claims(text: str) -> Iterator[tuple[str, str]]:
    for claim in CLAIMING.finditer(text):
        yield "claimed", _noun_phrase(text[claim.end() :])
    if listing := ANNOUNCING.search(text):
        for part in re.split(r",? and |[,;] ", re.sub(r"\([^()]*\)|\d\)", "", listing[1])):
            yield "listed", _noun_phrase(re.sub(r"^\s*(?:an?|the) ", "", part).strip())
    for _, long in names.definitions(text):
        yield "defined", long


def _noun_phrase(text: str) -> str:
    chunk = CHUNK.match(text)
    kept: list[str] = []
    for word in chunk[0].split() if chunk else ():
        if word.lower() in names.FUNCTION_WORDS or word in ("called", "named", "based", "termed"):
            break
        kept.append(word)
    return " ".join(kept)


def _is_run_in_heading(reading: Reading, sentence: Sentence) -> bool:
    opens = reading.document.blocks[sentence.paragraph].start == sentence.start
    return opens and sentence.text.count(" ") < 5 and not re.search(r"[\d,=:]", sentence.text)


def _clean(phrase: str) -> str:
    found = re.sub(r"\([^()]*\)", "", phrase).strip(" .:").split()
    while found and found[0].lower() in names.FUNCTION_WORDS | names.MODIFIERS:
        del found[0]
    plain = [word.lower() for word in found]
    vague = all({word, word.removesuffix("s")} & (VAGUE | names.FUNCTION_WORDS) for word in plain)
    return "" if vague or len(found) > 6 else " ".join(found)


def _stems(text: str) -> str:
    """Spaced so that `in` finds whole words, singular or plural, with or without hyphens."""
    return " " + re.sub(r"s?(?:[\W_]+|$)", " ", text.lower()).strip() + " "


def _explains(reading: Reading, sentence: Sentence) -> float:
    return (
        bool(CLAIMING.search(sentence.text))
        + reading.is_about_itself(sentence)
        + (sentence.role in ("abstract", "introduction", "method"))
        + bool(re.search(r"\b(?:to|which|that|by) [a-z]+", sentence.text))
        - 3 * (not 60 < len(sentence.text) < 450)
    )
