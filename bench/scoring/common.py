"""What the scorers share: running saber, and fetching real projects."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path

from measuring import SABER, debian_source

Pair = frozenset[str]
Figures = dict[str, float]


def run_saber(work: Path, command: str, *args: object, cwd: Path | None = None) -> subprocess.CompletedProcess[str]:
    argv = [str(SABER), command, "--workspace", str(work / "workspace"), *map(str, args)]
    return subprocess.run(argv, cwd=cwd or work, capture_output=True, text=True, errors="replace")


def saber(work: Path, command: str, *args: object, cwd: Path | None = None, statuses: Iterable[int] = (0,)) -> str:
    done = run_saber(work, command, *args, cwd=cwd)
    if done.returncode not in statuses:
        last = (done.stderr.strip().splitlines() or [""])[-1]
        sys.exit(f"saber {command} ended with status {done.returncode}: {last}")
    return done.stdout


def pairs(groups: Iterable[Iterable[str]]) -> set[Pair]:
    return {frozenset(pair) for group in groups for pair in combinations(set(group), 2)}


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


def prepared(project: dict) -> Path:
    """A cached copy of a Debian source package, with what it `needs` installed and its `prepare` command run."""
    source, prepare = debian_source(project["name"]), project.get("prepare", ":")
    folder = source.parent / ".prepared" / f"{project['name']}-{hashlib.sha256(prepare.encode()).hexdigest()[:8]}"
    needs = project.get("needs", [])
    if needs and subprocess.run(["dpkg", "-s", *needs], capture_output=True).returncode != 0:
        subprocess.run(["apt-get", "-qq", "update"], check=True, stdout=sys.stderr)
        subprocess.run(["apt-get", "-qq", "install", "-y", "--no-install-recommends", *needs], check=True, stdout=sys.stderr)
    if not (folder / ".ready").exists():
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(source, folder, symlinks=True, ignore=shutil.ignore_patterns(".pc"))
        done = subprocess.run(prepare, shell=True, cwd=folder, capture_output=True, text=True, errors="replace")
        if done.returncode != 0:
            sys.exit(f"preparing {project['name']} failed: {done.stderr[-500:]}")
        (folder / ".ready").touch()
    return folder
