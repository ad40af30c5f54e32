"""Runs `saber diff` on small Git repositories."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

CHECKOUT = Path(__file__).resolve().parents[2]
SABER = Path(os.environ.get("SABER", CHECKOUT / "build/bin/saber")).resolve()
ENVIRONMENT = {
    **{name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
    "GIT_CONFIG_GLOBAL": os.devnull,
    "PATH": f"{SABER.parent}:{os.environ['PATH']}",
}
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "protocol.file.allow=always"]

ADULT = "int is_adult(int age) { return age >= 18; }\n"
ADULT_BROKEN = ADULT.replace(">=", ">")


class Repository(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.new_repository("my project")

    def new_repository(self, name):
        (self.scratch / name).mkdir()
        self.git("init", "-b", "main", cwd=self.scratch / name)
        return self.scratch / name

    def run_program(self, *command, cwd=None):
        return subprocess.run(command, cwd=cwd or self.root, env=ENVIRONMENT, capture_output=True, text=True, timeout=600)

    def git(self, *arguments, cwd=None):
        done = self.run_program(*GIT, *arguments, cwd=cwd)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def write(self, files, root=None):
        for name, text in files.items():
            path = (root or self.root) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)

    def commit(self, files, root=None):
        self.write(files, root)
        self.git("add", "-A", cwd=root)
        self.git("commit", "-m", "Change", cwd=root)

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        self.assertIn(old, text)
        self.write({name: text.replace(old, new)})

    def saber(self, status, *arguments, cwd=None):
        done = self.run_program(SABER, *arguments, cwd=cwd)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def changes(self, status, *arguments):
        result = json.loads(self.saber(status, "diff", "--format", "json", *arguments).stdout)
        self.assertEqual(result["format"], 1)
        return {change["name"]: change for change in result["changes"]}

    def statuses(self, status, *arguments):
        return {name: change["status"] for name, change in self.changes(status, *arguments).items()}


class Answers(Repository):
    def test_a_change_is_reported_once_with_its_input_and_callers(self):
        self.commit({"a.c": f"static {ADULT}int fee(int age) {{ return is_adult(age) ? 10 : 4; }}\n"})
        self.edit("a.c", ">=", ">")
        changes = self.changes(1)
        self.assertEqual(list(changes), ["is_adult"])
        change = changes["is_adult"]
        self.assertEqual([change["witness"][key] for key in ("input", "subject", "candidate")], ["age = 18", "1", "0"])
        self.assertEqual((change["file"], change["agree_when"], change["callers"]), ("a.c", "age != 18", ["fee"]))
        self.assertEqual((change["through_caller"]["function"], change["through_caller"]["candidate"]), ("fee", "4"))

    def test_macros_and_tables_reach_their_users_and_comments_reach_nothing(self):
        self.commit({
            "a.h": "#define MOST 10\n",
            "a.c": '#include "a.h"\nstatic const int days[] = {31, 28, 31, 30};\n'
            "int limit(int n) { return n > MOST ? MOST : n; }\n"
            "int days_in(unsigned month) { return days[month % 4]; }\n" + ADULT,
        })
        self.edit("a.c", "int is_adult", "// A comment.\n\nint is_adult")
        self.assertEqual(self.statuses(0), {})
        self.edit("a.h", "10", "12")
        self.edit("a.c", "28", "29")
        self.assertEqual(self.statuses(1), {"limit": "changed", "days_in": "changed"})

    def test_renames_moves_and_extracted_helpers_are_followed(self):
        total = "unsigned total(unsigned a, unsigned b) { return (a > 9 ? 9 : a) + (b > 9 ? 9 : b); }\n"
        self.commit({"a.c": ADULT + total + "int gone(int x) { return x ? 3 : 7; }\n"})
        self.write({
            "a.c": "static unsigned digit(unsigned n) { return n > 9 ? 9 : n; }\n"
            "unsigned total(unsigned a, unsigned b) { return digit(a) + digit(b); }\n",
            "new folder/b c.c": ADULT,
        })
        self.assertEqual(self.statuses(0), {"total": "same", "is_adult": "same", "digit": "added", "gone": "removed"})

    def test_a_helper_is_judged_on_what_its_callers_pass(self):
        self.commit({
            "a.c": "static int low(int n) { return n % 8; }\n"
            "int slot(int n) { return n < 0 || n > 100000 ? -1 : low(n) * 3 + n; }\n"
        })
        self.edit("a.c", "n % 8", "n & 7")
        self.assertEqual(self.statuses(0), {"low": "same"})
        self.edit("a.c", "n & 7", "n & 3")
        self.assertEqual(self.statuses(1), {"low": "changed"})

    def test_a_line_that_never_ran_is_unchecked(self):
        self.commit({
            "a.c": "int check(const char *text) {\n  unsigned long hash = 5381;\n"
            "  for (; *text; ++text) hash = (hash ^ (hash >> 29)) * 0x9e3779b97f4a7c15ul + *text;\n"
            "  if ((hash ^ (hash >> 31)) * hash == 0x123456789abcdef1ul)\n    return 1;\n  return hash % 7;\n}\n"
        })
        self.edit("a.c", "return 1", "return 2")
        self.assertEqual(self.changes(4)["check"]["reason"], "no input ran line 5")

    def test_removing_a_hang_or_a_fault_on_a_failed_allocation_is_a_fix(self):
        self.commit({
            "a.c": "#include <stdlib.h>\n"
            "int bits(long n) { unsigned count = 0; for (; n; n >>= 1) ++count; return count; }\n"
            "int *boxed(int n) { int *box = malloc(sizeof *box); *box = n; return box; }\n"
        })
        self.edit("a.c", "; n; ", "; n > 0; ")
        self.edit("a.c", "*box = n", "if (box) *box = n")
        kinds = {name: (c["fix"], [caveat["kind"] for caveat in c["caveats"]]) for name, c in self.changes(1).items()}
        self.assertEqual(kinds, {"bits": (True, ["hang"]), "boxed": (True, ["allocation"])})

    def test_another_result_after_a_failed_allocation_is_a_change(self):
        self.commit({
            "a.c": "#include <stdlib.h>\n"
            "int fits(unsigned char n) { void *p = malloc(n + 1); if (!p) return -1; free(p); return n; }\n"
        })
        self.edit("a.c", "return -1", "return -2")
        self.assertIn("allocation 1 = null", self.changes(1)["fits"]["witness"]["input"])

    def test_a_cursor_is_compared_with_itself(self):
        self.commit({"a.c": "int skip(const char **at) { int n = 0; while (**at == ' ') ++*at, ++n; return n; }\n"})
        self.edit("a.c", "while (**at == ' ') ++*at, ++n;", "while ((*at)[n] == ' ') ++n; *at += n;")
        self.assertEqual(self.statuses(0), {"skip": "same"})

    def test_the_result_does_not_depend_on_the_number_of_jobs(self):
        sample = CHECKOUT / "samples/diff"
        one, two = (self.changes(1, sample / "old", sample / "new", "-j", n, "--workspace", f"w{n}") for n in "12")
        self.assertEqual(one, two)
        self.assertEqual((one["discount"]["witness"]["input"], one["boxes_for"]["status"]), ("quantity = 100", "same"))


class Classes(Repository):
    COUNTER = (
        "class Counter {\n public:\n  Counter();\n  void add(unsigned n);\n  void reset();\n  unsigned total() const;\n"
        " private:\n  unsigned sum_;\n};\n"
        "Counter::Counter() : sum_(0) {}\n"
        "void Counter::add(unsigned n) { sum_ += n; }\n"
        "void Counter::reset() { sum_ = 0; }\n"
        "unsigned Counter::total() const { return sum_ * 2; }\n"
    )

    def test_another_representation_is_same_unless_a_public_method_shows_it(self):
        self.commit({"a.cpp": self.COUNTER})
        self.write({"a.cpp": self.COUNTER.replace("sum_ * 2", "sum_").replace("+= n", "+= 2 * n").replace("sum_", "twice_")})
        self.assertEqual(set(self.statuses(0).values()), {"same"})
        self.edit("a.cpp", "2 * n", "3 * n")
        self.assertIn("changed", self.statuses(1).values())

    def test_an_edit_is_not_blamed_for_the_method_that_built_its_object(self):
        self.commit({"a.cpp": self.COUNTER})
        self.edit("a.cpp", "+= n", "+= n + 1")
        self.edit("a.cpp", "sum_ * 2", "sum_ + sum_")
        self.assertEqual(self.statuses(1), {"Counter::add": "changed", "Counter::total": "same"})

    def test_the_addresses_of_the_two_revisions_are_no_difference(self):
        self.commit({
            "a.cpp": "#include <new>\nstruct Pool { virtual void* take() = 0; };\n"
            "struct Node { virtual int kind() const { return 1; } };\n"
            "Node* add(Pool* pool, int* count, char* text) {\n"
            "  Node* node = new (pool->take()) Node;\n  if (*text != 0) ++*count;\n  text[1] = 'a';\n  return node;\n}\n"
        })
        self.edit("a.cpp", "if (*text != 0) ++*count", "if (*text == 0) {} else *count += 1")
        self.assertEqual(self.statuses(0), {"add": "same"})

    def test_what_an_object_writes_to_its_file_is_compared(self):
        self.commit({
            "a.cpp": "#include <stdio.h>\n"
            "class Log {\n public:\n  explicit Log(FILE* file);\n  int put(int level);\n private:\n  FILE* file_;\n};\n"
            "Log::Log(FILE* file) : file_(file) {}\n"
            "int Log::put(int level) { fputs(level > 2 ? \"high\" : \"low\", file_); return level / 2; }\n"
        })
        self.edit("a.cpp", '"high"', '"huge"')
        self.assertEqual(self.statuses(1), {"Log::put": "changed"})


class Revisions(Repository):
    def test_ranges_and_the_users_state(self):
        self.commit({"a.c": ADULT, "b.c": "int half(int n) { return n / 2; }\n"})
        self.git("switch", "-c", "topic")
        self.commit({"a.c": ADULT_BROKEN})
        self.git("switch", "main")
        self.commit({"b.c": "int half(int n) { return n >> 1; }\n"})
        self.git("switch", "topic")
        self.write({"notes": "stashed"})
        self.git("stash", "-u")
        self.write({"notes": "staged"})
        self.git("add", "notes")

        def state():
            return self.git("status", "--porcelain"), self.git("stash", "list"), self.git("ls-files", "--stage")

        before = state()
        self.assertEqual(self.statuses(0), {})
        self.assertEqual(self.statuses(1, "main..."), {"is_adult": "changed"})
        self.assertEqual(self.statuses(1, "main", "topic"), {"is_adult": "changed", "half": "changed"})
        self.assertEqual(state(), before)

    def test_a_build_folder_gives_flags_and_generated_headers_to_both(self):
        self.commit({".gitignore": "build/\n", "a.c": '#include "config.h"\nint is_adult(int age) { return age >= AGE + MORE; }\n'})
        command = {"directory": str(self.root / "build"), "file": "../a.c", "command": "cc -I. -DMORE=3 -c ../a.c"}
        self.write({"build/config.h": "#define AGE 18\n", "build/compile_commands.json": json.dumps([command])})
        self.edit("a.c", ">=", ">")
        self.assertEqual(self.changes(1, "-p", "build")["is_adult"]["witness"]["input"], "age = 21")
        self.assertEqual(self.changes(1, "--", "-DMORE=1", "-Ibuild")["is_adult"]["witness"]["input"], "age = 19")

    def test_an_edit_in_a_submodule(self):
        library = self.new_repository("library")
        self.commit({"a.c": ADULT}, library)
        self.git("submodule", "add", library, "inner part")
        self.commit({})
        self.edit("inner part/a.c", ">=", ">")
        self.assertEqual(self.changes(1)["is_adult"]["file"], "inner part/a.c")

    def test_the_hook_of_the_manual_stops_a_commit_that_changes_behaviour(self):
        self.commit({"a.c": ADULT})
        hook = re.search(r"```sh\n(#!/bin/sh.*?)```", (CHECKOUT / "docs/diff.md").read_text(), re.DOTALL)[1]
        self.write({".git/hooks/pre-commit": hook})
        (self.root / ".git/hooks/pre-commit").chmod(0o755)
        self.write({"a.c": ADULT_BROKEN})
        self.git("add", "a.c")
        self.write({"a.c": ADULT})
        refused = self.run_program(*GIT, "commit", "-m", "Break it")
        self.assertEqual(refused.returncode, 1)
        self.assertIn("is_adult(age = 18)", refused.stderr)
        self.commit({"a.c": ADULT.replace(">= 18", "> 17")})


class BadInput(Repository):
    def test_each_missing_revision_names_its_cure(self):
        self.assertIn("give two folders", self.saber(2, "diff", cwd=self.scratch).stderr)
        self.assertIn("no commit yet", self.saber(2, "diff").stderr)
        self.commit({"a.c": ADULT})
        self.commit({"a.c": ADULT_BROKEN})
        self.assertIn("check its spelling", self.saber(2, "diff", "mian").stderr)
        self.git("clone", "--depth", "1", self.root.as_uri(), self.scratch / "shallow")
        self.assertIn("git fetch --unshallow", self.saber(2, "diff", "HEAD~", cwd=self.scratch / "shallow").stderr)

    def test_a_file_that_does_not_compile_on_either_side_is_unchecked(self):
        self.commit({"a.c": ADULT})
        self.write({"a.c": ADULT + "int broken(\n"})
        self.assertIn("does not compile in the working tree", self.changes(4)["a.c"]["reason"])
        self.commit({})
        self.write({"a.c": ADULT})
        self.assertIn("does not compile in HEAD", self.changes(4)["a.c"]["reason"])


class Output(Repository):
    def test_every_format_keeps_the_users_text_as_text(self):
        self.commit({"<b>`a.c": 'const char *greet(int n) { return n ? "hi" : "no"; }\n'})
        self.edit("<b>`a.c", '"hi"', '"```<script>"')
        self.assertIn('new: "```<script>"', self.saber(1, "diff").stdout)
        shown = {kind: self.saber(0, "report", "--format", kind).stdout for kind in ("markdown", "html", "sarif", "xml")}
        self.assertIn("`` <b>`a.c:1 ``\n\n````diff\n", shown["markdown"])
        self.assertIn("&#60;script&#62;", shown["html"])
        self.assertNotRegex(shown["html"], "<script|<b>")
        (alert,) = json.loads(shown["sarif"])["runs"][0]["results"]
        self.assertEqual(alert["ruleId"], "behaviour-changed")
        self.assertEqual(alert["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "%3Cb%3E%60a.c")
        self.assertEqual(ElementTree.fromstring(shown["xml"]).find(".//witness").get("candidate"), '"```<script>"')

    def test_overloads_have_different_fingerprints(self):
        self.commit({"a.cpp": "int fee(int age) { return age >= 18 ? 10 : 4; }\nint fee(long age) { return age >= 18 ? 9 : 3; }\n"})
        self.edit("a.cpp", ">= 18 ? 10", "> 18 ? 10")
        self.edit("a.cpp", ">= 18 ? 9", "> 18 ? 9")
        alerts = json.loads(self.saber(1, "diff", "--format", "sarif").stdout)["runs"][0]["results"]
        self.assertEqual(len({alert["partialFingerprints"]["saberFunction/v1"] for alert in alerts}), 2)

    def test_written_tests_pass_on_the_new_code_and_fail_on_the_old(self):
        self.commit({
            "a.h": "void shout(char *out, const char *text);\nint fee(int age);\n",
            "a.c": '#include "a.h"\n'
            "void shout(char *out, const char *text) { while (*text) *out++ = *text++; *out++ = '!'; *out = 0; }\n"
            f"static {ADULT}int fee(int age) {{ return is_adult(age) ? 10 : 4; }}\n",
        })
        self.edit("a.c", ">= 18", "> 18")
        self.edit("a.c", "'!'", "'?'")
        self.assertIn("Wrote 2 tests", self.saber(1, "diff", "--tests", "edit_test.cpp").stderr)
        self.assertIn("--force", self.saber(2, "diff", "--tests", "edit_test.cpp").stderr)
        self.assertEqual(self.run_program("clang++-19", "-c", "edit_test.cpp").returncode, 0)

        def run_tests():
            self.run_program("clang++-19", "edit_test.o", "-xc", "a.c", "-lgtest_main", "-lgtest", "-o", "tests")
            return self.run_program("./tests").stdout

        self.assertIn("[  PASSED  ] 2 tests", run_tests())
        self.git("checkout", "a.c")
        self.assertIn("[  FAILED  ] 2 tests", run_tests())

    def test_a_written_test_builds_its_object_and_says_what_it_cannot_write(self):
        self.commit({
            "a.h": Classes.COUNTER[: Classes.COUNTER.index("Counter::")],
            "a.cpp": '#include "a.h"\n' + Classes.COUNTER[Classes.COUNTER.index("Counter::") :]
            + f"[[gnu::used]] static {ADULT}",
        })
        self.edit("a.cpp", "+= n", "+= n + 1")
        self.edit("a.cpp", ">= 18", "> 18")
        self.assertIn("No test for is_adult: is_adult is static", self.saber(1, "diff", "--tests", "t.cpp").stderr)
        self.assertRegex((self.root / "t.cpp").read_text(), r"add\(0u\);\s+EXPECT_EQ\(object.total\(\), 2u\);")

    def test_compare_has_the_statuses_of_diff_on_request(self):
        self.write({
            "a.c": ADULT + "int is_grown(int age) { return age > 17; }\nint is_older(int age) { return age > 18; }\n"
            "int length(const char *text) { int n = 0; while (text[n]) ++n; return n; }\n"
            "void nothing(double x, double y) { for (;;) x += y; }\n"
        })
        self.saber(0, "index", ".")
        self.saber(0, "compare", "is_adult", "is_older")
        self.saber(1, "compare", "is_adult", "is_older", "--fail-on-change")
        self.saber(0, "compare", "is_adult", "is_grown", "--fail-on-change")
        self.saber(4, "compare", "length", "nothing", "--fail-on-change")


if __name__ == "__main__":
    unittest.main()
