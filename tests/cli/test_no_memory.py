"""Each allocation of a run fails in turn: the answer is the right one, or exit 2 and a message."""

import os
import re
import unittest

from harness import VERSION, Case

SHIM = os.environ.get("SPRITEHIT_FAILING_ALLOCATOR")


@unittest.skipUnless(SHIM, "needs glibc, and a build without sanitizers or coverage")
class NoMemory(Case):
    def attempt(self, arguments, failing):
        (self.folder / "out").unlink(missing_ok=True)
        result = self.run_command("--json", "--jobs=1", *arguments, status=(0, 1, 2) if failing else (0, 1), env={
            **os.environ, "LD_PRELOAD": SHIM, "FAILING_ALLOCATION": str(failing)})
        return result, re.sub(r'_ns":\d+', "", result.stdout)

    def starve(self, *arguments):
        result, answer = self.attempt(arguments, 0)
        allocations, = map(int, re.findall(r"allocations: (\d+)", result.stderr))
        files = {path.name for path in self.folder.iterdir()} | {"out"}
        refusals = 0
        for failing in range(1, allocations + 1):
            starved, starved_answer = self.attempt(arguments, failing)
            if starved.returncode == 2:
                refusals += 1
                self.assertIn("spritehit: ", starved.stderr)
            else:
                self.assertEqual((starved.returncode, starved_answer), (result.returncode, answer),
                                 failing)
            self.assertLessEqual({path.name for path in self.folder.iterdir()}, files)
            if (self.folder / "out").exists():
                self.assertTrue(self.read("out").endswith((b"IEND\xaeB`\x82", b"</testsuites>\n")))
            self.assertNotIn("leaked", starved.stderr, failing)
        self.assertGreater(refusals, 5)

    def test_a_pair_with_a_picture(self):
        self.starve("coin.png", "formats/coin-palette.png@3,3", "--measure", "--picture=out")

    def test_every_image_format(self):
        names = ["walk.png", "coin.bmp", "coin-rle.tga", "coin-progressive.jpg"]
        names += ["walk.gif"] * ("GIF" in VERSION) + ["walk.webp"] * ("WebP" in VERSION)
        self.starve("info", *(f"formats/{name}" for name in names))

    def test_a_batch_with_a_report(self):
        self.starve("batch", "checks.csv", "-q", "--format=junit", "--output=out")

    def test_scenes_and_maps(self):
        self.starve("scene", "yard.json")
        self.starve("scene", "maps/features.tmx", "--between", "world", "probe")
