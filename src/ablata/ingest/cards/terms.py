"""A thing that a paper names: its spellings, its mentions, its likely kind, and the work cited for it."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ablata.ingest.cards import names, tagger
from ablata.ingest.cards.sentences import Sentence
from ablata.ingest.cards.tables import Label

# What can stand between a name and its citation: "BERT model (Devlin...", "Adam optimizer of Kingma...".
BEFORE_CITATION = re.compile(
    r"[\s,”\"’]*(?:\([^()]{1,40}\)\s*|\([\w\-]{2,12}[;,]\s*)?(?:[a-z\-]+\s+)??"
    r"(?:(?:proposed |introduced )?(?:of|by|in|from) )?\(?"
)
AFTER_CITATION = re.compile(r"\s*(?:propos|introduc|present|develop)(?:e|es|s|ed)?\s+(?:the |an? )?")


@dataclass(frozen=True, slots=True)
class Mention:
    sentence: Sentence
    start: int
    end: int
    """Offsets into the sentence."""
    kinds: NDArray[np.float32]
    """The tagger's probabilities for each of its tokens."""

    @property
    def text(self) -> str:
        return self.sentence.text[self.start : self.end]

    @property
    def before(self) -> str:
        return self.sentence.text[: self.start]

    @property
    def after(self) -> str:
        return self.sentence.text[self.end :]

    def cited(self) -> list[int]:
        """The references of a citation that belongs to this very mention."""
        text, offset = self.sentence.text, self.sentence.start
        for citation in self.sentence.citations:
            start, end = citation.start - offset, citation.end - offset
            follows = start >= self.end and BEFORE_CITATION.fullmatch(text, self.end, start)
            if follows or (end <= self.start and AFTER_CITATION.fullmatch(text, end, self.start)):
                return citation.references
        return []


@dataclass(eq=False)
class Term:
    mentions: list[Mention] = field(default_factory=list)
    defined: list[str] = field(default_factory=list)
    """The short and long forms that the paper declares to be the same."""
    titled: list[int] = field(default_factory=list)
    """The references that have it in their title."""
    namesake: int | None = None
    """The reference whose title it is, or begins before a colon."""
    peers: list["Term"] = field(default_factory=list)
    """The terms that it is listed with, in a sentence or along a table's edge."""

    @cached_property
    def spellings(self) -> list[str]:
        """One for each distinct form, the commonest first."""
        seen = Counter(names.DECORATION.sub("", mention.text) for mention in self.mentions)
        return names.distinct([*(form for form, _ in seen.most_common()), *self.defined])

    @property
    def name(self) -> str:
        """The commonest spelling, except that a two-letter acronym is spelt out."""
        return next((form for form in self.spellings if len(form) > 2), self.spellings[0])

    @cached_property
    def prose(self) -> list[Mention]:
        return [mention for mention in self.mentions if not isinstance(mention.sentence, Label)]

    @cached_property
    def labels(self) -> list[Label]:
        return [mention.sentence for mention in self.mentions if isinstance(mention.sentence, Label)]

    @cached_property
    def is_proper(self) -> bool:
        ordinary = sum(m.text.islower() and not names.is_coined(m.text) for m in self.mentions)
        return ordinary <= len(self.mentions) / 4

    @cached_property
    def seeming(self) -> NDArray[np.float32]:
        """The tagger's kinds, pooled over the mentions. A cell gives it no context to go by."""
        weights = [
            0.2 if isinstance(m.sentence, Label) else 1 for m in self.mentions for _ in range(len(m.kinds))
        ]
        pooled: NDArray[np.float32] = weights @ np.concatenate([mention.kinds for mention in self.mentions])
        return pooled / sum(weights)

    @cached_property
    def likelihood(self) -> dict[str, float]:
        """Of each kind. A list holds things of one kind, so its other members count too."""
        company = sum(peer.seeming for peer in self.peers) / max(len(self.peers), 1)
        share = 0.7 * len(self.peers) / (len(self.peers) + 1 + len(self.prose) / 4)
        return dict(zip(tagger.KINDS, (share * company + (1 - share) * self.seeming).tolist(), strict=True))

    @cached_property
    def reference(self) -> int | None:
        votes: defaultdict[int, float] = defaultdict(float)
        for mention in self.mentions:
            cited = mention.cited()
            for reference in cited:
                votes[reference] += 1 / len(cited)
        best = max(votes, key=lambda reference: votes[reference], default=None)
        agreed = best is not None and votes[best] >= max(0.5, 0.4 * sum(votes.values()))
        return best if agreed and self.namesake not in votes else self.namesake
