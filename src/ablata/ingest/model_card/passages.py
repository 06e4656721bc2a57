"""The part of a paper that is worth a model's tokens."""

import re
from collections.abc import Iterator
from itertools import groupby

from ablata.ingest.cards.reading import Reading
from ablata.ingest.cards.sentences import Sentence
from ablata.schemas.card import Card

PROSE_CHARACTERS = 24_000
TABLE_CHARACTERS = 3_000
LONGEST_SENTENCE = 800
LONGEST_LINE = 200
PLACE = {"abstract": 6, "introduction": 3, "conclusion": 3, "method": 1.5, "background": 0.5, "appendix": -2}
CUES = [
    (points, re.compile(rf"\b(?:{cue})", re.IGNORECASE))
    for points, cue in (
        (3, r"future|limitation|drawback|downside|caveat|unfortunate|we leave|open (?:question|problem)"),
        (2, r"however|suffer|fail|cannot|unable|expensive|costly|lack|difficult|limited|worse|disadvantage"),
        (2, r"propos|introduc|novel|we (?:call|name|present|replace|modify|extend)"),
        (2, r"inspired|based on|buil[dt]s? (?:up)?on|variant of|unlike|instead of|in contrast"),
        (1.5, r"baseline|compar|outperform|data ?set|benchmark|corpus|evaluat"),
        (1, r"(?:not|only|but|(?:al)?though|while|yet|still|despite|may|might|could|would)\b|problem|issue"),
        (-1.5, r"\s?[=∈∑≤≥]|\d+\.\d|(?:table|figure|fig\.|appendix) \w?\d"),
    )
]


def excerpts(reading: Reading, card: Card) -> str:
    lines = [
        f"Title: {reading.document.work.title[:LONGEST_LINE]}",
        *_prose(reading, card),
        *_tables(reading),
    ]
    return "\n".join(lines)


def _prose(reading: Reading, card: Card) -> Iterator[str]:
    chosen = _choose(reading, card)
    for heading, section in groupby(reading.sentences, lambda sentence: sentence.heading):
        pieces = [sentence.text if sentence.start in chosen else "…" for sentence in section]
        if set(pieces) != {"…"}:
            yield f"\n## {heading[:LONGEST_LINE]}"
            yield " ".join(piece for piece, _ in groupby(pieces))


def _choose(reading: Reading, card: Card) -> set[int]:
    """Where the best sentences start, as many as fit."""
    points = {sentence.start: _points(reading, sentence) for sentence in reading.sentences}
    quoted = _quoted(card)
    for _, section in groupby(reading.sentences, lambda sentence: sentence.heading):
        points[next(section).start] += 1.5
    for term in reading.terms:
        introduction = next((mention.sentence for mention in term.prose if mention.cited()), None)
        if introduction:
            points[introduction.start] += 1
    ranked = sorted(reading.sentences, key=lambda one: -points[one.start] - 4 * (one.text in quoted))
    chosen, room = set(), PROSE_CHARACTERS
    for sentence in ranked:
        if len(sentence.text) <= min(room, LONGEST_SENTENCE):
            chosen.add(sentence.start)
            room -= len(sentence.text)
    return chosen


def _points(reading: Reading, sentence: Sentence) -> float:
    cues = sum(points for points, cue in CUES if cue.search(sentence.text))
    return PLACE.get(sentence.role, 0) + cues + reading.is_about_itself(sentence)


def _quoted(card: Card) -> str:
    """What the rules took for evidence."""
    items = [*card.components, *card.parents, *card.baselines, *card.datasets]
    return "\n".join(one.quote.text for group in (items, card.limitations, card.weaknesses) for one in group)


def _tables(reading: Reading) -> Iterator[str]:
    """Each label once, and no numbers."""
    seen: set[str] = set()
    room = TABLE_CHARACTERS
    for caption, labels in groupby(reading.labels, lambda label: label.heading):
        fresh = list(dict.fromkeys(label.text for label in labels if label.text not in seen))
        table = f"\n## Labels of a table: {caption[:LONGEST_LINE]}\n{' | '.join(fresh)}"
        if fresh and len(table) <= room:
            seen.update(fresh)
            room -= len(table)
            yield table
