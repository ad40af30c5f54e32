"""Checks that each folder includes only from itself and the layers before it.

Usage: layers_test.py ROOT LAYER...
"""

import re
import sys
import unittest
from pathlib import Path

ROOT = Path(sys.argv[1])
LAYERS = sys.argv[2:]
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^/">]+)/([^">]+)[">]', re.MULTILINE)


def forbidden_includes(layer: str, source: str) -> list[str]:
    # A path through ".." could lead anywhere.
    forbidden = {*LAYERS[LAYERS.index(layer) + 1 :], "tests", "bench", "samples", ".."}
    return [f"{folder}/{rest}" for folder, rest in INCLUDE.findall(source) if folder in forbidden]


class Layers(unittest.TestCase):
    def test_an_include_from_a_later_layer_is_found(self) -> None:
        source = f'#include "{LAYERS[0]}/a.h"\n#include "{LAYERS[-1]}/b.h"\n#include <sys/mman.h>\n'
        self.assertEqual(forbidden_includes(LAYERS[0], source), [f"{LAYERS[-1]}/b.h"])
        self.assertEqual(forbidden_includes(LAYERS[-1], source), [])

    def test_no_folder_includes_from_a_later_layer(self) -> None:
        files = [
            (layer, file)
            for layer in LAYERS
            for file in sorted((ROOT / layer).rglob("*"))
            if file.suffix in {".c", ".cpp", ".h"}
        ]
        self.assertTrue(files)
        offences = [
            f"{file.relative_to(ROOT)} includes {header}"
            for layer, file in files
            for header in forbidden_includes(layer, file.read_text(encoding="utf-8"))
        ]
        self.assertEqual(offences, [])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
