"""Checks that no two files define one name in one of saber's namespaces.

The variable SABER_LAYERS names the folders to read.

The linker accepts two types, inline functions or inline variables of one name, and silently uses the code of one
for both. This reads the sources as text. It relies on clang-format, which starts each definition of a namespace
in the first column and names the namespace where it ends.
"""

import os
import re
import unittest
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = os.environ["SABER_LAYERS"].split()

RAW_STRING = re.compile(r'R"(\w*)\(.*?\)\1"', re.DOTALL)
CONSTRUCT = re.compile(
    r"""^(?:
        (?:inline\ )?namespace\ (?P<opened>[\w:]*)\ ?\{$
      | (?P<closed>\}\ \ //\ namespace)
      | (?:struct|class|union|enum(?:\ class)?)\ (?:alignas\(\w+\)\ |\[\[.*?\]\]\ )*
            (?P<type>\w+(?:::\w+)*)(?:\ final)?(?:\s+:\s[^;{]*)?\s\{
      | (?:\[\[.*?\]\]\ )?(?:inline|constexpr(?=[^=;{]*\())\ [^=;{(]*?
            (?P<inline>\w+(?:::\w+)*)(?:(?P<parameters>\([^;{]*\))[\w\ ]*\{|(?:\[\w*\])?(?:\ =|\{|;))
    )""",
    re.MULTILINE | re.VERBOSE,
)
PARAMETER_NAME = re.compile(r"(?<=[\w>&*]) \w+(?: = [^,)]*)?(?=[,)])")


def definitions_in(source: str) -> Iterator[str]:
    """The qualified names of the types, inline variables and inline functions that other files can see."""
    namespaces: list[str] = []
    for match in CONSTRUCT.finditer(RAW_STRING.sub("", source)):
        if match["opened"] is not None:
            namespaces.append(match["opened"])
        elif match["closed"]:
            del namespaces[-1:]
        elif namespaces and namespaces[0].startswith("saber") and "" not in namespaces:
            parameters = PARAMETER_NAME.sub("", " ".join((match["parameters"] or "").split()))
            yield "::".join([*namespaces, match["type"] or match["inline"]]) + parameters


def clashes_among(sources: dict[str, str]) -> dict[str, list[str]]:
    files_by_name: defaultdict[str, set[str]] = defaultdict(set)
    for file, source in sources.items():
        for name in definitions_in(source):
            files_by_name[name].add(file)
    return {name: sorted(files) for name, files in files_by_name.items() if len(files) > 1}


def inside(namespace: str, text: str) -> str:
    return f"namespace {namespace} {{\n{text}\n}}  // namespace {namespace}\n".replace("  {", " {")


class Definitions(unittest.TestCase):
    def clashes(self, first: str, second: str) -> list[str]:
        return list(clashes_among({"a.h": inside("saber::x", first), "b.cpp": inside("saber", inside("x", second))}))

    def test_each_kind_of_clash_is_found(self) -> None:
        self.assertEqual(self.clashes("class A final : public B {\n};", "struct A {};"), ["saber::x::A"])
        self.assertEqual(self.clashes("enum class E : char { a };", "union E {};"), ["saber::x::E"])
        self.assertEqual(self.clashes("inline constexpr int kN = 1;", "inline long kN{2};"), ["saber::x::kN"])
        self.assertEqual(self.clashes("inline int f(int a) {\n}", "constexpr int f(int b) {}"), ["saber::x::f(int)"])

    def test_what_the_language_allows_is_no_clash(self) -> None:
        self.assertEqual(self.clashes("struct A {};", "struct A;"), [])
        self.assertEqual(self.clashes("struct A {};", inside("", "struct A {};")), [])
        self.assertEqual(self.clashes("struct A {};", inside("y", "struct A {};")), [])
        self.assertEqual(self.clashes("inline int f(int a) {}", "inline int f(long a) {}"), [])
        self.assertEqual(self.clashes("constexpr int kN = 1;", "constexpr int kN = 2;"), [])

    def test_no_name_is_defined_twice(self) -> None:
        sources = {
            str(file.relative_to(ROOT)): file.read_text(encoding="utf-8")
            for layer in LAYERS
            for file in (ROOT / layer).rglob("*")
            if file.suffix in {".cpp", ".h"}
        }
        self.assertIn("saber::InputError", definitions_in(sources["core/error.h"]))
        self.assertEqual(clashes_among(sources), {})


if __name__ == "__main__":
    unittest.main()
