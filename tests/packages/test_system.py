"""What differs between systems. It tests the download for this one, and on Linux that for Windows."""

import json
import os
import shutil
import subprocess
import sys
import unittest

from downloads import TESTDATA, Case

MACOS, WINE = sys.platform == "darwin", sys.platform == "linux"


class System(Case):
    def setUp(self):
        super().setUp()
        self.command = [self.unpacked("*-macos-*.tar.gz") / "spritehit"] if MACOS else \
            [*["wine"] * WINE, self.unpacked("*.zip") / "spritehit.exe"]
        self.here = self.folder / "game"
        shutil.copytree(TESTDATA, self.here / "art")

    def stdout(self, *arguments, status, stdin=b""):
        result = subprocess.run([*self.command, *arguments], cwd=self.here, input=stdin, timeout=120,
                                capture_output=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout

    def records(self, *arguments, **more):
        return [json.loads(line) for line in self.stdout(*arguments, "--json", **more).splitlines()]

    def shared_pixels(self, ship, *more):
        return self.records(ship, "art/rock.png@40,25", *more, status=1)[0]["pixels"]

    @unittest.skipIf(MACOS, "Windows only")
    def test_backslashes_and_drive_letters(self):
        drive = "Z:" * WINE + str(self.here).replace("/", "\\")
        for path in ("art\\ship.png", ".\\art/..\\ART\\Ship.png", drive + "\\art\\ship.png"):
            self.assertEqual(self.shared_pixels(path), 69, path)
        (self.here / "art/rows.txt").write_text(f"ship.png '{drive}/art/rock.png@40,25'\n".replace("\\", "/"))
        self.assertEqual(self.records("batch", drive + "\\art\\rows.txt", status=1)[0]["pixels"], 69)

    def test_accented_names(self):
        shutil.copy(self.here / "art/ship.png", self.here / "vaisseau é 船.png")
        self.assertEqual(self.shared_pixels("vaisseau é 船.png", "--output", "résumé.jsonl"), 69)
        self.assertIn("vaisseau é 船.png", (self.here / "résumé.jsonl").read_text("utf-8"))

    def test_wildcards_are_expanded_in_files_alone(self):
        names = [f"art/{path.name}" for path in sorted(TESTDATA.glob("r*.png"))]
        self.assertEqual(self.stdout("info", "art/r*.png", status=0), self.stdout("info", *names, status=0))
        sprites = [{"name": name, "image": "art/rock.png"} for name in ("a1", "a2")]
        (self.here / "s.json").write_text(json.dumps({"version": 1, "sprites": sprites}))
        self.assertEqual(self.records("scene", "--between", "a*", "a*", "s*.json", status=1)[0]["type"], "pair")
        self.stdout("info", "art/none*.png", status=2)

    def test_colour_is_for_those_who_ask(self):
        pair = ("art/ship.png", "art/rock.png@40,25")
        self.assertNotIn(b"\x1b[", self.stdout(*pair, status=1))
        self.assertIn(b"\x1b[", self.stdout(*pair, "--color=always", status=1))

    def test_streams_are_bytes(self):
        output = self.stdout("batch", "-", "--json", status=1,
                             stdin=b"# \x1a\r\nart/ship.png art/rock.png@40,25\r\n")
        self.assertEqual(json.loads(output.splitlines()[0])["pixels"], 69)
        self.assertNotIn(b"\r", output)

    def test_a_report_is_replaced_and_an_input_never(self):
        for place, status in (("40,25", 1), ("400,25", 0)):
            self.stdout("art/ship.png", f"art/rock.png@{place}", "--output", "r.jsonl", "--picture", "p.png",
                        status=status)
            self.assertIn(place, (self.here / "r.jsonl").read_text())
        self.stdout("p.png", "art/rock.png", "--picture", "art/../P.png", "--force", status=2)
        self.assertEqual(sorted(os.listdir(self.here)), ["art", "p.png", "r.jsonl"])
