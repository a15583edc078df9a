"""`init` learns the rules of small games, and `check` then catches the bugs that are planted in them."""

import json
import shutil
from xml.sax.saxutils import escape

import games
from games import LEVELS, ROWS, WITH_A_LEAK, WITH_A_POCKET, thing
from harness import Case, pick

PROJECT = "spritehit.json"
CLEAR, UNIQUE, WITHIN = "things are clear of the walls", "nothing is there twice", "things lie within the level"
REACHED, CONNECTED, ENCLOSED = "things can be reached", "no floor is cut off", "the player cannot leave the level"


class Game(Case):
    def setUp(self):
        super().setUp()
        tiles = {name: self.read(name) for name in ("maps/tiles.tsx", "maps/tiles.png")}
        shutil.rmtree(self.folder)
        for name, content in tiles.items():
            self.write(name, content)

    def make(self, level, ending="tmx", **more):
        for number in LEVELS:
            self.write(f"levels/{number}.{ending}", level(number, **more))

    def init(self, *options, **more):
        """What it tells, by label."""
        told = {}
        for label, message in pick(self.records("init", *options, status=0, **more), "name", "message"):
            told[label] = told.get(label, "") + message + "\n"
        return told

    def project(self):
        return json.loads(self.read(PROJECT))

    def learns(self, walls, *options):
        told = self.init(*options)
        self.assertTrue(told["walls"].startswith(f"'{walls}' ("), told)
        self.assertEqual(pick(self.records("check", status=0), "type"), [])
        return told

    def catches(self, file, bugs):
        for rule, level in bugs:
            with self.subTest(rule):
                self.write(file, level)
                found = pick(self.records("check", status=1), "rule", "file")
                self.assertIn((rule, file), found)


class PlantedBugs(Game):
    def test_tiled_from_above(self):
        self.make(games.top_down)
        told = self.learns("box:layer:collision")
        self.assertIn("'class:player'", told["starts"])
        self.assertIn("rect:16x16", told["body"])
        self.catches("levels/0.tmx", [
            (CLEAR, games.top_down(0, thing("coin", 4, 0))),
            (UNIQUE, games.top_down(0, thing("coin", 2, 1))),
            (WITHIN, games.top_down(0, thing("coin", 20, 1))),
            (REACHED, games.top_down(0, thing("coin", 10, 4), rows=WITH_A_POCKET)),
            (CONNECTED, games.top_down(0, rows=WITH_A_POCKET)),
            (ENCLOSED, games.top_down(0, rows=WITH_A_LEAK)),
            ("each door leads to a free place", games.top_down(0, lands=(0, 3))),
            ("solid tiles lie on a wall", games.top_down(0, art=WITH_A_POCKET))])

    def test_tiled_from_the_side(self):
        self.write("maps/solid.tsx", games.SOLID_TILESET)
        self.make(games.platformer)
        self.learns("shape:tile:*")
        self.catches("levels/0.tmx", [
            (CLEAR, games.platformer(0, thing("spike", 4, 5))),
            ("things stand on the ground", games.platformer(0, thing("spike", 4, 2))),
            ("the tiles of solid layers have a collision shape", games.platformer(0, rows=[*ROWS[:5], "#########1##"]))])

    def test_ldtk(self):
        self.write("world.ldtk", games.ldtk())
        self.learns("Collisions=walls")
        self.catches("world.ldtk", [
            (CLEAR, games.ldtk(("Coin", 4, 0))), (UNIQUE, games.ldtk(("Coin", 2, 1))),
            (WITHIN, games.ldtk(("Coin", 20, 1))), (REACHED, games.ldtk(("Coin", 10, 4), rows=WITH_A_POCKET)),
            (CONNECTED, games.ldtk(rows=WITH_A_POCKET)), (ENCLOSED, games.ldtk(rows=WITH_A_LEAK))])

    def test_godot(self):
        self.write("project.godot", 'config_version=5\n[layer_names]\n2d_physics/layer_2="world"\n')
        self.write("player.tscn", games.godot_actor("Player", "CharacterBody2D", "collision_mask = 2"))
        self.write("coin.tscn", games.godot_actor("Coin", "Area2D"))
        self.make(games.godot, "tscn")
        self.assertIn("player.tscn", self.learns("shape:collision_layer=world")["body"])
        self.catches("levels/0.tscn", [
            (CLEAR, games.godot(0, games.placed("Odd", "coin", 4, 0))),
            (UNIQUE, games.godot(0, games.placed("Odd", "coin", 2, 1))),
            (REACHED, games.godot(0, games.placed("Odd", "coin", 10, 4), rows=WITH_A_POCKET)),
            (ENCLOSED, games.godot(0, rows=WITH_A_LEAK)),
            ("the player fits at each start", games.godot(0, games.block(1, 2))),
            ("static bodies are on the layer of the walls", games.godot(0, games.block(5, 3, layer=1)))])


class Init(Game):
    def setUp(self):
        super().setUp()
        self.make(games.top_down)

    def test_it_shows_its_work(self):
        self.write("levels/0.tmx", games.top_down(0, thing("coin", 4, 0)))
        told = self.init()
        self.assertIn("4 levels", told["found"])
        self.assertIn(f"{CLEAR}: 1 finding today", told["rule"])
        self.assertIn("spritehit check", told["next"])
        for rule in self.project()["rules"]:
            self.assertIn(rule["name"], told["rule"])
            self.assertRegex(rule["note"], r"True of \d+ of \d+")
        self.assertIn((CLEAR, "levels/0.tmx"), pick(self.records("check", status=1), "rule", "file"))

    def test_a_kind_that_often_fails_gets_no_rule(self):
        self.make(lambda number: games.top_down(number, thing("torch", 3, 0), thing("torch", 3, 4)))
        self.learns("box:layer:collision")
        self.assertNotIn("torch", next(rule for rule in self.project()["rules"] if rule["name"] == CLEAR)["a"])

    def test_the_same_game_gives_the_same_file_from_anywhere(self):
        self.init()
        first = self.read(PROJECT)
        for within, folder in ((".", "."), (".", "./"), ("maps", ".."), ("maps", self.folder), ("..", self.folder.name)):
            with self.subTest(folder):
                (self.folder / PROJECT).unlink()
                told = self.init(folder, within=within)
                self.assertEqual(self.read(PROJECT), first)
                self.run_command(*told["next"].split()[1:], status=0, within=within)

    def test_it_replaces_nothing_without_force(self):
        self.write(PROJECT, "mine")
        self.changes_nothing("--force", "init")
        self.changes_nothing("--walls", "init", "--force", "--walls=gone")
        self.learns("box:layer:collision", "--force")

    def test_without_a_level_it_writes_nothing(self):
        self.changes_nothing("no level", "init", "maps")

    def test_it_needs_a_folder(self):
        self.changes_nothing("folder", "init", "gone")
        self.changes_nothing("folder", "init", "levels/0.tmx")

    def test_without_a_rule_it_writes_nothing(self):
        self.write("bare/a.tmx", games.tiled(ROWS, [], walls="sky"))
        self.changes_nothing("no rule", "init", "bare")
        result = self.run_command("init", "bare", status=2)
        self.assertIn("sky", result.stdout + result.stderr)

    def test_a_game_without_walls_gets_no_walk(self):
        self.make(lambda _: games.tiled(["#" * 12] * 6, [thing("coin", *at) for at in games.COINS], walls="sky"))
        self.assertIn("none found", self.init()["walls"])
        self.run_command("check", status=0)
        self.assertNotIn(REACHED, [rule["name"] for rule in self.project()["rules"]])

    def test_options_overrule_the_guesses(self):
        told = self.learns("art", "--walls=art", "--from=door", "--as=rect:6x6")
        for label in ("walls", "starts", "body"):
            self.assertIn("as you gave it", told[label])
        walk = next(rule for rule in self.project()["rules"] if rule["name"] == REACHED)
        self.assertEqual((walk["b"], walk["from"], walk["as"]), ("art", "door", "rect:6x6"))

    def test_a_body_is_typed_from_here_and_written_from_the_project(self):
        self.init("..", "--as=tiles.png@0,0,crop=8x8+32+0", within="maps")
        self.assertIn(b'"maps/tiles.png@', self.read(PROJECT))
        self.run_command("check", status=0)

    def test_wrong_options_are_errors(self):
        for option, value in (("--walls", "colision"), ("--walls", "art &"), ("--from", "nobody"),
                              ("--as", "gone.png"), ("--as", "rect:x")):
            with self.subTest(value):
                self.changes_nothing(option, "init", option, value)

    def test_a_broken_file_is_excluded_and_told(self):
        self.write("levels/broken.tmx", "<map")
        self.write("levels/drafts/bare.tmx", games.top_down(0).replace("tiles.tsx", "gone.tsx"))
        told = self.learns("box:layer:collision")
        for words in ("levels/broken.tmx", "levels/drafts/bare.tmx", "gone.tsx"):
            self.assertIn(words, told["excluded"])
        self.assertEqual(self.project()["exclude"], ["levels/broken.tmx", "levels/drafts/*"])

    def test_what_is_excluded_by_hand_stays_so(self):
        self.write("levels/wip.tmx", games.top_down(0, thing("coin", 4, 0)))
        self.assertIn("4 levels", self.learns("box:layer:collision", "--exclude=wip.*")["found"])

    def test_a_game_that_loses_all_its_walls_does_not_pass(self):
        self.write("levels/map.tmx", games.top_down(0, walls="scenery"))
        self.init()
        self.make(games.top_down, walls="renamed")
        self.assertTrue(any("selects nothing in any of the files" in message
                            for message in pick(self.records("check", status=2), "message") if message))

    def test_an_export_is_not_a_second_level(self):
        self.write("levels/0.tmj", self.read("levels/0.tmx"))
        self.assertIn("export", self.learns("box:layer:collision")["excluded"])

    def test_a_small_kind_that_mostly_passes_is_named(self):
        self.make(lambda number: games.top_down(number, thing("urn", 4, 1 if number else 0)))
        self.assertIn("'class:urn' is left out of", self.learns("box:layer:collision")["no rule"])

    def test_an_ending_in_capitals_excludes_no_other_level(self):
        self.write("levels/OLD.TMX", "<map")
        self.learns("box:layer:collision")
        self.assertEqual(self.project()["exclude"], ["levels/OLD.TMX"])

    def test_odd_names_of_things(self):
        for name in ("R&D", "R & D", 'say "hi"', "it's", "a*b", "a?b", "[x]", "back\\slash", "!x", "a=b", "shape:x", "größe 金"):
            with self.subTest(name):
                coin = escape(name, {'"': "&quot;"})
                self.make(games.top_down, coin=coin)
                self.learns("box:layer:collision", "--force")
                self.assertTrue(self.project()["rules"])
                self.write("levels/0.tmx", games.top_down(0, thing(coin, 4, 0), coin=coin))
                self.assertIn(CLEAR, pick(self.records("check", status=1), "rule"))

    def test_odd_names_of_files(self):
        folder = self.folder / "levels"
        for name in ("R&D", 'say "hi"', "a*b", "[x]", "größe 金"):
            with self.subTest(name):
                folder = folder.rename(self.folder / name)
                self.write(f"{name}/{name}.tmx", "<map")
                self.assertIn("4 levels", self.learns("box:layer:collision", "--force")["found"])
                self.assertEqual(self.project()["levels"], [name])

    def test_a_star_in_the_name_of_a_broken_file_excludes_no_other(self):
        self.write("levels/0*.tmx", "<map")
        self.assertIn("4 levels", self.learns("box:layer:collision")["found"])
        self.catches("levels/0.tmx", [(CLEAR, games.top_down(0, thing("coin", 4, 0)))])
