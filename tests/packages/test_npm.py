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

    def test_the_example_fits_obeys_touch_and_starts_again(self):
        games = result_of(self.folder / "in_page.js")["games"]
        for size, zoom in (("phone", 1), ("desktop", 2)):
            with self.subTest(size):
                for fit in games[size]["fits"]:
                    self.assertLessEqual(fit.pop("spare"), zoom)
                    self.assertEqual(fit, {"inside": True, "zoom": [zoom, zoom], "rendering": "pixelated"})
                left, right, jump = games[size]["moves"]
                self.assertEqual((left, right), ([-5, 0], [5, 0]))
                self.assertLess(jump[1], -20)
                for lost, restarted in games[size]["restarts"]:
                    self.assertRegex(lost["score"], r"^Over after \d+ steps")
                    self.assertTrue(lost["offered"])
                    self.assertEqual(restarted, {"score": "Lives: 3. Steps: 1.", "offered": False})
