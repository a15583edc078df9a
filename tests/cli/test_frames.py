"""Sheets, atlases, the choice of frames, and info."""

import json

import pngs
from harness import Case, pick

LOOSE = ["ship", "rock", "hero", "coin"]


def turned_clockwise(rows, times):
    for _ in range(times):
        rows = [list(column) for column in zip(*rows[::-1])]
    return rows


def box(letters, *numbers):
    return dict(zip(letters, numbers))


class Atlases(Case):
    def pack(self, turns, sheet_name="sheet.png", names=LOOSE, padding=0):
        """Trims the sprites and sets them edge to edge on a solid ground. Every second is turned."""
        sheet = [[True] * 300 for _ in range(90)]
        frames, left = [], 1
        for i, name in enumerate(names):
            rows = [[pixel[3] > 0 for pixel in row] for row in pngs.decode(self.read(f"{name}.png"))]
            ys = [y for y, row in enumerate(rows) if any(row)]
            xs = [x for x, column in enumerate(zip(*rows)) if any(column)]
            trimmed = [row[xs[0]:xs[-1] + 1] for row in rows[ys[0]:ys[-1] + 1]]
            stored = turned_clockwise(trimmed, turns if i % 2 == 0 else 0)
            for y, row in enumerate(stored):
                sheet[2 + padding + y][left + padding:left + padding + len(row)] = row
            frames.append({"name": name, "x": left, "y": 2, "w": len(trimmed[0]), "h": len(trimmed),
                           "turned": bool(turns) and i % 2 == 0, "tx": xs[0], "ty": ys[0],
                           "W": len(rows[0]), "H": len(rows)})
            left += len(stored[0]) + 2 * padding
        self.write(sheet_name, pngs.from_mask(sheet))
        return frames

    def json_frames(self, frames, padding=0, **more):
        return [{"filename": f["name"] + ".png", "rotated": f["turned"], "trimmed": True,
                 "frame": box("xywh", f["x"], f["y"], f["w"] + 2 * padding, f["h"] + 2 * padding),
                 "spriteSourceSize": box("xywh", f["tx"], f["ty"], f["w"], f["h"]),
                 "sourceSize": box("wh", f["W"], f["H"]), **more} for f in frames]

    def packed_json(self, **more):
        return {"frames": self.json_frames(self.pack(1), **more), "meta": {"image": "sheet.png"}}

    def gives_loose_frames(self, content):
        atlas = self.write("atlas.txt", content)
        for name in LOOSE:
            self.assert_same_pixels(f"{atlas}#{name}@9,9,origin=center",
                                    f"{name}.png@9,9,origin=center")

    def test_texture_packer(self):
        atlas = self.packed_json()
        self.gives_loose_frames(atlas)
        atlas["frames"] = {frame.pop("filename"): frame for frame in atlas["frames"]}
        self.gives_loose_frames("\ufeff" + json.dumps(atlas))

    def test_phaser_multiatlas(self):
        pages = {"one.png": LOOSE[:2], "two.png": LOOSE[2:]}
        self.gives_loose_frames({"textures": [
            {"image": image, "frames": self.json_frames(self.pack(1, image, names))}
            for image, names in pages.items()]})

    def test_aseprite_with_padding_and_tags(self):
        tags = [{"name": "mid", "from": 1, "to": 2}, {"name": "far", "from": 3, "to": 4}]
        self.gives_loose_frames({"frames": self.json_frames(self.pack(0, padding=2), 2, duration=9),
                                 "meta": {"image": "sheet.png", "frameTags": tags}})
        self.assertEqual(pick(self.records("info", "atlas.txt#tag:mid", status=0), "frame"),
                         ["rock.png", "hero.png"])
        self.refused("'mid'", "info", "atlas.txt#tag:mdi")
        self.refused("reaches past", "info", "atlas.txt#tag:far")

    def test_starling(self):
        lines = [f'<SubTexture name="{f["name"]}" x="{f["x"]}" y="{f["y"]}" '
                 f'width="{f["h" if f["turned"] else "w"]}" height="{f["w" if f["turned"] else "h"]}" '
                 f'rotated="{json.dumps(f["turned"])}" frameX="-{f["tx"]}" frameY="-{f["ty"]}" '
                 f'frameWidth="{f["W"]}" frameHeight="{f["H"]}" pivotX="4" pivotY="6"/>'
                 for f in self.pack(1)]
        self.gives_loose_frames('<!-- first --><?xml version="1.0"?>'
                                f'<TextureAtlas imagePath="sheet.png">{"".join(lines)}</TextureAtlas>')
        self.assert_same_pixels("atlas.txt#rock@4,6,origin=pivot", "rock.png")

    def test_libgdx_old_and_new_at_every_turn(self):
        old = ("{name}\r\n  rotate: {rotate}\r\n  xy: {x}, {y}\r\n  size: {w}, {h}\r\n"
               "  orig: {W}, {H}\r\n  offset: {tx}, {below}\r\n  index: -1\r\n")
        new = "{name}\nbounds:{x},{y},{w},{h}\noffsets:{tx},{below},{W},{H}\nrotate:{rotate}\n"
        for form, turns, rotate in ((old, 3, "true"), (new, 3, 90), (new, 2, 180), (new, 1, 270)):
            self.gives_loose_frames("BMX riders.png\nsize: 300, 90\n" + "".join(
                form.format(**f, below=f["H"] - f["h"] - f["ty"],
                            rotate=rotate if f["turned"] else "false")
                for f in self.pack(turns, "BMX riders.png")))

    def test_a_pivot_is_used_only_on_request(self):
        atlas = self.write("atlas.json", self.packed_json(pivot=box("xy", 0.5, 1)))
        self.assert_same_pixels(f"{atlas}#hero", "hero.png")
        self.assert_same_pixels(f"{atlas}#hero@origin=pivot", "hero.png@origin=bottom")
        self.assert_same_pixels(f"{atlas}#hero@origin=pivot,crop=40x49+5+1", "hero.png@origin=bottom")
        self.refused("pivot", "hero.png@origin=pivot", "wall.png")

    def test_a_misnamed_sheet_is_found_beside_the_atlas(self):
        atlas = self.packed_json()
        for named, file in (("C:\\art\\sheet.png", "atlas.json"), ("old.png", "sheet.json")):
            atlas["meta"]["image"] = named
            result = self.run_command("info", self.write(file, atlas), status=0)
            self.assertIn("using sheet.png", result.stderr)
        self.refused(["atlas.json", "old.png"], "info", self.write("atlas.json", atlas))

    def test_bad_atlases_are_refused(self):
        atlas = self.packed_json()
        self.refused(["'hreo'", "'hero.png'"], "info", self.write("a.json", atlas) + "#hreo")
        self.refused("grid", "info", "a.json@grid=4x4")
        atlas["frames"][1]["filename"] = "hero.gif"
        self.refused("several frames", "info", self.write("a.json", atlas) + "#hero")
        atlas["frames"][3]["frame"]["x"] = 300
        self.refused(["coin.png", "outside"], "info", self.write("a.json", atlas) + "#ship")
        self.refused("polygon", "info", self.write("a.json", self.packed_json(vertices=[])))

    def test_lockstep_orders_an_atlas_by_name(self):
        atlas = self.packed_json()
        for frame, number in zip(atlas["frames"], (10, 2, 9, 1)):
            frame["filename"] = f"walk{number}"
        records = self.records(self.write("a.json", atlas) + "@15,5", "walk.png@grid=50x50",
                               "--lockstep", "--method=box", status=1)
        self.assertEqual(pick(records, "a_frame", "b_frame"),
                         [("walk1", 0), ("walk2", 1), ("walk9", 2), ("walk10", 3)])
        self.refused("equal counts", "a.json", "walk.png#0-2@grid=50x50", "--lockstep")


class Frames(Case):
    def test_cells_are_counted_row_by_row(self):
        self.assert_same_pixels("ring.png#4@grid=28x40,margin=3,spacing=2", "ring.png@crop=28x40+33+45,size=28x40")
        self.assert_same_pixels("ring.png#5@grid=28x40,margin=3,spacing=2,crop=20x9+8+1",
                                "ring.png@crop=20x9+71+46")
        self.refused("0 to 5", "info", "ring.png#6@grid=28x40,margin=3,spacing=2")

    def test_frames_are_chosen_by_number_range_or_glob(self):
        for frames, expected in (("", range(20)), ("#*", range(20)), ("#7", [7]),
                                 ("#2-4", [2, 3, 4]), ("#?3", [13])):
            records = self.records("info", f"walk.png{frames}@grid=10x50", status=0)
            self.assertEqual(pick(records, "frame"), list(expected))
        self.refused("backwards", "info", "walk.png#4-2@grid=10x50")

    def test_odd_file_names_are_not_taken_for_frames_or_placements(self):
        for name in ("wall#2.png", "wall@2x.png"):
            self.assert_same_pixels(self.write(name, self.read("wall.png")) + "@1,2", "wall.png@1,2")

    def test_each_frame_is_checked_against_the_other_sprites(self):
        records = self.records("walk.png@grid=50x50", "wall.png@35,0", status=1)
        self.assertEqual(pick(records, "a_frame"), [2, 3])
        self.assertEqual([records[-1][key] for key in ("type", "sprites", "collisions", "failed")],
                         ["summary", 5, 2, 2])
        records = self.records("--first", "wall.png@35,0", "walk.png@grid=50x50", "--expect=hit", status=1)
        self.assertEqual(pick(records, "type", "a_frame"), [("miss", 0), ("miss", 1)])
        records = self.records("walk.png@grid=50x50", "rect:35x50", "--expect=inside", status=1)
        self.assertEqual(pick(records, "a_frame"), [2, 3])

    def test_first_leaves_the_others_to_overlap(self):
        sprites = ["wall.png", "wall.png@15,0", "wall.png@20,0"]
        self.assertEqual(pick(self.records(*sprites, status=1), "a", "b"),
                         [(sprites[0], sprites[1]), (sprites[1], sprites[2])])
        self.assertEqual(pick(self.records("--first", *sprites, status=1), "a", "b"),
                         [(sprites[1], sprites[0])])

    def test_info_counts_solid_and_faint_pixels(self):
        self.write("halo.png", pngs.encode([[(0, 0, 0, alpha) for alpha in (0, 1, 16, 17, 0)]]))
        self.assertEqual(self.records("info", "halo.png", status=0), [
            {"type": "image", "source": "halo.png", "frame": 0, "w": 5, "h": 1, "solid": 3,
             "bounds": box("xywh", 1, 0, 3, 1), "faint": 2}])
        self.assertEqual(pick(self.records("info", "halo.png@threshold=16", "rect:3x2", status=0), "solid",
                              "faint"), [(1, 0), (6, 0)])
        text = self.run_command("info", "wall.png", "halo.png", "halo.png@threshold=17", status=0).stdout
        for line, words in zip(text.splitlines(), ("no pixel is clear", "60.0%", "empty")):
            self.assertIn(words, line)

    def test_a_full_box_is_not_said_to_be_opaque(self):
        self.write("haze.png", pngs.encode([[(0, 0, 0, 20)] * 4] * 4))
        self.assertIn("no pixel is clear", self.run_command("info", "haze.png", status=0).stdout)
        self.assertIn("haze.png has no clear pixel", self.run_command("haze.png", "rect:9x9", status=1).stdout)
        trimmed = self.write("a.atlas", "haze.png\nf\nbounds:0,0,4,4\noffsets:1,1,6,6\n")
        self.assertNotIn("whole box", self.run_command(trimmed, "rect:9x9", status=1).stdout)

    def test_an_atlas_of_another_kind_is_not_called_empty(self):
        for words, content in (("<sprite>", '<TextureAtlas imagePath="wall.png"><sprite n="a" x="0" y="0" w="2" h="2"/></TextureAtlas>'),
                               ('"frames"', {"textures": [{"image": "wall.png", "sprites": [{"filename": "a"}]}]}),
                               ('"frames"', {"frames": 4}), ("libGDX", "image: wall.png\na:\n  xy: [0, 0]\n")):
            self.refused(["kind of atlas is not read", words], "info", self.write("other", content))
        for content in ('<TextureAtlas imagePath="wall.png"/>', {"frames": []}):
            self.refused("the atlas has no frames", "info", self.write("empty", content))

    def test_a_page_may_be_named_like_an_image_signature(self):
        for page in ("dwarftypes.png", "BM.png", "qoif.png", "DDS x.png", "8BPS.png"):
            self.write(page, self.read("wall.png"))
            atlas = self.write("a.atlas", f"{page}\nf\nbounds:0,0,2,3\n")
            self.assertEqual(pick(self.records("info", atlas, status=0), "solid"), [6])
