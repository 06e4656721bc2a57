"""Turns the glyphs that a PDF draws into the characters that were typed."""

import re
import unicodedata

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_RAISED_LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
NOTE_MARKS = f"{RAISED_DIGITS}{_RAISED_LETTERS}∗*†‡§¶⋆♠♣♦♢♡♥⋄◦#"
_RAISE = str.maketrans("0123456789-abcdefghijklmnoprstuvwxyz−–", RAISED_DIGITS + _RAISED_LETTERS + "⁻⁻")
_MARK = re.compile(r"[−-]?\d[\d,;–*∗†-]*|,?[a-z](?:,\w)*[,*∗†]*")

# TeX draws an accent as a glyph of its own: a cedilla after its letter, the others before.
_ACCENTS = "¨´`ˆ˜ˇ˘˙˚˝¯˛¸"
_COMBINING = "\u0308\u0301\u0300\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0328\u0327"
_ACCENTED = re.compile("(?: (?=˛))?([¨´ˆ˜ˇ˘˙˚˝¯˛]|(?<=[a-z])`) ?([A-Za-zı])|([cCsStT]) ?(¸) ?")
# Fonts without a Unicode map leave ligatures at their positions in TeX's encodings.
_LIGATURES = {"\x0b": "ff", "\x0c": "fi", "\r": "fl", "\x0e": "ffi", "\x0f": "ffl"}
_LIGATURES |= {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl", "↵": "ff"}
_LIGATURE = re.compile("[\x0b-\x0f\x1b-\x1f↵](?=[a-z]{2})|(?<=[a-z]{2})[\x0b\x0c\x1b\x1c↵]")
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\ud800-\uf8ff\ufeff\ufffd-\uffff]|\xad(?=\\S)"
)


def clean(text: str) -> str:
    if not (text.isascii() and text.isprintable()) or "`" in text:
        text = _UNPRINTABLE.sub("", _LIGATURE.sub(lambda found: _LIGATURES[found[0]], text))
        text = unicodedata.normalize("NFC", _ACCENTED.sub(_compose, text))
        text = text.replace("\xad", "-").replace("‐", "-")
    return " ".join(text.split()) if "  " in text or not text.isprintable() else text.strip()


def _compose(found: re.Match[str]) -> str:
    letter, accent = found[2] or found[3], found[1] or found[4]
    return letter.replace("ı", "i") + _COMBINING[_ACCENTS.index(accent)]


def scripted(words: str, rise: float, before: str) -> str:
    """Keeps 10⁵ from reading as 105, and BERT_BASE as one word. `rise` is in units of the type size."""
    if rise > 0.2 and _MARK.fullmatch(words.strip()):
        return words.translate(_RAISE)
    if rise < -0.08 and len(before) > 1 and before[-2:].isalpha() and len(words) > 2 and words[:3].isalpha():
        return f"_{words}"
    return words
