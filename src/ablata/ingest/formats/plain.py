"""The text of a source that is a text file."""

from ablata.schemas.errors import AblataError


def decode(content: bytes) -> str:
    """A stray byte costs one character, not the paper."""
    if b"\0" in content[:1024]:
        raise AblataError("It is not UTF-8 text.", "If it is text, save it as UTF-8.")
    return "\n".join(content.decode("utf-8-sig", errors="replace").splitlines())
