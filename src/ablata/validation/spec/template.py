"""Fills ablata's placeholders into commands and files. All other braces pass through."""

import re
import shlex
from collections.abc import Collection, Mapping

from ablata.schemas.errors import AblataError
from ablata.schemas.study import Replacement

PLACEHOLDER = re.compile(r"(?<!\$)\{(seed|out|switches|task)\}")
QUOTED = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*\"""", re.DOTALL)
# Such as ${model.lr} and ${now:%H}, but not the shell's ${name:-default}.
INTERPOLATION = re.compile(r"(?<!\\)\$\{([A-Za-z_.][\w.]*)(?:\}|:(?![-=+?\d]))")


def placeholders(*texts: str) -> set[str]:
    return {name for text in texts for name in PLACEHOLDER.findall(text)}


def fill(text: str, values: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), text)


def fill_command(command: str, values: Mapping[str, str]) -> str:
    """Each value reaches the program as it is, whichever quotes stand around its placeholder."""

    def quoted(match: re.Match[str]) -> str:
        if match[1] not in values:
            return match[0]
        value, quote = shlex.quote(values[match[1]]), _quote_at(command, match.start())
        return value if value == values[match[1]] else quote + value + quote

    return PLACEHOLDER.sub(quoted, command)


def add_arguments(command: str, arguments: str) -> str:
    """Puts them last in the command that takes the switches, so that they override its own."""
    if (start := command.find("{switches}")) >= 0:
        for end in re.compile(r"\s*(?:\d?[<>]|[;&|]|(?<!\\)\n)").finditer(command, start):
            if not _quote_at(command, end.start()):
                return f"{command[: end.start()]} {arguments}{command[end.start() :]}"
    return f"{command} {arguments}"


def protect_interpolations(command: str, variables: Collection[str]) -> str:
    """Escapes each ${...} that names no shell variable: the shell would empty it before Hydra saw it."""

    def protected(match: re.Match[str]) -> str:
        assigned = re.search(rf"(?:^|[;&(\n]|\bexport|\bdo)\s*{match[1]}=|\bfor {match[1]} ", command)
        for_shell = match[1] in variables or match[1].isupper() or assigned
        return match[0] if for_shell or _quote_at(command, match.start()) == "'" else "\\" + match[0]

    return INTERPOLATION.sub(protected, command)


def apply_replacements(content: bytes, replacements: list[Replacement]) -> bytes:
    """Each is matched against the file as it stands, so their order does not matter."""
    newline = "\r\n" if b"\r\n" in content else "\n"
    spans = []
    for edit in replacements:
        old, new = (re.sub(r"\r?\n", newline, text).encode() for text in (edit.old, edit.new))
        if (count := content.count(old)) != 1:
            raise AblataError(
                f"{edit.old!r} occurs {count} times in {edit.file}, and `replace` needs exactly one match.",
                "Include more of the text around it." if count else "Copy the text from the file.",
            )
        spans.append((content.index(old), content.index(old) + len(old), new, edit))
    untouched = len(content)
    for start, end, new, edit in sorted(spans, key=lambda span: span[0], reverse=True):
        if end > untouched:
            raise AblataError(
                f"{edit.old!r} overlaps another replacement in {edit.file}.",
                "Shorten them, so that both can be made at once.",
            )
        content, untouched = content[:start] + new + content[end:], start
    return content


def _quote_at(command: str, position: int) -> str:
    spans = (match for match in QUOTED.finditer(command) if match.start() < position < match.end())
    return next((match[0][0] for match in spans), "").strip("\\")
