"""The labels of a paper's tables: what its rows and columns are called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ablata.ingest.cards.sentences import Sentence, citations_within
from ablata.schemas.document import Document

NUMBER = re.compile(r"[\s(<>~≈+−–-]*\d[\d.,]*\s*(?:[%kKMBGx×*†‡]|ms|s)?(?:$|\s*[±/(·×]|\s+\d)")


@dataclass(frozen=True, slots=True)
class Label(Sentence):
    """A cell with words in it. Its quote is its whole row, and its heading is the table's caption."""

    heads_row: bool
    """It stands before a row's numbers; otherwise it is in a row without any, such as the header."""


def table_labels(document: Document, sentences: list[Sentence]) -> list[Label]:
    roles = {sentence.paragraph: sentence.role for sentence in sentences}
    labels = []
    role = sentences[0].role if sentences else "method"
    for number, block in enumerate(document.blocks):
        role = roles.get(number, role)
        if block.kind != "table":
            continue
        caption = _caption(document, number)
        for start, end in _pieces(document.text, block.start, block.end, "\n"):
            cells = list(_pieces(document.text, start, end, "\t"))
            numeric = [bool(NUMBER.match(document.text, *cell)) for cell in cells]
            row = document.quote(start, end)
            quote = row.model_copy(update={"text": " ".join(row.text.split())})
            for (left, right), is_number in zip(cells, numeric, strict=True):
                if not is_number and right - left < 100:
                    text, citations = document.text[left:right], citations_within(document, left, right)
                    labels.append(Label(text, left, number, role, caption, citations, quote, any(numeric)))
    return labels


def _caption(document: Document, table: int) -> str:
    neighbours = [document.blocks[n] for n in (table - 1, table + 1) if 0 <= n < len(document.blocks)]
    return next((document.text[b.start : b.end] for b in neighbours if b.kind == "caption"), "")


def _pieces(text: str, start: int, end: int, separator: str) -> Iterator[tuple[int, int]]:
    return (piece.span() for piece in re.compile(f"[^{separator}]*\\S").finditer(text, start, end))
