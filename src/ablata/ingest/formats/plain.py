"""The text of a source that is a text file."""

import re

from ablata.schemas.errors import AblataError

# Quotes are printed, and a terminal would obey these.
_CONTROL = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f]")


def decode(content: bytes) -> str:
    """A stray byte costs one character, not the paper."""
    if b"\0" in content[:1024]:
        raise AblataError("It is not UTF-8 text.", "If it is text, save it as UTF-8.")
    lines = content.decode("utf-8-sig", errors="replace").splitlines()
    return _CONTROL.sub("", "\n".join(lines)).replace("\N{NO-BREAK SPACE}", " ")
