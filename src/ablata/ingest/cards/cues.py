"""The wording with which papers claim, complain, admit, promise and fix."""

from ablata.ingest.cards.vocabulary import Cue

FIRST_PERSON = Cue(r"(?:we|our|ours|this (?:paper|work|article|study|note)|the proposed)\b")
PROPOSING = Cue(
    r"(?:we|paper|work|note) (?:\w+ ){0,2}(?:propos|present|introduc|develop|describ|design|defin)\w+,? "
)
FUTURE = Cue(
    r"future (?:\w+ )?(?:works?|research|directions?|stud|investigat|explor|extension|effort)",
    r"(?:in|for) (?:the )?(?:near )?future\b(?! \w+(?:s|ion)\b)|we (?:\w+ )?(?:plan|intend) to|we leave\b",
    r"open (?:research )?(?:problem|question|issue)|remains? (?:open|to be|an? (?:open|area))",
    r"(?:direction|avenue|area|topic|room|potential)s? (?:\w+ )?(?:for|of|to|in) (?:further|pursue|explore|improve)",
    r"(?:interesting|promising|important|possible|viable|exciting) (?:\w+ )?(?:direction|avenue|extension|next step)",
    r"(?:would|will|might|could) (?:also )?be (?:\w+ )?(?:interesting|worth)|further (?:research|work|study) is",
    r"(?:deserves?|warrants?|needs?|requires?) further",
)
PROSPECT = Cue(
    r"(?:could|should|might|may|can) (?:\w+ ){0,2}(?:be (?:\w+ )?)?(?:explor|extend|improv|investigat|appl|combin|benefit)",
    r"we (?:also )?(?:will|would|are (?:\w+ )?interested|aim to|hope)|further (?:improve|research|stud|investigat|explor)",
    r"worth\b|possibilit|(?:could|should) also|remains? (?:to|un)|next step",
)
FAULT = Cue(
    r"suffer|drawback|disadvantage|shortcoming|limitation|weakness|downside|deficienc|bottleneck|unfortunate",
    r"fail(?:s|ed|ing)? to|lack(?:s|ed|ing)?\b|cannot|can not|unable|inabilit|incapable|ignor(?:es?|ed|ing)\b",
    r"neglect|overlook|disregard|struggl|hamper|hinder|imped|impair|prohibit|infeasible|impractical|intractable",
    r"sub-?optimal|inefficien|ineffective|insufficien|inadequa|unsuitable|undesirabl|problematic|poor|detriment",
    r"inaccura|unreliabl|unsatisfact|undertrain|ill-suited|brittle|fragile|notorious|tedious|cumbersome|laborious",
    r"(?:limited|restricted|constrained) (?:by|to|in)\b|(?:limit|restrict)(?:s|ing)? (?:the|its|their|our)",
    r"expensive|costly|time-consuming|deteriorat|degrad|preclud|prone to|vulnerable|unstable|sacrific|hurts?\b",
    r"at the (?:cost|expense)|(?:stuck|trapped) in|(?:issue|problem)s? (?:with|is that)|too \w+|difficult|hard to",
    r"not (?:\w+ )?(?:able|capable|suit\w+|applicable|scal\w+|capture|take into|consider|account|enough|sufficient"
    r"|easy|clear|optimal|competitive|model|exploit|generali[sz]e|handle|support|fully|(?:work|perform) well)",
    r"(?:can|could|is|are) only|only (?:able|allow|model|capture|consider|use|focus|work)|rarely|seldom|no notion",
)
STRAIN = Cue(
    r"only\b|not\b|no\b|none\b|still\b|requir|rel(?:y|ies)\b|limit|restrict|slow|costs?\b|challeng|sensitiv|problem",
    r"issue|worse|overfit|bias|overhead|complex|assum|need|huge|severe|discrepanc|mismatch|unclear|little|fail",
    r"quadratic|intensive|behind|gap\b|burden|hard|wast|redundan|loss of|los(?:es?|t)\b|ha(?:ve|s) to|must|fixed",
    r"computational|substantial|typically|usually|often|manual|hand-?craft|forget|discard|vanish|explod|diverg",
)
CONTRAST = Cue(
    r"however|despite|although|though|but\b|yet\b|nevertheless|nonetheless|unfortunately|^while|^whilst"
)
CONSEQUENCE = Cue(
    r"^(?:this|these|such|thus|hence|therefore|as a result|consequently|moreover|further|second|in addition)"
)
PRIOR_WORK = Cue(
    r"(?:existing|previous|prior|traditional|conventional|current|standard|most|many|these|those|such|their|recent)\b"
    r"(?: [\w-]+){0,3} (?:methods?|models?|approach|works?|stud|techniques?|algorithms?|systems?|architectures?)"
)
FIXING = Cue(
    r"address|overcom|alleviat|mitigat|tackl|solv(?:e|es|ing)\b|resolv|remed(?:y|ies)|fix(?:es)?\b|circumvent",
    r"avoid|eliminat|rectif|to this end|(?:deal|cope) with|does not (?:suffer|require|need|rely)",
)
ADMISSION = Cue(
    r"limitation|drawback|downside|disadvantage|shortcoming|weakness|caveat|unfortunate|fail(?:s|ed|ure)",
    r"worse|underperform|behind|inferior|slower|struggl|cannot|can not|unable|limited (?:by|to|in)|degrad|hurts?\b|poorly",
    r"more expensive|far from|at the (?:cost|expense)|increases? the (?:\w+ )?(?:cost|time)|longer to|los(?:es?) out",
    r"not (?:\w+ )?(?:work|help|improve|scale|outperform|perform|generali|support|handle|match|apply|explor|consider|stud)",
    r"still (?:below|lower|requires|has|suffers)",
)
FINDING = Cue(
    r"we (?:\w+ )?(?:find|found|show|argue|observe|note|conjecture|hypothesi[sz]e|believe|demonstrate)\b"
)
