"""Rules about what the game collides with: boxes, points, stand-ins, own parts, standing and copies."""

import json

import pngs
from harness import Case, pick
from maps import box, level, properties, tile_layer
from test_godot import HEAD, node, sub
from test_godot_physics import BOX, body, tile_map

WORLD = "ldtk/world.ldtk"
ROOT = '[node name="Root" type="Node2D"]\n'
ROCK = 'texture = ExtResource("rock")'


def at(x, y):
    return f"position = Vector2({x}, {y})"


class Bodies(Case):
    def tiled(self, *things, **more):
        return self.write("l.tmx", level(*things, **more))

    def godot(self, *nodes, name="s.tscn", root=ROOT, resources=""):
        return self.write(name, HEAD + sub("box", "RectangleShape2D") + resources + root + "".join(nodes))

    def rules(self, rule, name="rules.json"):
        return "--rules=" + self.write(name, {"rules": [{"a": "coin", "b": "ground", **rule}]})

    def check(self, file, status, *options, **rule):
        return self.records("scene", file, self.rules(rule), *options, status=status)

    def covers(self, file, selector, *sprites):
        self.assertEqual(self.covered(file, selector), self.typed(*sprites), selector)


class Selectors(Bodies):
    def test_cells(self):
        file = self.tiled(layers=tile_layer("ground", ["....", ".3..", "...."]))
        self.covers(file, "box:ground", "rect:32x32@32,32")
        self.covers(file, "point:ground", "rect:1x1@32,32")

    def test_an_isometric_cell_is_its_diamond(self):
        text = level(layers=tile_layer("ground", ["#...", "....", "...."]))
        file = self.write("l.tmx", text.replace("orthogonal", "isometric").replace('tilewidth="32"', 'tilewidth="64"'))
        self.covers(file, "box:ground", "polygon:32:0/64:16/32:32/0:16@64,0")

    def test_objects(self):
        for thing, sprite in ((box(5, 20, 12, 6), "rect:12x6@5,20"),
                              (box(5, 20, 12, 6, inside="<ellipse/>"), "rect:12x6@5,20"),
                              (box(5, 20, 12, 6, 'class="coin" gid="3"'), "rect:12x6@5,14"),
                              (box(5, 20, 12, 6, 'class="coin" rotation="90"'), "rect:6x12@-1,20"),
                              (box(5, 20, 12, 6, 'class="coin" rotation="30"'), "rect:12x6@5,20,rotate=30")):
            with self.subTest(thing):
                self.covers(self.tiled(thing), "box:coin", sprite)
                self.covers("l.tmx", "point:coin", "rect:1x1@5,20")

    def test_a_blank_tile_has_no_box(self):
        self.write("two.png", pngs.from_mask([[x == 40 for x in range(64)]] * 32))
        tileset = ('name="two" tilewidth="32" tileheight="32" tilecount="2" columns="2">'
                   '<image source="two.png" width="64" height="32"/>')
        file = self.tiled(layers=tile_layer("ground", ["12..", "....", "...."]), tileset=tileset)
        self.covers(file, "box:ground", "rect:32x32@32,0")

    def test_ldtk(self):
        project = json.loads(self.read(WORLD))
        project["levels"][0]["layerInstances"][0]["entityInstances"][0].update(
            px=[50, 40], width=20, height=10, iid="first", **{"__pivot": [0.5, 1]})
        self.write(WORLD, project)
        self.covers(WORLD, "box:first", "rect:20x10@40,30")
        self.covers(WORLD, "point:first", "rect:1x1@50,40")
        self.covers(WORLD, "box:slope", "rect:32x32@128,32")

    def test_godot(self):
        file = self.godot(node("Rock", "Sprite2D", 'texture = ExtResource("tiles")', at(50, 40),
                               "region_enabled = true", "region_rect = Rect2(32, 0, 32, 32)"))
        self.covers(file, "box:Rock", "rect:32x32@34,24")
        self.covers(file, "point:Rock", "rect:1x1@50,40")

    def test_lists_and_ranges_of_tiles(self):
        file = self.tiled(layers=tile_layer("ground", ["234.", "....", "...."]))
        for ids, columns in (("1-2", "01"), ("1,3", "02"), ("2-9,12", "12"), ("3-3,1", "02")):
            self.assertEqual(self.covered(file, f"tile:*/{ids}", "a"), [f"ground/{x},0" for x in columns], ids)

    def test_bounds_go_round_the_cells_or_else_everything(self):
        chunk = ('<layer name="ground"><data encoding="csv"><chunk x="-2" y="1" width="2" height="1">2,2</chunk>'
                 "</data></layer>")
        self.write("l.tmx", level(box(300, 300), layers=chunk).replace("<map ", '<map infinite="1" '))
        self.covers("l.tmx", "level:bounds", "rect:64x32@-64,32")
        self.covers(self.godot(body("A"), body("B", at(100, 50))), "level:bounds", "rect:120x70@-10,-10")
        self.godot(tile_map(["0:0/0 = 0", "1:0/0 = 0"], ["tile_size = Vector2i(32, 32)"], ["format = 2"]),
                   body("Far", at(300, 300)))
        self.covers("s.tscn", "level:bounds", "rect:64x32@0,0")
        self.write("s.json", {"sprites": [{"rect": [10, 10], "x": -5}, {"rect": [10, 10], "x": 20, "y": 30}]})
        self.covers("s.json", "level:bounds", "rect:35x40@-5,0")


class StandIns(Bodies):
    def sunk(self, stand_in, **rule):
        return pick(self.check(self.tiled(box(40, 22)), (0, 1), **{"as": stand_in}, **rule), "pixels")

    def test_typed_and_in_json(self):
        self.assertEqual([self.sunk(form) for form in ("rect:4x10", "rect:4x13", {"rect": [4, 13]})], [[], [12], [12]])

    def test_at_a_point_of_the_box(self):
        self.assertEqual(self.sunk("rect:4x30@0,0,origin=bottom", at="bottom"), [])
        self.assertEqual(self.sunk("rect:4x30@0,2,origin=bottom", at="bottom"), [8])
        self.assertEqual(self.sunk("rect:4x6", at="center"), [4])

    def test_a_scene_is_its_body_wherever_it_was_saved(self):
        self.godot(node("S", "CollisionShape2D", BOX, at(0, 2)), node("Foot", "RayCast2D"),
                   node("Ray", "CollisionShape2D", 'shape = SubResource("ray")', at(0, 20)),
                   node("Reach", "Area2D", at(0, 30)), node("S", "CollisionShape2D", BOX, parent="Reach"),
                   name="hero.tscn", resources=sub("ray", "SeparationRayShape2D"),
                   root=f'[node name="Hero" type="CharacterBody2D"]\n{at(500, 300)}\n')
        self.assertEqual(self.sunk("hero.tscn"), [40])

    def test_paths_start_at_the_rules_file(self):
        self.write("rules/hero.png", self.read("wall.png"))
        file = self.tiled(box(40, 22))
        found = self.records("scene", file, self.rules({"as": "hero.png"}, "rules/r.json"), status=1)
        self.assertEqual(found[0]["pixels"], self.check(file, 1, "--as=wall.png")[0]["pixels"])

    def test_one_that_is_unreadable_or_empty_is_refused_with_its_place(self):
        self.write("broken.png", "no picture")
        self.godot(name="empty.tscn", root='[node name="Hero" type="CharacterBody2D"]\n')
        for stand_in in ("gone.png", "gone.tscn", "broken.png", "empty.tscn", "rect:4", "", 7, {},
                         "maps/tiles.png@0,0,crop=0x0+0+0"):
            with self.subTest(stand_in):
                self.refused("rules.json:", "scene", self.tiled(box(40, 22)), self.rules({"as": stand_in}))


class OwnParts(Bodies):
    OWN = {"own": True, "expect": "inside"}

    def test_one_record_for_each_tile_that_lacks_a_shape(self):
        tileset = ('name="t" tilewidth="32" tileheight="32" tilecount="4" columns="4">'
                   '<image source="maps/tiles.png"/>'
                   f'<tile id="1"><objectgroup>{box(0, 0, 96, 32, "")}</objectgroup></tile>')
        file = self.tiled(layers=tile_layer("ground", ["....", "#33.", "#43#"]), tileset=tileset)
        found = self.check(file, 1, a="ground", b="shape:ground", **self.OWN)
        self.assertEqual([(kind, count or 1) for kind, count in pick(found, "type", "count")],
                         [("miss", 3), ("miss", 1)])

    def test_an_instance_with_an_override_is_its_own_record(self):
        self.godot(node("Art", "Sprite2D", ROCK), node("S", "CollisionShape2D", BOX, at(200, 0)),
                   name="coin.tscn", root='[node name="Coin" type="Area2D"]\n')
        coins = [f'[node name="C{n}" parent="." instance=ExtResource("own")]\n{at(200 * n, 0)}\n' for n in range(4)]
        self.write("s.tscn", HEAD + '[ext_resource type="PackedScene" path="coin.tscn" id="own"]\n' + ROOT
                   + "".join(coins) + f'[node name="S" parent="C3"]\n{at(300, 0)}\n')
        found = self.check("s.tscn", 1, a="area:coin", b="coin", **self.OWN)
        self.assertEqual([(thing, count or 1) for thing, count in pick(found, "thing", "count")],
                         [("C0", 3), ("C3", 1)])


class Expectations(Bodies):
    def test_tolerance_lets_a_stick_out(self):
        for tolerance, status in ((2.5, 1), (3, 0)):
            options = ("--expect=inside", f"--tolerance={tolerance}")
            self.check(self.tiled(box(40, 29)), status, *options)
            self.run_command("rect:10x10@5,-3", "rect:40x40", *options, status=status)
            self.run_command("batch", self.write("b.csv", "a,ay,b\nrect:10x10,-3,rect:40x40\n"), *options, status=status)

    def test_a_side_wall_is_nothing_to_stand_on(self):
        ground = tile_layer("ground", ["#...", "#...", "##.."])
        found = self.check(self.tiled(box(32, 12), box(32, 54), box(40, 57), box(80, 5), layers=ground), 1, expect="stands")
        self.assertEqual([record["drop"] for record in found[:-1]], [42, -3, None])

    def test_a_longer_drop_is_new_to_a_baseline(self):
        gate = ("--baseline=ok.jsonl", "--expect=stands")
        for rows, status, more in ((["....", "....", "####"], 0, ["--update-baseline"]),
                                   (["....", "####", "####"], 0, [])):
            self.check(self.tiled(box(40, 5), layers=tile_layer("ground", rows)), status, *gate, *more)
        self.check("l.tmx", 0, *gate, "--update-baseline")
        self.check(self.tiled(box(40, 5), layers=tile_layer("ground", ["....", "....", "####"])), 1, *gate)

    def test_copies_in_tiled(self):
        for other, tolerance, status in ((box(5, 5), 0, 1), (box(6, 5), 0, 0), (box(6, 5), 1, 1), (box(5, 5, 12), 1, 0),
                                         (box(5, 5, more='class="coin" name="x"'), 0, 0),
                                         (box(5, 5, inside=properties(worth=2)), 0, 0)):
            with self.subTest(other, tolerance=tolerance):
                found = self.check(self.tiled(box(5, 5), other), status, b="coin", expect="unique", tolerance=tolerance)
                self.assertEqual(pick(found, "type", "a", "b"), [("copy", "things/2", "things/1")] * status)

    def test_copies_in_ldtk(self):
        rule = {"a": "Mob", "b": "Mob", "expect": "unique"}
        self.check(WORLD, 0, **rule)
        project = json.loads(self.read(WORLD))
        entities = project["levels"][0]["layerInstances"][0]["entityInstances"]
        entities.append({**entities[0], "iid": "again"})
        self.assertEqual(pick(self.check(self.write(WORLD, project), 1, **rule), "type", "b"),
                         [("copy", "Hill/Entities/Mob.0")])

    def test_copies_in_godot(self):
        file = self.godot(*(node(name, "Sprite2D", ROCK, *more) for name, *more in (
            ("R1",), ("R2",), ("R3", at(9, 0)), ("R4", "metadata/worth = 2"))))
        self.assertEqual(pick(self.check(file, 1, a="R?", b="R?", expect="unique"), "type", "a", "b"),
                         [("copy", "R2", "R1")])

    def test_two_world_boundaries_are_no_error(self):
        edge = 'shape = SubResource("edge")'
        file = self.godot(node("Walls", "StaticBody2D"), node("Floor", "CollisionShape2D", edge, at(0, 50), parent="Walls"),
                          node("Side", "CollisionShape2D", edge, at(-50, 0), "rotation = 1.5707964", parent="Walls"),
                          body("Free"), body("Sunk", at(100, 45)), resources=sub("edge", "WorldBoundaryShape2D"))
        self.check(file, 0, a="shape:Free", b="shape:Walls")
        self.assertEqual(pick(self.check(file, 1, a="shape:Sunk", b="shape:Walls"), "thing"), ["Sunk"])
        self.check(file, 1, a="shape:*", b="shape:*")


class UnusedKeys(Bodies):
    def test_a_new_one_is_an_error(self):
        file = self.tiled(box(5, 5))
        for rule in ({"at": "bottom"}, {"own": True, "expect": "unique"}, {"as": "rect:2x2", "expect": "unique"}):
            with self.subTest(rule):
                self.refused("rules.json:", "scene", file, self.rules(rule))
        for options in (["--at=bottom"], ["--own", "--expect=unique"]):
            with self.subTest(options):
                self.refused(options[0][2:4], "scene", file, "--between", "coin", "ground", *options)
        self.refused("own", "rect:2x2", "rect:2x2", "--own")

    def test_an_old_one_gets_a_note(self):
        for key, expect in (("clearance", "unique"), ("clearance", "inside"), ("tolerance", "any")):
            with self.subTest(key=key, expect=expect):
                result = self.run_command("scene", self.tiled(box(5, 40)), self.rules({key: 2, "expect": expect}), status=0)
                self.assertIn(key, result.stderr)
