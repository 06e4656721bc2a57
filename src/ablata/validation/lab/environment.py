"""Finds the user's Python, and what a sandbox must show of this machine for it to start."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlparse

from ablata.schemas.errors import AblataError

# These set up libraries, and hold no secrets. Everything else stays outside unless the study passes it.
PASSED = (
    *("USER", "LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH", "PYTHONPATH", "CUDA_HOME"),
    *("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"),
)
# `prepare` needs these to reach the network at all behind a proxy.
NETWORK = (
    *("http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"),
    *("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"),
)
DESCRIBE = (
    "import json, site, sys; print(json.dumps([sys.executable, sys.version, [sys.prefix, sys.base_prefix],"
    " sys.path[1:], site.ENABLE_USER_SITE and site.USER_BASE]))"
)


@dataclass(frozen=True)
class Environment:
    variables: dict[str, str]
    paths: tuple[Path, ...]
    # Each interpreter's version and packages, for the ledger.
    interpreters: dict[str, list[str]]
    # Each interpreter's folders of installed packages.
    libraries: dict[str, list[Path]]


def find_environment(project: Path, commands: str) -> Environment:
    search = _search_path(project)
    variables = {name: os.environ[name] for name in PASSED if name in os.environ}
    named = re.findall(r"[^\s'\";&|=]*/python[\d.]*(?![\w/.])", commands)
    default = shutil.which("python", path=os.pathsep.join(search)) or sys.executable
    paths, interpreters, installed = set(map(Path, search)), {}, {}
    for python in dict.fromkeys([default, *(str(project / Path(name).expanduser()) for name in named)]):
        if not os.access(python, os.X_OK):
            continue
        executable, version, prefixes, libraries, user_base = _describe(python, project)
        folders = [project / library for library in libraries]
        paths |= {*map(Path, prefixes), *folders, *_editable_sources(folders), *_link_chain(Path(executable))}
        interpreters[executable] = [version, *(info.stem for info in _distributions(folders))]
        installed[executable] = sorted({info.parent.resolve() for info in _distributions(folders)})
        if python == default:
            # A version manager's shim cannot work without the home folder, so the interpreter itself leads.
            search.insert(0, str(Path(executable).parent))
            variables |= {"PYTHONUSERBASE": user_base} if user_base else {}
    paths |= {Path(folder) for folder in variables.get("LD_LIBRARY_PATH", "").split(os.pathsep) if folder}
    paths |= {Path(variables.get("CUDA_HOME", "/usr")), Path(sys.prefix), Path(sys.base_prefix)}
    variables |= {
        "PATH": os.pathsep.join(dict.fromkeys(search)),
        "HOME": str(Path.home()),
        "PYTHONUNBUFFERED": "1",
    }
    return Environment(variables, _outermost(paths), interpreters, installed)


def _search_path(project: Path) -> list[str]:
    """`python` is the active environment's; else the project's own; else the one that ablata is in."""
    search = [folder for folder in os.get_exec_path() if Path(folder).is_absolute()]
    own = str(Path(sys.executable).parent)
    prefix = Path(shutil.which("python") or "/").parent.parent
    # Conda's base is active in every shell, so it shows no choice.
    is_conda = (prefix / "conda-meta").is_dir() and not (prefix / "condabin").is_dir()
    if is_conda or (prefix / "pyvenv.cfg").is_file():
        return [*search, own]
    local = [str(project / name / "bin") for name in (".venv", "venv") if (project / name / "bin").is_dir()]
    # pipx and uv give a tool an environment of its own, which has none of the user's packages.
    is_tool = any(Path(sys.prefix, mark).exists() for mark in ("pipx_metadata.json", "uv-receipt.toml"))
    return [*local, *search, own] if is_tool else [*local, own, *search]


def _describe(python: str, project: Path) -> tuple[str, str, list[str], list[str], str | None]:
    try:
        # Not from within the project, whose modules could stand in for json and run outside the sandbox.
        done = subprocess.run([python, "-c", DESCRIBE], cwd="/", capture_output=True, check=True, timeout=60)
        executable, version, prefixes, libraries, user_base = json.loads(done.stdout.splitlines()[-1])
    except (OSError, subprocess.SubprocessError, ValueError, IndexError) as error:
        raise AblataError(
            f"The interpreter {python} does not start.", f"Activate the environment that {project} runs in."
        ) from error
    return executable, version, prefixes, libraries, user_base


def _distributions(folders: list[Path]) -> list[Path]:
    return sorted(info for folder in folders for info in folder.glob("*.dist-info"))


def _editable_sources(folders: list[Path]) -> set[Path]:
    """Packages installed with -e that are found by an import hook, not through sys.path."""
    sources = set()
    for info in _distributions(folders):
        with suppress(OSError, ValueError, KeyError):
            origin = json.loads((info / "direct_url.json").read_bytes())
            if origin["dir_info"]["editable"]:
                sources.add(Path(unquote(urlparse(origin["url"]).path)))
    return {
        source
        for source in sources
        if not any(
            folder.is_relative_to(source) and not any(folder.glob("*.dist-info")) for folder in folders
        )
    }


def _link_chain(path: Path) -> list[Path]:
    if not path.is_symlink():
        return [path.parent]
    return [path.parent, *_link_chain(Path(os.path.normpath(path.parent / path.readlink())))]


def _outermost(paths: set[Path]) -> tuple[Path, ...]:
    """A stray entry in PATH or PYTHONPATH must not expose the whole of the home folder."""
    too_wide = {Path.home(), *Path.home().parents, Path("/tmp")}
    usable = {path for path in paths if path.is_absolute() and os.access(path, os.R_OK)}
    usable = {Path(os.path.normpath(path)) for path in usable} | {path.resolve() for path in usable}
    usable -= too_wide
    return tuple(sorted(path for path in usable if usable.isdisjoint(path.parents)))
