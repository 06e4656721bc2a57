"""Opens a PDF and reads its pages, by OCR if it is a scan."""

import pymupdf

from ablata.ingest.formats.pdf.lines import Page, read_lines
from ablata.schemas.errors import AblataError

# Without images, which cost more than all the text.
_FLAGS = pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_CID_FOR_UNKNOWN_UNICODE
_OCR_DPI = 250
_LETTERS_ON_A_PAGE = 40

# MuPDF prints what it repairs to standard output, which may be a JSON document.
pymupdf.TOOLS.mupdf_display_errors(False)


def open_pdf(content: bytes, max_pages: int, password: str | None) -> pymupdf.Document:
    try:
        pdf = pymupdf.open(stream=content, filetype="pdf")
    except (RuntimeError, pymupdf.mupdf.FzErrorBase) as error:
        raise AblataError("The file is not a PDF, or is damaged.", "Download it again.") from error
    if not pdf.is_pdf:
        raise AblataError("The file is not a PDF. It may be a publisher's web page.", "Download it again.")
    if pdf.needs_pass and not pdf.authenticate(password or ""):
        cause = "The password does not open the PDF." if password else "The PDF is locked with a password."
        raise AblataError(cause, "Give its password with --password, or add an unlocked copy.")
    if pdf.page_count > max_pages:
        raise AblataError(
            f"The PDF has {pdf.page_count} pages, and the limit is {max_pages}.",
            "Raise max_pages in ablata.toml, or set ABLATA_MAX_PAGES.",
        )
    return pdf


def read_pages(pdf: pymupdf.Document) -> list[Page]:
    try:
        pages = [_read(page.get_textpage(flags=_FLAGS), page) for page in pdf.pages()]
        if _lack_text(pages) and any(page.get_images() for page in pdf.pages()):
            pages = [_recognise(page) for page in pdf.pages()]
    except (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase) as error:
        raise AblataError(f"The PDF is damaged ({error}).", "Download it again.") from error
    if not any(page.lines for page in pages):
        raise AblataError("The PDF has no text.", "If it is cut short or damaged, download it again.")
    return pages


def _read(text: pymupdf.TextPage, page: pymupdf.Page) -> Page:
    return read_lines(text.extractDICT(), page.number + 1)


def _lack_text(pages: list[Page]) -> bool:
    return sum(len(line.text) for page in pages for line in page.lines) < _LETTERS_ON_A_PAGE * len(pages)


def _recognise(page: pymupdf.Page) -> Page:
    try:
        tessdata = pymupdf.get_tessdata()
    except RuntimeError as error:
        raise AblataError(
            "The PDF is a scan without text, and Tesseract, which reads scans, is not installed.",
            "Install it (apt install tesseract-ocr, or brew install tesseract) and add the file again.",
        ) from error
    return _read(page.get_textpage_ocr(flags=_FLAGS, dpi=_OCR_DPI, full=True, tessdata=tessdata), page)
