"""Best-first snowballing: search, then follow the references and citations of the best papers so far."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from ablata.ingest.cards.vocabulary import FUNCTION_WORDS
from ablata.ingest.remote.scholar import Direction, Entry

STEM_LETTERS = 6
# The search's hit of this rank counts half as much as its first.
HALF_RANK = 10
IN_ABSTRACT = 0.6
# Above zero, because a field's ancestors are older than its vocabulary.
OFF_TOPIC = 0.2
PASSING_MENTION = 0.25
FAME = 0.25


@dataclass
class Candidate:
    entry: Entry
    via: Literal["search"] | Direction
    match: float
    """How much of the topic its title and abstract name, from 0 to 1."""
    support: float = 0.0
    """From the search's ranking, and from links to papers on the topic."""

    @property
    def score(self) -> float:
        fame = 1 + FAME * math.log10(1 + self.entry.citations)
        return (OFF_TOPIC + self.match) * math.log1p(self.support) * fame


class Snowball:
    def __init__(self, topic: str, hits: list[Entry]) -> None:
        self._topic = _stems(topic)
        self._candidates: dict[str, Candidate] = {}
        for rank, hit in enumerate(hits):
            self._support(hit, "search", HALF_RANK / (HALF_RANK + rank))

    def ranking(self) -> list[Candidate]:
        return sorted(self._candidates.values(), key=lambda one: (-one.score, one.entry.id))

    def roll(self, linked: Callable[[str, Direction], list[Entry]], width: int) -> Iterator[None]:
        """One step for each request. Ends when the best `width` papers have all been followed."""
        followed: set[str] = set()
        while best := next((one for one in self.ranking()[:width] if one.entry.id not in followed), None):
            followed.add(best.entry.id)
            for direction in get_args(Direction):
                for entry in linked(best.entry.id, direction):
                    strength = 1 if entry.influential else PASSING_MENTION
                    self._support(entry, direction, strength * best.match)
                yield

    def _support(self, entry: Entry, via: Literal["search"] | Direction, amount: float) -> None:
        if entry.id not in self._candidates:
            self._candidates[entry.id] = Candidate(entry, via, self._match(entry))
        self._candidates[entry.id].support += amount

    def _match(self, entry: Entry) -> float:
        title, abstract = _stems(entry.work.title), _stems(entry.abstract)
        named = len(self._topic & title) + IN_ABSTRACT * len(self._topic & abstract - title)
        return named / max(len(self._topic), 1)


def _stems(text: str) -> set[str]:
    """A hyphenated word counts both whole and in parts, so that "pre-training" meets "pretraining"."""
    text = text.casefold()
    words = {*re.findall(r"\w+", text), *re.findall(r"\w+", text.replace("-", ""))} - FUNCTION_WORDS
    return {word.removesuffix("s")[:STEM_LETTERS] for word in words}
