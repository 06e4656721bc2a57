"""Docker and Podman, which take the same options. The study's image supplies the interpreter."""

import csv
import io
import os
import shutil
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from ablata.validation.sandbox.job import Exit, Job
from ablata.validation.sandbox.process import GIGABYTE, shell, supervise
from ablata.validation.sandbox.view import blank_folders, copy_view, stand_ins

# These name this machine's folders, which mean nothing in an image.
HOST_ONLY = "PATH", "LD_LIBRARY_PATH", "CUDA_HOME", "CUDA_VISIBLE_DEVICES"


@dataclass(frozen=True)
class Container:
    name: str
    image: str

    def run(self, job: Job, scratch: Path) -> Exit:
        view = job.project if job.in_place else scratch / "view"
        label = f"ablata-{os.urandom(8).hex()}"
        env = {name: value for name, value in job.env.items() if name not in HOST_ONLY}
        # Values stay off the command line, where other users could read them.
        (variables := scratch / "env").write_text("".join(f"{name}={value}\n" for name, value in env.items()))
        argv = [self.name, "run", "--rm", "--interactive", "--init", f"--name={label}", "--entrypoint="]
        argv += ["--cap-drop=ALL", "--security-opt=no-new-privileges", "--shm-size=8g"]
        argv += [f"--workdir={job.project}", f"--env-file={variables}"]
        with stand_ins(job, scratch) as written:
            argv += [
                *self._limits(job),
                *_mounts(job, scratch, view, written),
                self.image,
                *shell(job.command),
            ]
            try:
                return supervise(argv, replace(job, memory_gb=None), scratch, view, os.environ)
            finally:
                # Killing the client does not stop its container.
                subprocess.run([self.name, "rm", "--force", label], capture_output=True, check=False)

    def _limits(self, job: Job) -> list[str]:
        docker = self.name == "docker"
        options = [f"--user={os.getuid()}:{os.getgid()}" if docker else "--userns=keep-id"]
        options += ["--network=none"] * (not job.network)
        if job.memory_gb:
            options += [f"--{limit}={job.memory_gb * GIGABYTE:.0f}" for limit in ("memory", "memory-swap")]
        if job.gpus is not None:
            devices = job.env.get("CUDA_VISIBLE_DEVICES", "all")
            cdi = [f"--device=nvidia.com/gpu={device}" for device in devices.split(",")]
            options += [f'--gpus="device={devices}"' if job.gpus else "--gpus=all"] if docker else cdi
        return options


def running_engine() -> str | None:
    for engine in filter(shutil.which, ("docker", "podman")):
        try:
            subprocess.run([engine, "info"], capture_output=True, check=True, timeout=20)
        except subprocess.SubprocessError:
            continue
        return engine
    return None


def _mounts(job: Job, scratch: Path, view: Path, written: dict[Path, Path]) -> list[str]:
    shared = [] if job.in_place else copy_view(job, view)
    mounts = {path: (empty, True) for path, empty in blank_folders(scratch).items()}
    mounts |= {path: (path, False) for path in (*shared, *job.readable)}
    mounts |= {path: (path, True) for path in job.writable} | {job.project: (view, True)}
    (empty := scratch / "empty").mkdir()
    (blank := scratch / "blank").touch(0)
    for path in job.hidden:
        if path.exists() and any(map(path.is_relative_to, (job.project, *job.readable, *job.writable))):
            mounts[path] = empty if path.is_dir() else blank, False
    mounts |= {path: (source, True) for path, source in written.items()}
    return [
        "--mount=" + _csv("type=bind", f"source={source}", f"target={target}", *["readonly"] * (not writable))
        for target, (source, writable) in sorted(mounts.items())
    ]


def _csv(*fields: str) -> str:
    csv.writer(row := io.StringIO(), lineterminator="").writerow(fields)
    return row.getvalue()
