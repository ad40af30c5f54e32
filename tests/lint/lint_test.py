"""Checks that scripts/tidy.py loses no finding by taking files together."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TIDY = Path(__file__).resolve().parents[2] / "scripts/tidy.py"


def tidy(sources):
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, "core", name) for name in sources]
        files[0].parent.mkdir()
        for file in files:
            file.write_text(sources[file.name])
        entries = [{"file": str(file), "command": f"c++ -std=c++20 -o x.o -c {file}"} for file in files]
        Path(folder, "compile_commands.json").write_text(json.dumps(entries))
        return subprocess.run([sys.executable, "-B", TIDY, folder, "1", "."], capture_output=True, text=True)


class Lint(unittest.TestCase):
    # Indented, so that the clash is not foreseen.
    CLASH = " static int clash;\n"

    def test_files_that_clash_pass(self):
        done = tidy({"a.cpp": self.CLASH, "b.cpp": "int b;\n", "c.cpp": self.CLASH})
        self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_each_file_gets_its_findings(self):
        done = tidy({f"{name}.cpp": f"{self.CLASH * (name != 'b')}bool {name}(int n) {{ return n == n; }}\n" for name in "abc"})
        self.assertEqual(done.returncode, 1)
        for name in "abc":
            self.assertRegex(done.stdout, rf"{name}\.cpp:\d+:\d+: error: .*misc-redundant-expression")

    def test_a_file_that_does_not_compile_fails(self):
        done = tidy({"a.cpp": "int a;\n", "b.cpp": "oops\n"})
        self.assertEqual(done.returncode, 1)
        self.assertIn("b.cpp:1:1: error", done.stdout)


if __name__ == "__main__":
    unittest.main()
