"""Installs the npm package, and uses it from Node, from a page and through bundlers."""

import re
import shutil
from pathlib import Path

from browser import result_of
from downloads import TESTDATA, Case, download, output_of

BUNDLERS = ("vite@6.4.6", "esbuild@0.25.12")
IMPORT = 'import { collides, Mask } from "spritehit";'
REQUIRE = 'const { collides, Mask } = require("spritehit");'
GAME = """
const mask = Mask.fromImageData({ width: 2, height: 2, data: new Uint8Array(16).fill(255) });
globalThis.answers = [1, 500].map((x) => collides({ mask }, { mask, x })).join();
console.log(globalThis.answers);
"""


class Npm(Case):
    def setUp(self):
        super().setUp()
        (self.folder / "package.json").write_text('{"type": "module"}')
        output_of("npm", "install", "--offline", "--no-audit", download("*.tgz"), cwd=self.folder)
        for source in (*Path(__file__).parent.glob("*.js"), TESTDATA / "ship.png", TESTDATA / "rock.png"):
            shutil.copy(source, self.folder)

    def test_the_library_in_node(self):
        output_of("node", "--expose-gc", "in_node.js", cwd=self.folder)

    def test_require_whether_or_not_node_can_require_a_module(self):
        (self.folder / "game.cjs").write_text(REQUIRE + GAME)
        known_flags = output_of("node", "--help")
        for flags in ([], re.findall("--no-experimental-require-module", known_flags)):
            with self.subTest(flags):
                self.assertEqual(output_of("node", *flags, "game.cjs", cwd=self.folder), "true,false\n")

    def test_bundlers_with_their_default_settings(self):
        output_of("npm", "install", "--prefer-offline", "--no-audit", "--ignore-scripts", *BUNDLERS, cwd=self.folder)
        tools = self.folder / "node_modules/.bin"
        for name, opening in (("game.js", IMPORT), ("game.cjs", REQUIRE)):
            (self.folder / name).write_text(opening + GAME)
            with self.subTest(f"esbuild {name}"):
                bundle = output_of(tools / "esbuild", "--bundle", name, cwd=self.folder)
                self.assertEqual(output_of("node", input=bundle), "true,false\n")
        with self.subTest("Vite"):
            (self.folder / "index.html").write_text('<script type="module" src="game.js"></script>')
            output_of(tools / "vite", "build", cwd=self.folder)
            [bundle] = (self.folder / "dist/assets").glob("*.js")
            page = bundle.with_name("page.js")
            page.write_text(f'import "./{bundle.name}"; export default () => globalThis.answers;')
            self.assertEqual(result_of(page), "true,false")
        with self.subTest("the example"):
            output_of(tools / "esbuild", "--bundle", "node_modules/spritehit/example/dodge.js", cwd=self.folder)

    def test_the_readme_is_about_javascript_and_has_no_dead_link(self):
        package = self.folder / "node_modules/spritehit"
        readme = (package / "README.md").read_text()
        self.assertIn("if (collides(", readme)
        self.assertNotIn("pip install", readme)
        self.assertEqual([link for link in re.findall(r"\]\(([^)#]+)", readme) if not (package / link).exists()], [])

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
