"""What a paper says is wrong or undone: in its own method, and in the work before it."""

import re
from dataclasses import dataclass

from ablata.ingest.cards import names
from ablata.ingest.cards.glossary import Term
from ablata.ingest.cards.reading import Reading, confidence, item
from ablata.ingest.cards.sentences import Sentence
from ablata.schemas.card import Limitation, Weakness
from ablata.schemas.document import Quote


def cue(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(alternatives)})", re.IGNORECASE)


FUTURE = cue(
    r"future (?:work|research|direction|stud|investigat|explor|extension|effort)|(?:in|for) (?:the )?future\b",
    r"we (?:\w+ )?(?:plan|intend|hope) to|open (?:problem|question)|remains? (?:open|to be|an area)|next steps?",
    r"(?:direction|avenue|area|topic|room)s? (?:\w+ )?(?:for|of|to) (?:further|research|pursue|explore|improve)",
    r"(?:interesting|promising|important|possible|research|exciting) (?:direction|avenue|extension)",
    r"would be (?:\w+ )?(?:interesting|worth)|(?:deserves?|warrants?|needs?|requires?) further|we leave\b",
)
PROSPECT = cue(
    r"(?:could|should|might|may|can) (?:\w+ )?be (?:\w+ )?(?:explored|extended|improved|investigated|applied|combined)",
    r"we (?:will|would like|are (?:\w+ )?interested|aim to)|further (?:improve|research|stud|investigat|explor|work)",
    r"worth\b|potential(?:ly)? |possibilit",
)
FAULT = cue(
    r"suffer|drawback|disadvantage|shortcoming|limitation|weakness|downside|deficienc|bottleneck|unfortunate",
    r"fail(?:s|ed|ing)? to|lack(?:s|ed|ing)?\b|cannot|can not|unable|inabilit|incapable|ignor(?:es?|ed|ing)\b",
    r"neglect|overlook|disregard|struggl|hamper|hinder|impair|prohibit|infeasible|impractical|intractable",
    r"sub-?optimal|inefficien|ineffective|insufficien|inadequa|unsuitable|undesirabl|problematic|poor|detriment",
    r"(?:limited|restricted|constrained) (?:by|to|in)\b|limits? (?:the|its|their)|expensive|costly|time-consuming",
    r"deteriorat|degrad|preclud|prone to|vulnerable|unstable|sacrific|at the (?:cost|expense)",
    r"not (?:\w+ )?(?:able|capable|suitable|applicable|scal\w+|capture|take into|consider|account|enough|sufficient)",
    r"(?:issue|problem)s? (?:with|is that)|too (?:\w+)|difficult|hard to",
)
STRAIN = cue(
    r"only\b|not\b|no\b|still\b|requir|rel(?:y|ies)\b|limit|restrict|slow|costs?\b|challeng|sensitiv|problem|issue",
    r"worse|hurt|overfit|bias|overhead|complex|assum|need|large|huge|severe|discrepanc|mismatch|unclear|little|fail",
    r"quadratic|intensive|behind|gap\b|burden|hard|tedious|wast|redundan|loss of|los(?:es?|t)\b",
)
CONTRAST = cue(
    r"however|despite|although|though|but\b|yet\b|nevertheless|nonetheless|unfortunately|^while|^whilst"
)
PRIOR_WORK = cue(
    r"(?:existing|previous|prior|traditional|conventional|current|standard|most|these|those|such|their|recent)\b"
    r"(?: [\w-]+){0,3} (?:methods?|models?|approach|works?|stud|techniques?|algorithms?|systems?|architectures?)"
)
FIXING = cue(
    r"address|overcom|alleviat|mitigat|tackl|solv(?:e|es|ing)\b|resolv|remed(?:y|ies)|fix(?:es)?\b|circumvent",
    r"avoid|eliminat|rectif|to this end|(?:deal|cope) with|does not (?:suffer|require|need|rely)",
)
ADMISSION = cue(
    r"limitation|drawback|downside|disadvantage|shortcoming|weakness|caveat|unfortunate|fail(?:s|ed|ure)",
    r"worse|underperform|behind|inferior|slower|struggl|cannot|unable|limited|(?:have|did|do) not (?:yet )?(?:explor|consider|stud)",
    r"do(?:es)? not (?:\w+ )?(?:work|help|improve|scale|outperform|perform|generali|support|handle)",
)
REFERS_BACK = re.compile(r"\b(?:[Tt]his|[Tt]hese|[Tt]hey|[Tt]heir|[Ii]ts?|[Ss]uch|[Bb]oth)\b")
PLACE_OF_WEAKNESS = {"abstract": 1.5, "introduction": 1.5, "background": 0.8, "method": 0.3}
MOST_WEAKNESSES = 8


@dataclass(frozen=True)
class Criticism:
    weakness: Weakness
    target: Term | None


def limitations(reading: Reading) -> list[Limitation]:
    found = []
    for position, sentence in enumerate(reading.sentences):
        future, admitted = future_points(sentence), limitation_points(reading, sentence)
        if max(future, admitted) > 0:
            found.append(
                Limitation(
                    kind="future_work" if future > 0 else "limitation",
                    quote=_with_antecedent(reading, position),
                    confidence=confidence(max(future, admitted)),
                )
            )
    return found


def criticisms(reading: Reading) -> list[Criticism]:
    scores = {n: weakness_points(reading, n) for n in range(len(reading.sentences))}
    best = sorted((n for n in scores if scores[n] > 0), key=lambda n: -scores[n])[:MOST_WEAKNESSES]
    return [_criticism(reading, position, confidence(scores[position])) for position in sorted(best)]


def future_points(sentence: Sentence) -> float:
    if sentence.role == "appendix" or re.search(r"\bSection \w", sentence.text):
        return -1
    closing = sentence.role == "conclusion"
    return 2 * bool(FUTURE.search(sentence.text)) + closing * 1.3 * bool(PROSPECT.search(sentence.text)) - 1


def limitation_points(reading: Reading, sentence: Sentence) -> float:
    text = sentence.text
    if "limitation" in sentence.heading.lower() and sentence.role in (
        "conclusion",
        "appendix",
        "experiments",
    ):
        return 0.7 * len(FAULT.findall(text) + STRAIN.findall(text) + ADMISSION.findall(text)) - 0.5
    admission = ADMISSION.search(text)
    if not admission or sentence.role not in ("method", "experiments", "conclusion"):
        return -1
    subjects = [term for term, mention in reading.named_in(sentence) if mention.start < admission.start()]
    ours = bool(subjects) and subjects[-1] in reading.own
    ours |= bool(re.search(r"\b(?:[Oo]ur \w+|[Ww]e (?:\w+ )?)(?: [\w-]+){0,3} ?$", text[: admission.start()]))
    ours |= bool(re.match(r"\w* (?:of|to|with) (?:our|th(?:is|e proposed))\b", text[admission.end() :]))
    return 1.5 * ours + 0.8 * bool(CONTRAST.search(text)) + 1.0 * (sentence.role == "conclusion") - 1.7


def weakness_points(reading: Reading, position: int) -> float:
    sentence = reading.sentences[position]
    text = sentence.text
    if sentence.role not in PLACE_OF_WEAKNESS or not 40 < len(text) < 600 or FUTURE.search(text):
        return -1
    faults, strains = len(FAULT.findall(text)), len(STRAIN.findall(text))
    finding = re.search(r"\b[Ww]e (?:\w+ )?(?:find|found|show|argue|observe|note|conjecture)\b", text)
    own = any(term in reading.own for term, _ in reading.named_in(sentence))
    return (
        PLACE_OF_WEAKNESS[sentence.role]
        + 1.5 * min(faults, 1)
        + 0.5 * min(max(faults - 1, 0), 2)
        + 0.4 * min(strains, 3)
        + 1.2 * bool(CONTRAST.search(text))
        + 0.5 * bool(PRIOR_WORK.search(text))
        + 0.5 * (_target(reading, position) is not None)
        - 1.5 * (reading.is_about_itself(sentence) and not finding)
        - 1.0 * own
        - 1.2 * bool(FIXING.search(text))
        - 3.6
    )


def _criticism(reading: Reading, position: int, sureness: float) -> Criticism:
    sentence = reading.sentences[position]
    target = _target(reading, position)
    subject = item(target, sentence, sureness) if target else None
    if not subject and (opening := next((c for c in sentence.citations if c.start == sentence.start), None)):
        subject = next((reading.cited_work(r, sentence, sureness) for r in opening.references), None)
    weakness = Weakness(
        of=subject, quote=sentence.quote, addressed_by=_remedy(reading, position), confidence=sureness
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
        if mention.start < limit and _is_prior_method(reading, term):
            return term
    previous = reading.sentences[position - 1]
    if position and previous.paragraph == sentence.paragraph and REFERS_BACK.search(sentence.text[:40]):
        return next((term for term, _ in reading.named_in(previous) if _is_prior_method(reading, term)), None)
    return None


def _is_prior_method(reading: Reading, term: Term) -> bool:
    identified = term.reference is not None or (term.is_proper and len(term.mentions) > 2) or term.defined
    return bool(identified) and term not in reading.own and term.likelihood["method"] > 0.5


def _remedy(reading: Reading, position: int) -> Quote | None:
    """ "To overcome this, we ...", soon after the complaint."""
    complaint = reading.sentences[position]
    for sentence in reading.sentences[position + 1 : position + 4]:
        if sentence.heading == complaint.heading and reading.is_about_itself(sentence):
            opens = re.search(r"\b(?:[Ww]e (?:\w+ )?(?:propose|introduce|present))", sentence.text)
            adjacent = sentence is reading.sentences[position + 1]
            return sentence.quote if FIXING.search(sentence.text) or (opens and adjacent) else None
    return None


def _with_antecedent(reading: Reading, position: int) -> Quote:
    """ "We leave this to future work" says nothing without the sentence before it."""
    sentence, previous = reading.sentences[position], reading.sentences[position - 1]
    content = [word for word in names.WORD.findall(sentence.text.lower()) if word not in names.FUNCTION_WORDS]
    leans = (
        REFERS_BACK.search(sentence.text.replace("this work", "").replace("this paper", ""))
        and len(content) < 9
    )
    if position and leans and previous.paragraph == sentence.paragraph:
        return reading.document.quote(previous.start, sentence.end)
    return sentence.quote
