"""How much of a paper goes to a language model, and how much of the labelled evidence is in that part.

python benchmarks/excerpts.py DATA [FOLDER...]
"""

import json
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from ablata.ingest.cards import make_card
from ablata.ingest.cards.reading import Reading
from ablata.ingest.formats.pdf import read_pdf
from ablata.ingest.model_card.passages import excerpts

END = 30


def letters(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKD", text).lower())


def needles(label: dict) -> Iterator[tuple[str, list[str]]]:
    """Each labelled item, with the strings of which one must be present: a name, or an end of its quote."""
    for kind in ("parents", "components", "own_limitations", "prior_weaknesses"):
        for quote in (letters(item["quote"]) for item in label[kind]):
            yield kind, [quote[:END], quote[-END:]]
    yield from (("baselines", [*map(letters, item["names"])]) for item in label["baselines"])
    yield from (("datasets", [*map(letters, names)]) for names in label["datasets"])


def main(data: Path, folders: list[str]) -> None:
    files = sorted(file for folder in folders or ["*"] for file in data.glob(f"papers/{folder}/*.pdf"))
    sent, whole, present = [], [], defaultdict(list)
    for file in files:
        document = read_pdf(file.read_bytes(), max_pages=400)
        text = excerpts(Reading(document), make_card(document))
        sent.append(len(text))
        whole.append(len(document.text))
        chosen, opening = letters(text), letters(document.text[: len(text)])
        label = json.loads((data / "labels" / f"{file.stem}.json").read_text(encoding="utf-8"))
        for kind, strings in needles(label):
            present[kind].append([any(one in haystack for one in strings) for haystack in (chosen, opening)])
    print(f"{len(files)} papers; {mean(sent):,.0f} of {mean(whole):,.0f} characters are sent on average")
    print(f"{'':18}excerpts  as much from the start")
    for kind, rows in present.items():
        print(f"{kind:18}" + "".join(f"{mean(column):<10.2f}" for column in zip(*rows, strict=True)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
