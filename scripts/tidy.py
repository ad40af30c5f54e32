"""Runs clang-tidy on what a build compiles. scripts/lint calls it.

Usage: tidy.py BUILD_DIR JOBS REGEX

Nearly all of clang-tidy's time goes to the headers, so files with the same flags are checked together, as one file
that includes them. Those that do not compile together are parted until they do.
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

CONFIG = Path(__file__).resolve().parent.parent / ".clang-tidy"
# A larger batch saves little more, and costs more when it has to be parted.
LARGEST_BATCH = 14
# What a formatted file defines outside classes. A wrong guess costs only time.
DEFINITION = re.compile(
    r"^(?=[\w\[])(?!namespace |using namespace |template |static_assert)[^=({\n]*?(?<![:\w])(\w*[a-z]\w*)(?:[(\[{;]| [={:]| final)",
    re.MULTILINE,
)
NOISE = re.compile(r"^\d+ .* generated\.\n", re.MULTILINE)


@dataclass
class Batch:
    flags: tuple[str, ...]
    files: list[Path] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


def flags_of(command: str) -> tuple[str, ...]:
    """Without those that cannot change a finding. The build has checked the warnings."""
    words = shlex.split(command)
    return tuple(word for word in words[1 : words.index("-o")] if not word.startswith(("-W", "-O", "-fPI")))


def batches_of(build: Path, pattern: str) -> list[Batch]:
    batches: list[Batch] = []
    for entry in sorted(json.loads((build / "compile_commands.json").read_text()), key=lambda entry: entry["file"]):
        file, flags = Path(entry["file"]), flags_of(entry["command"])
        text = file.read_text(errors="replace")
        # One of CMake's unity files stands for the sources that it includes.
        if not re.search(pattern, text if file.suffix == ".cxx" else str(file)):
            continue
        names = set(DEFINITION.findall(text)) if file.suffix != ".cxx" else {"a unity file"}
        fitting = (b for b in batches if b.flags == flags and len(b.files) < LARGEST_BATCH and not b.names & names)
        if (batch := next(fitting, None)) is None:
            batches.append(batch := Batch(flags))
        batch.files.append(file)
        batch.names |= names
    return batches


def findings_in(files: list[Path], flags: tuple[str, ...]) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as whole:
        whole.writelines(f'#include "{file}"\n' for file in files)
        whole.flush()
        command = ["clang-tidy-19", f"--config-file={CONFIG}", "--quiet", whole.name, "--", *flags, "-w"]
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    blamed = re.findall(r"^(.*?):\d+:\d+: error: .*\[clang-diagnostic-", done.stdout, re.MULTILINE)
    if done.returncode == 0:
        return ""
    if not blamed or len(files) == 1:
        return NOISE.sub("", done.stdout) or f"clang-tidy failed on {files}\n"
    apart = [file for file in files[1:] if str(file) in blamed] or files[len(files) // 2 :]
    return findings_in([file for file in files if file not in apart], flags) + findings_in(apart, flags)


def main(build: Path, jobs: int, pattern: str) -> int:
    batches = sorted(batches_of(build, pattern), key=lambda batch: -len(batch.files))
    status = 0
    with ThreadPoolExecutor(jobs) as pool:
        for findings in pool.map(lambda batch: findings_in(batch.files, batch.flags), batches):
            print(findings, end="", flush=True)
            status |= bool(findings)
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]))
