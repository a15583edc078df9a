"""Version 2 of the project file: its roles, its standard checks, and the account of what they leave out."""

import json
import re
from pathlib import Path

import slips
from games import placed
from harness import ROOT, Case, pick
from slips import CHECKS, CLOSET, GAME, GOAL, ROOM, SLIPS, START, coin, level, mark, scene

BASELINE = "spritehit.baseline.jsonl"
BURIED = level(coin(3, 2))
TILED = {"walls": "box:layer:walls", "starts": "name:start", "goals": "class:goal", "body": "rect:20x20"}
# A wall parts the room, but for the cell 4,3.
PARTED = [ROOM[0], "#...#..#", "#...#..#", "#......#", "#...#..#", ROOM[5]]


class Checked(Case):
    def game(self, levels, game=TILED, checks=None, **more):
        slips.save(self.folder, levels, game, checks or {}, **more)

    def found(self, *arguments, fields=("rule",), status=(0, 1)):
        return pick(self.records("check", *arguments, status=status), *fields)

    def in_level(self, text, checks=None, **roles):
        self.game({"a.tmx": text}, {**TILED, **roles}, checks)
        return self.found()

    def summary(self, *arguments):
        return self.records("check", *arguments, status=(0, 1))[-1]


class EachCheck(Checked):
    def test_one_mistake_is_one_error_of_its_check(self):
        self.game(SLIPS, GAME, CHECKS)
        self.assertEqual(sorted(self.found(fields=("file", "rule", "severity"), status=1)),
                         sorted((name, Path(name).stem, "error") for name in SLIPS))

    def test_a_check_can_be_off_or_a_warning_or_leave_out_a_level(self):
        for name in SLIPS:
            check = Path(name).stem
            own = CHECKS.get(check, {})
            for value, severities in (("off", []), ({**own, "severity": "warning"}, ["warning"]), ({**own, "except_levels": name}, [])):
                with self.subTest(check, value=value):
                    self.game(SLIPS, GAME, {**CHECKS, "pocket": "off", check: value})
                    found = self.found(name, fields=("rule", "severity"))
                    self.assertEqual([severity for rule, severity in found if rule == check], severities)

    def test_the_manual_has_each_check_with_its_sentence(self):
        self.game(SLIPS, GAME, CHECKS)
        page = (ROOT / "docs/checks.md").read_text()
        for line in self.run_command("check", status=1).stdout.splitlines()[:len(SLIPS)]:
            _, _, check, _, sentence = re.split(r"  +", line, maxsplit=4)
            self.assertIn(f"images/checks/{check}.png", page)
            self.assertIn(sentence, page)

    def test_the_manual_has_the_sentences_about_jumps_too(self):
        self.game(slips.SIDE_SLIPS, {**TILED, "jump": slips.JUMP})
        found = self.found(fields=("rule", "message"))
        self.assertEqual([rule for rule, _ in found], ["unreachable", "trap"])
        for (_, sentence), page in zip(found, ("jumps", "checks")):
            self.assertIn(sentence, (ROOT / f"docs/{page}.md").read_text())

    def test_a_right_game_passes(self):
        self.game({"a.tmx": level(mark("door", 5, 4, map="b", x=2, y=3)), "b.tmx": level(things=[GOAL]), "c.tscn": scene()}, GAME)
        self.assertEqual(self.found(status=0), [])


class Things(Checked):
    def test_except_and_warn_select_things(self):
        self.game({"a.tmx": level(coin(3, 2), mark("saw", 0, 1), mark("barrel", 0, 3))},
                  checks={"buried": {"except": "saw", "warn": "barrel"}})
        self.assertEqual(self.found(fields=("thing", "severity")), [("things/4", "error"), ("things/6", "warning")])

    def test_a_goal_that_may_lie_in_a_wall_must_still_be_reached(self):
        self.assertEqual(self.in_level(level(things=[START, mark("goal", 0, 0)]), {"buried": {"except": "goal"}}), ["unreachable"])

    def test_scenery_is_left_alone(self):
        self.assertEqual(self.in_level(BURIED, scenery="coin"), [])

    def test_a_zone_is_buried_only_if_all_of_it_is(self):
        def zone(y, height):
            return level(f'<object class="music" x="0" y="{y}" width="200" height="{height}"/>')
        self.assertEqual([self.in_level(zone(0, 90)), self.in_level(zone(2, 20))], [[], ["buried"]])

    def test_tolerance(self):
        grazing = level('<object class="urn" x="29" y="70" width="10" height="10"/>')
        self.assertEqual([self.in_level(grazing, {"buried": {"tolerance": depth}}) for depth in (2, 3)], [["buried"], []])

    def test_platforms_and_gates_let_the_player_through_and_hazards_do_not(self):
        blocked = level(mark("block", 4, 3), rows=PARTED)
        walls = ["box:layer:walls", "class:block"]
        self.assertEqual(self.in_level(blocked, walls=walls), ["unreachable"])
        for role in ("platforms", "gates"):
            self.assertEqual(self.in_level(blocked, walls=walls, **{role: "block"}), [])
        self.assertEqual(self.in_level(blocked), [])
        self.assertEqual(self.in_level(blocked, hazards="block"), ["unreachable"])

    def test_a_thing_in_a_room_that_a_level_holds_twice_is_told_once(self):
        room = ('[gd_scene format=3]\n[ext_resource path="res://coin.tscn" id="coin"]\n[node name="Room" type="Node2D"]\n'
                + placed("A", "coin", 0, 0) + placed("B", "coin", 1, 0))
        world = scene(*(f'[node name="Room{y}" parent="." instance=ExtResource("pickup")]\nposition = Vector2(0, {32 * y})\n' for y in (1, 3)))
        self.game({"coin.tscn": slips.pickup(0), "pickup.tscn": room, "world.tscn": world}, GAME)
        self.assertEqual([each for each in self.found(fields=("rule", "count", "thing", "severity")) if each[3] == "error"],
                         [("buried", 2, "Room1/A", "error")])

    def test_an_instance_that_has_lost_the_players_layer(self):
        self.game({"a.tscn": scene(placed("Exit", "goal", 4, 3, "collision_mask = 8"))}, GAME)
        self.assertIn(("physics", "Exit"), self.found(fields=("rule", "thing")))


class Levels(Checked):
    def test_editing_levels_never_ends_in_status_2(self):
        for name, text, rules in (("cut.tmx", BURIED[:300], ["unreadable"]), ("empty.tmx", "", ["unreadable"]),
                                  ("lost.tmx", BURIED.replace("stones.png", "gone.png"), None),
                                  ("menu.tmx", level(walls=None, things=[]), [])):
            with self.subTest(name):
                self.game({"a.tmx": level(), "b.tmx": text})
                found = self.found()
                self.assertEqual(found, rules) if rules is not None else self.assertIn("unreadable", found)

    def test_a_selector_that_finds_nothing_is_a_warning(self):
        self.game({"a.tmx": level()}, {**TILED, "scenery": "ghost"}, {"buried": {"except": "goblin"}})
        self.assertEqual(self.found(fields=("rule", "severity"), status=0), [("game", "warning"), ("buried", "warning")])
        self.assertEqual(self.summary()["warnings"], 2)
        self.run_command("check", "--strict", status=1)

    def test_a_role_that_finds_nothing_fails_once(self):
        for role, check in (("walls", "no-walls"), ("starts", "no-start"), ("goals", "no-goal")):
            self.game({"a.tmx": level(), "b.tmx": level()}, {**TILED, role: "ghost"})
            self.assertEqual(self.found(fields=("rule", "file"), status=1), [(check, "spritehit.json")])

    def test_a_level_that_stops_being_one_is_lost(self):
        self.game({"a.tmx": level(), "b.tmx": level()})
        self.run_command("check", "--update-baseline", status=0)
        self.write("b.tmx", level(walls=None, things=[]))
        self.assertEqual(self.found(fields=("type", "file"), status=1), [("lost", "b.tmx")])

    def test_a_project_with_no_level_is_an_error(self):
        self.game({}, exclude=["*/*", "*.tscn", "*.json"])
        self.refused("nothing was checked", "check")

    def test_an_opening_onto_a_neighbour_is_a_door_and_a_start(self):
        def world(x):
            return json.dumps({"maps": [{"fileName": name, "x": at, "y": 0} for name, at in (("a.tmx", 0), ("b.tmx", x))]})
        levels = {"a.tmx": level(rows=[*ROOM[:3], "#.......", *ROOM[4:]], things=[START]),
                  "b.tmx": level(rows=[*ROOM[:3], ".......#", *ROOM[4:]], things=[GOAL])}
        self.game({**levels, "all.world": world(256)})
        self.assertEqual(self.found(), [])
        self.write("all.world", world(999))
        self.assertEqual(sorted(self.found()), ["leak", "leak", "no-goal", "no-start"])

    def test_doors_that_say_too_little(self):
        doors = [mark("door", x, 4, map="a", x=2, y=3) for x in (2, 3, 4, 5)]
        for values, why in (({}, "no target"), ({"map": "a", "x": 2}, "half a position"), ({"x": 2, "y": 3}, "no level")):
            self.game({"a.tmx": level(*doors, mark("door", 6, 4, **values))}, {**TILED, "doors": GAME["doors"]})
            self.assertEqual(self.found(fields=("rule", "why")), [("door", why)])

    def test_where_doors_join_nearly_all_levels_each_needs_a_way_out(self):
        game = {**TILED, "doors": [{"a": "class:door", "to": {"level": "map"}}]}
        del game["goals"]
        levels = {f"{name}.tmx": level(mark("door", 5, 4, map="a")) for name in "abc"}
        self.game({**levels, "d.tmx": level()}, game)
        self.assertEqual(self.found(fields=("rule", "file")), [("no-goal", "d.tmx")])
        self.write("c.tmx", level())
        self.assertEqual(self.found(), [])

    def test_a_door_that_only_marks_the_way_in_needs_another_way_out(self):
        way_in = mark("door", 1, 4).replace("<object", '<object name="start"')
        doors = GAME["doors"]
        self.assertEqual([self.in_level(level(things=things), {"no-goal": "off"}, doors=doors, goals="goal")
                          for things in ([way_in, GOAL], [way_in])], [[], ["no-goal", "door"]])

    def test_a_solid_tile_that_the_player_cannot_get_to_only_warns(self):
        self.game({"a.tmx": level(rows=CLOSET, decor=(6, 3, 3))}, checks={"pocket": "off", "no-collision": CHECKS["no-collision"]})
        self.assertEqual(self.found(fields=("rule", "severity")), [("no-collision", "warning")])

    def test_a_good_start_hides_no_start_that_is_walled_in(self):
        self.game({"a.tmx": level(mark("start", 6, 4), rows=CLOSET)})
        self.assertEqual(self.found(fields=("rule", "why")), [("no-start", "no way on")])

    def test_a_door_into_a_closet(self):
        self.game({"a.tmx": level(mark("door", 2, 4, map="a", x=6, y=3), rows=CLOSET)}, {**TILED, "doors": GAME["doors"]})
        self.assertEqual(self.found(fields=("rule", "why")), [("door", "no way on")])

    def test_a_door_by_its_name_and_a_thing_by_its_property(self):
        def door(name, side):
            return level(mark("door", 5, 4, to=side).replace("<object", f'<object name="{name}"'), mark("spot", 2, 3, side="west"))
        doors = [{"a": "class:door", "to": {"level": "@name", "thing": "to", "match": "side"}}]
        for text, whys in ((door("a", "west"), []), (door("b", "west"), ["no such level"]), (door("a", "east"), ["no such thing"])):
            self.game({"a.tmx": text}, {**TILED, "doors": doors})
            self.assertEqual(self.found(fields=("why",)), whys)

    def test_it_says_what_it_left_out(self):
        self.game({"a.tmx": level(things=[GOAL]), "menu.tmx": level(walls=None, things=[]), "old.tmx": BURIED},
                  {"walls": "box:layer:walls", "body": "rect:20x20", "scenery": "goal"},
                  {"leak": "off", "buried": {"except": "coin"}}, exclude=["old.tmx", "*/*", "*.json"])
        left_out = self.summary()["not_checked"]
        for key, text in (("excluded", "old.tmx"), ("no_level", "menu.tmx"), ("scenery", "goal"), ("excepted", "coin from buried"),
                          ("off", "leak"), ("lacking", "no-goal (needs goals)"), ("no_start", "a.tmx")):
            self.assertIn(text, left_out[key])
        self.assertTrue(left_out["gravity"])
        self.assertIn("checks that are off: leak", self.run_command("check", status=0).stdout)


class SomeLevels(Checked):
    def setUp(self):
        super().setUp()
        deeper = BURIED.replace("tower/", "../tower/")
        self.game({"a.tmx": level(mark("door", 5, 4, map="b", x=2, y=3)), "b.tmx": level(coin(3, 2), things=[GOAL]), "act2/c.tmx": deeper},
                  {**TILED, "doors": GAME["doors"]})

    def test_paths_choose_levels_and_doors_come_from_all(self):
        for paths, files in ((["a.tmx"], []), (["b.tmx"], ["b.tmx"]), (["act2"], ["act2/c.tmx"]), (["a.tmx", "spritehit.json"], ["act2/c.tmx", "b.tmx"])):
            self.assertEqual(sorted(self.found(*paths, fields=("file",))), files)
        self.assertEqual(pick(self.records("check", "c.tmx", within="act2", status=1), "rule"), ["buried"])
        self.refused("gone.tmx", "check", "gone.tmx")

    def test_scene_gives_the_same_and_shares_the_baseline(self):
        scene_command = ["scene", "--rules", "spritehit.json", "b.tmx"]
        self.assertEqual(pick(self.records(*scene_command, status=1), "rule", "thing"), self.found("b.tmx", fields=("rule", "thing")))
        self.run_command("check", "--update-baseline", status=0)
        self.run_command(*scene_command, "--baseline", BASELINE, status=0)


class File(Checked):
    def test_a_mistake_is_told_with_its_line(self):
        self.game({"a.tmx": level()}, checks={"buried": {"tolerance": 1}, "leak": "off"})
        text = self.read("spritehit.json").decode()
        for old, new in (('"walls":', '"wall":'), ('"leak"', '"leek"'), ('"off"', '"of"'), ('"tolerance"', '"attached"'),
                         ('"name:start"', '"start &"'), ("rect:20x20", "gone.png"), ('"class:goal"', "3")):
            with self.subTest(new):
                self.write("spritehit.json", text.replace(old, new))
                line = text[:text.index(old)].count("\n") + 1
                self.refused(f"spritehit.json:{line}:", "check")

    def test_own_rules_run_beside_the_checks_and_may_warn(self):
        rule = {"name": "near", "a": "coin", "b": "role:walls", "clearance": 9, "severity": "warning"}
        self.game({"a.tmx": level()}, rules=[rule])
        self.assertEqual(set(self.found(fields=("rule", "severity"), status=0)), {("near", "warning")})

    def test_a_walk_of_ones_own_takes_platforms_and_hazards(self):
        self.write("a.tmx", level(mark("block", 4, 3), rows=PARTED))
        walk = ["scene", "a.tmx", "--expect=reachable", "--from=start", "--as=rect:20x20", "--between", "goal"]
        self.run_command(*walk, "walls", status=0)
        self.run_command(*walk, "walls", "--hazards=block", status=1)
        self.write("rules.json", {"rules": [{"a": "goal", "b": ["walls", "block"]}]})
        self.run_command(*walk[:-2], "--rules=rules.json", status=1)
        self.run_command(*walk[:-2], "--rules=rules.json", "--platforms=block", status=0)
