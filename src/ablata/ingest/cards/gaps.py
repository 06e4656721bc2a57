"""What a paper says is wrong or undone: in its own method, and in the work before it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ablata.ingest.cards import names
from ablata.ingest.cards.cues import (
    ADMISSION,
    CONSEQUENCE,
    CONTRAST,
    FAULT,
    FINDING,
    FIXING,
    FUTURE,
    PRAISE,
    PRIOR_WORK,
    PROPOSING,
    PROSPECT,
    STRAIN,
)
from ablata.ingest.cards.reading import Reading, confidence, item
from ablata.ingest.cards.sentences import Sentence
from ablata.ingest.cards.terms import Term
from ablata.ingest.cards.vocabulary import FUNCTION_WORDS
from ablata.schemas.card import Limitation, Weakness
from ablata.schemas.document import Quote

REFERS_BACK = re.compile(r"\b(?:[Tt]his|[Tt]hese|[Tt]hey|[Tt]heir|[Ii]ts?|[Ss]uch|[Bb]oth)\b")
OUR_SUBJECT = re.compile(r"\b(?:[Oo]ur \w+|[Ww]e|[Tt]he proposed \w+)(?: [\w-]+){0,3} ?$")
YARDSTICK = re.compile(r"\b(?:than|[Uu]nlike|[Cc]ompared (?:to|with)|[Ii]n contrast to) (?:\w+ ){0,2}$")
WHOLE = re.compile(r"(?:[^\sa-z(,]|\(\w\)|[a-z]+[A-Z\d]).*[.?!][”\")]?")
ADMITTED = re.compile(r"(?:limitation|drawback|downside|disadvantage|shortcoming|caveat)s? (?:is|of our)")
OF_OURS = re.compile(r"\w* (?:of|to|with) (?:our|th(?:is|e proposed))\b")
DENIAL = re.compile(
    r"\b(?:not|no|less|without|never|avoids?) (?:\w+ ){0,3}?"
    r"(?:suffer|expensive|costly|severe|limited|restricted|degrad|hurt|sacrific|prone|difficult|worse|expense|limitation)\w*"
)
PLACE_OF_WEAKNESS = {"abstract": 1.5, "introduction": 1.5, "background": 0.8, "method": 0.3}
# What a paper complains of here is what it sets out to fix.
MOTIVATING = ("abstract", "introduction")
MOST_WEAKNESSES = 8


@dataclass(frozen=True)
class Criticism:
    weakness: Weakness
    target: Term | None


def limitations(reading: Reading) -> list[Limitation]:
    found = []
    for position, sentence in _whole(reading):
        future, admitted = future_points(reading, sentence), limitation_points(reading, sentence)
        if max(future, admitted) > 0:
            found.append(
                Limitation(
                    kind="future_work" if future > 0 else "limitation",
                    quote=_with_antecedent(reading, position),
                    confidence=confidence(max(future, admitted)),
                )
            )
    return found


def criticisms(reading: Reading, proposal: Quote | None) -> list[Criticism]:
    """`proposal` is where the paper presents its method, if it has one."""
    scores = {n: weakness_points(reading, n) for n, s in _whole(reading) if not FUTURE.search(s.text)}
    best = sorted((n for n in scores if scores[n] > 0), key=lambda n: -scores[n])[:MOST_WEAKNESSES]
    return [
        _criticism(reading, position, confidence(scores[position]), proposal) for position in sorted(best)
    ]


def _whole(reading: Reading) -> Iterator[tuple[int, Sentence]]:
    """Without the fragments that formulas and floats leave behind."""
    return ((n, s) for n, s in enumerate(reading.sentences) if WHOLE.fullmatch(s.text))


def future_points(reading: Reading, sentence: Sentence) -> float:
    text = sentence.text
    if sentence.role == "appendix" or re.search(r"\bSection \w|:$", text):
        return -1
    closing = sentence.role == "conclusion"
    if not closing and not FUTURE.search(text):
        return -1
    outlook = closing and any(FUTURE.search(other.text) for other in reading.before(sentence))
    return (
        1.8 * bool(FUTURE.search(text))
        + 0.8 * bool(PROSPECT.search(text))
        + 0.6 * closing
        + 0.7 * (outlook or "future" in sentence.heading.lower())
        + 0.3 * bool(re.search(r"\b[Ww]e\b", text))
        - 1.0
        * bool(re.search(r"\b[Ww]e (?:have )?(?:show|found|find|present|propos|introduc|demonstrat)", text))
        - 0.5 * (sentence.role in ("introduction", "background"))
        - 1.65
    )


def limitation_points(reading: Reading, sentence: Sentence) -> float:
    text = _without_denials(sentence.text)
    if re.match(r"(?:\w+ and )?limitations?(?: and [\w ]+)?$", sentence.heading, re.IGNORECASE):
        return 0.7 * min(3, sum(cue.count(text) for cue in (FAULT, STRAIN, ADMISSION))) - 0.5
    in_place = sentence.role in ("method", "experiments", "conclusion")
    if not (admission := in_place and (ADMISSION.search(text) or FAULT.search(text))):
        return -2
    before, after = text[: admission.start()], text[admission.end() :]
    subjects = [term for term, mention in reading.named_in(sentence) if mention.start < admission.start()]
    methods = [term for term in subjects if term in reading.own or _is_prior_method(reading, term)]
    ours = bool(methods and methods[-1] in reading.own) or OUR_SUBJECT.search(before) or OF_OURS.match(after)
    theirs = methods and methods[-1] not in reading.own
    return (
        1.0 * bool(ours)
        - 0.8 * bool(theirs)
        + 0.8 * bool(ADMITTED.match(text, admission.start()))
        - 1.0 * bool(PRAISE.search(after))
        - 1.0 * bool(PROPOSING.search(before) or re.match("In this (?:paper|work)", text))
        + 0.7 * bool(ADMISSION.search(text))
        + 0.7 * bool(CONTRAST.search(text))
        + 0.7 * (sentence.role == "conclusion")
        + 0.3 * reading.is_about_itself(sentence)
        - 0.7 * bool(FIXING.search(text) or re.search(r"\b(?:without|remov\w+|w/o)\b", text))
        - 1.6
    )


def weakness_points(reading: Reading, position: int) -> float:
    sentence = reading.sentences[position]
    if sentence.role not in PLACE_OF_WEAKNESS or not 40 < len(sentence.text) < 600:
        return -5
    text = _without_denials(sentence.text)
    faults, strains = FAULT.count(text), STRAIN.count(text)
    if not faults and not strains:
        return -5
    earlier = reading.before(sentence)
    continues = earlier and CONSEQUENCE.search(text) and FAULT.search(earlier[-1].text)
    return (
        PLACE_OF_WEAKNESS[sentence.role]
        + 1.5 * min(faults, 1)
        + 0.5 * min(max(faults - 1, 0), 2)
        + 0.35 * min(strains, 3)
        + 1.0 * bool(CONTRAST.search(text))
        + 0.5 * bool(PRIOR_WORK.search(text))
        + 0.6 * (_target(reading, position) is not None)
        + 0.6 * bool(continues)
        + 0.6 * (_remedy(reading, position, reach=2) is not None)
        - 0.5 * any(PROPOSING.search(other.text) for other in earlier)
        - 1.5 * (reading.is_about_itself(sentence) and not FINDING.search(text))
        - 1.0 * any(term in reading.own for term, _ in reading.named_in(sentence))
        - 0.9 * bool(FIXING.search(text))
        - 3.4
    )


def _without_denials(text: str) -> str:
    """ "Does not suffer" and "less expensive" are praise. The length is kept, so that offsets hold."""
    return DENIAL.sub(lambda denial: " " * len(denial[0]), text)


def _criticism(reading: Reading, position: int, sureness: float, proposal: Quote | None) -> Criticism:
    sentence = reading.sentences[position]
    target = _target(reading, position)
    subject = item(target, sentence, sureness) if target else None
    if not subject and (opening := next((c for c in sentence.citations if c.start == sentence.start), None)):
        subject = next((reading.cited_work(r, sentence, sureness) for r in opening.references), None)
    remedy = _remedy(reading, position, reach=25 if sentence.role in MOTIVATING else 4)
    weakness = Weakness(
        of=subject,
        quote=sentence.quote,
        addressed_by=remedy.quote if remedy else proposal if sentence.role in MOTIVATING else None,
        confidence=sureness,
    )
    return Criticism(weakness, target)


def _target(reading: Reading, position: int) -> Term | None:
    """The method named before the complaint or, after "it" or "these", in the sentence before."""
    sentence = reading.sentences[position]
    fault = FAULT.search(sentence.text)
    # In "a drawback of X" the name follows the complaint.
    limit = (
        fault.end() + 25 * bool(re.match(r"\w* (?:of|with) ", sentence.text[fault.end() :])) if fault else 80
    )
    for term, mention in reading.named_in(sentence):
        if mention.start < limit and _is_prior_method(reading, term) and not YARDSTICK.search(mention.before):
            return term
    previous = reading.sentences[position - 1]
    if position and previous.paragraph == sentence.paragraph and REFERS_BACK.search(sentence.text[:40]):
        return next((term for term, _ in reading.named_in(previous) if _is_prior_method(reading, term)), None)
    return None


def _is_prior_method(reading: Reading, term: Term) -> bool:
    identified = term.reference is not None or (term.is_proper and len(term.mentions) > 2) or term.defined
    return bool(identified) and term not in reading.own and term.likelihood["method"] > 0.5


def _remedy(reading: Reading, position: int, reach: int) -> Sentence | None:
    """A "To overcome this, we" or a "We propose" within `reach` sentences of a complaint."""
    complaint = reading.sentences[position]
    for sentence in reading.sentences[position + 1 : position + 1 + reach]:
        answers = FIXING.search(sentence.text) or (
            complaint.role in MOTIVATING and PROPOSING.search(sentence.text)
        )
        if answers and sentence.heading == complaint.heading and reading.is_about_itself(sentence):
            return sentence
    return None


def _with_antecedent(reading: Reading, position: int) -> Quote:
    """ "We leave this to future work" says nothing without the sentence before it."""
    sentence, previous = reading.sentences[position], reading.sentences[position - 1]
    content = [word for word in names.WORD.findall(sentence.text.lower()) if word not in FUNCTION_WORDS]
    leans = (
        REFERS_BACK.search(sentence.text.replace("this work", "").replace("this paper", ""))
        and len(content) < 6
    )
    if position and leans and previous.paragraph == sentence.paragraph:
        return reading.document.quote(previous.start, sentence.end)
    return sentence.quote
