"""Small papers in several formats, and a reader that misbehaves when a paper tells it to."""

import ctypes
import gzip
import io
import os
import re
import signal
import tarfile
from pathlib import Path

import pymupdf

from ablata.ingest.read import read

PROSE = "We propose a way to train deep networks, and measure it on two public datasets."


def note(path, title, extra=""):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"# {title}\n\n## Abstract\n\n{PROSE} {extra}\n")
    return path


def pdf(path, title, password=None):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with pymupdf.open() as document:
        page = document.new_page()
        page.insert_text((72, 90), title, fontsize=18, fontname="hebo")
        page.insert_text((72, 140), "Abstract", fontsize=12, fontname="hebo")
        page.insert_textbox((72, 150, 520, 700), f"{PROSE} " * 12, fontsize=10)
        locked = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": password} if password else {}
        document.save(path, **locked)
    return path


def latex(body, preamble=""):
    return f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


def tar_gz(files, links=None):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
        for name, target in (links or {}).items():
            member = tarfile.TarInfo(name)
            member.type, member.linkname = tarfile.SYMTYPE, str(target)
            tar.addfile(member)
    return gzip.compress(buffer.getvalue())


def misbehaving_read(task):
    """Runs in the worker process, in place of `read`."""
    order = re.search(r"DO (\w+) (\S+)", next(iter(task.files.values())).decode())
    if order and not Path(order[2]).exists():
        Path(order[2]).write_text(str(os.getpid()))
        if order[1] == "crash":
            os.kill(os.getpid(), signal.SIGKILL)
        elif order[1] == "hang":
            ctypes.PyDLL(None).sleep(600)  # Holds the interpreter's lock, as a stuck parser would.
        elif order[1] == "raise":
            raise IndexError("a parser's bug")
        elif order[1] == "killhost":
            os.kill(os.getppid(), signal.SIGKILL)
    return read(task)


def blocks(document):
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


def cited(document):
    """Each marker's text, and the references that it stands for."""
    return [
        (document.text[marker.start : marker.end], [document.references[n] for n in marker.references])
        for marker in document.citations
    ]


def assert_well_formed(document):
    for layer in (document.blocks, document.sections, document.citations):
        edges = [edge for span in layer for edge in (span.start, span.end)]
        assert edges == sorted(edges)
        assert all(0 <= span.start < span.end <= len(document.text) for span in layer)
    assert all(n < len(document.references) for marker in document.citations for n in marker.references)
    assert all("\n" not in text for kind, text in blocks(document) if kind != "table")
