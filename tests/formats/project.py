"""Runs the real saber in a scratch folder, and has the sources that both suites use."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
SABER = str(Path(os.environ.get("SABER", CHECKOUT / "build/bin/saber")).resolve())

MARKUP = "</script><!--<img src=x onerror=alert(1)>]]>&amp;[a](1){0}"


def digit_sum(name, newline=b"\n", comment=b""):
    lines = [
        b"unsigned %s(unsigned x) {" % name.encode(),
        b"  unsigned sum = 0;" + comment,
        b"  for (; x; x /= 10) sum += x % 10;",
        b"  return sum;",
        b"}",
    ]
    return newline.join(lines) + newline


# Each function's file, line and the text before it. They all behave the same.
AWKWARD = {
    "in_unicode": ("src/a folder/naïve #1 100%.c", 2, "// żółć\n".encode()),
    "after_bom": ("src/bom.c", 1, b"\xef\xbb\xbf"),
    "with_crlf": ("src/crlf.c", 3, b"// one\r\n\r\n"),
    "in_latin1": (os.fsdecode(b"src/caf\xe9.c"), 2, b"/* caf\xe9 */\n"),
    "after_form_feed": ("src/feed.c", 3, b"\x0c\n// a\x0cb\n"),
    "in_markup": ("src/<b>&]]>.c", 2, f"// {MARKUP}\n".encode()),
    "behind_line": ("src/gone.y", 40, b'#line 40 "%s"\n'),
    "edited_later": ("src/edited.c", 1, b""),
    "deleted_later": ("src/deleted.c", 1, b""),
}

LABELS = f"""\
const char* label(int n) {{ return n == 7 ? "{MARKUP}\\xe9\\f" : n % 2 ? "odd" : "even"; }}
const char* parity(int n) {{ return n % 2 ? "odd" : "even"; }}
"""


def getters(count):
    return "struct s { int field; };\n" + "".join(f"int get{n}(struct s* p) {{ return p->field; }}\n" for n in range(count))


ALWAYS_ABORTS = "void abort(void);\nint give_up(int x) { if (x) abort(); abort(); }\n"


class Project:
    def __init__(self, add_cleanup):
        scratch = tempfile.TemporaryDirectory()
        add_cleanup(scratch.cleanup)
        self.outside = Path(scratch.name).resolve()
        self.path = self.outside / "the prójekt"
        self.path.mkdir()

    def write(self, file, content):
        path = self.path / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def copy(self, sample):
        shutil.copytree(CHECKOUT / "samples" / sample, self.path / sample, copy_function=shutil.copyfile)

    def run(self, *arguments, status=0, **options):
        options = {"cwd": self.path, "stdout": subprocess.PIPE, **options}
        done = subprocess.run([SABER, *map(str, arguments)], stderr=subprocess.PIPE, timeout=600, **options)
        if done.returncode != status:
            raise AssertionError(f"{arguments} ended with {done.returncode}:\n{done.stderr.decode(errors='replace')}")
        return done

    def output(self, *arguments, **options):
        """Decoding fails unless it is UTF-8."""
        return self.run(*arguments, **options).stdout.decode()

    def page(self, *arguments, **options):
        file = Path(tempfile.mkdtemp(dir=self.outside), "report.html")
        self.run(*(arguments or ["report"]), "--format", "html", "-o", file, **options)
        return file


def awkward_project(add_cleanup):
    """Has a saved result. Since then one file was edited, and one was deleted."""
    project = Project(add_cleanup)
    (project.path / ".git").mkdir()
    for name, (file, _, before) in AWKWARD.items():
        if name == "behind_line":
            project.write("src/parser.c", before % bytes(project.path / file) + digit_sum(name))
        else:
            project.write(file, before + digit_sum(name, b"\r\n" if name == "with_crlf" else b"\n"))
    project.write("src/labels.c", LABELS)
    project.write("src/getters.c", getters(200))
    project.write("src/needy.c", ALWAYS_ABORTS)
    project.write("src/broken.c", f"#error {MARKUP}\n")
    project.run("index", "src")
    project.run("detect", "--threshold", "0", "--top", "0", "--exhaustive")
    project.write("src/edited.c", "// nothing is left\n")
    (project.path / "src/deleted.c").unlink()
    return project


def debugged_project(add_cleanup):
    """Has a saved result of the debug use case, in which `magnitude` fixes `distance`."""
    project = Project(add_cleanup)
    project.write("app/distance.c", "int distance(int a, int b) { return a > b ? a - b : a / b; }\n")
    project.write("library/magnitude.c", "int magnitude(int x, int y) { return x < y ? y - x : x - y; }\n")
    checks = {"down": "distance(9, 2) == 7 && distance(30, 4) == 26 && distance(5, 1) == 4", "up": "distance(2, 9) == 7"}
    for test, check in checks.items():
        project.write(f"app/{test}.c", f"int distance(int, int);\nint main(void) {{ return !({check}); }}\n")
    project.run("build", "--name", "app", "--", "sh", "-c", "for t in down up; do $CC app/distance.c app/$t.c -o $t; done")
    for test in checks:
        project.run("record", "--", f"./{test}")
    project.run("detect", "--use-case", "debug", "library")
    return project


def unrunnable_project(add_cleanup):
    project = Project(add_cleanup)
    project.write("src/a.c", getters(200) + ALWAYS_ABORTS)
    project.run("detect", "src", status=3)
    return project
