"""Memory and cost a paper of `ablata add` on many LaTeX papers, against a tenth of them.

    python benchmarks/latex_scale.py DATA_FOLDER [--every N]

The folder holds arxiv-latex.jsonl.xz, whose lines have `arxiv_id` and `latex`.
Exits with 1 if a target is missed.
"""

import argparse
import json
import lzma
import resource
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

import psutil

MOST_BYTES = 2e9
MOST_COST_RATIO = 1.5
SAMPLE_SECONDS = 0.1


def write_papers(corpus, folder, every):
    folder.mkdir()
    with lzma.open(corpus, "rt", encoding="utf-8") as lines:
        for paper in map(json.loads, islice(lines, 0, None, every)):
            (folder / f"{paper['arxiv_id']}.tex").write_text(paper["latex"], encoding="utf-8")


def memory(process):
    """Of a process and all its workers together."""
    with suppress(psutil.NoSuchProcess):
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    return 0


def processor_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def add(folder):
    command = [sys.executable, "-m", "ablata", "add", folder, "--json", "--workspace", f"{folder}.workspace"]
    started, processor, peak = time.perf_counter(), processor_seconds(), 0
    with tempfile.TemporaryFile() as output, psutil.Popen(command, stdout=output) as process:
        while process.poll() is None:
            peak = max(peak, memory(process))
            time.sleep(SAMPLE_SECONDS)
        output.seek(0)
        result = json.load(output)
    return {
        **result,
        "clock": time.perf_counter() - started,
        "cpu": processor_seconds() - processor,
        "peak": peak,
    }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="Use only every Nth paper.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, every in (("tenth", 10 * options.every), ("all", options.every)):
            write_papers(options.folder / "arxiv-latex.jsonl.xz", Path(scratch, name), every)
        tenth, whole, again = (add(Path(scratch, name)) for name in ("tenth", "all", "all"))

    for name, run in (("a tenth", tenth), ("all", whole), ("all again", again)):
        print(
            f"{name:<10}{run['added']:>5} added{len(run['failed']):>4} skipped{run['clock']:>8.1f} s"
            f"{run['cpu']:>8.1f} s of processor{run['peak'] / 1e6:>7.0f} MB"
        )
    for failure in whole["failed"]:
        print(f"  {failure['file']}: {failure['reason']}")
    clock, cpu = ((whole[key] / whole["added"]) / (tenth[key] / tenth["added"]) for key in ("clock", "cpu"))
    print(f"Cost a paper, all against a tenth: {clock:.2f} ({cpu:.2f} in processor time)")
    print(f"Unchanged, start-up included: {again['clock'] / whole['clock']:.2%} of the first time")
    return whole["peak"] <= MOST_BYTES and clock <= MOST_COST_RATIO


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
