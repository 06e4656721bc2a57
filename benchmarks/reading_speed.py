"""PDFs to a finished graph, against a Markdown converter and a bare read of the spans.

    python benchmarks/reading_speed.py PAPERS_FOLDER [--sample N]

Needs `pip install pymupdf4llm`. Exits with 1 if a target is missed.
"""

import argparse
import random
import resource
import sys
import tempfile
import time
from pathlib import Path

import pymupdf
import pymupdf4llm

import ablata

LEAST_SPEED_UP = 20
MOST_FOR_UNCHANGED = 0.02


def timed(work):
    """Seconds on the clock, and seconds of processor time in this process and its children."""

    def clocks():
        usage = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return time.perf_counter(), sum(each.ru_utime + each.ru_stime for each in usage)

    before = clocks()
    work()
    return [end - start for start, end in zip(before, clocks(), strict=True)]


def read_spans(files):
    for file in files:
        with pymupdf.open(file) as document:
            for page in document:
                page.get_text("dict", flags=pymupdf.TEXTFLAGS_TEXT)


def convert(files):
    for file in files:
        # With OCR, which it uses wherever Tesseract is installed, it would be slower still.
        pymupdf4llm.to_markdown(str(file), use_ocr=False)


def add(workspace, files, expected):
    result = workspace.add(*files)
    if getattr(result, expected) != len(files):
        sys.exit(f"Expected {len(files)} files {expected}, and got {result}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, help="Use this many files; start-up then weighs more.")
    options = parser.parse_args()
    files = sorted(options.folder.rglob("*.pdf"))
    if options.sample:
        files = random.Random(0).sample(files, min(options.sample, len(files)))

    with tempfile.TemporaryDirectory() as folder:
        workspace = ablata.Workspace(folder, offline=True)
        times = {
            "bare span read": timed(lambda: read_spans(files)),
            "ablata add": timed(lambda: add(workspace, files, "added")),
            "ablata add, unchanged": timed(lambda: add(workspace, files, "unchanged")),
            "pymupdf4llm.to_markdown": timed(lambda: convert(files)),
        }

    print(f"{f'{len(files)} PDFs':<26}{'clock':>10}{'processor':>12}")
    for name, (clock, processor) in times.items():
        print(f"{name:<26}{clock:>8.2f} s{processor:>10.2f} s")
    spans, first, again, converter = times.values()
    speed_up, unchanged = converter[0] / first[0], again[0] / first[0]
    print(f"Against the converter: {speed_up:.1f} times as fast ({converter[1] / first[1]:.1f} by processor)")
    print(
        f"Against the spans: {first[0] / spans[0]:.1f} times as long ({first[1] / spans[1]:.1f} by processor)"
    )
    print(f"Unchanged: {unchanged:.2%} of the first time")
    return speed_up >= LEAST_SPEED_UP and unchanged < MOST_FOR_UNCHANGED


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
