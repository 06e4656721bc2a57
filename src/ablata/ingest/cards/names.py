"""How papers spell, define and decorate the names of things."""

import re
from collections.abc import Iterator
from functools import lru_cache

WORD = re.compile(r"[^\W_]+(?:(?:[-–_'’]|\.(?=\d)|\+(?=\w))[^\W_]+)*\+*")


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


FUNCTION_WORDS = words(
    """a about above across after again against all along also although among an and another any are as at be
    because been before being below besides between both but by can could despite did do does due during each
    either et al even every few finally first for following from further furthermore given had has have hence
    here how however if in indeed instead into is it its just let like many may might more moreover most much
    must namely neither next no nor not note now of often on once one only or other others otherwise our ours
    over overall per rather recently same second several should similarly since so some specifically still such
    than that the their them then there therefore these they third this those though three through thus to two
    under unlike until upon us use used uses using various versus very via vs w/o we were what when where whereas
    whether which while who whose why will with within without would yet was four five"""
)
MODIFIERS = words(
    """original standard vanilla plain proposed novel new existing previous prior recent popular simple basic
    baseline pretrained pre-trained official traditional conventional current state-of-the-art well-known
    so-called famous common typical widely-used best different entire whole aforementioned corresponding"""
)
GENERIC_HEADS = words(
    """model method approach algorithm architecture framework system baseline technique scheme dataset data set
    benchmark corpus corpora task problem optimizer optimiser variant paper work result performance score
    experiment implementation test dev development training validation ensemble single"""
)
PARTS_OF_A_PAPER = words(
    """table tab figure fig section sec appendix equation eq eqn algorithm alg theorem lemma corollary definition
    proposition assumption chapter step remark proof gpu cpu tpu nvidia tesla pytorch tensorflow theano github"""
)
# One method comes in many sizes. Small numbers are left alone: they count versions, as in GPT-2.
SIZE = re.compile(
    r"(?<=[^\W_]{2})(?:(?i:[-–_ ](?:x{0,2}large|base|small|medium|big|tiny|mini|huge))|(?:BASE|LARGE|SMALL|TINY)"
    r"|(?<=[A-Z])(?:base|large|small|Base|Large|Small)|[-– ]\d+(?:\.\d+)?[BM]|[-–](?:based|like|style|type)|['’]s)$"
)
PARENTHESIS = re.compile(r"\(\s*[“\"]?(?:or |i\.e\.,? )?([^\s()][^(),;]{1,90}?)[”\"]?\s*[),;]")


@lru_cache(maxsize=50_000)
def fold(word: str) -> str:
    """One word, without what varies between its mentions."""
    return re.sub(r"[\W_]", "", SIZE.sub("", word).replace("+", "plus").lower())


def key_of(name: str) -> str:
    return "".join(map(fold, WORD.findall(name))).removesuffix("s")


def is_coined(word: str) -> bool:
    """Spelt as no ordinary word is, wherever it stands in a sentence: BERT, ResNet, word2vec."""
    return bool(re.search(r"[A-Z].*(?<![-–])[A-Z]|[a-z][A-Z]|[A-Z][a-z]+[-–'’]?\d|[A-Za-z]{3}\d", word))


def trim(name: str) -> str:
    """A name without what a sentence wraps it in: "the original BERT-base model" is BERT."""
    found = list(WORD.finditer(name))
    while found and _is_wrapping(found[0][0], FUNCTION_WORDS | MODIFIERS):
        del found[0]
    while found and _is_wrapping(found[-1][0], FUNCTION_WORDS):
        del found[-1]
    while len(found) > 1 and _is_generic_head(found[-1][0]) and not found[-2][0].islower():
        del found[-1]
    if all(_is_generic_head(word[0]) for word in found) or fold(found[0][0]) in PARTS_OF_A_PAPER:
        return ""
    return SIZE.sub("", name[found[0].start() : found[-1].end()])


def proper_names(text: str) -> Iterator[str]:
    """Runs of capitalised or coined words. The first word of a sentence has a capital in any case."""
    run: list[re.Match[str]] = []
    for position, word in enumerate(WORD.finditer(text)):
        named = is_coined(word[0]) or (position > 0 and word[0][0].isupper() and len(word[0]) > 1)
        if run and not (named and text[run[-1].end() : word.start()] == " "):
            yield text[run[0].start() : run[-1].end()]
            run = []
        if named:
            run.append(word)
    if run:
        yield text[run[0].start() : run[-1].end()]


def definitions(text: str) -> Iterator[tuple[str, str]]:
    """Pairs of short and long form, from "long form (LF)" and "LF (long form)"."""
    for match in PARENTHESIS.finditer(text):
        before, inside = text[max(0, match.start() - 120) : match.start()].rstrip(' ”"'), match[1]
        if inside.count(" ") <= 1 and _is_short_form(inside) and (long := expansion(inside, before)):
            yield inside, long
        elif (
            " " in inside and _is_short_form(short := before.rpartition(" ")[2]) and expansion(short, inside)
        ):
            yield short, inside


def expansion(short: str, before: str) -> str | None:
    """The last words of `before`, if they spell out `short`: by initials, or else by letters in order."""
    letters = fold(short.removesuffix("s"))
    found = list(WORD.finditer(re.split(r"[,;:()\[\]]", before)[-1]))[-len(letters) - 3 :]
    phrases = [found[-1].string[word.start() :].strip() for word in reversed(found)]
    phrases = [phrase for phrase in phrases if phrase.split()[0].lower() not in FUNCTION_WORDS - {"a"}]

    def spells(phrase: str, available: str) -> bool:
        remaining = iter(available.lower())
        return phrase[0].lower() == letters[:1] and all(letter in remaining for letter in letters)

    by_initials = (p for p in phrases if spells(p, "".join(re.findall(r"\b\w|[A-Z\d]", p))))
    by_letters = (p for p in phrases if spells(p, p) and p.count(" ") <= len(letters))
    long = next(by_initials, None) or next(by_letters, None)
    return long if long and len(long) > len(short) + 2 and short not in long.split() else None


def _is_short_form(text: str) -> bool:
    return 2 <= len(text) <= 16 and bool(re.fullmatch(r"[\w\-–+ ]+", text)) and is_coined(text)


def _is_wrapping(word: str, vocabulary: frozenset[str]) -> bool:
    return word.lower() in vocabulary and not is_coined(word)


def _is_generic_head(word: str) -> bool:
    return not is_coined(word) and bool({word.lower(), word.lower().removesuffix("s")} & GENERIC_HEADS)
