"""Hit boxes as engines load them."""

import json
import os
import subprocess

from harness import Case, needs_programs, pick
from sheets import block, figure, png

SHAPES = ("polygon", "hull", "rect", "circle")


def corners(record):
    return [corner for shape in record["shapes"] for corner in shape["polygon"]]


class HitBoxes(Case):
    def assert_holds(self, shapes, *sprites):
        self.write("s.json", {"sprites": [{**shape, "group": "box"} for shape in shapes]})
        for sprite in sprites:
            self.assertEqual(self.records("scene", "s.json", "--add", sprite, "--between", "added", "box", "--expect=inside",
                                          "--method=exact", status=0)[-1]["failed"], 0)

    def test_no_corner_lies_outside_the_art(self):
        for shape in SHAPES[:2]:
            for points in (4, 5, 8, 16):
                for frame, outline in zip(*(self.records(*command, "walk.png", "--grid=50x50", status=0) for command in (
                        ["info"], ["outline", f"--shape={shape}", f"--max-points={points}"]))):
                    xs, ys = zip(*corners(outline))
                    x, y, w, h = frame["bounds"].values()
                    self.assertEqual((min(xs), min(ys), max(xs), max(ys)), (x, y, x + w, y + h))

    def test_origin_flip_and_scale_apply(self):
        self.write("a.png", png(20, 10, block(2, 3, 5, 4)))
        for keys, wanted in (("origin=bottom", [5, 4, -8, -7]), ("flip=x", [5, 4, 13, 3]), ("origin=center,scale=-2:3", [10, 12, 6, -6])):
            (shape,), = pick(self.records("outline", f"a.png@{keys}", "--shape=rect", status=0), "shapes")
            self.assertEqual([*shape["rect"], shape["x"], shape["y"]], wanted)
        for shape in SHAPES:
            sprite = "ship.png@origin=bottom,flip=y,scale=-2:3"
            self.assert_holds(self.records("outline", sprite, "--shape", shape, "--max-points=6", status=0)[0]["shapes"], sprite)

    def test_a_union_holds_every_frame_and_a_folder_names_its_frames(self):
        for name, size in (("a", (21, 30)), ("b", (40, 12))):
            self.write(f"run/{name}.png", png(*size, figure(*size)))
        self.assertEqual(pick(self.records("outline", "run", status=0), "frame"), ["a.png", "b.png"])
        for typed, placed in (("run", "@0,0"), ("run@origin=bottom", "@origin=bottom")):
            for shape in SHAPES:
                union, = self.records("outline", typed, "--union", "--shape", shape, status=0)
                self.assertIsNone(union["frame"])
                self.assert_holds(union["shapes"], f"run/a.png{placed}", f"run/b.png{placed}")

    def test_a_scene_for_godot_holds_its_art(self):
        self.write('art/a "b".c.png', self.read("hero.png"))
        for shape in SHAPES:
            self.run_command("outline", "walk.png@grid=50x50,origin=center", "art", "--shape", shape, "-o", "boxes.tscn", status=0)
            for sprite, node in (*((f"walk.png#{n}@grid=50x50,origin=center", f"walk_{n}") for n in range(4)), ("hero.png", "a _b__c")):
                self.run_command("scene", "boxes.tscn", "--add", sprite, "--between", "added", f"area:{node}", "--expect=inside", status=0)
            self.run_command("scene", "boxes.tscn", "--add=wall.png", "--between", "added", "area:walk_0", "--expect=inside", status=1)

    def tilesets(self):
        """Each with the tile and the sprite of one of its frames."""
        self.write("out/keep", "")
        for shape in SHAPES:
            for operands, tile, sprite in ((["walk.png@grid=50x50"], 2, "walk.png#2@grid=50x50"), (["hero.png"], 0, "hero.png"),
                                           (["ship.png", "walk.png@grid=50x50"], 3, "walk.png#2@grid=50x50"),
                                           (["walk.png@grid=50x50", "--union"], 3, "walk.png#1@grid=50x50")):
                self.run_command("outline", *operands, "--shape", shape, "-o", "out/boxes.tsx", status=0)
                yield tile, sprite

    def test_a_tileset_holds_its_art(self):
        for tile, sprite in self.tilesets():
            self.write("out/l.tmx", '<map orientation="orthogonal" width="4" height="4" tilewidth="50" tileheight="50">'
                       f'<tileset firstgid="1" source="boxes.tsx"/><objectgroup><object name="it" gid="{tile + 1}" x="0" y="50"/></objectgroup></map>')
            for a in ("added", "it"):
                self.run_command("scene", "out/l.tmx", "--add", sprite, "--between", a, "shape:it", "--expect=inside", status=0)

    @needs_programs("tiled")
    def test_tiled_opens_the_tileset(self):
        for tile, _ in self.tilesets():
            subprocess.run(["tiled", "--export-tileset", "json", "out/boxes.tsx", "out/again.json"], cwd=self.folder, check=True, capture_output=True,
                           env={**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": str(self.folder)})
            self.assertTrue({each["id"]: each for each in json.loads(self.read("out/again.json"))["tiles"]}[tile]["objectgroup"]["objects"])

    def test_what_cannot_be_exported_is_refused_and_edited_files_are_kept(self):
        self.write("run/a.png", self.read("hero.png"))
        for arguments, words in ((("outline", "hero.png@origin=center", "--format=tiled"), "corner"),
                                 (("outline", "run/#*", "--format=tiled"), "still image"), (("info", "hero.png", "--format=godot"), "outline")):
            self.assertIn(words, self.run_command(*arguments, status=2).stderr)
        self.write("mine.tscn", "[gd_scene format=3]\n")
        self.changes_nothing("--force", "outline", "hero.png", "-o", "mine.tscn")
