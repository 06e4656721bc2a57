"""The phrases that might name a component, each with the kind of place where it was found."""

import re
from collections.abc import Iterator
from typing import Literal

from ablata.ingest.cards import names
from ablata.ingest.cards.cues import FIXING, PROPOSING
from ablata.ingest.cards.reading import Reading
from ablata.ingest.cards.sentences import Sentence
from ablata.ingest.cards.vocabulary import FUNCTION_WORDS, MODIFIERS, is_vague

Origin = Literal[
    "heading",
    "studied",
    "proposed",
    "remedy",
    "claimed",
    "used",
    "referred",
    "listed",
    "defined",
    "removed",
    "variant",
]

FILLER = (
    r"(?:(?:it|this|an?|the|two|three|novel|new|simple|effective|efficient|additional|our|yet|but|as),? )*"
    r"“?"
)
CLAIMING = re.compile(
    r"\b(?:(?:propos|introduc|design|develop|devis|present)(?:e|es|s|ed|ing)?|novel|new|call(?:ed)?"
    r"|named|termed"
    rf"|dubbed|namely,?|refer(?:red)? to(?: \w+)? as|consists? of|composed of) {FILLER}"
)
PROPOSED = re.compile(rf"\b[Ww]e (?:\w+ )?(?:propose|introduce|design|devise|develop) {FILLER}")
EXPLAINED = re.compile(r"(?: \([^()]*\))?(?:,| that| which| to | of | into )")
USING = re.compile(
    r"\b(?:(?:us|employ|adopt|appl|leverag|incorporat|utiliz|add)(?:e|es|s|y|ies|ing)?|with an?|via|through"
    rf"|(?:effect|impact|importance|effectiveness|role) of) {FILLER}"
)
PASSIVE = re.compile(
    r"\b(?:[Aa]n?|[Tt]he) ((?:[\w-]+ ){1,5})(?:\([\w-]+\) )?(?:is|are) (?:\w+ )?(?:propos|design|introduc)"
)
ANNOUNCING = re.compile(r"\b(?:two|three|four)(?: [\w-]+){1,4}(?::|, namely,?|, i\.e\.,?) (.*)")
REMOVED = re.compile(r"(?:w/o|without|\bno|^[-–−+]) ?(.+)", re.IGNORECASE)
CHUNK = re.compile(r"[A-Za-z][\w\-–]*(?: [A-Za-z][\w\-–]*){0,5}")
# With no tagger of parts of speech, a phrase ends at a function word or at what looks like a verb.
VERB = re.compile(
    r"called|named|based|termed|(?:allow|enable|improve|help|provide|make|achieve|lead|result|consist)s?"
)
# A heading such as "Formulation of X" or "Training X" is about X, and names no part of it.
NOT_A_NAME = re.compile(
    r"[?=\[]|^(?:\w+(?:ion|is|ison|ls|w) (?:of|with)|comparing|(?:pre-?)?training) ", re.IGNORECASE
)
MECHANISM = re.compile(
    r"(?:attention|loss|objective|module|mechanism|layer|block|encoding|embedding|schedule|[sz]ation|sampling"
    r"|pooling|convolution|gat(?:e|ing)|unit|term|strategy|augmentation|masking|distillation|connection|head"
    r"|fusion|correction|sharing|decay|clipping|branch|penalty|constraint|aggregation|normalizer)s?$",
    re.IGNORECASE,
)
ABLATION = re.compile(r"ablat|effect|impact|importance|influence|analysis of", re.IGNORECASE)


def phrases(reading: Reading) -> Iterator[tuple[Origin, str, Sentence]]:
    heading = None
    for sentence in reading.sentences:
        if sentence.heading != heading and sentence.role in ("method", "experiments"):
            heading = sentence.heading
            for part in re.split(
                r"[:–—] |[()]| vs\.? ", re.sub(r"^(?:\w+ )?(?:effect|impact)\w* of ", "", heading, flags=re.I)
            ):
                yield "heading" if sentence.role == "method" else "studied", part, sentence
        if sentence.role in ("abstract", "introduction", "method", "conclusion"):
            yield from ((origin, phrase, sentence) for origin, phrase in _in_prose(reading, sentence))
    for variant in reading.own[1:]:
        if variant.is_proper and (
            named := next((m for m in variant.prose if PROPOSING.search(m.before)), None)
        ):
            yield "variant", variant.name, named.sentence
    for label in reading.labels:
        if removed := REMOVED.search(label.text):
            yield "removed", removed[1], label


def clean(phrase: str) -> str:
    """Empty if nothing particular is left."""
    found = re.sub(r"\([^()]*\)|[“”\"()]", "", phrase).strip(" .:,").split()
    while found and found[0].lower() in FUNCTION_WORDS | MODIFIERS:
        del found[0]
    name = " ".join(found)
    return "" if is_vague(name) or len(found) > 6 or len(name) < 3 or NOT_A_NAME.search(name) else name


def _in_prose(reading: Reading, sentence: Sentence) -> Iterator[tuple[Origin, str]]:
    text = sentence.text
    yield from (("claimed", passive[1]) for passive in PASSIVE.finditer(text))
    if sentence.role != "introduction" or reading.is_about_itself(sentence):
        yield from (("defined", long) for _, long in names.definitions(text))
    if not reading.is_about_itself(sentence):
        return
    referred = (
        _noun_phrase(text[cue.end() :]) for cue in re.finditer(r"\b(?:[Tt]he|[Oo]ur|proposed) ", text)
    )
    yield from (("referred", phrase) for phrase in referred if " " in phrase and MECHANISM.search(phrase))
    yield from (("claimed", _noun_phrase(text[cue.end() :])) for cue in CLAIMING.finditer(text))
    for cue in PROPOSED.finditer(text) if sentence.role != "conclusion" else ():
        phrase = _noun_phrase(text[cue.end() :])
        if EXPLAINED.match(text, cue.end() + len(phrase)):
            yield "proposed", phrase
        if FIXING.search(text[: cue.start()]):
            yield "remedy", phrase
    yield from (("used", _noun_phrase(text[cue.end() :])) for cue in USING.finditer(text))
    if listing := ANNOUNCING.search(text):
        for part in re.split(r",? and |[,;] ", re.sub(r"\([^()]*\)|\d\)", "", listing[1])):
            yield "listed", _noun_phrase(re.sub(r"^\s*(?:an?|the) ", "", part).strip())


def _noun_phrase(text: str) -> str:
    chunk = CHUNK.match(text)
    kept: list[str] = []
    for word in chunk[0].split() if chunk else ():
        if word.lower() in FUNCTION_WORDS or (kept and VERB.fullmatch(word)):
            break
        kept.append(word)
    return " ".join(kept)
