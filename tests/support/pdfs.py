"""A small typesetter, so that tests read real PDFs whose right reading is known.

In any text, "^3" is raised, "_BASE" is lowered, and a newline ends the line there.
"""

import re
from functools import cache

import pymupdf

WIDTH, HEIGHT, MARGIN, GUTTER = 612, 792, 72, 20
REGULAR, BOLD, ITALIC = "tiro", "tibo", "tiit"

_TEXT = (
    "the model learns a sparse code from every sample and then uses that code to predict which "
    "label comes next while its memory keeps what earlier layers have seen during training"
)
_WORDS = _TEXT.split()


def prose(sentences, seed=0):
    """Filler in which no two sentences are alike."""

    def sentence(n):
        words = [_WORDS[(n * 7 + step * (n % 5 + 1)) % len(_WORDS)] for step in range(9 + n % 6)]
        return f"{' '.join(words).capitalize()} in round {n + 1}."

    return " ".join(sentence(100 * seed + n) for n in range(sentences))


@cache
def _font(name):
    return pymupdf.Font(name)


@cache
def _width(text, font, size):
    return _font(font).text_length(re.sub(r"[_^]", "", text), size)


class Paper:
    """Sets justified text in columns, from the top of the first page down."""

    def __init__(self, *, columns=2, head="", line_numbers=False):
        self.columns, self.head, self.line_numbers = columns, head, line_numbers
        self.width = (WIDTH - 2 * MARGIN - GUTTER * (columns - 1)) / columns
        self.pages = []
        self.new_page()

    def new_page(self):
        self.pages.append([])
        self.column, self.top, self.y = 0, MARGIN + 10, MARGIN + 10
        return self

    def new_column(self):
        if self.column + 1 == self.columns:
            return self.new_page()
        self.column, self.y = self.column + 1, self.top
        return self

    @property
    def left(self):
        return MARGIN + self.column * (self.width + GUTTER)

    def put(self, x, y, text, font=REGULAR, size=10):
        for script, words in re.findall(r"([_^]?)((?<=[_^])\w+|[^_^]+)", text):
            rise, scale = {"^": (0.35, 0.7), "_": (-0.15, 0.7), "": (0, 1)}[script]
            self.pages[-1].append((x, y - rise * size, words, font, size * scale))
            x += _width(words, font, size * scale)
        return self

    def centred(self, text, font=REGULAR, size=10):
        """Across all columns."""
        for line in text.split("\n"):
            self.put((WIDTH - _width(line, font, size)) / 2, self.y, line, font, size)
            self.y += 1.25 * size
        self.top = self.y = self.y + 12
        return self

    def title(self, title, authors="Ada Lovel, Bo Chen and Carl de Wit"):
        self.centred(title, BOLD, 16).centred(authors, REGULAR, 11)
        return self.centred("Department of Computing, University of Somewhere", ITALIC, 9)

    def heading(self, title, number="", font=BOLD, size=12):
        self._make_room(50)
        self.y += 10
        indent = _width(number, font, size) + size if number else 0
        self.put(self.left, self.y, number, font, size).put(self.left + indent, self.y, title, font, size)
        self.y += 18
        return self

    def paragraph(self, text, *, lead="", indent=12, hang=0, size=10, gap=0):
        for number, (words, full) in enumerate(self._lines(text, lead, indent, hang, size)):
            self._make_room(0)
            start = self.left + (hang if number else indent)
            if lead and not number:
                self.put(start, self.y, lead, BOLD, size)
                start += _width(lead, BOLD, size) + size
            ink = sum(_width(word, REGULAR, size) for word in words)
            space = (self.left + self.width - start - ink) / max(len(words) - 1, 1) if full else 0.25 * size
            for word in words:
                self.put(start, self.y, word, REGULAR, size)
                start += _width(word, REGULAR, size) + space
            self.y += 1.2 * size
        self.y += gap
        return self

    def _lines(self, text, lead, indent, hang, size):
        room = self.width - indent - (_width(lead, BOLD, size) + size if lead else 0)
        words = []
        for word in text.replace("\n", " \n ").split(" "):
            if word == "\n" or sum(_width(f"{each} ", REGULAR, size) for each in [*words, word]) > room:
                yield words, word != "\n"
                words, room = [], self.width - hang
            words += [word] if word.strip() else []
        yield words, False

    def _make_room(self, height):
        if self.y + height > HEIGHT - MARGIN - 30:
            self.new_column()

    def table(self, caption, rows, *, caption_above=True):
        self._make_room(12 * len(rows) + 60)
        self.y += 10
        if caption_above:
            self.paragraph(caption, indent=0, size=9, gap=6)
        for row in rows:
            for column, cell in enumerate(row):
                offset = 0 if not column else 80 + (column - 1) * (self.width - 80) / (len(row) - 1)
                self.put(self.left + offset, self.y, cell, size=9)
            self.y += 12
        if not caption_above:
            self.y += 6
            self.paragraph(caption, indent=0, size=9)
        self.y += 14
        return self

    def footnote(self, text):
        return self.put(self.left, HEIGHT - MARGIN - 5, text, size=8)

    def references(self, entries, *, hang=12, gap=0, heading="References"):
        self.heading(heading)
        for entry in entries:
            self.paragraph(entry, indent=0, hang=hang, size=9, gap=gap)
        return self

    def document(self, *, stamp="", **metadata):
        pdf = pymupdf.open()
        for number, marks in enumerate(self.pages, start=1):
            page = pdf.new_page(width=WIDTH, height=HEIGHT)
            furniture = [
                (MARGIN, 45, self.head, ITALIC, 9),
                (WIDTH / 2, HEIGHT - 40, str(number), REGULAR, 10),
            ]
            if self.line_numbers:
                furniture += [(40, 82 + 12 * n, f"{54 * number + n:03}", REGULAR, 8) for n in range(54)]
            writer = pymupdf.TextWriter(page.rect)
            for x, y, text, font, size in furniture + marks:
                writer.append((x, y), text, font=_font(font), fontsize=size)
            writer.write_text(page)
        if stamp:
            pdf[0].insert_text((32, 560), stamp, fontsize=20, rotate=90)
        pdf.set_metadata(metadata)
        return pdf

    def content(self, **options):
        return self.document(**options).tobytes()


def scanned(content):
    """The same pages as pictures."""
    pdf = pymupdf.open()
    for page in pymupdf.open(stream=content):
        picture = page.get_pixmap(dpi=200, colorspace=pymupdf.csGRAY)
        pdf.new_page(width=WIDTH, height=HEIGHT).insert_image(page.rect, pixmap=picture)
    return pdf.tobytes(deflate=True)


def in_bitmap_font(lines):
    """As old dvips set them: a Type 3 font whose size is that of a pixel, and kerns in place of spaces."""
    pdf = pymupdf.open()
    page = pdf.new_page()
    glyph, font, drawing = (pdf.get_new_xref() for _ in range(3))
    letters = "abcdefghijklmnopqrstuvwxyz"
    pdf.update_object(
        font,
        "<</Type/Font/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[0 -20 40 63]/FirstChar 97/LastChar 122"
        f"/Widths[{'40 ' * 26}]/Encoding<</Differences[97/{'/'.join(letters)}]>>"
        f"/CharProcs<<{''.join(f'/{letter} {glyph} 0 R' for letter in letters)}>>>>",
    )
    kerned = [re.sub("(?<=e)(?=[a-z])", ")-2000(", line).replace(" ", ")-28000(") for line in lines]
    text = " 0 -12 Td ".join(f"[({line})]TJ" for line in kerned)
    for xref, stream in [
        (glyph, "40 0 0 -20 40 63 d1 0 -20 36 83 re f"),
        (drawing, f"BT /F 0.12 Tf 72 700 Td {text} ET"),
    ]:
        pdf.update_object(xref, "<<>>")
        pdf.update_stream(xref, stream.encode())
    pdf.xref_set_key(page.xref, "Resources", f"<</Font<</F {font} 0 R>>>>")
    page.set_contents(drawing)
    return pdf.tobytes()


def blocks(document, kind):
    return [document.text[block.start : block.end] for block in document.blocks if block.kind == kind]


def markers(document):
    return {document.text[marker.start : marker.end]: marker.references for marker in document.citations}
