"""Finds a paper's terms: first every name that it might use, then every mention of each."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import filterfalse, pairwise

import numpy as np
from numpy.typing import NDArray

from ablata.ingest.cards import names, tagger
from ablata.ingest.cards.sentences import Sentence
from ablata.ingest.cards.tables import Label
from ablata.ingest.cards.terms import Mention, Term
from ablata.ingest.cards.vocabulary import is_vague
from ablata.schemas.document import Document

LONGEST_NAME = 8
LIST_SEPARATOR = re.compile(r"(?:\s*¶|\s*\([^()]*\))*\s*(?:[,;]? ?(?:and|or|&)|[,;])\s+(?:the )?")
LABEL_NAME = re.compile(r"(?:[\W_]|\d+[KMG]?B?\s)*(\w[^(\[,¶∗*†‡§]*)")


class Glossary:
    """Names by their key. RACE is not "race", unless the paper also has a term spelt in lower case."""

    def __init__(self) -> None:
        self.terms: dict[str, Term] = {}
        self._lower_case: set[str] = set()
        self._prefixes: set[str] = set()

    def enter(self, *synonyms: str) -> Term:
        keys = [names.key_of(name) for name in synonyms]
        term = next((self.terms[key] for key in keys if key in self.terms), None) or Term()
        for key, name in zip(keys, synonyms, strict=True):
            self.terms.setdefault(key, term)
            self._prefixes.update(key[:length] for length in range(1, len(key) + 1))
            if name.islower() or " " in name:
                self._lower_case.add(key)
        return term

    def occurrences(self, text: str) -> Iterator[tuple[Term, int, int]]:
        """The longest name at each place, left to right."""
        found = list(names.WORD.finditer(text))
        resume = 0
        for position, first in enumerate(found):
            if names.fold(first[0]).removesuffix("s") not in self._prefixes or first.start() < resume:
                continue
            key, end, longest = "", first.start(), None
            for word in found[position : position + LONGEST_NAME]:
                key += names.fold(word[0])
                singular = key.removesuffix("s")
                if singular not in self._prefixes or text[end : word.start()].strip(" -–+’'&"):
                    break
                end = word.end()
                ordinary = word is first and word[0].isalpha() and word[0].islower()
                if singular in self.terms and (singular in self._lower_case or not ordinary):
                    longest, resume = (self.terms[singular], first.start(), end), end
            if longest:
                yield longest


def find_terms(document: Document, sentences: list[Sentence]) -> list[Term]:
    """`sentences` are prose and table labels. Terms come in the order of their first mention."""
    texts = [_without_citations(sentence) for sentence in sentences]
    tokens = [list(tagger.TOKEN.finditer(text)) for text in texts]
    tagged = tagger.tag([token[0] for sentence in tokens for token in sentence])
    kinds = np.split(tagged, np.cumsum([len(sentence) for sentence in tokens]))[:-1]
    passages = list(zip(sentences, texts, tokens, kinds, strict=True))

    glossary = Glossary()
    for text in texts:
        for pair in names.definitions(text):
            glossary.enter(*pair).defined += pair
    headline = document.work.title.split(":")[:-1][:1]
    candidates = [name for passage in passages for name in _candidates(*passage)]
    for name in dict.fromkeys(map(names.trim, dict.fromkeys([*headline, *candidates]))):
        if len(name) > 1 and name.count(" ") < LONGEST_NAME:
            stem, _, head = name.rpartition(" ")
            glossary.enter(name, *([stem] if " " in stem and names.is_generic(head) else []))

    lists: defaultdict[object, list[Term]] = defaultdict(list)
    for sentence, text, own_tokens, own_kinds in passages:
        found = list(glossary.occurrences(text))
        if isinstance(sentence, Label):
            found = found[:1] if sentence.heads_row else found
            lists[sentence.axis] += [term for term, _, _ in found]
        else:
            lists |= {(sentence.start, n): listed for n, listed in enumerate(_lists(text, found))}
        for term, start, end in found:
            first, last = (bisect_left(own_tokens, at, key=re.Match.start) for at in (start, end))
            term.mentions.append(Mention(sentence, start, end, own_kinds[first:last]))
    for number, reference in enumerate(document.references):
        head = reference.title.partition(":")[0]
        for term, start, end in glossary.occurrences(reference.title):
            term.titled.append(number)
            if (start, end) == (0, len(head)):
                term.namesake = number
    terms = [term for term in dict.fromkeys(glossary.terms.values()) if _is_a_name(term)]
    _acquaint(terms, lists.values())
    return sorted(terms, key=lambda term: term.mentions[0].sentence.start + term.mentions[0].start)


def _without_citations(sentence: Sentence) -> str:
    """Of the same length, so that offsets hold. Authors' names are not terms."""
    text = sentence.text
    for citation in sentence.citations:
        start, end = citation.start - sentence.start, min(citation.end - sentence.start, len(text))
        text = text[:start] + tagger.CITATION.ljust(end - start) + text[end:]
    return text


def _candidates(
    sentence: Sentence, text: str, tokens: list[re.Match[str]], kinds: NDArray[np.float32]
) -> Iterator[str]:
    if isinstance(sentence, Label):
        several = not sentence.heads_row and sum(map(names.is_coined, text.split())) > 1
        yield from text.split() if several else filterfalse(is_vague, LABEL_NAME.findall(text)[:1])
        return
    yield from names.proper_names(text)
    yield from re.findall(r"“([\w\- ]{3,40})”", text)
    # Names in lower case, which only the tagger can see.
    for run in re.finditer(r"([1-3])\1*", "".join(map(str, kinds.argmax(axis=1)))):
        start, end = tokens[run.start()].start(), tokens[run.end() - 1].end()
        if not re.match(r"[\w\-–]", text[start - 1 : start]) and text[end : end + 1] not in ("-", "–"):
            phrases = re.split(r"[(),;¶]| and | or ", text[start:end])
            yield from (p for p in phrases if p[1:].islower() and not any(map(names.is_coined, p.split())))


def _lists(text: str, found: list[tuple[Term, int, int]]) -> Iterator[list[Term]]:
    """Runs such as "A [1], B (b) and C"."""
    outside = [entry for entry in found if text[entry[1] - 1 : entry[1]] != "("]
    listed: list[Term] = []
    for (left, _, end), (right, start, _) in pairwise(outside):
        if LIST_SEPARATOR.fullmatch(text, end, start):
            listed = [*(listed or [left]), right]
        elif listed:
            yield listed
            listed = []
    yield listed


def _is_a_name(term: Term) -> bool:
    """Not a common word that was once capitalised, or once mistaken by the tagger."""
    if not term.mentions:
        return False
    if not re.search(r"[A-Za-z]{2}|[A-Z]\d", term.name):
        return False
    cited_row = any(label.citations for label in term.labels)
    return term.is_proper or bool(term.defined) or cited_row or term.seeming[0] < 0.55


def _acquaint(terms: list[Term], lists: Iterable[list[Term]]) -> None:
    kept = set(terms)
    for listed in lists:
        members = [term for term in dict.fromkeys(listed) if term in kept]
        for term in members:
            term.peers = list(dict.fromkeys([*term.peers, *(peer for peer in members if peer is not term)]))
