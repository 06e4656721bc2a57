"""The things that a paper names: their spellings, mentions, likely kind, and the work cited for each."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ablata.ingest.cards import names, tagger
from ablata.ingest.cards.sentences import Sentence
from ablata.ingest.cards.tables import Label

LONGEST_NAME = 8
# What can stand between a name and its citation: "BERT model (Devlin...", "Adam optimizer of Kingma...".
BEFORE_CITATION = re.compile(
    r"[\s,”\"’]*(?:\([^()]{1,40}\)\s*|\([\w\-]{2,12}[;,]\s*)?(?:[a-z\-]+\s+)??(?:(?:proposed |introduced )?(?:of|by|in|from) )?\(?"
)
AFTER_CITATION = re.compile(r"\s*(?:propose|introduce|present|develop)[sd]?(?:ed)?\s+(?:the |an? )?")


@dataclass(frozen=True, slots=True)
class Mention:
    sentence: Sentence
    start: int
    end: int
    """Offsets into the sentence."""
    kinds: NDArray[np.float32]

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

    @cached_property
    def spellings(self) -> list[str]:
        """One for each distinct form, the commonest first."""
        seen = Counter(names.SIZE.sub("", mention.text) for mention in self.mentions)
        forms = [*(form for form, _ in seen.most_common()), *self.defined]
        return _first_of_each_key(forms)

    @property
    def name(self) -> str:
        """The commonest spelling, except that a bare two- or three-letter acronym is spelt out."""
        return next((form for form in self.spellings if len(form) > 3), self.spellings[0])

    @cached_property
    def prose(self) -> list[Mention]:
        return [mention for mention in self.mentions if not isinstance(mention.sentence, Label)]

    @cached_property
    def labels(self) -> list[Label]:
        return [mention.sentence for mention in self.mentions if isinstance(mention.sentence, Label)]

    @cached_property
    def is_proper(self) -> bool:
        return not any(mention.text.islower() and not names.is_coined(mention.text) for mention in self.prose)

    @cached_property
    def likelihood(self) -> dict[str, float]:
        """Of each of the tagger's kinds, over all mentions."""
        pooled = np.mean([mention.kinds for mention in self.prose or self.mentions], axis=0)
        return dict(zip(tagger.KINDS, pooled.tolist(), strict=True))

    @cached_property
    def reference(self) -> int | None:
        votes: defaultdict[int, float] = defaultdict(float)
        for mention in self.mentions:
            cited = mention.cited()
            for reference in cited:
                votes[reference] += 1 / len(cited)
        best = max(votes, key=lambda reference: votes[reference], default=None)
        return best if best is not None and votes[best] >= max(0.5, 0.4 * sum(votes.values())) else None


def find_terms(title: str, sentences: list[Sentence]) -> list[Term]:
    """`sentences` are prose and table labels. Terms come in the order of their first mention."""
    texts = [_without_citations(sentence) for sentence in sentences]
    tokens = [list(tagger.TOKEN.finditer(text)) for text in texts]
    tagged = tagger.tag([token[0] for sentence in tokens for token in sentence])
    kinds = np.split(tagged, np.cumsum([len(sentence) for sentence in tokens])[:-1])

    candidates = [title.partition(":")[0]] if ":" in title else []
    for sentence, text, own_tokens, own_kinds in zip(sentences, texts, tokens, kinds, strict=False):
        if isinstance(sentence, Label):
            candidates.append(re.split(r"[(\[,¶∗*†‡]", text)[0])
        else:
            candidates += [*names.proper_names(text), *_tagged_phrases(text, own_tokens, own_kinds)]
    terms = _terms_by_key(candidates, [pair for text in texts for pair in names.definitions(text)])

    prefixes = {key[:length] for key in terms for length in range(1, len(key) + 1)}
    for sentence, text, own_tokens, own_kinds in zip(sentences, texts, tokens, kinds, strict=False):
        for term, start, end in _occurrences(text, terms, prefixes):
            first, last = (bisect_left(own_tokens, at, key=re.Match.start) for at in (start, end))
            term.mentions.append(Mention(sentence, start, end, own_kinds[first:last].mean(axis=0)))
    found = {term: None for term, _ in terms.values() if term.mentions}
    return sorted(found, key=lambda term: term.mentions[0].sentence.start + term.mentions[0].start)


def _first_of_each_key(forms: list[str]) -> list[str]:
    first: dict[str, str] = {}
    for form in forms:
        first.setdefault(names.key_of(form), form)
    return list(first.values())


def _without_citations(sentence: Sentence) -> str:
    """Of the same length, so that offsets hold. Authors' names are not terms."""
    text = sentence.text
    for citation in sentence.citations:
        start, end = citation.start - sentence.start, min(citation.end - sentence.start, len(text))
        text = text[:start] + tagger.CITATION.ljust(end - start) + text[end:]
    return text


def _tagged_phrases(text: str, tokens: list[re.Match[str]], kinds: NDArray[np.float32]) -> Iterator[str]:
    """Names in lower case, which only the tagger can see."""
    best = "".join(map(str, kinds.argmax(axis=1)))
    for run in re.finditer(r"([1-3])\1*", best):
        start, end = tokens[run.start()].start(), tokens[run.end() - 1].end()
        whole_words = not re.match(r"[\w\-–]", text[start - 1 : start]) and text[end : end + 1] not in (
            "-",
            "–",
        )
        for phrase in re.split(r"[(),;¶]| and | or ", text[start:end]) if whole_words else ():
            if phrase[1:].islower() and not any(map(names.is_coined, phrase.split())):
                yield phrase


def _terms_by_key(candidates: list[str], defined: list[tuple[str, str]]) -> dict[str, tuple[Term, bool]]:
    """Each key's term, and whether it is ever written in lower case: RACE must not match "race"."""
    terms: dict[str, tuple[Term, bool]] = {}
    for short, long in defined:
        known = terms.get(names.key_of(short)) or terms.get(names.key_of(long))
        term = known[0] if known else Term()
        term.defined += [short, long]
        terms.setdefault(names.key_of(short), (term, False))
        terms.setdefault(names.key_of(long), (term, True))
    for name in map(names.trim, dict.fromkeys(candidates)):
        key = names.key_of(name)
        if len(key) > 1 and not key.isdigit() and name.count(" ") < LONGEST_NAME:
            term, lower = terms.get(key, (Term(), False))
            terms[key] = term, lower or name.islower() or " " in name
    return terms


def _occurrences(
    text: str, terms: dict[str, tuple[Term, bool]], prefixes: set[str]
) -> Iterator[tuple[Term, int, int]]:
    """The longest name at each place, left to right."""
    found = list(names.WORD.finditer(text))
    resume = 0
    for position, first in enumerate(found):
        key, end, longest = "", first.start(), None
        for word in found[position : position + LONGEST_NAME] if first.start() >= resume else ():
            if text[end : word.start()].strip(" -–"):
                break
            key, end = key + names.fold(word[0]), word.end()
            entry = terms.get(key.removesuffix("s"))
            if entry and (entry[1] or not text[first.start() : end].isalpha() or not word[0].islower()):
                longest, resume = (entry[0], first.start(), end), end
            if key not in prefixes and key.removesuffix("s") not in prefixes:
                break
        if longest:
            yield longest
