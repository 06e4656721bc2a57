"""Reads a scanned page with Tesseract.

MuPDF's own OCR takes a page for one block of text, and so reads across columns.
"""

import os
import re
import shutil
import subprocess
from statistics import median
from typing import Any

import pymupdf
from lxml import html

from ablata.schemas.errors import AblataError

_DPI = 300
_LONGEST_SIDE = 5000
_OPTIONS = ["-c", "tessedit_create_hocr=1", "-c", "tessedit_do_invert=0"]
_MISREAD_BRACKET = re.compile(r"[{(|](\d+)\]|\[(\d+)[})|]")


def recognise(page: pymupdf.Page) -> dict[str, Any]:
    """The page's text, in the shape that `TextPage.extractDICT` gives."""
    scale = min(_DPI / 72, _LONGEST_SIDE / max(page.rect.width, page.rect.height))
    image = page.get_pixmap(matrix=pymupdf.Matrix(scale, scale), colorspace=pymupdf.csGRAY, annots=False)
    paragraphs = [
        list(paragraph)
        for paragraph in html.fromstring(_tesseract(image.tobytes("pnm"))).iter("p")
        if len(paragraph)
    ]
    usual = _size([line for lines in paragraphs for line in lines])
    pieces = []
    for lines in paragraphs:
        # Measured sizes scatter, and only a clear difference is a change of type.
        size = usual if (0.87 if len(lines) > 1 else 0.7) < _size(lines) / usual < 1.35 else _size(lines)
        pieces += [{"dir": (1, 0), "spans": _spans(line, size, scale)} for line in lines]
    return {"width": page.rect.width, "height": page.rect.height, "blocks": [{"lines": pieces}]}


def _tesseract(image: bytes) -> bytes:
    if not shutil.which("tesseract"):
        raise AblataError(
            "The PDF is a scan without text, and Tesseract, which reads scans, is not installed.",
            "Install it (apt install tesseract-ocr, or brew install tesseract) and add the file again.",
        )
    command = ["tesseract", "stdin", "stdout", "--dpi", str(_DPI), *_OPTIONS]
    # Files are already read in parallel, and Tesseract's own threads then only slow it down.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(command, input=image, capture_output=True, env=environment, check=False)
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise AblataError(f"Tesseract failed on the scan: {reason}", "Check that it has its English data.")
    return done.stdout


def _numbers(element: Any, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([^;]+)", element.get("title"))
    return [float(number) for number in found[1].split()] if found else [0, 0]


def _size(lines: list[Any]) -> float:
    return median([_numbers(line, "x_size")[0] for line in lines] or [0]) or 1


def _spans(line: Any, size: float, scale: float) -> list[dict[str, Any]]:
    baseline = (_numbers(line, "bbox")[3] + _numbers(line, "baseline")[1]) / scale
    style = {"size": size / scale, "font": "", "flags": 0}
    spans = []
    for word in line:
        box = [edge / scale for edge in _numbers(word, "bbox")]
        text = _MISREAD_BRACKET.sub(r"[\1\2]", word.text_content())
        spans.append({"text": f"{text} ", "bbox": box, "origin": (box[0], baseline), **style})
    return spans
