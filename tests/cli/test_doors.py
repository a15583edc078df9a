"""Rules that check a door where it leads."""

import copy
import ctypes
import json
import os
import struct
import sys
import unittest

from harness import Case, pick
from maps import box, properties, room
from test_bodies import ROOT, WORLD, at
from test_godot import HEAD, node, sub
from test_godot_physics import body

TO = {"level": "map", "x": "tx", "y": "ty"}
BY_THING = {"level": "map", "thing": "goal"}
IN_WALL, FREE = {"tx": 40, "ty": 40}, {"tx": 5, "ty": 5}


def door(**values):
    return box(0, 0, more='class="door"', inside=properties(**values))


class Doors(Case):
    def command(self, *paths, **rule):
        rules = self.write("rules.json", {"rules": [{"a": "door", "b": "walls", "to": TO, **rule}]})
        return "scene", *(paths or ["m"]), "--rules=" + rules

    def outcomes(self, *paths, **rule):
        found = self.records(*self.command(*paths, **rule), status=(0, 1))
        return [why or kind for kind, why in pick(found, "type", "why")]


class Tiled(Doors):
    def level(self, name, *things, rows=("#..", "...", "..."), **more):
        return self.write(name, room(rows, *things, **more).replace("maps/", "../" * name.count("/") + "maps/"))

    def setUp(self):
        super().setUp()
        self.level("m/deep/cave.tmx", box(40, 40, more='name="stuck"'), box(2, 2, more='name="free"'),
                   rows=("...", ".#.", "..."), inside=properties(name="Grotto"))

    def test_ways_to_name_a_level(self):
        for name in ("deep/cave.tmx", "../m/deep/cave.tmx", "deep/cave", "cave.tmx", "cave", "Grotto"):
            with self.subTest(name):
                self.level("m/a.tmx", door(map=name, **IN_WALL), door(map=name, **FREE))
                found = self.records(*self.command(), status=1)
                self.assertEqual(pick(found, "file", "line", "thing", "to"), [("m/a.tmx", 5, "things/1", "m/deep/cave.tmx")])

    def test_a_door_without_a_level_stays_in_its_own(self):
        self.level("m/a.tmx", door(**FREE), door(**IN_WALL), door(map="cave"))
        self.assertEqual(pick(self.records(*self.command(), status=1), "line"), [5])

    def test_the_middle_of_a_pixel_or_a_cell(self):
        self.level("m/a.tmx", *(door(map="cave", tx=x, ty=32) for x in (31, 32, 63, 64)))
        self.assertEqual(pick(self.records(*self.command(), status=1), "line"), [6, 7])
        self.level("m/a.tmx", *(door(map="cave", tx=x, ty=1) for x in range(4)))
        self.assertEqual(self.outcomes(to={**TO, "unit": "cell"}), ["pair", "outside"])

    def test_a_stand_in(self):
        self.level("m/a.tmx", door(map="cave", tx=22, ty=40), door(map="cave", tx=23, ty=40))
        self.assertEqual(pick(self.records(*self.command(**{"as": "rect:10x10"}), status=1), "line", "pixels"), [(6, 10)])

    def test_things(self):
        self.level("m/a.tmx", *(door(map="cave", goal=name) for name in ("free", "stuck", "gone")))
        self.assertEqual(self.outcomes(to=BY_THING), ["pair", "no such thing"])

    def test_broken_links_are_findings_that_a_baseline_takes(self):
        doors = [door(map="ave"), door(map="cave", tx=96, ty=0), door(map="cave", tx=0, ty=-1)]
        self.level("m/a.tmx", *doors)
        self.assertEqual(self.outcomes(), ["no such level", "outside", "outside"])
        gate = (*self.command(), "--baseline=ok.jsonl")
        self.run_command(*gate, "--update-baseline", status=0)
        self.assertEqual(self.records(*gate, status=0)[-1]["accepted"], 3)
        self.level("m/a.tmx", *doors, door(map="gone"))
        self.assertEqual(self.records(*gate, status=1)[-1]["failed"], 1)

    def test_a_door_without_the_properties_is_unchecked(self):
        self.level("m/a.tmx", door(), door(map="cave", **FREE))
        self.assertEqual(self.records(*self.command(), status=0)[-1]["rules"][0]["unchecked"], 1)

    def test_a_door_into_an_excluded_level_is_unchecked(self):
        self.level("m/a.tmx", door(map="cave", **IN_WALL), door(**IN_WALL))
        found = self.records(*self.command(), "--exclude=*cave.tmx", status=0)
        self.assertEqual(found[-1]["rules"][0]["unchecked"], 1)

    def test_a_property_that_no_door_has_is_an_error(self):
        self.level("m/a.tmx", door(map="cave", **FREE))
        self.refused("mpa", *self.command(to={**TO, "level": "mpa"}))

    def test_a_name_that_fits_two_levels_is_an_error(self):
        self.level("m/other/cave.tmx")
        self.level("m/a.tmx", door(map="cave", **FREE))
        self.refused(["deep/cave.tmx", "other/cave.tmx"], *self.command())

    def test_a_level_outside_the_run_is_looked_for_beside_the_door(self):
        self.assertEqual(self.outcomes(self.level("m/deep/a.tmx", door(map="cave", **IN_WALL))), ["pair"])

    def test_other_expectations(self):
        self.level("m/a.tmx", door(map="cave", **IN_WALL), door(map="cave", tx=40, ty=22))
        for expect, lines in (("hit", [6]), ("inside", [6]), ("stands", [5])):
            with self.subTest(expect):
                found = self.records(*self.command(expect=expect, **{"as": "rect:10x10"}), status=1)
                self.assertEqual(pick(found, "line"), lines)

    def test_a_landing_must_be_reachable(self):
        self.level("m/b.tmx", box(5, 5, more='class="start"'), rows=(".#.",))
        self.level("m/a.tmx", door(map="b", **FREE), door(map="b", tx=80, ty=5))
        found = self.records(*self.command(expect="reachable", **{"as": "rect:10x10", "from": "start"}), status=1)
        self.assertEqual(pick(found, "type", "line"), [("miss", 6)])

    def many_doors(self):
        return [self.level(f"m/{i}.tmx", door(map="deep/cave.tmx", **IN_WALL), door(map=(i + 1), **FREE)) for i in range(20)]

    def test_any_number_of_jobs_gives_the_same_output(self):
        self.many_doors()
        outputs = [self.run_command(*self.command(), f"--jobs={jobs}", status=1).stdout for jobs in (1, 2, 3, 8)]
        self.assertEqual(len({output.rpartition("; check")[0] for output in outputs}), 1)
        self.assertIn("40 failed", outputs[0].rpartition("; check")[0])

    @unittest.skipUnless(sys.platform == "linux", "needs inotify")
    def test_a_level_is_opened_once(self):
        libc, opened, closed = ctypes.CDLL(None), 0x20, 0x10
        for paths in (["m"], self.many_doors()):
            watch = libc.inotify_init1(os.O_NONBLOCK)
            self.addCleanup(os.close, watch)
            # Closing is watched too, because equal events in a row are merged.
            libc.inotify_add_watch(watch, bytes(self.folder / "m/deep/cave.tmx"), opened | closed)
            self.run_command(*self.command(*paths), "--jobs=4", status=1)
            self.assertEqual([event[1] for event in struct.iter_unpack("iIII", os.read(watch, 4096))], [opened, closed])


class Ldtk(Doors):
    def test_references_and_names_in_one_file_or_many(self):
        project = json.loads(self.read(WORLD))
        hill = project["levels"][0]
        cave = {**copy.deepcopy(hill), "identifier": "Cave", "uid": 7, "iid": "cave"}
        for thing, name, y in zip(cave["layerInstances"][0]["entityInstances"], ("free", "stuck"), (50, 120)):
            thing.update(iid=name, px=[48, y])
        doors = hill["layerInstances"][0]["entityInstances"]
        fields = [("goal", {"entityIid": name, "levelIid": "cave"}) for name in ("free", "stuck", "gone")]
        doors[:] = [{**doors[0], "__identifier": "door", "iid": f"door-{i}", "fieldInstances": [{"__identifier": key, "__value": value}]}
                    for i, (key, value) in enumerate([*fields, ("map", "Cave"), ("map", "Attic")])]
        apart = [{**each, "layerInstances": None, "externalRelPath": f"world/{each['identifier']}.ldtkl"} for each in (hill, cave)]
        for each in (hill, cave):
            self.write(f"ldtk/world/{each['identifier']}.ldtkl", each)
        for levels in ([hill, cave], apart):
            with self.subTest(external=levels is apart):
                self.write(WORLD, {**project, "levels": levels, "externalLevels": levels is apart})
                self.assertEqual(self.outcomes(WORLD, b="shape:walls", to=BY_THING), ["pair", "no such thing", "no such level"])


class Godot(Doors):
    def leads(self, *lines):
        rooms = (sub("box", "RectangleShape2D") + ROOT + body("Wall", at(50, 0)) + node("Spots", "Node2D")
                 + node("Stuck", "Marker2D", at(50, 0), parent="Spots") + node("Free", "Marker2D", at(90, 0), parent="Spots"))
        self.write("m/cave.tscn", HEAD.replace("format=3", 'format=3 uid="uid://cave"') + rooms)
        self.write("m/a.tscn", HEAD + rooms + body("door", *lines, kind="Area2D")
                   + body("door2", 'map = "cave.tscn"', 'goal = "Free"', kind="Area2D"))
        return self.outcomes(a="door*", b="shape:Wall", to=BY_THING)

    def test_levels(self):
        for name, outcome in (("res://m/cave.tscn", "pair"), ("uid://cave", "pair"), ("cave", "pair"),
                              ("res://m/gone.tscn", "no such level"), ("uid://gone", "no such level"), ("res://cave.tscn", "no such level")):
            with self.subTest(name):
                self.assertEqual(self.leads(f'map = "{name}"', 'goal = "Stuck"'), [outcome])

    def test_node_paths(self):
        for path, outcomes in (("Spots/Stuck", ["pair"]), ("Spots/Free", []), ("Spots/Gone", ["no such thing"])):
            with self.subTest(path):
                self.assertEqual(self.leads('map = "cave.tscn"', f'goal = NodePath("{path}")'), outcomes)
                self.assertEqual(self.leads(f'goal = NodePath("../{path}")'), outcomes)

    def test_a_node_path_starts_at_the_node_that_holds_it(self):
        self.assertEqual(self.leads('goal = NodePath("Stuck")'), ["no such thing"])
        self.assertEqual(self.leads('goal = "Stuck"'), ["pair"])
        self.assertEqual(self.leads('map = "cave.tscn"', 'goal = NodePath("Stuck")'), ["no such thing"])
        self.assertEqual(self.leads('map = "cave.tscn"', 'goal = NodePath("./Spots/Stuck")'), ["pair"])
        self.assertEqual(self.leads('goal = [NodePath("../Spots/Free"), NodePath("../Spots/Stuck")]'), ["pair"])

    def test_a_unique_name_is_not_just_a_name(self):
        twin = node("Stuck", "Marker2D", at(90, 0), "unique_name_in_owner = true")
        self.assertEqual(self.leads('goal = NodePath("%Stuck")'), ["no such thing"])
        for lines in (['goal = NodePath("%Stuck")'], ['map = "a.tscn"', 'goal = NodePath("%Stuck")']):
            self.leads(*lines)
            self.write("m/a.tscn", self.read("m/a.tscn").decode() + twin)
            self.assertEqual(self.outcomes(a="door*", b="shape:Wall", to=BY_THING), [])

    def test_a_scene_is_found_by_its_uid_though_its_path_is_stale(self):
        self.leads('map = ExtResource("next")', 'goal = "Stuck"')
        listed = '[ext_resource type="PackedScene" uid="uid://cave" path="res://old/den.tscn" id="next"]\n'
        self.write("m/a.tscn", self.read("m/a.tscn").decode().replace(HEAD, HEAD + listed))
        self.assertEqual(self.outcomes(a="door*", b="shape:Wall", to=BY_THING), ["pair"])


class TypedValues(Doors):
    def level(self, name, *things):
        return self.write(name, room(("#..", "...", "..."), *things).replace("maps/", "../" * name.count("/") + "maps/"))

    def test_the_object_0_is_no_target(self):
        unset = '<properties><property name="map" value="a"/><property name="goal" type="object" value="0"/></properties>'
        self.level("m/a.tmx", box(40, 40, more='class="door"', inside=unset))
        self.assertEqual(self.outcomes(to=BY_THING), [])
        self.level("m/a.tmx", box(40, 40, more='class="door"', inside=unset.replace(' type="object"', "")))
        self.assertEqual(self.outcomes(to=BY_THING), ["no such thing"])

    def test_an_object_is_found_by_its_id_and_not_by_a_name_like_it(self):
        link = '<properties><property name="goal" type="object" value="7"/></properties>'
        self.level("m/a.tmx", box(40, 40, more='id="1" name="7" class="door"', inside=link), box(2, 2, more='id="7"'))
        self.assertEqual(self.outcomes(to={"thing": "goal"}), ["pair"])

    def test_a_file_starts_at_the_template_or_tileset_that_names_it(self):
        target = '<properties><property name="map" type="file" value="../m/hub.tmx"/></properties>'
        self.write("kit/door.tx", f'<template><object class="door" width="9" height="9">{target}</object></template>')
        self.write("kit/doors.tsx", '<tileset name="doors" tilewidth="32" tileheight="32" tilecount="4" columns="4">'
                   f'<image source="../maps/tiles.png"/><tile id="1" class="door">{target}</tile></tileset>')
        self.level("m/hub.tmx")
        self.level("m/town/a.tmx", '<object template="../../kit/door.tx" x="40" y="40"/>')
        self.write("m/town/b.tmx", room(("#.",)).replace("maps/tiles.tsx", "../../kit/doors.tsx"))
        self.assertEqual(self.outcomes(to={"level": "map"}), [])
        (self.folder / "m/hub.tmx").unlink()
        self.assertEqual(self.outcomes(to={"level": "map"}), ["no such level"] * 2)

    def worlds(self, **fields):
        """Each of two worlds has a Hall with a door, and a Cellar. Only the one in space is walled up."""
        def entity(kind, iid, x, fields={}):
            return {"__identifier": kind, "__pivot": [0, 0], "iid": iid, "width": 16, "height": 16, "defUid": 2, "px": [x, 0],
                    "fieldInstances": [{"__identifier": key, "__value": value} for key, value in fields.items()]}

        def level(name, *entities):
            return {"identifier": name, "pxWid": 64, "pxHei": 16, "layerInstances": [
                {"__identifier": "Things", "__type": "Entities", "layerDefUid": 1, "entityInstances": entities,
                 "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0}]}

        def world(name, wall):
            return {"identifier": name, "levels": [
                level("Hall", entity("Door", name + "-door", 0, fields), entity("Walls", name + "-1", 48)),
                level("Cellar", entity("Spot", name + "-spot", 0), entity("Walls", name + "-2", wall))]}
        self.write("m/game.ldtk", {"jsonVersion": "1.5.3", "worlds": [world("Earth", 48), world("Space", 0)], "defs": {
            "layers": [{"identifier": "Things", "uid": 1}], "entities": [{"identifier": "Any", "uid": 2}], "tilesets": []}})

    def test_a_level_is_found_in_the_doors_own_world(self):
        self.worlds(map="Cellar", tx=5, ty=5)
        self.assertEqual(pick(self.records(*self.command(), status=1), "level", "type"), [("Space/Hall", "pair")])

    def test_each_reference_of_a_list_is_followed(self):
        self.worlds(goal=[{"entityIid": iid} for iid in ("Earth-spot", "Space-spot", "gone")])
        self.assertEqual(self.outcomes(to={"thing": "goal"}), ["pair", "no such thing"] * 2)
