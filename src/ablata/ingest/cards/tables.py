"""The labels of a paper's tables: what its rows and columns are called."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ablata.ingest.cards.sentences import Sentence, citations_within
from ablata.schemas.document import Document

NUMBER = re.compile(r"[\s(<>~≈+−–-]*\d[\d.,]*\s*(?:[%kKMBGx×*∗†‡]|ms|s)?(?:$|\s*[±/(·×]|\s+\d)")
LONGEST_LABEL = 100


@dataclass(frozen=True)
class Label(Sentence):
    """A cell with words in it. Its quote is its whole row, and its heading is the table's caption."""

    heads_row: bool
    """It stands in a row with numbers; otherwise it is in one without, such as the header."""
    axis: tuple[int, str, int]
    """Shared by labels of one kind: the cells of a column beside numbers, or those of a header row."""


def table_labels(document: Document, sentences: list[Sentence]) -> list[Label]:
    roles = {sentence.paragraph: sentence.role for sentence in sentences}
    labels = []
    role = sentences[0].role if sentences else "method"
    for table, block in enumerate(document.blocks):
        role = roles.get(table, role)
        if block.kind != "table":
            continue
        caption = _caption(document, table)
        for line, row in enumerate(_pieces(document.text, block.start, block.end, "\n")):
            cells = dict(enumerate(_pieces(document.text, *row, "\t")))
            numbers = {column for column, cell in cells.items() if NUMBER.match(document.text, *cell)}
            printed = document.quote(*row)
            quote = printed.model_copy(update={"text": " ".join(printed.text.split())})
            for column, (start, end) in cells.items():
                if column not in numbers and 0 < end - start < LONGEST_LABEL:
                    axis = (table, "column", column) if numbers else (table, "row", line)
                    text, citations = document.text[start:end], citations_within(document, start, end)
                    labels.append(
                        Label(text, start, table, role, caption, citations, quote, bool(numbers), axis)
                    )
    return labels


def _caption(document: Document, table: int) -> str:
    neighbours = [document.blocks[n] for n in (table - 1, table + 1) if 0 <= n < len(document.blocks)]
    return next((document.text[b.start : b.end] for b in neighbours if b.kind == "caption"), "")


def _pieces(text: str, start: int, end: int, separator: str) -> Iterator[tuple[int, int]]:
    for piece in text[start:end].split(separator):
        yield start, start + len(piece)
        start += len(piece) + 1
