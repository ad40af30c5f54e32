"""What the benchmarks share: running saber, measuring its time and memory, and fetching sources."""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

BENCH = Path(__file__).resolve().parent
SABER = Path(os.environ.get("SABER", BENCH.parent / "build/bin/saber")).resolve()

Report = dict[str, Any]


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    mebibytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.processor_seconds:.1f} s of processor time), {self.mebibytes} MiB"


def run(*command: object, cwd: Path, **options: Any) -> str:
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, errors="replace", **options)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} gave status {done.returncode}:\n{done.stderr[-2000:]}")
    return done.stdout


def read_of(process: int, file: str) -> str:
    try:
        return Path(f"/proc/{process}/{file}").read_text()
    except OSError:
        return ""


def kibibytes(root: int) -> int:
    """Of a process and its descendants. Proportional set size, so that shared libraries count once."""
    processes = [int(folder.name) for folder in Path("/proc").glob("[0-9]*")]
    parents = {process: read_of(process, "stat").rpartition(") ")[2].split()[1:2] for process in processes}
    family = [root]
    for member in family:
        family += [process for process in processes if parents[process] == [str(member)]]
    lines = [line for member in family for line in read_of(member, "smaps_rollup").splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))


def watch(process: subprocess.Popen[bytes]) -> int:
    """Waits for it, and gives the most MiB that it and its descendants held at once.

    It samples ten times a second at first, so that a short run is seen, and in the end twice a second.
    """
    peak, started = 0, time.monotonic()
    while True:
        try:
            process.wait(min(0.5, 0.1 + (time.monotonic() - started) / 20))
            return peak // 1024
        except subprocess.TimeoutExpired:
            peak = max(peak, kibibytes(process.pid))


def processor_seconds() -> float:
    """What the child processes that have ended have used so far."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def cost_of(*arguments: object, cwd: Path) -> Cost:
    """Of saber with these arguments."""
    started, before = time.monotonic(), processor_seconds()
    process = subprocess.Popen([SABER, *map(str, arguments)], cwd=cwd, stdout=subprocess.DEVNULL)
    peak = watch(process)
    seconds = time.monotonic() - started
    if process.returncode != 0:
        sys.exit(f"saber {arguments[0]} gave status {process.returncode}")
    return Cost(seconds, processor_seconds() - before, peak)


def detect(*arguments: object, cwd: Path, flags: Sequence[str] = ()) -> tuple[Report, Cost]:
    cost = cost_of("detect", *arguments, "--format", "json", "-o", "detected.json", *(["--", *flags] if flags else []), cwd=cwd)
    return json.loads((cwd / "detected.json").read_text()), cost


def forget_cache(folder: Path) -> None:
    for file in (folder / ".saber").glob("cache.db*"):
        file.unlink()


def same_result(first: Report, second: Report) -> bool:
    return {**first, "stats": None} == {**second, "stats": None}


def debian_source(package: str) -> Path:
    return Path(run(BENCH / "debian-source", package, cwd=BENCH).strip())


def debian_packages() -> dict[str, dict[str, Any]]:
    """The packages of the Debian corpus, fetched and prepared, each with its `folder`."""
    packages = {}
    for package in json.loads((BENCH / "corpus/debian.json").read_text())["packages"]:
        folder = debian_source(package["name"])
        run("sh", "-c", package.get("prepare", ":"), cwd=folder)
        packages[package["name"]] = package | {"folder": folder}
    return packages


@contextmanager
def work_folder(keep: Path | None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        yield folder
