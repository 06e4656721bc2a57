"""The words before a name that say how a paper's method stands to it, and how firmly."""

import re

from ablata.schemas.card import Lineage

WORDINGS: dict[Lineage, dict[str, float]] = {
    "EXTENDS": {
        r"extend(?:s|ed|ing)?|extensions? (?:of|to)|generali[sz](?:es?|ing)|generali[sz]ation of": 3,
        r"buil(?:ds?|t|ding) (?:up)?on(?: top of)?|(?:advantages|strengths|benefits) of(?: both)?": 3,
        r"(?:is|are) (?:\w+ )?based on|follows|inspired by|inspiration from|a form of|derived from": 2,
        r"based on|follow(?:ing)?|motivated by|combin(?:es?|ing)|integrat(?:es?|ing)|similar to": 1,
    },
    "IMPROVES": {
        r"(?:variant|version|modification|simplification|improvement)s? (?:of|to)|modifie[sd]|modify": 3,
        r"(?:drawback|limitation|shortcoming|weakness|problem|issue|deficienc)\w* (?:of|with|in)": 3,
        r"improv(?:es?|ing)(?: (?:up)?on| the \w+ of)?|simplif(?:y|ies)|enhanc(?:es?|ing)|compress\w*": 2,
        r"accelerat(?:es?|ing)|speed(?:s|ing)? up|(?:speed|efficiency) of|fix(?:es)?": 2,
    },
    "REPLACES": {
        r"(?:alternative|replacement|substitute) (?:to|for|of)": 3,
        r"replac(?:es?|ing)|instead of|in place of|eschew\w*|dispens\w+ with": 1.5,
        r"unlike|in contrast (?:to|with)|differs? from|different from": 1,
    },
    "ADAPTS": {
        r"adapt(?:s|ed|ing)?|adaptation of": 3,
        r"appl(?:y|ies|ication of)|leverag(?:es?|ing)|borrow\w*": 1,
    },
}
BARE_MENTION: tuple[Lineage, float] = "EXTENDS", 0.3

# A few words can lie between the wording and the name, but no clause boundary.
BETWEEN = r"(?:\s+(?!which|that|by|to|with|for|on|in\b)[^\s.;]+){0,6}?\s*\(?$"
# A wording reaches every member of a list: "combines the advantages of A (...), which ..., and B".
EARLIER_MEMBER = re.compile(
    r"(?: [A-Z][\w-]*)+(?: ?\([^()]*\)| ?\[[^\]]*\])?(?:, which [^,]*)?,? and(?: on| the)? $"
)


def relation_after(text: str) -> tuple[Lineage, float]:
    """Of a name that follows `text`."""
    before = EARLIER_MEMBER.sub(" ", text[-200:])[-90:].lower()
    found = (
        (relation, weight)
        for relation, wordings in WORDINGS.items()
        for wording, weight in wordings.items()
        if re.search(rf"\b(?:{wording}){BETWEEN}", before)
    )
    return max(found, key=lambda pair: pair[1], default=BARE_MENTION)
