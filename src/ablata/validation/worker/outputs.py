"""Reads a run's numbers from what it printed or wrote."""

import ast
import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from hashlib import file_digest, sha256
from itertools import product
from pathlib import Path
from typing import Any

from ablata.schemas.study import Quantity

NUMBER = r"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|nan\b|inf\b)"
COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
# Numbers that show what a run computed, unlike those that echo its settings or tell the time.
READING = re.compile(
    r"\b(\w*(?:loss|acc|accuracy|error|err|score|reward|return|ppl|norm))\b"
    rf"[\"']?[ \t]*[:= ][ \t]*({NUMBER})",
    re.I,
)
PREDICTIONS = re.compile(r"pred|sample|generat|\.np[yz]$", re.I)
MAX_FILE_BYTES = 256 << 20


class Unreadable(Exception):
    """Why a run's metric could not be read."""


@dataclass(frozen=True)
class Output:
    """What one command left behind. `written` finds a file that it wrote, by name or glob."""

    stdout: str
    stderr: str
    written: Callable[[str], Path | None]


def read_metrics(quantities: list[Quantity], outputs: list[Output], seconds: float) -> dict[str, float]:
    """The main metric comes from the last output. The others may come from any, or be missing."""
    main = quantities[0]
    found = {}
    for quantity in quantities:
        if quantity == Quantity(name="time"):
            found["time"] = seconds
        elif quantity is main:
            found[main.name] = _read(main, outputs[-1])
        else:
            for output, source in product(reversed(outputs), _sources(quantity, main)):
                with suppress(Unreadable):
                    found[quantity.name] = _read(source, output)
                    break
    return found


def _sources(quantity: Quantity, main: Quantity) -> list[Quantity]:
    """If it names none: the main metric's file, printed JSON, and then a printed `name: value`."""
    if quantity.pattern or quantity.file:
        return [quantity]
    labelled = rf"(?i)(?<![\w/]){re.escape(quantity.name)}[\"']?\s*[:= ]\s*({NUMBER})"
    return [quantity.model_copy(update=guess) for guess in ({"file": main.file}, {}, {"pattern": labelled})]


def fingerprint(printed: str, out: Path, switches: str) -> str:
    """Differs between two runs if their logged losses and scores, or their predictions, do."""
    settings = switches.lower().replace("-", "_")
    readings = [
        pair
        for pair in READING.findall(printed)
        if not re.search(rf"(?<![a-z]){re.escape(pair[0].lower())}\b", settings)
    ]
    digest = sha256(repr(readings).encode())
    for path in sorted(out.rglob("*")):
        if PREDICTIONS.search(path.name) and path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
            with path.open("rb") as file:
                digest.update(file_digest(file, "sha256").digest())
    return digest.hexdigest()


def _read(quantity: Quantity, output: Output) -> float:
    key, origin = quantity.key or quantity.name, "its output"
    printed = [COLOUR.sub("", text) for text in (output.stdout, output.stderr)]
    if quantity.file:
        path, origin = output.written(quantity.file), quantity.file
        if not path or path.stat().st_size > MAX_FILE_BYTES:
            raise Unreadable(f"it wrote no {quantity.file}" + " of at most 256 MB" * bool(path))
        printed = [path.read_text(encoding="utf-8-sig", errors="replace")]
    if quantity.pattern:
        return _number(_last_match(quantity.pattern, quantity.name, printed, origin), key)
    is_table = origin.lower().endswith((".csv", ".tsv"))
    records = list(_rows(printed[0]) if is_table else _objects(printed[0]))
    for record in reversed(records):
        if (value := _at(record, key)) not in (None, ""):
            return _number(value, key)
    if not records:
        raise Unreadable(f"{origin} has no {'rows' if is_table else 'JSON object'} to read {key!r} from")
    raise Unreadable(f"{origin} has no {key!r}, only {', '.join(map(str, records[-1])):.200}")


def _last_match(pattern: str, name: str, texts: list[str], origin: str) -> str | None:
    for text in texts:
        if matches := list(re.finditer(pattern, text, re.MULTILINE)):
            last = matches[-1]
            return last[name] if name in last.groupdict() else last[1 if last.groups() else 0]
    raise Unreadable(f"nothing in {origin} matches the pattern {pattern}")


def _rows(text: str) -> Iterator[dict[str, Any]]:
    header = text.lstrip().partition("\n")[0]
    with suppress(csv.Error):
        for row in csv.DictReader(io.StringIO(text.lstrip()), delimiter=max(",\t;", key=header.count)):
            yield {name.strip(): (value or "").strip() for name, value in row.items() if name}


def _objects(text: str) -> Iterator[dict[str, Any]]:
    """JSON objects, and dictionaries as Python prints them."""
    opening, decoder, position = re.compile(r"""\{\s*["']"""), json.JSONDecoder(), 0
    while found := opening.search(text, position):
        position = found.end()
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if found[0].endswith('"'):
                record, position = decoder.raw_decode(text, found.start())
            else:
                line = text[found.start() : found.start() + 10_000].partition("\n")[0]
                plain = re.sub(r"(?:np\.\w+|tensor)\(([^(),]*)[^()]*\)", r"\1", line[: line.rindex("}") + 1])
                record = ast.literal_eval(re.sub(r"(?<=: )-?(nan|inf)\b", r"'\g<0>'", plain))
                position = found.start() + len(line)
            if isinstance(record, dict):
                yield record


def _at(value: Any, key: str) -> Any:
    """Follows a path such as test.accuracy or history[-1].loss. A key may itself hold dots."""
    if isinstance(value, dict) and key in value:
        return float("nan") if value[key] is None else value[key]
    first, _, rest = re.sub(r"\[(-?\d+)\]", r".\1", key).removeprefix("$.").partition(".")
    try:
        inner = value[int(first)] if isinstance(value, list) else value[first]
    except (LookupError, TypeError, ValueError):
        return None
    return _at(inner, rest) if rest else inner


def _number(value: Any, key: str) -> float:
    with suppress(TypeError, ValueError, OverflowError):
        return float(value.strip().rstrip("%.") if isinstance(value, str) else value)
    raise Unreadable(f"its {key!r} is {value!r:.60}, which is not a number")
