"""Trace how methods evolved, propose what to try next, and attribute gains with error rates.

The names in `__all__` are the public interface. Every other module is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ablata.schemas.errors import AblataError
    from ablata.validation.function import ablate
    from ablata.workspace import Workspace

__all__ = ["AblataError", "Workspace", "ablate"]

# Resolved on first use, so that `import ablata` and `ablata --help` stay instant.
_HOMES = {
    "AblataError": "ablata.schemas.errors",
    "Workspace": "ablata.workspace",
    "ablate": "ablata.validation.function",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'ablata' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
