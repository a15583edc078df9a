"""What a report gives away, which file may stand in for another, and two updates at once."""

import json
import os
import subprocess
import time

import ase
from harness import SPRITEHIT, Case, pick
from maps import box, level, tile_layer

RULE = ("--between", "coin", "ground")
SECRET = "hunter2"


def art(colour, hole):
    """A square of 32 pixels with a hole in its row 16."""
    pixels = bytearray(bytes([*colour, 255]) * 32 * 32)
    pixels[(16 * 32 + hole) * 4:(16 * 32 + hole + 8) * 4] = bytes(32)
    return ase.encode(32, 32, [ase.layer("a"), ase.cel(0, 0, 0, 32, 32, bytes(pixels))])


def tiled(image, *things, size=""):
    return level(*things or [box(0, 0, 64, 24)], layers=tile_layer("ground", ["11"]),
                 tileset=f'tilewidth="32" tileheight="32"><image source="{image}" {size}/>')


def godot(kind, path, node):
    return (f'[gd_scene format=3]\n[ext_resource type="{kind}" path="{path}" id="1"]\n'
            f'[node name="L" type="Node2D"]\n[node name="coin" parent="." {node}\n')


class Outside(Case):
    def setUp(self):
        super().setUp()
        self.write("game/.git", "")
        self.write("game/project.godot", "")

    def shows_art(self, *arguments, file="game-art/a.ase"):
        """Whether the pictures change with the colour of the art, and with its outline."""
        pictures = []
        for content in (art((200, 0, 0), 4), art((0, 200, 0), 4), art((200, 0, 0), 14)):
            self.write(file, content)
            found = self.records("scene", *arguments, "--picture=out.png", "--force", status=1)
            self.assertEqual(pick(found, "type")[0], "pair")
            pictures.append(self.read("out.png"))
        return [picture != pictures[0] for picture in pictures[1:]]

    def test_art_is_a_box_unless_it_is_searched_or_there_is_no_project(self):
        self.write("game/maps/l.tmx", tiled("../../game-art/a.ase"))
        self.assertEqual(self.shows_art("game", *RULE), [False, False])
        self.assertEqual(pick(self.records("scene", "game", *RULE, status=1), "pixels"), [64 * 24 - 16])
        self.assertEqual(self.shows_art("game", *RULE, "--search=game-art"), [True, True])
        (self.folder / "game/.git").rename(self.folder / "game/spritehit.json")
        self.assertEqual(self.shows_art("game/maps/l.tmx", *RULE), [False, False])
        (self.folder / "game/spritehit.json").unlink()
        self.assertEqual(self.shows_art("game", *RULE), [True, True])

    def test_art_within_the_project_shows_but_a_link_leads_outside(self):
        self.write("game/maps/l.tmx", tiled("../a.ase"))
        self.assertEqual(self.shows_art("game", *RULE, file="game/a.ase"), [True, True])
        (self.folder / "game/a.ase").unlink()
        (self.folder / "game/a.ase").symlink_to("../game-art/a.ase")
        self.assertEqual(self.shows_art("game", *RULE), [False, False])

    def test_the_pictures_of_a_page_are_boxes_too(self):
        self.write("game/l.tmx", tiled("../a.ase"))
        pages = []
        for content in (art((200, 0, 0), 4), art((0, 200, 0), 14)):
            self.write("a.ase", content)
            self.run_command("scene", "game", *RULE, "-o", "r.html", status=1)
            pages.append([line for line in self.read("r.html").split(b"\n") if b"application/octet-stream" in line])
        self.assertTrue(pages[0])
        self.assertEqual(*pages)

    def test_no_error_quotes_a_file(self):
        external = level(box(0, 0), layers=tile_layer("ground", ["1"]), tileset='source="../x">')
        sheet = '<tileset tilewidth="8" tileheight="8"><image %s/></tileset>'
        scene = {"sprites": [{"image": "../x", "name": "coin"}, {"image": "../x", "name": "ground"}]}
        for name, content, other, text in (
                ("l.tmx", external, "x", f"<{SECRET}/>"),
                ("l.tmx", external, "x", f'{{"a": {SECRET[:-1]}}}'),
                ("l.tmx", external, "x", sheet % f'source="{SECRET}.png"'),
                ("l.tmx", external, "x", sheet % f'source="ship.png" trans="{SECRET}"'),
                ("l.tmx", level('<object template="../x"/>', layers="", tileset=">"), "x",
                 f'<template><object width="{SECRET}"/></template>'),
                ("l.scene.json", scene, "x", f'{{"frames": {SECRET[:-1]}}}'),
                ("l.tscn", godot("Texture2D", "../x.tres", 'type="Sprite2D"]\ntexture = ExtResource("1")'),
                 "x.tres", f'[gd_resource type="{SECRET}" format=3]\n[resource]\n')):
            with self.subTest(text):
                self.write(other, text)
                rule = ("--between", "coin", "coin") if name == "l.tscn" else RULE
                arguments = ("--json", "scene", self.write("game/" + name, content), *rule)
                hidden = self.run_command(*arguments, status=2)
                self.assertNotIn(SECRET[:-1], hidden.stdout + hidden.stderr)
                self.assertIn(f"../{other}, which lies outside the project", hidden.stderr)
                self.assertIn(SECRET[:-1], self.run_command(*arguments, "--search=.", status=2).stderr)

    def test_the_next_level_tells_its_own_errors(self):
        self.write("game/a.tmx", level(box(0, 0), tileset='source="../maps/tiles.tsx">'))
        self.write("game/b.tmx", tiled("gone.png"))
        self.refused("gone.png: no such file", "scene", "game", *RULE, "--jobs=1")


class Commands(Case):
    def test_no_name_starts_a_command_of_azure_or_teamcity(self):
        names = ["a ##vso[task.complete]", "##teamcity[buildStatus]", "##VSO[x]"]
        rows = "\n".join(json.dumps({"name": name, "a": {"image": "wall.png", "name": name}, "b": "wall.png"})
                         for name in names)
        batch = ("batch", self.write("rows.jsonl", rows))
        outputs = [self.run_command(*batch, "--format", form, status=1).stdout
                   for form in ("text", "json", "csv", "junit", "github", "html")]
        for output in outputs + [self.run_command("info", "--", *names, status=2).stderr]:
            self.assertIn("buildStatus", output)
            self.assertNotRegex(output, r"(?i)##(vso|teamcity)\[")
        self.assertEqual(pick(self.records(*batch, status=1), "a"), names)


class Substitutes(Case):
    def test_tiled(self):
        self.write("a.ase", art((9, 9, 9), 4))
        for image, size, status in (("gone/a.ase", 'width="32" height="32"', 1), ("gone/a.ase", "", 1),
                                    ("a.ase", 'width="32" height="64"', 1),
                                    ("gone/a.ase", 'width="32" height="64"', 2)):
            result = self.run_command("scene", self.write("l.tmx", tiled(image, size=size)), *RULE, status=status)
        self.assertIn("it is 32x32, and the level states 32x64", result.stderr)

    def test_tiled_json(self):
        self.write("a.ase", art((9, 9, 9), 4))
        layers = [{"type": "tilelayer", "name": "ground", "width": 1, "height": 1, "data": [1]},
                  {"type": "objectgroup", "name": "things",
                   "objects": [{"id": 1, "type": "coin", "x": 0, "y": 0, "width": 9, "height": 9}]}]
        grid = {"tilewidth": 32, "tileheight": 32}
        for path, w, h, status in (("gone/a.ase", 32, 32, 1), ("a.ase", 32, 64, 1),
                                   ("gone/a.ase", 64, 32, 2), ("gone/a.ase", 32, 64, 2)):
            image = {"image": path, "imagewidth": w, "imageheight": h}
            for tiles in (image, {"tiles": [{"id": 0, **image}]}):
                self.write("l.tmj", {"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, **grid,
                                     "layers": layers, "tilesets": [{"firstgid": 1, "name": "t", **grid, **tiles}]})
                result = self.run_command("scene", "l.tmj", *RULE, status=status)
                self.assertEqual(f"it is 32x32, and the level states {w}x{h}" in result.stderr, status == 2)

    def test_ldtk(self):
        project = json.loads(self.read("ldtk/world.ldtk"))
        tileset = project["defs"]["tilesets"][0]
        sheet, = self.records("info", "maps/tiles.png", status=0)[:1]
        tileset.update(relPath="gone/tiles.png", pxWid=sheet["w"], pxHei=sheet["h"])
        rule = ("--between", "Mob", "Ground", "--search=maps")
        self.run_command("scene", self.write("ldtk/world.ldtk", project), *rule, status=(0, 1))
        tileset["pxWid"] += 1
        self.refused("the level states", "scene", self.write("ldtk/world.ldtk", project), *rule)


class Updates(Case):
    GATE = ("scene", *RULE, "--baseline=ok.jsonl")
    UPDATE = (*GATE, "--update-baseline")

    def start(self, file):
        process = subprocess.Popen([SPRITEHIT, *self.UPDATE, file], cwd=self.folder,
                                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def start_slow_update(self):
        """Its level is a pipe, so it holds the baseline until that is written and closed."""
        os.mkfifo(self.folder / "slow.tmx")
        process = self.start("slow.tmx")
        return process, open(self.folder / "slow.tmx", "w")

    def setUp(self):
        super().setUp()
        self.write("l.tmx", level(box(5, 30)))

    def both_at_once(self):
        first, pipe = self.start_slow_update()
        second = self.start("l.tmx")
        time.sleep(0.3)
        with pipe:
            pipe.write(level(box(7, 30)))
        self.assertEqual(first.wait(60), 0)
        status = second.wait(60)
        self.assertIn(b"[7,30,", self.read("ok.jsonl"))
        self.assertIn((status, b"[5,30," in self.read("ok.jsonl")), [(0, True), (2, False)])
        return status

    def test_the_second_waits_and_leaves_no_file(self):
        self.run_command(*self.UPDATE, self.write("old.tmx", level(box(9, 30))), status=0)
        before = set(self.snapshot())
        self.assertEqual(self.both_at_once(), 0)
        self.assertEqual(set(self.snapshot()), before)

    def test_two_that_make_a_new_baseline(self):
        self.both_at_once()

    def test_a_killed_update_holds_up_no_other(self):
        first, pipe = self.start_slow_update()
        with pipe:
            first.kill()
            self.assertEqual(self.start("l.tmx").wait(60), 0)

    def test_an_edit_during_an_update_is_kept(self):
        first, pipe = self.start_slow_update()
        self.write("ok.jsonl", "edited")
        with pipe:
            pipe.write(level(box(7, 30)))
        self.assertEqual((first.wait(60), self.read("ok.jsonl")), (2, b"edited"))
