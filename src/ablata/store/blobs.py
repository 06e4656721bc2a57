"""Files named by the SHA-256 of their content."""

from hashlib import sha256
from pathlib import Path
from uuid import uuid4


class Blobs:
    def __init__(self, root: Path) -> None:
        self.root = root

    def path(self, digest: str) -> Path:
        return self.root / digest[:2] / digest

    def put(self, content: bytes) -> str:
        digest = sha256(content).hexdigest()
        path = self.path(digest)
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            # Renamed into place, so that a killed writer never leaves half a file under a digest.
            partial = path.with_name(f"{uuid4().hex}.partial")
            partial.write_bytes(content)
            partial.replace(path)
        return digest

    def get(self, digest: str) -> bytes:
        return self.path(digest).read_bytes()
