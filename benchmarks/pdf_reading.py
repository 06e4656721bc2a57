"""Sets the built-in PDF reader beside GROBID, on PDFs that have GROBID's TEI next to them.

Usage: python benchmarks/pdf_reading.py DATA
"""

import sys
from collections import Counter
from pathlib import Path

from ablata.ingest.formats.pdf import read_pdf
from ablata.ingest.formats.tei import read_tei


def letters(text):
    return "".join(filter(str.isalnum, text.lower()))


def main(data):
    counts = Counter()
    for path in sorted((data / "formats" / "tei").glob("*.pdf")):
        ours = read_pdf(path.read_bytes(), max_pages=400)
        theirs = read_tei(path.with_suffix(".tei.xml").read_bytes())
        titles = {letters(reference.title) for reference in ours.references}
        counts["papers"] += 1
        counts["papers with the same title"] += letters(ours.work.title) == letters(theirs.work.title)
        counts["references, built in"] += len(ours.references)
        counts["references, GROBID"] += len(theirs.references)
        counts["references with the same title"] += sum(
            letters(entry.title) in titles for entry in theirs.references
        )
        counts["markers, built in"] += len(ours.citations)
        counts["markers resolved, built in"] += sum(bool(marker.references) for marker in ours.citations)
    for name, count in counts.items():
        print(f"{name:34}{count:5}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
