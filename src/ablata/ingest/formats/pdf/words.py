"""Joins lines into running text, mending the words that a line's end has broken."""

import re
from collections.abc import Iterable
from itertools import pairwise

from ablata.ingest.formats.pdf.glyphs import RAISED_DIGITS
from ablata.ingest.formats.pdf.lines import Line
from ablata.schemas.document import PageRun

_PUNCTUATION = str.maketrans(dict.fromkeys(".,;:()[]“”\"’'?!/", " "))
_PREFIXES = {"non", "pre", "sub", "low", "top", "one", "two", "few", "per", "self"}
_COMPOUNDING = {"based", "wise", "level", "specific", "aware", "free", "scale", "driven", "range", "term"}
_BROKEN = re.compile(r"[^\W\d_]+(?=-$)")
_REST = re.compile(r"[^\W\d_]+")
_OPEN_LINK = re.compile(r"(?:https?:|www\.)\S*[/._=-]$|https?:$")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")
_MARK = rf"[{RAISED_DIGITS}]+(?:,[{RAISED_DIGITS}]+)*"
_FOOTNOTE_MARK = re.compile(
    rf"(?=[{RAISED_DIGITS}])(?:(?<=[A-Za-z]{{3}})|(?<=\S[.,;:?”])|(?<=[\w.]{{3}}[)\]])){_MARK}(?![\w/-])"
)


def without_marks(text: str) -> str:
    """Drops footnote marks, but not the exponent of R² or 10⁵."""
    return text if text.isascii() else _FOOTNOTE_MARK.sub("", text)


class Joiner:
    """The document's own spelling says whether a hyphen at the end of a line belongs to the word."""

    def __init__(self, lines: Iterable[Line]) -> None:
        text = " ".join(line.text if line.text[-1] != "-" else line.text + "\0" for line in lines)
        tokens = set(text.replace("-\0 ", "\0").lower().translate(_PUNCTUATION).split())
        compounds = [token.split("-") for token in tokens if "-" in token]
        self._words = tokens.union(_PREFIXES, *compounds)
        self._pairs = {pair for parts in compounds for pair in pairwise(parts)}

    def join(self, texts: Iterable[str]) -> str:
        joined = ""
        for text in texts:
            joined = self._ready_for(joined, text) + text
        return joined

    def join_pages(self, lines: list[Line], *, keep_marks: bool) -> tuple[str, list[PageRun]]:
        joined, runs = "", list[PageRun]()
        for line in lines:
            text = line.text if keep_marks else without_marks(line.text)
            joined = self._ready_for(joined, text)
            if not runs or runs[-1].page != line.page:
                runs.append(PageRun(start=len(joined), page=line.page))
            joined += text
        return joined, runs

    def _ready_for(self, text: str, following: str) -> str:
        if not text or (_UNSPACED.match(text[-1]) and _UNSPACED.match(following)):
            return text
        if text[-1] not in "-–—/.:_=":
            return text + " "
        word = text.rpartition(" ")[2]
        if _OPEN_LINK.search(word):
            return (
                text if word[-1] != "." or following[:1].islower() or following[:1].isdigit() else text + " "
            )
        if (
            word[-1] in ".:_="
            or len(word) == 1
            or (word[-1] == "-" and following.startswith(("and ", "or ")))
        ):
            return text + " "
        head, tail = _BROKEN.search(word[-30:]), _REST.match(following)
        chained = "-" in word[:-1] or bool(tail and following.startswith("-", tail.end()))
        return text[:-1] if head and tail and self._is_one_word(head[0], tail[0], chained) else text

    def _is_one_word(self, head: str, tail: str, chained: bool) -> bool:
        """`chained`: there are more hyphens in it, as in "end-to-end"."""
        first, second = head.lower(), tail.lower()
        if (first, second) in self._pairs:
            return False
        if first + second in self._words:
            return True
        if len(head) < 2 or head.isupper() != tail[0].isupper():
            return False
        if first not in self._words or not (second in self._words or second in _COMPOUNDING):
            return True
        return not (chained or (len(second) > 3 and (len(first) > 3 or first in _PREFIXES)))
