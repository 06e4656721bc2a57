r"""`\if ... \else ... \fi`: papers keep whole drafts in the branch that is not printed."""

import operator
import re
from collections.abc import Callable

from ablata.ingest.formats.latex.tokens import Stream, Tokens, commands

Meaning = Callable[[str], Tokens | None]
"""A macro's body, or None if the paper has not defined it."""

# Their tests need a typesetter, and the other branch is nearly always the ordinary case.
_TAKEN_AS_FALSE = commands("iffalse ifdim ifodd ifcase ifcat ifmmode ifvmode ifcsname ifvoid")
_COMPARISON = re.compile(r"\s*([<=>])\s*([0-9]{1,9})")
_OPERATORS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


def follow(token: str, stream: Stream, flags: dict[str, bool], meaning: Meaning) -> bool:
    """Acts on a token that belongs to a conditional or sets a flag, and says whether it was one."""
    if token == "\\else":
        _skip_branch(stream, ends=("\\fi",))
    elif _is_if(token):
        if not _holds(token, stream, flags, meaning):
            _skip_branch(stream, ends=("\\fi", "\\else"))
    elif token.endswith(("true", "false")):
        flags[token[1:].removesuffix("true").removesuffix("false")] = token.endswith("true")
    else:
        return token == "\\fi"
    return True


def _holds(token: str, stream: Stream, flags: dict[str, bool], meaning: Meaning) -> bool:
    def operand() -> str | None:
        word = stream.word()
        body = meaning(word) if word.startswith("\\") else [word]
        return None if body is None else "".join(body).strip()

    if token == "\\ifdefined":
        return operand() is not None
    if token in ("\\ifx", "\\if"):
        return operand() == operand()
    if token == "\\ifnum":
        left, right = operand() or "", stream.skip(_COMPARISON)
        return bool(right and left.isdecimal() and _OPERATORS[right[1]](float(left), int(right[2])))
    # A flag of the style file, such as \ifcvprfinal, is as in the published paper.
    return token not in _TAKEN_AS_FALSE and flags.get(token[3:], True)


def _is_if(token: str) -> bool:
    return token.startswith("\\if") and token not in ("\\iff", "\\ifthenelse", "\\iftoggle")


def _skip_branch(stream: Stream, ends: tuple[str, ...]) -> None:
    depth = 0
    for distance, token in enumerate(reversed(stream.rest), start=1):
        if depth == 0 and token in ends:
            del stream.rest[-distance:]
            return
        depth += _is_if(token) - (token == "\\fi")
