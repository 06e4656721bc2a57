"""The wording with which papers claim, complain, admit, promise and fix."""

import re

from ablata.ingest.cards.vocabulary import Cue

FIRST_PERSON = Cue(r"(?:we|our|ours|this (?:paper|work|article|study|note)|the proposed)\b")
PROPOSING = Cue(
    r"(?:we|paper|work|note) (?:\w+ ){0,2}(?:propos|present|introduc|develop|describ|design|defin)\w+,? "
)
FUTURE = Cue(
    r"future (?:\w+ )?(?:works?|research|directions?|stud|investigat|explor|extension|effort)",
    r"(?:in|for) (?:the )?(?:near )?future\b(?! \w+(?:s|ion)\b)|we (?:\w+ )?(?:plan|intend) to|we leave\b",
    r"open (?:research )?(?:problem|question|issue)|remains? (?:open|to be|an? (?:open|area))",
    r"(?:direction|avenue|area|topic|room|potential)s? (?:\w+ )?(?:for|of|to|in) (?:further|pursue"
    r"|explore|improve)",
    r"(?:interesting|promising|important|possible|viable|exciting) (?:\w+ )?(?:direction|avenue|extension"
    r"|next step)",
    r"(?:would|will|might|could) (?:also )?be (?:\w+ )?(?:interesting|worth)",
    r"further (?:research|work|study) is|(?:deserves?|warrants?|needs?|requires?) further",
)
PROSPECT = Cue(
    r"(?:could|should|might|may|can) (?:\w+ ){0,2}(?:be (?:\w+ )?)?(?:explor|extend|improv|investigat"
    r"|appl|combin|benefit)",
    r"we (?:also )?(?:will|would|are (?:\w+ )?interested|aim to|hope)",
    r"further (?:improve|research|stud|investigat|explor)|worth\b|possibilit|(?:could|should) also",
    r"remains? (?:to|un)|next step",
)
FAULT = Cue(
    r"suffer|drawback|disadvantage|shortcoming|limitation|weakness|downside|deficienc|bottleneck|unfortunate",
    r"fail(?:s|ed|ing)? to|lack(?:s|ed|ing)?\b|cannot|can not(?! only)|unable|inabilit|incapable",
    r"ignor(?:es?|ed|ing)\b|neglect|overlook|disregard|struggl|hamper|hinder|imped|impair|prohibit",
    r"infeasible|impractical|intractable|sub-?optimal|inefficien|ineffective|insufficien|inadequa|unsuitable",
    r"undesirabl|problematic|poor|detriment|inaccura|unreliabl|unsatisfact|undertrain|ill-suited|brittle",
    r"fragile|notorious|tedious|cumbersome|laborious|(?:limited|restricted|constrained) (?:by|to|in)\b",
    r"(?:limit|restrict)(?:s|ing)? (?:the|its|their|our)|expensive|costly|time-consuming|deteriorat|degrad",
    r"preclud|prone to|vulnerable|unstable|sacrific|hurts?\b|at the (?:cost|expense)|(?:stuck|trapped) in",
    r"(?:issue|problem)s? (?:with|is that)|too \w+|difficult|hard to",
    r"not (?:\w+ )?(?:able|capable|suit\w+|applicable|scal\w+|capture|take into|consider|account|enough"
    r"|sufficient|easy|clear|optimal|competitive|model|exploit|generali[sz]e|handle|support|fully|(?:work"
    r"|perform) well)",
    r"(?:can|could|is|are) only|only (?:able|allow|model|capture|consider|use|focus|work)|rarely|seldom",
    r"no notion",
)
STRAIN = Cue(
    r"only\b|not\b|no\b|none\b|still\b|requir|rel(?:y|ies)\b|limit|restrict|slow|costs?\b|challeng|sensitiv",
    r"problem|issue|worse|overfit|bias|overhead|complex|assum|need|huge|severe|discrepanc|mismatch|unclear",
    r"little|fail|quadratic|intensive|behind|gap\b|burden|hard|wast|redundan|loss of|los(?:es?|t)\b",
    r"ha(?:ve|s) to|must|fixed|computational|substantial|typically|usually|often|manual|hand-?craft|forget",
    r"discard|vanish|explod|diverg",
)
CONTRAST = Cue(
    r"however|despite|although|though|but\b|yet\b|nevertheless|nonetheless|unfortunately|^while|^whilst"
)
CONSEQUENCE = Cue(
    r"^(?:this|these|such|thus|hence|therefore|as a result|consequently|moreover|further|second|in addition)"
)
PRIOR_WORK = Cue(
    r"(?:existing|previous|prior|traditional|conventional|current|standard|most|many|these|those|such"
    r"|their|recent)\b(?: [\w-]+){0,3} (?:methods?|models?|approach|works?|stud|techniques?|algorithms?"
    r"|systems?|architectures?)"
)
FIXING = Cue(
    r"address|overcom|alleviat|mitigat|tackl|solv(?:e|es|ing)\b|resolv|remed(?:y|ies)|fix(?:es)?\b",
    r"circumvent|avoid|eliminat|rectif|to this end|(?:deal|cope) with|does not (?:suffer|require|need|rely)",
)
ADMISSION = Cue(
    r"limitation|drawback|downside|disadvantage|shortcoming|weakness|caveat|unfortunate|fail(?:s|ed|ure)",
    r"worse|underperform|behind|inferior|slower|struggl|cannot|can not(?! only)",
    r"unable|limited (?:by|to|in)|degrad",
    r"hurts?\b|poorly|more expensive|far from|at the (?:cost|expense)|increases? the (?:\w+ )?(?:cost|time)",
    r"longer to|los(?:es?) out",
    r"not (?:\w+ )?(?:work|help|improve|scale|outperform|perform|generali|support|handle|match|apply"
    r"|explor|consider|stud)",
    r"still (?:below|lower|requires|has|suffers)",
)
FINDING = Cue(
    r"we (?:\w+ )?(?:find|found|show|argue|observe|note|conjecture|hypothesi[sz]e|believe|demonstrate)\b"
)
PRAISE = Cue(r"outperform|better|faster|robust|improve[sd]\b|superior|comparabl|competitive|effective\b")
REFERS_BACK = re.compile(r"\b(?:[Tt]his|[Tt]hese|[Tt]hey|[Tt]heir|[Ii]ts?|[Ss]uch|[Bb]oth)\b")
DENIAL = re.compile(
    r"\b(?:not|no|less|without|never|avoids?) (?:\w+ ){0,3}?"
    r"(?:suffer|expensive|costly|severe|limited|restricted|degrad|hurt|sacrific|prone"
    r"|difficult|worse|expense|limitation)\w*"
)


def without_denials(text: str) -> str:
    """ "Does not suffer" and "less expensive" are praise. The length is kept, so that offsets hold."""
    return DENIAL.sub(lambda denial: " " * len(denial[0]), text)
