"""Where a body can get to: reachable, connected and enclosed."""

import base64
import json
import struct
import zlib
from xml.etree import ElementTree

import pngs
from harness import Case, capped, pick
from maps import box, outline, room
from test_bodies import ROOT, WORLD, at
from test_godot import HEAD, node, sub
from test_godot_physics import body

SPLIT = ["#####", "#.#.#", "#####"]
JOINED = ["#####", "#...#", "#####"]
HOLED = ["#####", "#....", "#####"]
START = box(40, 40, more='class="start"')
COIN = box(100, 40)
REACHABLE = {"a": "coin", "expect": "reachable"}
CONNECTED = {"a": "level:bounds", "expect": "connected"}
ENCLOSED = {"a": "level:bounds", "expect": "enclosed"}
FAILURES = (("miss", REACHABLE, SPLIT), ("pocket", CONNECTED, SPLIT), ("leak", ENCLOSED, HOLED))


def boxes(records):
    return [(kind, *(rect.values() if isinstance(rect, dict) else rect))
            for kind, rect in pick(records, "type", "box")]


class Walking(Case):
    RULE = {"b": "walls", "from": "start", "as": "rect:10x10"}

    def command(self, file, rule):
        rule = {key: value for key, value in {**self.RULE, **rule}.items() if value is not None}
        return "scene", file, "--rules=" + self.write("rules.json", {"rules": [rule]})

    def walk(self, file, rule, status, *options, **more):
        return self.records(*self.command(file, rule), *options, status=status, **more)

    def tiled(self, rows, things=(START, COIN)):
        return self.write("l.tmx", room(rows, *things))


class Tiled(Walking):
    def test_a_corner_is_not_enough_to_reach_a_thing(self):
        walled_in = box(64, 64, 32, 32)
        found = self.walk(self.tiled(["####", "#.##", "##.#", "####"], (START, walled_in)), REACHABLE, 1)
        self.assertEqual(pick(found, "type", "gap"), [("miss", 0)])
        self.walk("l.tmx", {**REACHABLE, "clearance": 0.5}, 0)
        self.walk(self.tiled(["####", "#.##", "####"], (START, box(64, 32, 32, 32))), REACHABLE, 0)

    def test_a_body_starts_on_the_anchor_of_a_start_that_it_cannot_overlap(self):
        on_the_floor = box(48, 64, 0, 0, 'class="start"', "<point/>")
        standing = {**REACHABLE, "as": "rect:10x10@0,0,origin=bottom"}
        self.walk(self.tiled(JOINED, (on_the_floor, COIN)), standing, 0)
        self.assertEqual(pick(self.walk(self.tiled(SPLIT, (on_the_floor, COIN)), standing, 1), "why"), [None])
        self.assertEqual(pick(self.walk(self.tiled(JOINED, (on_the_floor, COIN)), REACHABLE, 1), "why")[0], "no room")
    def test_a_miss_has_the_least_gap_and_clearance_must_exceed_it(self):
        self.assertEqual(pick(self.walk(self.tiled(SPLIT), REACHABLE, 1), "type", "gap"), [("miss", 36)])
        self.walk("l.tmx", {**REACHABLE, "clearance": 36}, 1)
        self.walk("l.tmx", {**REACHABLE, "clearance": 36.5}, 0)

    def test_touching_is_reaching(self):
        self.walk(self.tiled(SPLIT, (START, box(64, 40))), REACHABLE, 0)
        self.walk(self.tiled(SPLIT, (START, box(65, 40))), REACHABLE, 1)

    def test_a_passage_is_measured_to_the_pixel(self):
        file = self.tiled(["#####", "#.#.#", "#...#", "#####"])
        self.walk(file, {**REACHABLE, "as": "rect:32x32"}, 0)
        self.walk(file, {**REACHABLE, "as": "rect:32x33"}, 1)

    def test_pockets_come_in_reading_order(self):
        self.assertEqual(boxes(self.walk(self.tiled(["###.", "#.#.", "####", "..##"]), CONNECTED, 1)),
                         [("pocket", 96, 0, 32, 64), ("pocket", 0, 96, 64, 32)])
        self.walk(self.tiled(JOINED), CONNECTED, 0)

    def test_the_walk_stops_at_a_leak(self):
        self.assertEqual(boxes(self.walk(self.tiled(HOLED), ENCLOSED, 1)), [("leak", 160, 32, 10, 32)])
        self.walk(self.tiled(JOINED), ENCLOSED, 0)

    def test_a_line_is_a_wall(self):
        file = self.tiled(JOINED, (START, COIN, outline("polyline", 70, 20, "0,0 15,60", "walls")))
        self.walk(file, {**REACHABLE, "as": "rect:1x1"}, 1)

    def test_isometric(self):
        for _, rule, rows in FAILURES:
            for layout, status in ((rows, 1), (JOINED, 0)):
                with self.subTest(rule=rule, layout=layout):
                    text = room(layout, START, COIN).replace("orthogonal", "isometric")
                    self.walk(self.write("l.tmx", text.replace('tilewidth="32"', 'tilewidth="64"')),
                              {**rule, "b": "box:walls"}, status)

    def test_no_room_comes_first(self):
        found = self.walk(self.tiled(SPLIT, (COIN, START, box(5, 5, more='class="start"'))), REACHABLE, 1)
        self.assertEqual(pick(found, "type", "why"), [("miss", "no room"), ("miss", None)])

    def test_without_from_it_starts_in_the_first_of_the_largest_regions(self):
        found = self.walk(self.tiled([".#..#.."]), {**CONNECTED, "from": None}, 1)
        self.assertEqual(boxes(found), [("pocket", 0, 0, 32, 32), ("pocket", 160, 0, 64, 32)])

    def test_a_level_may_lack_from_only_if_it_is_optional(self):
        self.write("m/a.tmx", room(JOINED, START, COIN).replace("maps/", "../maps/"))
        self.write("m/b.tmx", room(JOINED, COIN).replace("maps/", "../maps/"))
        self.refused(["b.tmx", "start"], *self.command("m", REACHABLE))
        self.walk("m", {**REACHABLE, "optional": ["start"]}, 0)

    def test_a_missing_or_empty_body_is_refused(self):
        self.write("blank.png", pngs.from_mask([[0, 0]]))
        for sprite, words in ((None, "as"), ("gone.png", "gone.png"), ("blank.png", "nothing solid"), ("rect:0.2x0.2", "pixel")):
            with self.subTest(sprite):
                self.refused(words, *self.command(self.tiled(SPLIT), {**REACHABLE, "as": sprite}),
                             preexec_fn=capped(200, 2))


class Ldtk(Walking):
    def test_the_three_kinds(self):
        project = json.loads(self.read(WORLD))
        things, ground = project["levels"][0]["layerInstances"]
        for thing, x in zip(things["entityInstances"], (48, 208)):
            thing.update(px=[x, 60], width=10, height=10)
        for row, kinds in (("#..#...#", ["miss", "pocket"]), ("#.......", ["leak"]), ("#......#", [])):
            ground["intGridCsv"] = [int(cell == "#") for cell in "#" * 8 + row + "#" * 16]
            self.write(WORLD, project)
            found = [record for rule in ({**REACHABLE, "a": "box:mob-2"}, CONNECTED, ENCLOSED)
                     for record in self.walk(WORLD, {**rule, "from": "box:mob-1", "b": "shape:walls"}, (0, 1))]
            self.assertEqual(pick(found, "type"), kinds)


class Godot(Walking):
    RULE = {"b": "shape:Wall*", "from": "Start", "as": "rect:10x10", "a": "Goal", "expect": "reachable"}
    MARKS = node("Start", "Marker2D", at(0, 0)) + node("Goal", "Marker2D", at(100, 0))
    CAGE = "".join(body(f"Wall{i}", at(*place)) for i, place in enumerate(((-20, 0), (20, 0), (0, -20), (0, 20))))

    def scene(self, *nodes, root=ROOT, name="s.tscn"):
        return self.write(name, HEAD + sub("box", "RectangleShape2D") + sub("edge", "WorldBoundaryShape2D") + root + "".join(nodes))

    def test_the_sky_is_open(self):
        self.walk(self.scene(self.MARKS, body("Wall", at(50, 0), "scale = Vector2(1, 0.05)")), {}, 0)

    def test_a_cage(self):
        file = self.scene(self.MARKS, self.CAGE)
        self.assertEqual(pick(self.walk(file, {}, 1), "type", "gap"), [("miss", 90)])
        self.assertEqual(pick(self.walk(file, {"expect": "connected"}, 1), "type"), ["pocket"])

    def test_enclosed(self):
        rule = {"a": "area:Yard", "expect": "enclosed"}
        yard = body("Yard", "scale = Vector2(3, 3)", kind="Area2D")
        self.walk(self.scene(self.MARKS, yard, self.CAGE), rule, 0)
        opened = self.scene(self.MARKS, yard, self.CAGE.replace(at(20, 0), at(-20, 0)))
        self.assertEqual(pick(self.walk(opened, rule, 1), "type"), ["leak"])

    def test_a_saved_player_is_no_wall(self):
        file = self.scene(self.MARKS, self.CAGE, body("Player", kind="CharacterBody2D"))
        found = self.walk(file, {"from": "Player", "a": "Start", "b": "shape:*"}, 0)
        self.assertEqual(pick(found, "type"), [])

    def test_a_part_is_never_walked(self):
        self.scene(self.MARKS, self.CAGE, root=ROOT.replace("Node2D", "StaticBody2D"), name="g/part.tscn")
        self.scene(self.MARKS, body("Wall", at(0, 50)), name="g/level.tscn")
        self.walk("g", {}, 0)

    def test_a_world_boundary_is_cheap(self):
        edge = node("WallEdge", "StaticBody2D", at(50, 0), "rotation = -1.2") + node(
            "S", "CollisionShape2D", 'shape = SubResource("edge")', parent="WallEdge")
        self.walk(self.scene(self.MARKS, edge), {}, 1, preexec_fn=capped(200, 1))


class Reports(Walking):
    def test_a_baseline_accepts_each_failure_until_it_is_mended(self):
        for kind, rule, rows in FAILURES:
            with self.subTest(kind):
                baseline = f"--baseline={kind}.jsonl"
                self.walk(self.tiled(rows), rule, 0, baseline, "--update-baseline")
                self.assertEqual(self.walk("l.tmx", rule, 0, baseline)[-1]["accepted"], 1)
                self.assertEqual(self.walk(self.tiled(JOINED), rule, 0, baseline)[-1]["stale"], 1)

    def test_a_baseline_does_not_accept_a_new_or_worse_failure(self):
        for rule, rows, worse in ((REACHABLE, ["#####", "#..#.", "#####"], SPLIT),
                                  (CONNECTED, SPLIT, [".####", "#.#.#", "#####"]),
                                  (ENCLOSED, HOLED, ["#####", ".....", "#####"])):
            with self.subTest(rule):
                things, baseline = (START, box(140, 40)), f"--baseline={rule['expect']}.jsonl"
                self.walk(self.tiled(rows, things), rule, 0, baseline, "--update-baseline")
                self.assertEqual(self.walk(self.tiled(worse, things), rule, 1, baseline)[-1]["failed"], 1)

    def test_junit_github_and_pictures(self):
        for kind, rule, rows in FAILURES:
            with self.subTest(kind):
                command = self.command(self.tiled(rows), rule)
                junit = self.run_command(*command, "--format=junit", status=1).stdout
                self.assertEqual(len(ElementTree.fromstring(junit).findall(".//failure")), 1)
                self.assertIn("::error file=l.tmx", self.run_command(*command, "--format=github", status=1).stdout)
                self.run_command(*command, "--picture=out.png", status=1)
                self.assertGreater(len({pixel for row in pngs.decode(self.read("out.png")) for pixel in map(tuple, row)}), 3)


class Cost(Walking):
    def pillars(self, side):
        """A wall stands on every other cell of every other row."""
        cells = (bytes(4 * side) + struct.pack("<2I", 0, 2) * (side // 2)) * (side // 2)
        data = base64.b64encode(zlib.compress(cells)).decode()
        return self.write("l.tmx", (
            f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="32" tileheight="32">'
            f'<tileset firstgid="1" source="maps/tiles.tsx"/><layer name="walls" width="{side}" height="{side}">'
            f'<data encoding="base64" compression="zlib">{data}</data></layer></map>'))

    def test_a_million_cells(self):
        for sprite in ("rect:10x10", "circle:8"):
            with self.subTest(sprite):
                self.walk(self.pillars(1000), {**CONNECTED, "from": None, "as": sprite}, 0, "-j1", preexec_fn=capped(300, 10))

    def test_a_level_past_the_limit_is_refused(self):
        text = room(["#"], *(outline("polyline", 40 * i, 0, "0,0 900000,1000000", "walls") for i in range(200)))
        self.write("l.tmx", text.replace('width="1" height="1"', 'width="32000" height="32000"', 1))
        result = self.run_command(*self.command("l.tmx", {**CONNECTED, "from": None}), status=2, preexec_fn=capped(400, 5))
        self.assertIn("intricate", result.stderr)

    def test_a_far_off_cell_is_cheap(self):
        chunks = "".join(f'<chunk x="{x}" y="{x}" width="1" height="1">2</chunk>' for x in (0, 400000))
        text = room(["#"], START, COIN).replace('"csv">2', '"csv">' + chunks).replace("<map ", '<map infinite="1" ')
        self.walk(self.write("l.tmx", text), REACHABLE, 0, preexec_fn=capped(200, 1))
