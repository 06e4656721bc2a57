"""Sets the texts in sample_notes/ as the PDFs that `ablata demo` reads. Run it after changing one."""

import tomllib
from pathlib import Path
from typing import NamedTuple

import pymupdf

SOURCES = Path(__file__).parent / "sample_notes"
PAPERS = Path(__file__).parents[1] / "src/ablata/demo/example/papers"
TEXT_AREA = pymupdf.Rect(90, 80, 505, 770)
NOTICE = (
    "Sample note for the ablata demo, not a publication. It retells {retells} in the voice of a paper. "
    "The method is theirs; the wording and the remarks on limitations are not."
)


class Style(NamedTuple):
    font: str  # One of the PDF base fonts, so that none is embedded.
    size: float
    space_before: float
    align: int = pymupdf.TEXT_ALIGN_LEFT


TITLE = Style("tibo", 17, 0, pymupdf.TEXT_ALIGN_CENTER)
BYLINE = Style("tiro", 11, 8, pymupdf.TEXT_ALIGN_CENTER)
SMALL_PRINT = Style("tiit", 8.5, 8, pymupdf.TEXT_ALIGN_CENTER)
HEADING = Style("tibo", 12.5, 12)
BODY = Style("tiro", 10.5, 6)
REFERENCE = Style("tiro", 9.5, 6)


def typeset(paragraphs: list[tuple[Style, str]]) -> pymupdf.Document:
    document = pymupdf.open()
    page, top = document.new_page(), TEXT_AREA.y0
    for style, text in paragraphs:
        while True:
            box = pymupdf.Rect(TEXT_AREA.x0, top + style.space_before, *TEXT_AREA.bottom_right)
            # Writes nothing, and returns a negative height, when the text does not fit.
            room = page.insert_textbox(
                box, text, fontname=style.font, fontsize=style.size, align=style.align, lineheight=1.2
            )
            if room >= 0:
                break
            page, top = document.new_page(), TEXT_AREA.y0
        top = min(TEXT_AREA.y1 - room, TEXT_AREA.y1 - HEADING.space_before - 1)
    return document


def set_note(source: Path, references: dict[str, str]) -> None:
    _, header, body = source.read_text(encoding="utf-8").split("+++")
    note = tomllib.loads(header)
    document = typeset(
        [
            (TITLE, note["title"]),
            (BYLINE, f"Sample note, {note['year']}"),
            (SMALL_PRINT, NOTICE.format(**note)),
            *(
                (HEADING, text.removeprefix("# ")) if text.startswith("# ") else (BODY, text)
                for text in body.strip().split("\n\n")
            ),
            (HEADING, "References"),
            *((REFERENCE, references[key]) for key in note["references"]),
        ]
    )
    document.save(PAPERS / f"{source.stem}.pdf", garbage=4, deflate=True, clean=True, no_new_id=True)


if __name__ == "__main__":
    references = tomllib.loads((SOURCES / "references.toml").read_text(encoding="utf-8"))
    for source in sorted(SOURCES.glob("*.md")):
        set_note(source, references)
