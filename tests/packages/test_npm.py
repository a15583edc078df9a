"""Installs the npm package, and uses it from Node and from a page."""

import shutil
from pathlib import Path

from browser import result_of
from downloads import TESTDATA, Case, download, output_of


class Npm(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "package.json").write_text('{"type": "module"}')
        output_of("npm", "install", "--offline", "--no-audit", download("*.tgz"), cwd=self.folder)
        for source in (*Path(__file__).parent.glob("*.js"), TESTDATA / "ship.png", TESTDATA / "rock.png"):
            shutil.copy(source, self.folder)

    def test_the_library_in_node(self):
        output_of("node", "--expose-gc", "in_node.js", cwd=self.folder)

    def test_the_command(self):
        self.assertIn("69 pixels", output_of("npx", "--offline", "spritehit", "--expect", "hit", "ship.png",
                                             "rock.png@40,25", "--output", "r.xml", cwd=self.folder))
        self.assertIn("<testsuite", (self.folder / "r.xml").read_text())

    def test_a_page_with_no_bundler(self):
        seen = result_of(self.folder / "in_page.js")
        self.assertEqual((seen["area"], seen["moved"]), (69, 69))
        self.assertRegex(seen["game"], r"Lives: \d\. Steps: \d\d\d")
