"""Which files a folder, a world or a project stands for, and what becomes of damaged ones."""

import json
import re

import maps
from harness import Case, capped, pick

BURIED = maps.level(maps.box(5, 40))
COINS = ("--between", "coin", "ground")
MOBS = ("--between", "Mob", "walls")


class Worlds(Case):
    NAMES = ["map_0_0.tmx", "map_-1_20.tmx", "map_007_1.tmx", "map_x_1.tmx", "map_é_1.tmx", "map__1.tmx",
             "map_--1_1.tmx", "old map_1_1.tmx", "map_1_1.tmx.bak", "map_1_1xtmx"]

    def world(self, pattern):
        for name in self.NAMES:
            self.write(name, BURIED)
        return self.write("all.world", {"maps": [{"fileName": "map_0_0.tmx"}], "patterns": [{"regexp": pattern}]})

    def test_a_pattern_finds_what_a_regular_expression_does(self):
        for pattern in (r"map_(-?\d+)_(-?\d+)\.tmx", r"^map_(\-?[0-9]+)_([0-9]+).tmx$", r"p_0*(\d)_(\d)\.", r"_(.)_(1)",
                        r"_(..)_(1)", r"^(\w+)\.tmx$", r"_(é?)_(1)", r"^old\ (.*)", r"d (m(a)p)", r"^[a-m_]+[^_]_", r"_[\d-]_"):
            found = self.records("scene", self.world(pattern), *COINS, status=1)
            wanted = {name for name in self.NAMES if re.search(pattern, name, re.ASCII)}
            self.assertEqual(set(pick(found, "file")), wanted | {"map_0_0.tmx"}, pattern)

    def test_any_other_form_is_refused_by_name(self):
        for start, rest in (("", r"\Amap"), ("map_", "[[:digit:]]"), ("map", r"\z"), ("map", r"\x5f"), ("(p)", r"\1"),
                            ("a", "|b"), (r"\d", "{2}"), ("(", "?i)MAP"), ("(-)", "?1"), (r"\d+", "+1"), ("", "*a"),
                            ("a", "^b"), ("a", "$b"), ("a", ")"), ("a", "\\"), ("", "[z-a]"), ("", "[a")):
            self.refused(["patterns[0].regexp", f"from '{rest}' on"], "scene", self.world(start + rest), *COINS)
        self.refused("group open", "scene", self.world("(map"), *COINS)


class TiledJson(Case):
    def map(self, data, *objects, **more):
        return self.write("m.tmj", {
            "type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 32, "tileheight": 32,
            "tilesets": [{"firstgid": 1, "source": "maps/tiles.tsx"}], **more,
            "layers": [{"type": "tilelayer", "name": "ground", "width": 2, "height": 1, **data},
                       {"type": "objectgroup", "name": "things", "objects": objects}]})

    def test_tile_ids(self):
        flipped = [0, 0x80000002]
        chunks = [{"x": -2, "y": 3, "width": 2, "height": 1, "data": flipped}]
        for data, infinite, cell in (({"data": flipped}, False, "1,0"), ({"data": flipped}, True, "1,0"),
                                     ({"chunks": chunks}, True, "-1,3")):
            self.assertEqual(self.covered(self.map(data, infinite=infinite), "ground", "a"), [f"ground/{cell}"])

    def test_what_is_no_tile_id_is_refused(self):
        for words, ids in (("data[0]", ["2,2"]), ("data[1]", [2, None]), ("tile id", [2, 1.5]), ("tile id", [2, -1]),
                           ("tile id", [2, 1 << 32]), ("too short", [2]), ("too short", []), ("too long", [2] * 3)):
            self.refused(["ground", words], "scene", self.map({"data": ids}), *COINS)

    def test_properties(self):
        values = {"mood": "angry", "lives": 3, "speed": 1.5, "deadly": True, "loot": {"gold": 7}}
        listed = [{"name": name, "value": value} for name, value in values.items()]
        for properties in (listed, values):
            box = {"x": 0, "y": 0, "width": 4, "height": 4}
            file = self.map({"data": [0, 0]}, {"id": 1, **box}, {"id": 2, **box, "properties": properties})
            for glob in ("mood=angry", "lives=3", "speed=1.5", "deadly=true", "loot.gold=7"):
                self.assertEqual(self.covered(file, glob, "a"), ["things/2"], glob)


class Ldtk(Case):
    def setUp(self):
        super().setUp()
        self.project = json.loads(self.read("ldtk/world.ldtk"))
        self.level = self.project["levels"][0]

    def split(self, count, project="ldtk/world.ldtk", **more):
        stubs = [{"identifier": f"L{i}", "uid": i, "layerInstances": None, "externalRelPath": f"world/{i}.ldtkl", **more}
                 for i in range(count)]
        self.write(project, {**self.project, "levels": stubs})
        return [self.write(f"ldtk/world/{i}.ldtkl", json.dumps({**self.level, "uid": i})) for i in range(count)]

    def test_a_level_that_its_project_does_not_list_is_not_passed_over(self):
        listed, = self.split(1)
        stray = self.write("ldtk/world/stray.ldtkl", {**self.level, "uid": 99})
        copy = self.write("ldtk/world/copy.ldtkl", self.read(listed))
        found = self.records("scene", "ldtk/world.ldtk", listed, copy, stray, *MOBS, status=2)
        self.assertEqual(pick(found, "type", "file"), [("pair", listed), ("pair", copy), ("error", stray)])
        self.assertIn("lists no such level", found[2]["message"])

    def test_a_damaged_level_does_not_hide_the_others(self):
        files = self.split(5)
        self.write(files[0], self.read(files[0])[:99])
        (self.folder / files[1]).unlink()
        self.level["layerInstances"][0]["entityInstances"][-1]["px"] = None
        self.write(files[3], self.level)
        found = self.records("scene", "ldtk/world.ldtk", *MOBS, status=2)
        self.assertEqual(pick(found, "type", "level"), [("error", None)] * 3 + [("pair", "L2"), ("pair", "L4")])
        for record, index in zip(found, (0, 1, 3)):
            self.assertIn(f"ldtk/world.ldtk: level L{index}: {files[index]}", record["message"])

    def test_a_damaged_project_is_one_error(self):
        files = self.split(2)
        self.write("ldtk/world.ldtk", "{")
        self.assertEqual(pick(self.records("scene", "ldtk/world.ldtk", *files, *MOBS, status=2), "type"), ["error"])
        self.refused(["0.ldtkl", "world.ldtk:1"], "scene", files[0], *MOBS)

    def test_a_project_is_parsed_once_for_all_its_named_levels(self):
        for project in ("ldtk/world.ldtk", "ldtk/renamed.ldtk"):
            files = self.split(1000, project, fieldInstances=list(range(100)))
            found = self.records("scene", *files, *MOBS, "--jobs=2", status=1, preexec_fn=capped(cpu_seconds=3))
            self.assertEqual(pick(found, "file"), files)
            (self.folder / project).unlink()

    def test_a_folder_leaves_out_backups_unless_they_are_named(self):
        self.project["defs"]["tilesets"] = [{**each, "relPath": None} for each in self.project["defs"]["tilesets"]]
        backups = ["ldtk/world/backups/id_2026-01-02_03-04-05/world.ldtk", "ldtk/safe/id_2026-01-02_03-04-05_crash/world.ldtk",
                   "ldtk/world/backups/world___2021-01-02__03-04-05.backup.ldtk"]
        kept = ["ldtk/backups/room.ldtk", "ldtk/world.ldtk"]
        for name in backups + kept:
            self.write(name, self.project)
        for operand, files in (("ldtk", kept), (backups[0], backups[:1]), (backups[0].rpartition("/")[0], backups[:1])):
            found = self.records("scene", operand, "--between", "shape:Mob", "shape:walls", status=1)
            self.assertEqual(sorted(set(pick(found, "file"))), files)


class Godot(Case):
    def scene(self, resources, kind, lines, name="s.tscn"):
        return self.write(name, f'[gd_scene format=3]\n{resources}\n[node name="Root" type="StaticBody2D"]\n'
                                f'[node name="It" type="{kind}" parent="."]\n{lines}')

    def test_rectangles_and_polygons(self):
        points = "PackedVector2Array(0, 0, 30, 0, 0, 20)"
        at = "position = Vector2(5, 7)\n"
        for kind, line, sprite in (("Rectangle", "size = Vector2(30, 10)", "rect:30x10@-10,2"),
                                   ("Rectangle", "", "rect:20x20@-5,-3"),
                                   ("ConvexPolygon", f"points = {points}", "polygon:0:0/30:0/0:20@5,7")):
            file = self.scene(f'[sub_resource type="{kind}Shape2D" id="s"]\n{line}', "CollisionShape2D",
                              at + 'shape = SubResource("s")\n')
            self.assertEqual(self.covered(file, "shape:It"), self.typed(sprite), kind)
        file = self.scene("", "CollisionPolygon2D", at + "polygon = PackedVector2Array(0, 0, 30, 0, 8, 8, 0, 20)\n")
        self.assertEqual(self.covered(file, "shape:It"), self.typed("polygon:0:0/30:0/8:8/0:20@5,7"))

    def test_a_file_that_is_cut_inside_its_last_value_is_refused(self):
        start = "polygon = PackedVector2Array(0, 0, 9, 0, 0, 9)\nlast = "
        for value, end in (("-12.5e-3", "\n"), ("inf_neg", "\n"), ("false", ""), ("Vector2(1, 2)", ""),
                           ("Array[int]([1])", ""), (r'&"a\"b"', ""), ('{"a": [1]}', "")):
            for length in range(len(value) + len(end)):
                file = self.scene("", "CollisionPolygon2D", start + value[:length])
                self.refused("s.tscn:6", "scene", file, "--add=rect:9x9", "--between", "shape:It", "added")
            self.assertEqual(len(self.covered(self.scene("", "CollisionPolygon2D", start + value + end), "shape:It")), 1)

    def picture_with_uid(self, *imported):
        for image in imported:
            self.write(f"{image}.import", '[remap]\nuid="uid://pic"\n')
        return self.scene('[ext_resource uid="uid://pic" path="res://gone.png" id="t"]', "Sprite2D",
                          'texture = ExtResource("t")\n')

    def test_an_import_without_its_image_does_not_stand_for_it(self):
        file = self.picture_with_uid("gone.png")
        message = self.run_command("scene", file, "--add=rect:9x9", "--between", "It", "added", status=2).stderr
        self.assertIn("gone.png", message)
        self.assertNotIn("using", message)
        self.assertEqual(self.covered(self.picture_with_uid("rock.png"), "It"), self.typed("rock.png@0,0,origin=center"))

    def test_a_gdignore_hides_its_folder_unless_that_is_named(self):
        self.write("game/drafts/.gdignore", "")
        shown, hidden = (self.write(name, BURIED.replace("maps/", "../" * name.count("/") + "maps/"))
                         for name in ("game/drafts2/a.tmx", "game/drafts/old/a.tmx"))
        for folder, file in (("game", shown), ("game/drafts", hidden)):
            self.assertEqual(pick(self.records("scene", folder, *COINS, status=1), "file"), [file])
        copy = self.write("game/drafts/rock.png", self.read("rock.png"))
        self.assertEqual(len(self.covered(self.picture_with_uid("rock.png", copy), "It")), 1)
