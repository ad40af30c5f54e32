"""Runs the manual's examples, and follows its links.

In a `console` block each line with a $ is run, and the lines after it must be among its output, in order.
Three dots stand for anything. Counts of work and scores may differ, since they change whenever the search is tuned.
"""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
SABER = Path(os.environ.get("SABER", CHECKOUT / "build/bin/saber")).resolve()

# Pages whose examples need only samples/. Those that need a build are run by their own suites.
PAGES = ["README.md", "docs/use-cases.md", "docs/reports.md", "docs/library.md"]

TUNED = re.compile(r"[\d,]+(?= inputs| calls)|[\d.]+%|\b[01]\.\d\d\b|(?<=lines )\d+-\d+")


def gist(line):
    return TUNED.sub("#", " ".join(line.split()))


def examples(text):
    for block in re.findall(r"^```console\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, *lines = example.splitlines()
            yield command, [line for line in lines if line.strip(". ")]


def first_missing(lines, output):
    printed = iter(map(gist, output.splitlines()))
    for line in lines:
        pattern = ".*".join(map(re.escape, gist(line).split("...")))
        if not any(re.fullmatch(pattern, actual) for actual in printed):
            return line
    return None


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_a_line_that_is_wrong_or_out_of_order_is_noticed(self):
        output = "agreed on 12 inputs\nf(x = 1)  →  2\n"
        self.assertIsNone(first_missing(["agreed on 9,000 inputs", "f(...) → 2"], output))
        self.assertEqual(first_missing(["f(x = 1) → 3"], output), "f(x = 1) → 3")
        self.assertEqual(first_missing(["f...", "agreed..."], output), "agreed...")

    def test_examples_are_true(self):
        for page in PAGES:
            with self.subTest(page), tempfile.TemporaryDirectory() as folder:
                shutil.copytree(CHECKOUT / "samples", Path(folder, "samples"), copy_function=shutil.copyfile)
                found = list(examples((CHECKOUT / page).read_text()))
                self.assertTrue(found)
                for command, lines in found:
                    program, *arguments = shlex.split(command)
                    self.assertIn(program, ("saber", "scripts/run"))
                    done = subprocess.run([SABER, *arguments], cwd=folder, capture_output=True, encoding="utf-8", timeout=600)
                    self.assertEqual(done.returncode, 0, f"{command}\n{done.stderr}")
                    self.assertIsNone(first_missing(lines, done.stdout), f"`{command}` printed\n{done.stdout}")

    def test_links_lead_somewhere(self):
        for page in [CHECKOUT / "README.md", *CHECKOUT.glob("docs/*.md")]:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
            for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
                with self.subTest(page=page.name, link=f"{file}#{anchor}"):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))


if __name__ == "__main__":
    unittest.main()
