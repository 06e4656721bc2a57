"""Linux namespaces, through bubblewrap. A job sees only what is mounted here."""

from dataclasses import dataclass
from pathlib import Path

from ablata.validation.sandbox.job import Exit, Job
from ablata.validation.sandbox.process import shell, supervise
from ablata.validation.sandbox.view import blank_folders, copy_view, stand_ins, write_edits

SYSTEM = tuple(map(Path, ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc", "/sys", "/nix/store")))
GPU_DEVICES = "nvidia*", "kfd", "dri", "dxg"

Mount = tuple[Path, list[str | Path]]


@dataclass(frozen=True)
class Bubblewrap:
    overlay: bool

    @property
    def name(self) -> str:
        return "bubblewrap" if self.overlay else "bubblewrap without overlay"

    def run(self, job: Job, scratch: Path) -> Exit:
        view = job.project if job.in_place else scratch / "view"
        # Root keeps its capabilities in a new namespace, and could unmount the masks.
        argv: list[str | Path] = ["bwrap", "--unshare-all", "--cap-drop", "ALL", "--die-with-parent"]
        argv += ["--proc", "/proc", "--dev", "/dev", *["--share-net"] * job.network]
        shown = [*_outside(job), *self._project(job, scratch, view), *_granted(job)]
        with stand_ins(job, scratch) as written:
            mounts = [*_binds(blank_folders(scratch)), *shown, *_masks(job, shown), *_binds(written)]
            # A mount covers earlier ones beneath it, so parents go first.
            for _, options in sorted(mounts, key=lambda mount: len(mount[0].parts)):
                argv += options
            argv += ["--chdir", job.project, *shell(job.command)]
            return supervise([str(part) for part in argv], job, scratch, view, job.env)

    def _project(self, job: Job, scratch: Path, view: Path) -> list[Mount]:
        project = job.project
        if job.in_place:
            return _binds({project: project})
        if not self.overlay:
            shared = copy_view(job, view)
            return [*_binds({project: view}), *map(_read_only, shared)]
        view.mkdir()
        (work := scratch / "work").mkdir()
        write_edits(job, view)
        return [(project, ["--overlay-src", project, "--overlay", view, work, project])]


def _outside(job: Job) -> list[Mount]:
    mounts: list[Mount] = [
        (path, ["--symlink", path.readlink(), path]) if path.is_symlink() else _read_only(path)
        for path in SYSTEM
    ]
    if job.network:
        mounts.append(_read_only(Path("/etc/resolv.conf").resolve()))
    if job.gpus is not None:
        devices = [device for pattern in GPU_DEVICES for device in Path("/dev").glob(pattern)]
        mounts += [(device, ["--dev-bind", device, device]) for device in devices]
    return mounts + [
        _read_only(path) for path in job.runtime if not any(map(path.is_relative_to, (*SYSTEM, job.project)))
    ]


def _granted(job: Job) -> list[Mount]:
    readable = [path for path in job.readable if path != job.project]
    return [*map(_read_only, readable), *_binds({path: path for path in job.writable})]


def _masks(job: Job, shown: list[Mount]) -> list[Mount]:
    return [
        (path, ["--tmpfs", path] if path.is_dir() else ["--ro-bind", "/dev/null", path])
        for path in job.hidden
        if path.exists() and any(path.is_relative_to(top) for top, _ in shown)
    ]


def _binds(sources: dict[Path, Path]) -> list[Mount]:
    return [(path, ["--bind", source, path]) for path, source in sources.items()]


def _read_only(path: Path) -> Mount:
    return path, ["--ro-bind-try", path, path]
