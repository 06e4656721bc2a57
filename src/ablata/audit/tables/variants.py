"""Which arm each variant is: the full method, the baseline, a removal, or just another setting."""

import re
from collections.abc import Iterable, Sequence

from ablata.audit.tables.options import TableOptions, pairs
from ablata.audit.tables.table import plain, same_value, shown
from ablata.schemas.errors import AblataError
from ablata.schemas.measurement import BASELINE, FULL, Arm

FULL_NAME = re.compile(
    r"(?:full|complete|proposed|ours?|all)(?:[ _-]?(?:model|method|system|components|on))?"
    r"|.*\((?:ours|full)\)",
    re.I,
)
REMOVES = r"(?:w/o[ _-]*|(?:wo|w\.o\.|without|no|minus|remove|ablate)[ _-]+|(?-i:[Nn]o(?=[A-Z])))"
REMOVAL = re.compile(rf"(?P<base>.*?)(?:(?:^|[ _/(-]){REMOVES}|(?:^| )[-−–—] ?(?![\d.]+$))(?P<rest>.+)", re.I)
TRAILING_OFF = re.compile(r"(?P<base>)(?P<rest>.+?)[ _-](?:off|removed|disabled)", re.I)
SEVERAL = re.compile(rf"(?: ?[+,&] ?|[ _]and[ _]| [-−–] ?)(?:{REMOVES})?|[ _-]{REMOVES}", re.I)


def removal(name: str) -> tuple[str, str] | None:
    """What it is taken from, if named, and what is taken: "Ours w/o momentum" gives both."""
    match = REMOVAL.fullmatch(name) or TRAILING_OFF.fullmatch(name)
    if not match:
        return None
    rest = match["rest"].strip(" _")
    return match["base"].strip(" _-("), rest.removesuffix(")") if rest.count(")") > rest.count("(") else rest


def is_telling(name: str) -> bool:
    """Only a variant would be called this."""
    return bool(FULL_NAME.fullmatch(name) or removal(name))


def assign_arms(names: Sequence[str], options: TableOptions) -> dict[str, Arm]:
    spellings = {plain(name): name for name in reversed(names)}
    variants = [name for name in names if spellings[plain(name)] == name]
    mapped = {_named(key, variants, "--map"): value for key, value in pairs("--map", options.get("map", ()))}
    baseline = _baseline(variants, options)
    full = _full([name for name in variants if name not in mapped], baseline, options)
    if full == baseline:
        raise AblataError(f"{full} cannot be both the full method and the baseline.", "Name another variant.")

    removed = {}
    for name in variants:
        found = removal(name)
        # "baseline w/o x" takes x from something other than the full method.
        if found and name not in (full, baseline) and spellings.get(plain(found[0]), full) == full:
            removed[name] = found[1]
    arms = {name: Arm(variant=name) for name in variants}
    arms |= _removals(removed | mapped, options.get("components", ()))
    arms |= {full: FULL} | ({baseline: BASELINE} if baseline else {})
    _check_distinct(arms)
    return {name: arms[spellings[plain(name)]] for name in names}


def _named(wanted: str, variants: Sequence[str], flag: str) -> str:
    parts = wanted.split(",")
    for name in variants:
        own = name.split(",")
        if len(own) == len(parts) and all(map(same_value, own, parts)):
            return name
    raise AblataError(f"No variant is named {wanted!r}.", f"Give {flag} one of: {_choices(variants)}.")


def _choices(variants: Iterable[str]) -> str:
    return shown((f'"{name}"' if "," in name else name for name in variants), 30)


def _baseline(variants: Sequence[str], options: TableOptions) -> str | None:
    if "baseline" in options:
        return _named(options["baseline"], variants, "--baseline")
    return next(
        (name for name in variants if plain(name) == "baseline" != plain(options.get("full", ""))), None
    )


def _full(variants: Sequence[str], baseline: str | None, options: TableOptions) -> str:
    if "full" in options:
        return _named(options["full"], variants, "--full")
    whole = [name for name in variants if not removal(name) and name != baseline]
    bases = {plain(found[0]) for name in variants if (found := removal(name))}
    named = [name for name in whole if FULL_NAME.fullmatch(name)] or [n for n in whole if plain(n) in bases]
    # The one variant that is not a removal is what the others were removed from, unless a baseline might be.
    candidates = named or ([] if baseline else whole)
    if len(candidates) == 1:
        return candidates[0]
    others = [name for name in variants if not removal(name)] or variants
    raise AblataError(
        "It is not clear which variant is the full method.",
        f"Give --full one of: {_choices(named or others)}.",
    )


def _removals(removed: dict[str, str], claimed: Sequence[str]) -> dict[str, Arm]:
    """ "w/o A and B" is two components only if one of them also goes alone: "Add & Norm" is one."""
    spelling = {plain(text): text for text in (*reversed(removed.values()), *claimed)}
    parts = {}
    for name, text in removed.items():
        pieces = [piece for piece in SEVERAL.split(text) if piece]
        several = any(plain(piece) in spelling for piece in pieces) and text not in claimed
        parts[name] = [spelling.setdefault(plain(piece), piece) for piece in (pieces if several else [text])]
    everything = frozenset(part for off in parts.values() for part in off if plain(part) != "all")
    return {
        name: Arm(everything if everything and [*map(plain, off)] == ["all"] else frozenset(off))
        for name, off in parts.items()
    }


def _check_distinct(arms: dict[str, Arm]) -> None:
    first: dict[Arm, str] = {}
    for name, arm in arms.items():
        if first.setdefault(arm, name) != name:
            raise AblataError(
                f"{first[arm]!r} and {name!r} both read as {arm}.",
                "Tell them apart with --map VARIANT=COMPONENT, or keep one with --where COLUMN=VALUE.",
            )


def meaning(arm: Arm) -> str:
    if arm.off:
        return f"removes {' + '.join(sorted(arm.off))}"
    return {FULL: "the full method", BASELINE: "the baseline"}.get(arm, "compared only: not a removal")
