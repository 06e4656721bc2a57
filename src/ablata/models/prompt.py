"""Prompts are files beside the code that uses them."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path


@dataclass(frozen=True)
class Prompt:
    name: str
    text: str

    @classmethod
    def load(cls, path: Path) -> "Prompt":
        return cls(path.stem, path.read_text(encoding="utf-8"))

    @property
    def version(self) -> str:
        """Derived from the text, so that no edit can forget to change it."""
        return f"{self.name}@{sha256(self.text.encode()).hexdigest()[:8]}"
