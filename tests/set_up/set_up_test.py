"""Runs the real scripts in a copy, with stand-ins for apt, CMake and ninja that print as much as those do."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
STAND_INS = {
    "dpkg-query": "true",
    "sudo": 'exec "$@"',
    "apt-get": 'echo "$@" >>apt-calls; seq -f "Unpacking %g" 300',
    "cmake": 'seq -f "Found %g" 50',
    "ninja": 'seq -f "[%g/900] Building" 900',
    "ctest": "true",
}
DEVELOPMENT_ONLY = {"chromium", "clang-tidy-19", "clang-format-19", "catch2", "meson", "linux-perf"}


class SetUp(unittest.TestCase):
    def setUp(self) -> None:
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(CHECKOUT / "scripts", self.root / "scripts")
        (self.root / "scripts").chmod(0o700)
        for name, script in STAND_INS.items():
            self.write_program(f"tools/{name}", script)
        self.write_program("build/bin/saber", 'echo saber "$@"')

    def write_program(self, name: str, script: str) -> None:
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"#!/bin/sh\n{script}\n")
        file.chmod(0o755)

    def run_script(self, *command: str) -> subprocess.CompletedProcess[str]:
        environment = {"PATH": f"{self.root}/tools:{os.environ['PATH']}"}
        return subprocess.run(command, cwd=self.root, env=environment, capture_output=True, text=True)

    def installed(self) -> set[str]:
        return set((self.root / "apt-calls").read_text().split())

    def test_run_installs_only_what_saber_needs(self) -> None:
        self.assertEqual(self.run_script("scripts/run", "--version").stdout, "saber --version\n")
        self.assertLessEqual({"clang-19", "llvm-19-dev", "libgtest-dev"}, self.installed())
        self.assertEqual(DEVELOPMENT_ONLY & self.installed(), set())

    def test_test_installs_everything(self) -> None:
        self.assertEqual(self.run_script("scripts/test").returncode, 0)
        self.assertLessEqual({"clang-19", *DEVELOPMENT_ONLY}, self.installed())

    def test_a_package_may_have_the_name_that_ubuntu_gives_it(self) -> None:
        self.run_script("scripts/test")
        self.assertIn("linux-perf | linux-tools-generic", (self.root / "apt-calls").read_text())
        (self.root / "apt-calls").unlink()
        self.write_program("tools/dpkg-query", "echo installed linux-tools-generic; echo config-files meson")
        self.run_script("scripts/test")
        self.assertEqual({"linux-perf", "meson"} & self.installed(), {"meson"})

    def test_testing_a_release_refuses_bad_arguments(self) -> None:
        self.write_program("tools/debootstrap", "touch debootstrap-ran")
        causes = {
            (): "usage",
            ("--mirror",): "usage",
            ("trixie", "system"): "inside the checkout",
            ("trixie", str(CHECKOUT / "docs")): "is not empty",
        }
        for arguments, cause in causes.items():
            with self.subTest(arguments):
                done = self.run_script("scripts/test-release", *arguments)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)
        self.assertFalse((self.root / "debootstrap-ran").exists())

    def test_the_tools_print_to_a_log(self) -> None:
        done = self.run_script("scripts/run")
        self.assertEqual(len(done.stderr.splitlines()), 2, done.stderr)
        self.assertIn("build/set-up.log", done.stderr)
        log = (self.root / "build/set-up.log").read_text()
        for line in ("Unpacking 300", "Found 50", "[900/900] Building"):
            self.assertIn(line, log)

    def test_a_failure_shows_its_cause(self) -> None:
        failures = {
            "ninja": 'echo "FAILED: a.o"; echo "the cause"; seq -f "[%g/900] Building" 100',
            "cmake": "echo the cause >&2",
            "apt-get": "echo the cause >&2",
        }
        for tool, script in failures.items():
            with self.subTest(tool):
                self.write_program(f"tools/{tool}", f"{STAND_INS[tool]}; {script}; exit 1")
                done = self.run_script("scripts/run")
                self.assertEqual((done.returncode, done.stdout), (2, ""))
                self.assertIn("the cause", done.stderr)
                self.assertLess(len(done.stderr.splitlines()), 30)


if __name__ == "__main__":
    unittest.main()
