"""How papers spell, define and decorate the names of things."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ablata.ingest.cards.vocabulary import FUNCTION_WORDS, GENERIC_HEADS, MODIFIERS, NEVER_NAMES

WORD = re.compile(r"[^\W_]+(?:(?:[-–_'’]|\.(?=\d)|\+(?=\w))[^\W_]+)*\+*")
# One method comes in many sizes. Small numbers are left alone: they count versions, as in GPT-2.
DECORATION = re.compile(
    r"(?<=[^\W_]{2})(?:(?i:[-–_ ](?:x{0,2}large|base|small|medium|big|tiny|mini|huge))|BASE|LARGE|SMALL|TINY"
    r"|(?<=[A-Z])(?:base|large|small|Base|Large|Small)|[-– ]\d+(?:\.\d+)?[BM]|[-–](?:based|like"
    r"|style|type)|['’]s)$"
)
EDITION = re.compile(r"(?:19|20)\d\d|[01]\d|v?\d\.\d|v\d")
PARENTHESIS = re.compile(r"\(\s*[“\"]?(?:or |i\.e\.,? )?([^\s()][^(),;]{1,90}?)[”\"]?\s*[),;]")


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    """One word, without what varies between its mentions."""
    return re.sub(r"[\W_]|^v(?=\d)", "", DECORATION.sub("", word).replace("+", "plus").lower())


def key_of(name: str) -> str:
    return "".join(map(fold, WORD.findall(name))).removesuffix("s")


def distinct(spellings: Iterable[str]) -> list[str]:
    """The first of each key."""
    first: dict[str, str] = {}
    for spelling in spellings:
        first.setdefault(key_of(spelling), spelling)
    return list(first.values())


@lru_cache(maxsize=50_000)
def is_coined(word: str) -> bool:
    """Spelt as no ordinary word is, wherever it stands in a sentence: BERT, ResNet, word2vec."""
    return bool(re.search(r"[A-Z].*(?<![-–])[A-Z]|[a-z][A-Z]|[A-Z][a-z]+[-–'’]?\d|[A-Za-z]{3}\d", word))


def trim(name: str) -> str:
    """A name without what a sentence wraps it in: "the original BERT-base model" is BERT."""
    found = list(WORD.finditer(name))
    while found and (_is_among(found[0][0], FUNCTION_WORDS, MODIFIERS) or _is_never_a_name(found[0][0])):
        del found[0]
    while found and (_is_among(found[-1][0], FUNCTION_WORDS) or _is_never_a_name(found[-1][0])):
        del found[-1]
    while (
        len(found) > 1 and found[-1][0].islower() and not found[-2][0].islower() and is_generic(found[-1][0])
    ):
        del found[-1]
    if all(
        is_generic(word[0]) or not re.search(r"^(?!\d+[KMGT]?B?$).*[A-Za-z]{2}|^[A-Z]\d", word[0])
        for word in found
    ):
        return ""
    return DECORATION.sub("", name[found[0].start() : found[-1].end()])


def is_generic(word: str) -> bool:
    return _is_among(word, GENERIC_HEADS) or _is_among(word.removesuffix("s"), GENERIC_HEADS)


def proper_names(text: str) -> Iterator[str]:
    """Runs of capitalised or coined words, with their year or version. A first word is capitalised anyway."""
    run: list[re.Match[str]] = []
    for position, word in enumerate(WORD.finditer(text)):
        named = is_coined(word[0]) or (position > 0 and word[0][0].isupper() and len(word[0]) > 1)
        named = named and not _is_never_a_name(word[0])
        if not (named or run):
            continue
        joined = bool(run) and text[run[-1].end() : word.start()] in (" ", " ’", " '")
        edition = joined and is_coined(run[-1][0]) and EDITION.fullmatch(word[0])
        if edition:
            run.append(word)
        if run and (edition or not (named and joined)):
            yield text[run[0].start() : run[-1].end()]
            run = []
        if named:
            run.append(word)
    if run:
        yield text[run[0].start() : run[-1].end()]


def definitions(text: str) -> Iterator[tuple[str, str]]:
    """Pairs of short and long form, from "long form (LF)" and "LF (long form)"."""
    for match in PARENTHESIS.finditer(text):
        before, inside = text[max(0, match.start() - 120) : match.start()].rstrip(' ”"¶'), match[1]
        if inside.count(" ") <= 1 and _is_short_form(inside) and (long := expansion(inside, before)):
            yield inside, long
        elif " " in inside and _is_short_form(short := before.rpartition(" ")[2]):
            yield from [(short, inside)] if expansion(short, inside) == inside else []


def expansion(short: str, before: str) -> str | None:
    """The last words of `before`, if they spell out `short`: by initials, or else by letters in order."""
    letters = fold(short.removesuffix("s"))
    if repeated := re.fullmatch(r"([a-z])([2-9])", letters):  # T5 has five Ts
        letters = repeated[1] * (int(repeated[2]) - 1)
    found = list(WORD.finditer(re.split(r"[,;:()\[\]]", before)[-1]))[-len(letters) - 5 :]
    phrases = [word.string[word.start() :].strip() for word in reversed(found)]
    phrases = [phrase for phrase in phrases if not _is_among(phrase.split()[0], FUNCTION_WORDS - {"a"})]

    def spells(phrase: str, available: str) -> bool:
        remaining = iter(available.lower())
        return phrase[0].lower() == letters[:1] and all(letter in remaining for letter in letters)

    by_initials = (p for p in phrases if spells(p, _initials(p)))
    by_letters = (p for p in phrases if spells(p, p) and p.count(" ") <= min(len(letters), 4))
    long = next(by_initials, None) or next(by_letters, None)
    return long if long and len(long) > len(short) + 2 and short not in long.split() else None


def _initials(phrase: str) -> str:
    content = " ".join(word for word in phrase.split() if word not in FUNCTION_WORDS)
    return "".join(re.findall(r"\b\w|[A-Z\d]", content))


def _is_short_form(text: str) -> bool:
    plausible = is_coined(text) or re.fullmatch(r"[A-Z]\d|[A-Za-z][a-z]{5,}", text)
    return bool(plausible and re.fullmatch(r"[\w\-–+ ]{2,16}", text))


def _is_among(word: str, *vocabularies: frozenset[str]) -> bool:
    """Capitals make a name of a common word, as in MORE."""
    return not is_coined(word) and any(word.lower() in vocabulary for vocabulary in vocabularies)


@lru_cache(maxsize=50_000)
def _is_never_a_name(word: str) -> bool:
    return all(part in NEVER_NAMES for part in re.split(r"[-–](?:to-)?", word.lower()))
