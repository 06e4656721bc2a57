"""From what a user typed to nodes."""

from collections.abc import Mapping

from rapidfuzz import fuzz, process, utils

from ablata.graph.names import name_key, without_size
from ablata.graph.snapshot import Query
from ablata.schemas.errors import AblataError
from ablata.schemas.graph import Label

SUGGESTIONS = 5


def find(query: Query, label: Label, text: str) -> list[str]:
    """The ids of the methods, datasets, tasks or components so called, the likeliest first."""
    text = printable(text).strip()
    for key in dict.fromkeys((name_key(text), name_key(without_size(text)))):
        rows = query(
            f"MATCH (n:{label}) WHERE n.id = $text OR $key IN n.spellings RETURN n.id, n.name, n.papers",
            text=text,
            key=key,
        )
        if rows:
            return [
                id_ for id_, *_ in sorted(rows, key=lambda row: (name_key(row[1]) != key, -row[2], row[0]))
            ]
    rows = query(f"MATCH (n:{label}) RETURN n.name, n.aliases, n.descriptive ORDER BY n.papers DESC, n.id")
    if not rows:
        raise AblataError(
            f"This workspace has no {label.lower()}s yet.", "Add papers with `ablata add FOLDER`."
        )
    names = {each: name for name, aliases, unnamed in rows if not unnamed for each in (name, *aliases)}
    raise not_found(label, text, names)


def not_found(label: Label, text: str, names: Mapping[str, str]) -> AblataError:
    """`names` leads from each spelling to the name to suggest."""

    def likeness(typed: str, name: str, **_: object) -> float:
        return max(fuzz.ratio(typed, name), 0.8 * fuzz.partial_ratio(typed, name) * (len(name) > len(typed)))

    close = process.extract(
        text, list(names), scorer=likeness, processor=utils.default_process, score_cutoff=62, limit=20
    )
    suggestions = list(dict.fromkeys(names[spelling] for spelling, *_ in close))[:SUGGESTIONS]
    remedy = (
        f"Did you mean: {'; '.join(suggestions)}?" if suggestions else "`ablata papers` lists what was read."
    )
    return AblataError(f"There is no {label.lower()} {text!r} in this workspace.", remedy)


def printable(text: str) -> str:
    """A command line can hold bytes that are not text, which no engine takes."""
    return text.encode(errors="replace").decode()
