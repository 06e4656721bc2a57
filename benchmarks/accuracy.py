"""The graph of labelled PDFs against their labels, for each folder of papers and for all together.

    python benchmarks/accuracy.py DATA SCORER

DATA holds papers/, papers.tsv and labels/, and SCORER is the script that defines the measures.
The files are added under meaningless names, so that no name can help.
"""

import csv
import runpy
import shutil
import sys
import tempfile
from pathlib import Path

import ablata


def read_graph(data, rows, scratch):
    real_names = {f"{number}.pdf": Path(row["file"]).name for number, row in enumerate(rows)}
    for name, row in zip(real_names, rows, strict=True):
        shutil.copyfile(data / "papers" / row["file"], scratch / name)
    workspace = ablata.Workspace(scratch / "workspace", offline=True)
    workspace.add(*(scratch / name for name in real_names))
    graph = workspace.export().model_dump()
    for node in graph["nodes"]:
        node["file"] = real_names.get(node.get("file"))
    return graph


def score_part(score, graph, data, rows, folder):
    """The scorer sees only these papers' rows, and only the evidence that they give."""
    folder.mkdir()
    for name in ("papers", "labels"):
        (folder / name).symlink_to((data / name).resolve())
    with (folder / "papers.tsv").open("w", newline="") as table:
        writer = csv.DictWriter(table, rows[0].keys(), delimiter="\t")
        writer.writeheader()
        writer.writerows(rows)
    files = {Path(row["file"]).name for row in rows}
    papers = {node["id"] for node in graph["nodes"] if node["file"] in files}
    edges = [
        edge | {"evidence": evidence}
        for edge in graph["edges"]
        if (evidence := [e for e in edge["evidence"] if e["paper"] in papers])
        or not edge["evidence"]
        or edge["type"] == "INTRODUCES"
    ]
    return score(graph | {"edges": edges}, folder)


def main(data, scorer):
    score = runpy.run_path(str(scorer))["score"]
    with (data / "papers.tsv").open(newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    parts = {
        name: [row for row in rows if row["lineage"] == name] for name in sorted({r["lineage"] for r in rows})
    }
    with tempfile.TemporaryDirectory() as scratch:
        graph = read_graph(data, rows, Path(scratch))
        figures = {
            f"{name} ({len(part)})": score_part(score, graph, data, part, Path(scratch) / name)
            for name, part in (parts | {"all": rows}).items()
        }
    print(" " * 22, *(f"{name:>20}" for name in figures))
    for measure in figures[f"all ({len(rows)})"]:
        print(f"{measure:22}", *(f"{part.get(measure, float('nan')):20.3f}" for part in figures.values()))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
