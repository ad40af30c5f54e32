"""Shares work between checkouts: through --cache, with shards run by hand, and on a real Slurm."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]
SABER = Path(os.environ.get("SABER", CHECKOUT / "build/bin/saber")).resolve()
LOCAL_SLURM = CHECKOUT / "scripts/local-slurm"

Report = dict[str, Any]

PROJECT = {
    "include/limit.h": "#define LIMIT 100\n",
    "src/one.c": """#include "limit.h"
int cap(int x) { if (x > LIMIT) return LIMIT; return x < 0 ? 0 : x; }
int rare(unsigned x) { return x * 2654435761u + (x >> 7) == 0x12345679u ? 1 : x % 3; }
int spaces(const char* s) { int n = 0; for (; *s; ++s) if (*s == ' ') ++n; return n; }
""",
    "src/two.c": """int bound(int v) { if (v < 0) v = 0; else if (v >= 100) v = 100; return v; }
int almost(int v) { if (v < 0) return 0; return v > 101 ? 100 : v; }
int blanks(const char* t) { int n = 0; while (*t) n += *t++ == ' '; return n; }
""",
    "src/three.cpp": """template <class F> int twice(F f, int x) { return f(f(x)); }
template <class T> T unused(T a, T b) { return a < b ? b - a : a - b; }
int quadruple(int x) { return twice([](int y) { return y % 1000 * 2; }, x); }
""",
}


def comparable(report: Report) -> Report:
    """Without the time, and without what is named after the checkout's folder."""
    text = json.dumps({**report, "stats": report["stats"]["executions"]}).replace(report["project"], "")
    for function in report["functions"]:
        text = text.replace(function["id"], function["name"]).replace(f': "{function["codebase"]}"', ': "code"')
    return json.loads(text)


class Checkouts(unittest.TestCase):
    environment = dict(os.environ)

    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.cache = self.scratch / "cache"
        self.log = self.scratch / "jobs.log"
        self.environment = self.environment | {"SABER_JOB_LOG": str(self.log)}

    def checkout(self, name: str, changes: dict[str, str] | None = None) -> Path:
        for file, text in (PROJECT | (changes or {})).items():
            (self.scratch / name / file).parent.mkdir(parents=True, exist_ok=True)
            (self.scratch / name / file).write_text(text)
        # saber does not cache a file that may have changed while it was compiled.
        time.sleep(0.05)
        return self.scratch / name

    def start(self, folder: Path, *arguments: object, **variables: str) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            [SABER, *map(str, arguments)],
            cwd=folder,
            env=self.environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(process.kill)
        return process

    def finish(self, process: subprocess.Popen[str], status: int = 0) -> tuple[str, str]:
        output, errors = process.communicate(timeout=600)
        self.assertEqual(process.returncode, status, errors)
        return output, errors

    def saber(self, folder: Path, *arguments: object, status: int = 0, **variables: str) -> tuple[str, str]:
        return self.finish(self.start(folder, *arguments, **variables), status)

    def detect(self, folder: Path, *options: object) -> Report:
        return comparable(json.loads(self.saber(folder, "detect", ".", "--format", "json", *options)[0]))

    def take_jobs(self) -> list[str]:
        jobs = [line.split("\t")[1] for line in self.log.read_text().splitlines()] if self.log.exists() else []
        self.log.unlink(missing_ok=True)
        return jobs

    def entries(self, cache: Path | None = None) -> list[Path]:
        return list((cache or self.cache).glob("*/*/*"))

    def without_clang(self) -> dict[str, str]:
        """Makes every compilation fail, with a program that has the size and the time of the real one."""
        real, fake = Path(shutil.which("clang-19") or ""), self.scratch / "bin/clang-19"
        fake.parent.mkdir()
        fake.write_text("#!/bin/sh\nexit 1\n".ljust(real.stat().st_size))
        shutil.copystat(real, fake)
        return {"PATH": f"{fake.parent}:{os.environ['PATH']}"}


class Cache(Checkouts):
    def test_a_checkout_in_another_folder_repeats_nothing(self) -> None:
        expected = self.detect(self.checkout("plain"))
        self.assertTrue(expected["groups"])
        self.assertEqual(self.detect(self.checkout("first"), "--cache", self.cache), expected)
        self.assertTrue(any(job.startswith("Solving") for job in self.take_jobs()))
        self.environment |= self.without_clang()
        self.assertEqual(self.detect(self.checkout("deeper/second one"), "--cache", self.cache), expected)
        self.assertEqual(self.take_jobs(), [])
        for entry in self.entries():
            self.assertNotIn(bytes(self.scratch), entry.read_bytes())

    def test_a_file_with_an_error_is_not_compiled_again_until_its_header_changes(self) -> None:
        broken = {"src/bad.c": '#include "../include/limit.h"\nint bad(void) { return SIZE; }\n'}
        first = self.checkout("first", broken)
        expected = self.detect(first, "--cache", self.cache)
        self.assertIn("bad.c:2:24: error: use of undeclared identifier 'SIZE'", json.dumps(expected["codebases"]))
        usual = self.environment
        self.environment = usual | self.without_clang()
        self.assertEqual(self.detect(first), expected)
        self.assertEqual(self.detect(self.checkout("second", broken), "--cache", self.cache), expected)
        for entry in self.entries():
            self.assertNotIn(bytes(self.scratch), entry.read_bytes())
        self.environment = usual
        self.checkout("first", broken | {"include/limit.h": "#define LIMIT 100\n#define SIZE 1\n"})
        self.assertEqual(self.detect(first, "--cache", self.cache)["codebases"][0]["failed_files"], [])

    def test_the_solver_is_asked_again_only_about_what_an_edit_changes(self) -> None:
        def solved(text: str) -> list[str]:
            self.detect(self.checkout("project", {"src/one.c": text}))
            return [job for job in self.take_jobs() if job.startswith("Solving")]

        text = PROJECT["src/one.c"]
        self.assertIn("Solving branches rare", solved(text))
        self.assertNotRegex(" ".join(solved(text + "int added(int x) { return x * x; }\n")), "cap|rare")
        self.assertIn("Solving branches rare", solved(text.replace("x >> 7", "x >> 8")))

    def test_a_rejected_flag_leaves_no_path_in_the_cache(self) -> None:
        flag = f"-fcallgraph-info={self.scratch}"
        for name in ("first", "second"):
            output = self.saber(self.checkout(name), "index", ".", "--verbose", "--cache", self.cache, "--", flag)
            self.assertIn(flag, "".join(output))
        for entry in self.entries():
            self.assertNotIn(bytes(self.scratch), entry.read_bytes())

    def test_two_folders_give_the_same_entries(self) -> None:
        for name in ("a", "longer/b"):
            self.saber(self.checkout(name), "index", "--cache", self.scratch / name / "cache")
        first, second = ({file.name: file.read_bytes() for file in self.entries(self.scratch / name / "cache")} for name in ("a", "longer/b"))
        self.assertGreaterEqual(len(first), 9)
        self.assertEqual(first, second)

    def test_a_warm_workspace_fills_a_new_cache(self) -> None:
        first = self.checkout("first")
        expected = self.detect(first)
        self.detect(first, "--cache", self.cache)
        self.take_jobs()
        self.environment |= self.without_clang()
        self.assertEqual(self.detect(self.checkout("second"), "--cache", self.cache), expected)
        self.assertEqual(self.take_jobs(), [])

    def test_an_edited_or_hidden_header_is_compiled_again(self) -> None:
        def verdict(name: str, changes: dict[str, str]) -> str:
            folder = self.checkout(name, changes)
            self.saber(folder, "index", "--cache", self.cache, "src", "--", "-Ifirst", "-Iinclude")
            return json.loads(self.saber(folder, "compare", "cap", "bound", "--cache", self.cache, "--format", "json")[0])["verdict"]

        self.assertEqual(verdict("original", {}), "equivalent")
        for number, header in enumerate(("include/limit.h", "first/limit.h", "src/limit.h")):
            self.assertEqual(verdict(f"changed{number}", {header: "#define LIMIT 99\n"}), "differs", header)

    def test_damaged_entries_are_computed_again(self) -> None:
        expected = self.detect(self.checkout("first"), "--cache", self.cache)
        entries = sorted(self.entries())
        misplaced = entries[0].read_bytes()
        for number, entry in enumerate(entries[1:]):
            data = entry.read_bytes()
            entry.write_bytes([b"", data[: len(data) // 2], data[:17] + bytes([data[17] ^ 1]) + data[18:], misplaced][number % 4])
        self.take_jobs()
        self.assertEqual(self.detect(self.checkout("second"), "--cache", self.cache), expected)
        self.assertTrue(self.take_jobs())
        self.assertEqual(self.detect(self.checkout("third"), "--cache", self.cache), expected)
        self.assertEqual(self.take_jobs(), [])

    def test_recorded_tests_stay_out(self) -> None:
        word = "a b private-word-7391"
        main = """#include <stdio.h>
int spaces(const char*);
int main(void) { char line[99]; return spaces(fgets(line, 99, fopen("input", "r"))) != 2; }
"""
        folder = self.checkout("recorded", {"check.c": main, "input": word})
        self.saber(folder, "build", "--", "sh", "-c", "$CC -Iinclude src/*.c check.c -o check")
        self.saber(folder, "record", "--", "./check")
        private = self.scratch / "private"
        self.saber(folder, "detect", "--cache", self.cache, "--private-cache", private)
        self.saber(folder, "detect", "--cache", self.cache)

        def holds_word(cache: Path) -> bool:
            # A value's characters may be stored with other bytes between them.
            letters = bytes(set(range(256)) - set(b"private-word-7391"))
            return any(b"private-word-7391" in entry.read_bytes().translate(None, letters) for entry in self.entries(cache))

        self.assertTrue(holds_word(private))
        self.assertEqual(private.stat().st_mode & 0o777, 0o700)
        self.assertTrue(all(entry.read_bytes()[16:20] == b"\x7fELF" for entry in self.entries()))
        self.assertFalse(holds_word(self.cache))

    def test_bad_options_are_explained(self) -> None:
        folder = self.checkout("project")
        (self.scratch / "open").mkdir()
        (self.scratch / "open").chmod(0o777)
        for options, message in {
            ("--cache", "src/one.c"): "cannot write to the cache src/one.c: Not a directory",
            ("--cache", "src/one.c/below"): "give another folder with --cache",
            ("--private-cache", "../open"): "chmod 700",
            ("--shard", "study:1/2"): "--shard needs --cache",
            ("--shard", "study:3/2"): "as in study:2/4",
            ("--shard", "study:0/2"): "as in study:2/4",
            ("--shard", "1/2"): "as in study:2/4",
            ("--shard", "all:1/2", "--slurm", "2"): "not both",
            ("--slurm", "0"): "--slurm takes",
            ("--slurm", "2", "--use-case", "debug"): "runs your tests on this machine",
        }.items():
            with self.subTest(options):
                self.assertIn(message, self.saber(folder, "detect", ".", *options, status=2)[1])
        self.assertIn("needs sbatch", self.saber(folder, "detect", ".", "--slurm", "2", status=2, PATH="/nowhere")[1])
        self.assertEqual(sorted(os.listdir(folder)), ["include", "src"])
        self.assertIn("chmod o-w", self.saber(folder, "index", "--cache", "../open")[1])


class Shards(Checkouts):
    def test_a_matrix_with_no_shared_folder_leaves_no_study_to_the_last_step(self) -> None:
        expected = self.detect(self.checkout("plain"))
        studies = sum(job.startswith("Studying") for job in self.take_jobs())
        for stage in ("index", "study", "compare"):
            caches = [self.scratch / f"{stage}{number}.cache" for number in (1, 2)]
            for number, cache in enumerate(caches, 1):
                if self.cache.exists():
                    shutil.copytree(self.cache, cache)
                output, _ = self.saber(self.checkout(f"{stage}{number}"), "detect", ".", "--cache", cache, "--shard", f"{stage}:{number}/2")
                self.assertEqual(output, "")
                own = sum(job.startswith("Studying") for job in self.take_jobs())
                self.assertTrue(0 < own < studies if stage == "study" else own == 0, f"{stage}: {own} of {studies}")
            for cache in caches:
                shutil.copytree(cache, self.cache, dirs_exist_ok=True)
        self.environment |= self.without_clang()
        self.assertEqual(self.detect(self.checkout("last"), "--cache", self.cache), expected)
        self.assertEqual([job for job in self.take_jobs() if job.startswith("Studying")], [])

    def test_shards_that_run_side_by_side_leave_nothing(self) -> None:
        expected = self.detect(self.checkout("plain"))
        folder = self.checkout("project")
        for shard in [self.start(folder, "detect", ".", "--cache", self.cache, "-j1", "--shard", f"all:{i}/3") for i in (1, 2, 3)]:
            self.finish(shard)
        self.take_jobs()
        self.assertEqual(self.detect(folder, "--cache", self.cache), expected)
        self.assertEqual([job for job in self.take_jobs() if not job.startswith("Confirming")], [])


class Slurm(Checkouts):
    @classmethod
    def setUpClass(cls) -> None:
        if not shutil.which("sbatch"):
            raise AssertionError("Slurm is not installed; scripts/test installs it")
        # The cluster stops when its input is closed, even if this process is killed.
        command = [LOCAL_SLURM, "sh", "-c", 'echo "$SLURM_CONF"; cat']
        cluster = cls.enterClassContext(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        config = cluster.stdout.readline().strip()
        if not config:
            raise AssertionError("Slurm did not start")
        own = {name: value for name, value in os.environ.items() if not name.startswith(("SBATCH_", "SLURM_"))}
        cls.environment = own | {"SLURM_CONF": config}

    def slurm(self, *command: object) -> str:
        return subprocess.run(list(map(str, command)), env=self.environment, capture_output=True, text=True, check=True).stdout

    def wait_until(self, condition: Callable[[], object]) -> None:
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def test_ctrl_c_cancels_the_jobs(self) -> None:
        folder = self.checkout("project")
        self.slurm("scontrol", "update", "partition=small", "state=down")
        process = self.start(folder, "detect", ".", "--slurm", "2", SBATCH_PARTITION="small")
        self.wait_until(lambda: self.slurm("squeue", "--noheader", "--format=%P").split() == ["small"] * 3)
        process.send_signal(signal.SIGINT)
        self.assertIn("cancelling", self.finish(process, 130)[1])
        self.assertEqual(self.slurm("squeue", "--noheader"), "")
        self.assertEqual(list(folder.glob(".saber-slurm-*")), [])

    def test_diff_gives_the_local_result(self) -> None:
        self.checkout("old")
        self.checkout("new", {"include/limit.h": "#define LIMIT 99\n", "src/two.c": PROJECT["src/two.c"].replace(">= 100", "> 100")})
        arguments = ("diff", "old", "new", "--format", "json")
        expected, _ = self.saber(self.scratch, *arguments, "--workspace", "plain", status=1)
        self.assertEqual(self.saber(self.scratch, *arguments, "--slurm", "2", status=1)[0], expected)

    def test_failures_are_explained(self) -> None:
        folder = self.checkout("project")
        self.assertIn("invalid partition", self.saber(folder, "detect", ".", "--slurm", "2", status=2, SBATCH_PARTITION="none")[1])
        self.assertIn("lower -j", self.saber(folder, "detect", ".", "--slurm", "2", "-j", "4", status=2)[1])
        errors = self.saber(folder, "detect", ".", "--slurm", "2", status=2, TMPDIR=str(folder), SBATCH_EXPORT="PATH=/nowhere")[1]
        self.assertRegex(errors, "every task of the stage index failed: .*mktemp")
        self.wait_until(lambda: not self.slurm("squeue", "--noheader"))

    def test_the_result_is_the_local_one_although_a_node_is_killed(self) -> None:
        """It comes last in the order of names, because the node stays down."""
        flags = ("--", "-Iinclude", "-DUNUSED=$(exit 1) 'x' \"y\"")
        expected = comparable(json.loads(self.saber(self.checkout("plain"), "detect", ".", "--format", "json", *flags)[0]))
        folder = self.checkout("it's $HOME & 100%")
        process = self.start(folder, "detect", ".", "--format", "json", "--slurm", "2", *flags, TMPDIR=str(self.scratch), SBATCH_NO_REQUEUE="1")
        self.wait_until(lambda: self.slurm("squeue", "--noheader", "--name=saber-study", "--nodelist=node2", "--states=running"))
        self.slurm(LOCAL_SLURM, "--kill-node", "node2")
        self.slurm("scontrol", "update", "node=node2", "state=down", "reason=killed")
        output, errors = self.finish(process)
        self.assertEqual(comparable(json.loads(output)), expected)
        self.assertRegex(errors, r"stage all, Slurm job \d+: (all its work is done|2 of 2 tasks ended)")
        self.assertNotIn("stage all did not finish", errors)


if __name__ == "__main__":
    unittest.main()
