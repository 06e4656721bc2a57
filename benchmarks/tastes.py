"""How much the five tastes differ, and what a search costs beside reading the papers.

python benchmarks/tastes.py FOLDER_OF_PAPERS... --topic "efficient language model pre-training"
"""

import argparse
from itertools import combinations
from statistics import fmean
from tempfile import TemporaryDirectory
from time import perf_counter

from ablata import Workspace
from ablata.ideation.tastes import load_tastes

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("papers", nargs="+")
parser.add_argument("--topic", action="append", required=True)
options = parser.parse_args()

with TemporaryDirectory() as folder:
    workspace = Workspace(folder)
    start = perf_counter()
    papers = workspace.add(*options.papers).added
    adding = perf_counter() - start
    print(f"{papers} papers added in {adding:.1f} s. The first topic also pays for the embeddings.")
    for topic in options.topic:
        start = perf_counter()
        proposals = workspace.ideate(topic)
        share = (perf_counter() - start) / adding
        tops = [{idea.id for idea in workspace.ideate(topic, tastes=[t.name]).ideas} for t in load_tastes()]
        shared = [len(first & second) for first, second in combinations(tops, 2)]
        print(
            f"{topic}: {len(proposals.ideas)} ideas by {proposals.embedder} in {share:.2f} of that time; "
            f"two tastes share at most {max(shared)} of their top five, and {fmean(shared):.1f} on average"
        )
