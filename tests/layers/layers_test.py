"""Checks the includes of saber's sources against the links between its CMake targets.

All targets have the root of the checkout on their include path, so the compiler accepts any include. The linker
accepts a cycle of static libraries. This test refuses both.

A source file belongs to the targets that compile it. A header belongs to the targets that list it as a source; if
none does, to those that compile the .cpp file of its name; and otherwise to those that compile a file in its folder.

The variable SABER_LAYERS names the layers, lowest first. SABER_TARGETS is the file that CMakeLists.txt writes.
"""

import os
import re
import unittest
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*(["<])([^">]+)', re.MULTILINE)


@dataclass
class Target:
    layer: str
    links: set[str]
    sources: set[str]


@dataclass
class Tree:
    layers: list[str]
    targets: dict[str, Target]
    files: dict[str, str]  # the text of each source file and header, by its path from the root

    def linked_by(self, name: str) -> set[str]:
        """Directly or through others. It holds the target itself only if that is part of a cycle."""
        found: set[str] = set()
        pending = [name]
        while pending:
            new = (self.targets[pending.pop()].links & self.targets.keys()) - found
            found |= new
            pending += new
        return found

    def owners_of(self, file: str) -> set[str]:
        def having(wanted) -> set[str]:
            return {name for name, target in self.targets.items() if any(map(wanted, target.sources))}

        listing = having(lambda source: source == file)
        if listing or not file.endswith(".h"):
            return listing
        folder = os.path.dirname(file)
        return having(lambda source: source == file.removesuffix(".h") + ".cpp") or having(
            lambda source: not source.endswith(".h") and os.path.dirname(source) == folder
        )

    def includes_of(self, file: str) -> list[str]:
        """Without those of the system and of libraries."""
        found = INCLUDE.findall(self.files[file])
        own_folders = {*self.layers, "tests", "bench", "samples", ".."}
        return [path for quote, path in found if quote == '"' or path.split("/")[0] in own_folders]

    def bad_includes(self) -> list[str]:
        owners = {file: self.owners_of(file) for file in self.files}
        usable = {name: {name} | self.linked_by(name) for name in self.targets}
        return [f"{file} belongs to no target" for file in self.files if not owners[file]] + [
            f"{file} includes {header}, which is in nothing that {owner} links"
            for file in self.files
            for owner in sorted(owners[file])
            for header in self.includes_of(file)
            if not owners.get(header, set()) & usable[owner]
        ]

    def targets_in_cycles(self) -> list[str]:
        return [name for name in self.targets if name in self.linked_by(name)]

    def links_out_of_order(self) -> list[str]:
        def is_allowed(user: Target, link: str) -> bool:
            position = self.layers.index
            return link in self.targets and position(self.targets[link].layer) <= position(user.layer)

        return [
            f"{name} links {link}"
            for name, target in self.targets.items()
            for link in sorted(target.links)
            if not is_allowed(target, link)
        ]


def parse_targets(text: str) -> dict[str, Target]:
    targets = {}
    for line in text.splitlines():
        layer, name, links, sources = line.split("|")
        # A link may be inside a generator expression. saber_options holds only compiler flags.
        own_links = set(re.findall(r"(?:^|[;:,])(saber[\w+-]*)", links)) - {"saber_options"}
        paths = {os.path.relpath(os.path.realpath(source), ROOT) for source in sources.split(";")}
        targets[name] = Target(layer, own_links, paths)
    return targets


def real_tree() -> Tree:
    layers = os.environ["SABER_LAYERS"].split()
    files = {
        str(file.relative_to(ROOT)): file.read_text(encoding="utf-8")
        for layer in layers
        for file in sorted((ROOT / layer).rglob("*"))
        if file.suffix in {".c", ".cpp", ".h"}
    }
    return Tree(layers, parse_targets(Path(os.environ["SABER_TARGETS"]).read_text(encoding="utf-8")), files)


class Offences(unittest.TestCase):
    """Each case spoils a small tree that has no offence."""

    def setUp(self) -> None:
        self.tree = Tree(
            ["low", "high"],
            {
                "base": Target("low", set(), {"low/base.cpp"}),
                "protocol": Target("low", set(), {"low/tool/protocol.h"}),
                "tool": Target("low", {"protocol"}, {"low/tool/main.cpp"}),
                "left": Target("high", {"base", "protocol"}, {"high/left/left.cpp"}),
                "right": Target("high", {"left"}, {"high/right/right.cpp"}),
            },
            {
                "low/base.cpp": '#include "low/base.h"\n#include <sys/mman.h>\n',
                "low/base.h": "",
                "low/tool/main.cpp": '#include "low/tool/inner.h"\n#include "low/tool/protocol.h"\n',
                "low/tool/inner.h": "",
                "low/tool/protocol.h": "",
                "high/left/left.cpp": '#include "low/tool/protocol.h"\n',
                "high/left/left.h": "",
                "high/right/right.cpp": '#include "high/left/left.h"\n#include "low/base.h"\n',
                "high/right/right.h": "",
            },
        )

    def expect_refused(self, file: str, header: str, owner: str, form: str = '#include "{}"') -> None:
        self.tree.files[file] = form.format(header)
        offence = f"{file} includes {header}, which is in nothing that {owner} links"
        self.assertEqual(self.tree.bad_includes(), [offence])

    def test_none_in_a_sound_tree(self) -> None:
        self.assertEqual(self.tree.bad_includes(), [])
        self.assertEqual(self.tree.targets_in_cycles(), [])
        self.assertEqual(self.tree.links_out_of_order(), [])

    def test_an_include_from_a_later_layer(self) -> None:
        self.expect_refused("low/base.cpp", "high/left/left.h", "base")
        self.expect_refused("low/base.cpp", "high/left/left.h", "base", "#  include <{}>")

    def test_an_include_from_a_folder_of_the_same_layer_that_is_not_linked(self) -> None:
        self.expect_refused("high/left/left.h", "high/right/right.h", "left")

    def test_an_include_of_a_private_header_beside_a_shared_one(self) -> None:
        self.expect_refused("high/left/left.cpp", "low/tool/inner.h", "left")

    def test_an_include_from_outside_the_layers_or_by_a_relative_path(self) -> None:
        self.expect_refused("high/left/left.cpp", "tests/helper.h", "left")
        self.expect_refused("high/left/left.cpp", "../right/right.h", "left")

    def test_a_file_of_two_targets_must_suit_both(self) -> None:
        self.tree.targets["tool"].sources.add("high/left/left.cpp")
        self.expect_refused("high/left/left.cpp", "low/base.h", "tool")

    def test_a_file_of_no_target(self) -> None:
        self.tree.files["low/lost/lost.h"] = ""
        self.assertEqual(self.tree.bad_includes(), ["low/lost/lost.h belongs to no target"])

    def test_a_cycle(self) -> None:
        self.tree.targets["left"].links.add("right")
        self.assertEqual(self.tree.targets_in_cycles(), ["left", "right"])

    def test_a_link_to_a_later_layer_or_to_none(self) -> None:
        self.tree.targets["tool"].links |= {"left", "test_helper"}
        self.assertEqual(self.tree.links_out_of_order(), ["tool links left", "tool links test_helper"])

    def test_a_link_inside_a_generator_expression_counts(self) -> None:
        links = "saber_options;saber_a;$<LINK_ONLY:saber_b>;$<LINK_LIBRARY:WHOLE_ARCHIVE,saber_c>;fmt::fmt"
        self.assertEqual(
            parse_targets(f"low|saber_x|{links}|{ROOT}/low/x/../y.cpp\n"),
            {"saber_x": Target("low", {"saber_a", "saber_b", "saber_c"}, {"low/y.cpp"})},
        )


class Saber(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.tree = real_tree()
        self.assertIn("core/value.h", self.tree.files)
        self.assertIn("saber_core", self.tree.linked_by("saber"))

    def test_files_include_only_from_targets_that_they_link(self) -> None:
        self.assertEqual(self.tree.bad_includes(), [])

    def test_links_form_no_cycle(self) -> None:
        self.assertEqual(self.tree.targets_in_cycles(), [])

    def test_links_follow_the_order_of_the_layers(self) -> None:
        self.assertEqual(self.tree.links_out_of_order(), [])


if __name__ == "__main__":
    unittest.main()
