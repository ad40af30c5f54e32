"""Whole real projects: how much of each runs, at what cost, and whether the findings are worth reading."""

import json
import re
import resource
import statistics
import time
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

from .common import Figures, Pair, pairs, prepared, saber, share

TOKEN = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|\w+|\S', re.S)


def pasted_pairs(functions: list[dict], root: Path) -> set[Pair]:
    """Places of functions of 10 lines and 80 tokens or more that share 85% of their runs of five tokens."""
    runs: dict[str, set[tuple[str, ...]]] = {}
    for function in functions:
        path = root / function["file"]
        if function["end_line"] - function["line"] < 9 or not path.is_file():
            continue
        text = "\n".join(path.read_text(encoding="latin-1").split("\n")[function["line"] - 1:function["end_line"]])
        tokens = [token for token in TOKEN.findall(text) if not token.startswith(("//", "/*"))]
        if len(tokens) >= 80:
            runs[place(function)] = set(zip(*(tokens[start:] for start in range(5))))
    holders = defaultdict(list)
    for at, own in runs.items():
        for run in own:
            holders[run].append(at)
    rare_runs = Counter(pair for places in holders.values() if len(places) <= 20 for pair in combinations(places, 2))
    return {frozenset((a, b)) for (a, b), count in rare_runs.items()
            if count >= 20 and len(runs[a] & runs[b]) >= 0.85 * len(runs[a] | runs[b])}


def place(function: dict) -> str:
    return f"{function['file']}:{function['line']}"


def holds(sets: list[list[dict]], labels: list[str]) -> bool:
    """Whether one of the sets has two functions that the labels name: by name, or as FILE:LINE without the folder."""
    def label(function: dict) -> str | None:
        return next((name for name in (function["name"], Path(place(function)).name) if name in labels), None)

    for members in sets:
        named = [name for name in map(label, members) if name]
        if len(set(named)) >= 2 or (len(set(labels)) == 1 and len(named) >= 2):
            return True
    return False


def judge(project: dict, report: dict, counts: Counter[str]) -> None:
    by_id = {function["id"]: function for function in report["functions"]}
    groups = [[by_id[member] for member in group["members"]] for group in report["groups"]]
    findings = [[by_id[member] for member in finding["members"]] for finding in report["findings"]]
    for kind, sets, wanted in (("false", groups, False), ("useful", findings, True), ("noise", findings, False)):
        for labels in project.get(kind, []):
            present = holds(sets, labels)
            counts.update({kind: present, f"{kind} labels": 1})
            if present != wanted:
                print(project["name"], "missed" if wanted else kind, *labels)

    own = [function for function in report["functions"] if not function["left_out"]]
    together = pairs(map(place, members) for members in findings)
    for pair in sorted(pasted_pairs(own, Path(report["codebases"][0]["root"])), key=sorted):
        counts.update({"pasted": pair in together, "pasted labels": 1})
        if pair not in together:
            print(project["name"], "missed pasted", *sorted(pair))


def score(spec_file: Path, work: Path, only: list[str]) -> Figures:
    counts: Counter[str] = Counter()
    analysed, covered = [], []
    for project in json.loads(spec_file.read_text())["projects"]:
        if only and project["name"] not in only:
            continue
        root, home = prepared(project), work / project["name"]
        home.mkdir()
        started = time.monotonic()
        saber(home, "index", "--name", project["name"], *project["index"], cwd=root)
        report = json.loads(saber(home, "detect", "--format", "json", *project.get("detect", []), cwd=root))
        seconds = time.monotonic() - started

        functions = [f for f in report["functions"] if f["status"] != "trivial" and not f["left_out"]]
        analysed.append(share(sum(f["status"] == "analysed" for f in functions), len(functions)))
        covered.append(share(*(sum(f["branches"][key] for f in functions) for key in ("covered", "total"))))
        counts.update(functions=len(functions), seconds=seconds)
        judge(project, report, counts)
        print(f"{project['name']}: {len(functions)} functions, analysed {analysed[-1]:.2f}, covered {covered[-1]:.2f}, {seconds:.0f} s")
    return {
        "analysed": statistics.mean(analysed), "least_analysed": min(analysed),
        "covered": statistics.mean(covered), "least_covered": min(covered),
        "false": counts["false"],
        **{kind: share(counts[kind], counts[f"{kind} labels"]) for kind in ("useful", "noise", "pasted")},
        "per_second": share(counts["functions"], counts["seconds"]),
        "mib": resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024,
    }
