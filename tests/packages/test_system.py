"""What differs between systems. It tests the download for this one, and on Linux that for Windows."""

import json
import os
import select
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

    @unittest.skipIf(MACOS, "Windows only")
    def test_backslashes_and_drive_letters(self):
        drive = "Z:" * WINE + str(self.here).replace("/", "\\")
        for path in ("art\\ship.png", ".\\art/..\\ART\\Ship.png", drive + "\\art\\ship.png"):
            self.assertEqual(self.records(path, "art/rock.png@40,25", status=1)[0]["pixels"], 69, path)
        (self.here / "art/rows.txt").write_text(f'ship.png "{drive}\\art\\rock.png@40,25"\n')
        self.assertEqual(self.records("batch", drive + "\\art\\rows.txt", status=1)[0]["pixels"], 69)

    def test_accented_names(self):
        shutil.copy(self.here / "art/ship.png", self.here / "vaisseau é 船.png")
        self.stdout("vaisseau é 船.png", "art/rock.png@40,25", "--output", "résumé.jsonl", status=1)
        self.assertIn("vaisseau é 船.png", (self.here / "résumé.jsonl").read_text("utf-8"))

    def test_wildcards_are_expanded_in_files_alone(self):
        names = [f"art/{path.name}" for path in sorted(TESTDATA.glob("r*.png"))]
        self.assertEqual(self.stdout("info", "art/r*.png", status=0), self.stdout("info", *names, status=0))
        sprites = [{"name": name, "image": "art/rock.png"} for name in ("a1", "a2")]
        (self.here / "s.json").write_text(json.dumps({"sprites": sprites}))
        self.assertEqual(self.records("scene", "--between", "a*", "a*", "s*.json", status=1)[0]["type"], "pair")
        self.stdout("info", "art/none*.png", status=2)

    def on_a_terminal(self, *arguments, no_color):
        ours, theirs = os.openpty()
        subprocess.run([*self.command, *arguments], cwd=self.here, stdin=theirs, stdout=theirs, stderr=theirs,
                       env={**os.environ, "TERM": "xterm", "NO_COLOR": no_color}, timeout=120)
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        shown = b""
        while b"check" not in shown and select.select([ours], [], [], 20)[0]:
            shown += os.read(ours, 4096)
        self.assertIn(b"collide", shown)
        return shown

    def test_colour_is_for_terminals(self):
        pair = ("art/ship.png", "art/rock.png@40,25")
        self.assertNotIn(b"\x1b[", self.stdout(*pair, status=1))
        if hasattr(os, "openpty"):
            self.assertIn(b"31m", self.on_a_terminal(*pair, no_color=""))
            self.assertNotIn(b"31m", self.on_a_terminal(*pair, no_color="1"))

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
