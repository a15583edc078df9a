"""Past a limit the refusal is quick and small; below it, no input costs much more than its answer."""

import base64
import os
import struct
import zlib

import pngs
from harness import Case, capped, pick
from pngs import chunk

BLOCK = {"rect": [9, 9]}


class Limits(Case):
    def past(self, words, *arguments, **more):
        self.refused(["limit", words], *arguments, preexec_fn=capped(100, 1), **more)

    def test_images(self):
        for words, content in (
                ("32,767", pngs.header(32768, 1)), ("2^28", pngs.header(16385, 16384)),
                ("2^30", pngs.header(16384, 16384) + chunk(b"acTL", struct.pack(">II", 5, 0))),
                ("2^28", struct.pack("<2xB9xHHBB", 2, 32767, 32767, 32, 8))):
            self.past(words, "info", self.write("huge.img", content))

    def test_boxes_and_regions(self):
        self.records("rect:1x1@16777215,0", "rect:1x1@-16777216,0", status=0)
        self.past("2^24", "rect:1x1@16777216,0", "wall.png")
        self.past("2^30", "rect:32769x32768", "rect:40000x40000", "--method=pixel")
        self.past("2^30", "circle:20000", "rect:1x1@-3e4,-3e4,velocity=6e4:6e4", "--method=pixel", "--steps=1")
        self.past("2^24", "rect:4097x4096", "rect:4097x4096", "--method=pixel", "--measure")

    def test_files(self):
        for name in ("scene.json", "atlas.json", "map.tmx", "rules.json"):
            self.write(name, "<" * 40 if name == "map.tmx" else "{" * 40)
            os.truncate(self.folder / name, (64 << 20) + 1)
        for arguments in (("scene", "scene.json"), ("info", "atlas.json"), ("scene", "map.tmx"),
                          ("scene", "yard.json", "--rules=rules.json")):
            self.past("64 MiB", *arguments)

    def test_nesting(self):
        def nested(depth):
            meta = "[" * (depth - 1) + "]" * (depth - 1)
            return self.write("deep.json", f'{{"sprites": ["rect:1x1", "rect:1x1"], "meta": {meta}}}')
        self.records("scene", nested(64), status=1)
        self.past("64", "scene", nested(65))
        self.past("64", "info", nested(100_000))
        self.past("64", "scene", self.write("deep.tmx", "<map>" + "<group>" * 64))

    def test_sprites(self):
        data = zlib.compress(bytes(4096 * 513))
        self.write("fine.png", pngs.header(4096, 4096, 1, 0) + chunk(b"IDAT", data) + chunk(b"IEND"))
        self.past("2^24", "fine.png@grid=1x1", "wall.png")
        self.past("2^24", "scene", "--between", "*", "*", self.write("wide.tmx", (
            '<map orientation="orthogonal" tilewidth="1" tileheight="1">'
            '<layer width="4097" height="4096"><data encoding="csv"/></layer></map>')))

    def test_rows_and_steps(self):
        row = "wall.png wall.png".ljust(1 << 20)
        self.records("batch", stdin=row + "\n", status=1)
        self.past("1 MiB", "batch", stdin=row + " \n")
        self.past("1000000", "wall.png", "wall.png", "--steps=1000001")
        self.past("1000000", "scene", self.write("long.json", {"sprites": [], "steps": 1000001}))

    def test_a_pipe_or_device_named_in_a_file_is_not_waited_on(self):
        os.mkfifo(self.folder / "pipe")
        frames = {"a": {"frame": dict.fromkeys("xywh", 1)}}
        for path, kind in (("pipe", "pipe"), ("/dev/zero", "device")):
            self.refused(kind, "scene", self.write("a.json", {"sprites": [path, "wall.png"]}))
            self.refused(kind, "info", self.write("a.json", {"frames": frames, "meta": {"image": path}}))
            self.refused(kind, "batch", stdin=f"{path} wall.png\n")
            self.refused(kind, "scene", self.write("a.tmx", (
                '<map orientation="orthogonal" tilewidth="1" tileheight="1">'
                f'<tileset source="{path}"/></map>')))

    def test_a_pipe_in_a_folder_is_not_waited_on(self):
        self.write("art/wall.png", self.read("wall.png"))
        os.mkfifo(self.folder / "art/pipe.png")
        os.mkfifo(self.folder / "art/pipe.tmx")
        for command in (["lint", "art"], ["info", "art"], ["diff", "art", "art"], ["scene", "art", "--between", "a", "b"]):
            self.assertIn("this is a pipe", self.records(*command, status=2)[0]["message"])


class Costs(Case):
    """Each of these would take minutes if its cost grew with the square of its size."""

    def cheap(self, *arguments, status):
        return self.records(*arguments, status=status, preexec_fn=capped(1000, 10))

    def scene(self, sprites, *arguments, status, **more):
        return self.cheap("scene", self.write("big.json", {"sprites": sprites, **more}), *arguments,
                          status=status)

    def test_a_crowd_on_one_spot(self):
        crowd = [BLOCK] * 50_000
        self.scene(crowd, "--expect=hit", status=0)
        self.scene(crowd, "-q", status=1)
        self.assertEqual(len(self.scene(crowd, "--max-hits=3", status=1)), 4)
        self.assertEqual(len(self.scene(crowd, "--max-hits=3", "--steps=9", status=1)), 4)
        self.scene([{"rect": [9, 0]}] * 50_000, status=0)

    def test_one_row_one_column_and_one_background(self):
        for axis in "xy":
            sprites = [{**BLOCK, axis: 10 * i} for i in range(50_000)] + [{"rect": [5e5, 5e5]}]
            self.assertEqual(self.scene(sprites, status=1)[-1]["collisions"], 50_000)

    def test_a_rule_for_each_sprite(self):
        sprites = [{**BLOCK, "x": 10 * i, "name": f"s{i}", "group": "all"} for i in range(30_000)]
        self.scene(sprites, status=0, rules=[{"a": f"s{i}", "b": "all"} for i in range(30_000)])

    def test_a_glob_of_many_stars(self):
        sprites = [{**BLOCK, "name": "a" * 3000 + end, "x": x} for end, x in (("b", 0), ("c", 99))]
        self.scene(sprites, "--between", "*a" * 1000 + "*b", "*c", status=0)

    def test_many_frames_of_one_sprite(self):
        self.write("fine.png", pngs.from_mask([[1] * 400] * 400))
        self.assertEqual(self.cheap("fine.png@grid=1x1", "wall.png@1,0", status=0)[-1]["sprites"],
                         160_001)
        self.write("dot.png", pngs.from_mask([[1] + [0] * 399] + [[0] * 400] * 399))
        self.assertEqual(len(self.cheap("dot.png@grid=1x1", "dot.png@grid=1x1", status=1)), 2)

    def test_long_slides_and_many_steps(self):
        records = self.cheap("ship.png@-1e7,0,velocity=1e12:0", "rock.png", "--steps=1", status=1)
        self.assertEqual(pick(records, "step"), [None])
        self.cheap("ring.png@velocity=3:1", "coin.png@999,0,velocity=3:1", "--steps=1000000", status=0)
        self.scene([{**BLOCK, "y": 10 * i, "velocity": [1, 0]} for i in range(3000)], "--steps=1000000",
                   status=0)

    def test_an_empty_layer_that_inflates_a_thousandfold(self):
        data = base64.b64encode(zlib.compress(bytes(4 << 24))).decode()
        empty = ('<layer width="4096" height="4096">'
                 f'<data encoding="base64" compression="zlib">{data}</data></layer>')
        self.write("a.tmx", f'<map orientation="orthogonal" tilewidth="1" tileheight="1">{empty * 200}</map>')
        self.assertIn("limit", self.cheap("scene", "a.tmx", status=2)[0]["message"])
