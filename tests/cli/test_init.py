"""`init` describes small games. Each of its guesses has a test that fails without it."""

import json
import shutil
from xml.sax.saxutils import escape

import games
from games import LEVELS, ROWS, WITH_A_LEAK, WITH_A_POCKET, thing, tiled, top_down
from harness import Case, pick
from maps import box, tile_layer

PROJECT = "spritehit.json"
PLAYER = thing("player", 1, 2)
COINS = [thing("coin", *at) for at in games.COINS]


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

    def make_godot(self, level=games.godot, player="player"):
        self.write("project.godot", 'config_version=5\n[layer_names]\n2d_physics/layer_2="world"\n')
        self.write(f"{player}.tscn", games.godot_actor(player.title(), "CharacterBody2D", "collision_mask = 2"))
        self.write("coin.tscn", games.godot_actor("Coin", "Area2D"))
        self.make(lambda number: level(number).replace("res://player", f"res://{player}").replace('"Player"', f'"{player}"'), "tscn")

    def init(self, *options, **more):
        """What it tells, by label."""
        return dict(pick(self.records("init", *options, status=0, **more), "name", "message"))

    def project(self):
        return json.loads(self.read(PROJECT))

    def learns(self, *options):
        """The game and its checks in one dictionary. The levels must pass."""
        self.init("--force", *options)
        self.run_command("check", status=0)
        return {**self.project()["game"], **self.project()["checks"]}

    def learns_from(self, level, *options):
        self.make(level)
        return self.learns(*options)

    def catches(self, file, bugs):
        for rule, level in bugs:
            with self.subTest(rule):
                self.write(file, level)
                self.assertEqual(pick(self.records("check", status=1), "rule", "file"), [(rule, file)])


class PlantedBugs(Game):
    def test_tiled_from_above(self):
        game = self.learns_from(top_down)
        self.assertEqual([game[key] for key in ("walls", "starts", "body")], ["box:layer:collision", "class:player", "rect:16x16"])
        self.catches("levels/0.tmx", [
            ("buried", top_down(0, thing("key", 4, 0))), ("copy", top_down(0, thing("coin", 2, 1))),
            ("outside", top_down(0, thing("coin", 20, 1))), ("unreachable", top_down(0, thing("coin", 10, 4), rows=WITH_A_POCKET)),
            ("pocket", top_down(0, rows=WITH_A_POCKET)), ("leak", top_down(0, rows=WITH_A_LEAK)),
            ("door", top_down(0, lands=(0, 3))), ("bounce", top_down(0, lands=(8, 1))),
            ("no-collision", top_down(0, art=[*ROWS[:3], "#...#......#", *ROWS[4:]]))])

    def test_tiled_from_the_side(self):
        self.write("maps/solid.tsx", games.SOLID_TILESET)
        self.assertEqual(self.learns_from(games.platformer)["walls"], "shape:tile:*")
        self.catches("levels/0.tmx", [
            ("buried", games.platformer(0, thing("spike", 4, 5))), ("afloat", games.platformer(0, thing("spike", 4, 2))),
            ("no-collision", games.platformer(0, rows=[*ROWS[:2], "#.......1..#", *ROWS[3:]]))])

    def test_ldtk(self):
        self.write("world.ldtk", games.ldtk())
        self.assertEqual(self.learns()["walls"], "Collisions=walls")
        self.catches("world.ldtk", [
            ("buried", games.ldtk(("Coin", 4, 0))), ("copy", games.ldtk(("Coin", 2, 1))),
            ("unreachable", games.ldtk(("Coin", 10, 4), rows=WITH_A_POCKET)), ("leak", games.ldtk(rows=WITH_A_LEAK))])

    def test_godot(self):
        self.make_godot()
        game = self.learns()
        self.assertEqual([game[key] for key in ("walls", "starts", "body")], ["shape:collision_layer=world", "player.tscn", "player.tscn"])
        self.catches("levels/0.tscn", [
            ("buried", games.godot(0, games.placed("Odd", "coin", 4, 0))), ("copy", games.godot(0, games.placed("Odd", "coin", 2, 1))),
            ("leak", games.godot(0, rows=WITH_A_LEAK)), ("no-start", games.godot(0, games.block(1, 2))),
            ("physics", games.godot(0, games.block(5, 3, layer=1)))])

    def test_godot_from_the_side_by_its_one_way_lift(self):
        low = games.placed("Low", "coin", 3, 4.25)
        self.make_godot(lambda number: games.godot(number, low))
        self.assertNotIn("jump", self.learns())
        lift = (games.placed("Plank", "AnimatableBody2D", 5, 3, "collision_layer = 2")
                + games.node("S", "CollisionShape2D", 'shape = SubResource("s")', "one_way_collision = true", parent="Plank"))
        self.make_godot(lambda number: games.godot(number, low, lift))
        game = self.learns()
        self.assertEqual((game["jump"]["learnt"], game["climbs"][0]["a"]), (True, "class:AnimatableBody2D"))

    def test_a_hazard_of_godot_that_mostly_lies_in_other_things(self):
        def using(name, scene):
            return scene.replace("format=3]\n", f'format=3]\n[ext_resource path="res://{name}.tscn" id="{name}"]\n', 1)

        self.write("killzone.tscn", games.godot_actor("Zone", "Area2D"))
        self.write("slime.tscn", using("killzone", games.godot_actor("Slime", "Area2D") + games.node("Bite", "killzone")))
        things = [games.placed("Pit", "killzone", 10, 4), games.placed("A", "slime", 8, 4), games.placed("B", "slime", 6, 4)]
        self.make_godot(lambda number: using("killzone", using("slime", games.godot(number, *things))))
        self.assertEqual(self.learns()["hazards"], "killzone.tscn")


class Walls(Game):
    def walls(self, name, art="", things=(PLAYER, *COINS)):
        return self.learns_from(lambda _: tiled(ROWS, things, art, walls=name))["walls"]

    def test_by_a_usual_name_but_not_the_ground_that_things_lie_on(self):
        self.assertEqual(self.walls("Terrain", tile_layer("ground", ["1" * 12] * 6), COINS[:1]), "box:layer:Terrain")

    def test_by_what_things_avoid(self):
        self.assertEqual(self.walls("Mauern", tile_layer("Boden", ["1" * 12] * 6)), "box:layer:Mauern")

    def test_one_that_holds_every_start_loses(self):
        self.assertEqual(self.walls("walls", tile_layer("collision", ["1" * 12] * 6)), "box:layer:walls")

    def test_unseen_objects(self):
        fence = [box(*rectangle, 'class="blocker"') for rectangle in ((0, 0, 384, 8), (0, 184, 384, 8), (0, 0, 8, 192), (376, 0, 8, 192))]
        self.assertEqual(self.walls("sky", things=[PLAYER, *fence]), "class:blocker")

    def test_static_bodies_where_there_is_no_player(self):
        self.make_godot(lambda number: games.godot(number).replace('ExtResource("player")', 'ExtResource("coin")'))
        (self.folder / "player.tscn").unlink()
        self.assertIn("stands still", self.init()["walls"])

    def test_platforms_gates_and_hazards(self):
        ledge = tile_layer("platforms", [*["." * 12] * 3, "....1.......", *["." * 12] * 2])
        crate = box(224, 96, 32, 32, 'class="breakable wall"', '<properties><property name="solid" type="bool" value="true"/></properties>')
        game = self.learns_from(lambda _: tiled(ROWS, [PLAYER, *COINS, thing("lava", 9, 3), crate], ledge, "collision"))
        self.assertEqual([game[key] for key in ("platforms", "gates", "hazards")], ["box:layer:platforms", "class:breakable wall", "class:lava"])

    def test_a_hazard_that_must_be_passed_is_none(self):
        lava = box(256, 32, 32, 128, 'class="lava"')
        self.assertNotIn("hazards", self.learns_from(lambda _: tiled(ROWS, [PLAYER, lava, thing("exit", 10, 2)])))

    def test_wall_tiles(self):
        marks = '<tileset firstgid="7" name="marks" tilewidth="32" tileheight="32"><image source="../maps/tiles.png"/></tileset><layer'
        self.make(lambda _: tiled([row.replace("#", "8") for row in ROWS], [PLAYER], walls="collision").replace("<layer", marks, 1))
        self.assertEqual(self.learns()["stray-wall"]["for"], ["tile:marks/*"])


class StartsAndGoals(Game):
    def roles(self, level):
        game = self.learns_from(level)
        return game.get("starts"), game.get("goals")

    def test_by_their_names(self):
        self.assertEqual(self.roles(lambda _: tiled(ROWS, [thing("finish", 9, 2), thing("spawn", 1, 2)])), ("class:spawn", "class:finish"))

    def test_by_being_there_once(self):
        self.assertEqual(self.roles(lambda _: tiled(ROWS, [thing("ritter", 1, 2), *COINS, thing("kelch", 9, 2)])), ("class:ritter", "class:kelch"))

    def test_a_word_that_is_a_class_here_and_a_name_there(self):
        starts, _ = self.roles(lambda number: tiled(ROWS, [thing("ritter", 1, 2).replace("class", ("class", "name")[number % 2]), *COINS]))
        self.assertEqual(starts, ["class:ritter", "name:ritter"])

    def test_the_one_start_of_a_world_of_doors(self):
        self.assertEqual(self.roles(lambda number: top_down(number).replace('"player"', '"coin"' if number else '"ritter"')), ("class:ritter", None))

    def test_where_monsters_spawn_is_no_start(self):
        for spawns in ([thing("spawn", x, 3) for x in (2, 4, 6)], [box(32, 32, 300, 100, 'class="spawn"')]):
            self.assertEqual(self.roles(lambda _: tiled(ROWS, [*spawns, *COINS])), (None, None))

    def test_the_only_character_is_the_player(self):
        self.make_godot(player="knight")
        self.assertEqual(self.learns()["body"], "knight.tscn")

    def test_a_body_that_gets_stuck_loses(self):
        post = box(192, 32, 8, 108, 'class="collision"')
        self.assertEqual(self.learns_from(lambda _: tiled(ROWS, [*COINS[:3], *COINS[5:]]))["body"], "rect:32x32")
        self.assertEqual(self.learns_from(lambda _: tiled(ROWS, [post, thing("coin", 2, 2), thing("coin", 9, 2)], walls="collision"))["body"], "rect:16x16")


class Doors(Game):
    def doors(self, door, *more):
        return self.learns_from(lambda number: tiled(ROWS, [PLAYER, *COINS, door(f"{(number + 1) % 4}.tmx"), *more])).get("doors")

    def test_cells_and_pixels_whatever_the_properties_are_called(self):
        self.assertEqual(self.doors(lambda to: thing("tuer", 9, 1, wohin=to, zcol=3, zrow=3)),
                         [{"a": "class:tuer", "to": {"level": "wohin", "x": "zcol", "y": "zrow", "unit": "cell"}}])
        self.assertEqual(self.doors(lambda to: thing("tuer", 9, 1, wohin=to, zx=100, zy=100))[0]["to"], {"level": "wohin", "x": "zx", "y": "zy"})

    def test_a_thing_by_its_name_or_by_a_property(self):
        def door(to):
            return thing("tuer", 9, 1, wohin=to, bei="west")
        self.assertEqual(self.doors(door, box(100, 100, more='name="west"'))[0]["to"], {"level": "wohin", "thing": "bei"})
        self.assertEqual(self.doors(door, thing("spot", 3, 3, side="west"))[0]["to"], {"level": "wohin", "thing": "bei", "match": "side"})

    def test_a_door_that_is_named_after_its_level(self):
        self.assertEqual(self.doors(lambda to: box(290, 40, more=f'class="tuer" name="{to}"'))[0]["to"], {"level": "@name"})

    def test_a_number_that_is_a_level_by_chance(self):
        self.assertIsNone(self.doors(lambda to: thing("chest", 9, 1, gold=to[0])))

    def test_each_way_of_giving_a_target_is_a_kind_of_door(self):
        doors = self.doors(lambda to: thing("door", 9, 1, map=to, x=3, y=3) + thing("door", 9, 3, map=to, at="west"), box(100, 100, more='name="west"'))
        self.assertEqual([door["a"] for door in doors], ["class:door & x=?*", "class:door & !x=?*"])

    def test_doors_that_land_on_doors_on_purpose(self):
        self.assertEqual(self.learns_from(lambda number: top_down(number, lands=(9, 1)))["bounce"], "off")


class Exceptions(Game):
    def with_torches(self, in_a_wall, free):
        places = [(2 + i, 0) for i in range(in_a_wall)] + [(2 + i, 3) for i in range(free)]
        self.make(lambda number: top_down(number, *(thing("torch", *at) for at in places if not number)))
        self.init("--force")
        return {key: value for key, value in self.project()["checks"]["buried"].items() if key != "tolerance"}

    def test_a_kind_is_excepted_or_warned_of_by_how_many_break_a_check(self):
        self.assertEqual([self.with_torches(*counts) for counts in ((3, 1), (2, 2), (1, 3), (3, 0))],
                         [{"except": ["class:torch"]}, {"warn": ["class:torch"]}, {}, {}])

    def test_so_is_a_check_of_whole_levels(self):
        for leaking, value in ((3, "off"), (2, "warning"), (1, None)):
            self.make(lambda number: top_down(number, rows=WITH_A_LEAK if number < leaking else ROWS))
            self.init("--force")
            self.assertEqual(self.project()["checks"].get("leak"), value)

    def test_goals_stay_errors_however_many_are_out_of_reach(self):
        self.make(lambda _: tiled(WITH_A_POCKET, [PLAYER, thing("exit", 10, 4)]))
        self.init()
        self.assertEqual(set(pick(self.records("check", status=1), "rule", "severity")), {("unreachable", "error")})

    def test_a_team_that_places_things_roughly_gets_a_wider_tolerance(self):
        grazing = box(20, 70, 16, 16, 'class="coin"')
        self.assertEqual([self.learns_from(lambda number: top_down(number, *more))["buried"]["tolerance"] for more in ([], [grazing])], [2, 20])

    def test_a_layer_of_pictures_in_the_walls_is_scenery(self):
        vines = "".join(f'<object gid="2" x="{32 * x}" y="32" width="32" height="32"/>' for x in (2, 4))
        self.assertEqual(self.learns_from(lambda _: tiled(ROWS, [PLAYER, *COINS], f'<objectgroup name="Ranken">{vines}</objectgroup>'))["scenery"], "layer:Ranken")

    def test_what_hangs_from_the_ceiling_is_attached(self):
        self.write("maps/solid.tsx", games.SOLID_TILESET)
        lamp = '<object class="lamp" gid="1" x="100" y="48" width="16" height="16"/>'
        self.assertEqual(self.learns_from(lambda number: games.platformer(number, lamp))["afloat"]["attached"], ["class:lamp"])

    def test_coins_that_are_painted_are_checked(self):
        coins = tile_layer("coins", [*["." * 12] * 3, "....1.......", *["." * 12] * 2])
        self.assertEqual(self.learns_from(lambda _: tiled(ROWS, [PLAYER], coins))["buried"]["for"], ["layer:coins"])

    def test_a_clone_without_its_art(self):
        lost = "".join(f'<tile id="{i}" type="kind{i}"><image source="gone{i}.png" width="9" height="9"/></tile>' for i in range(4))
        things = [f'<object gid="{10 + i}" x="{64 + 32 * i}" y="90" width="9" height="9"/>' for i in range(4)]
        self.make(lambda _: tiled(ROWS, [PLAYER, *things]).replace("<layer", f'<tileset firstgid="10" name="lost" columns="0">{lost}</tileset><layer', 1))
        self.assertEqual(self.learns()["unreadable"]["except"], ["*"])


class Init(Game):
    def setUp(self):
        super().setUp()
        self.make(top_down)

    def test_it_shows_its_work(self):
        self.write("levels/0.tmx", top_down(0, thing("coin", 4, 0)))
        told = self.init()
        self.assertEqual(told["found"], "4 levels")
        self.assertRegex(told["gates"], r"none \(.*\).*--gates")
        self.assertIn("1 thing to look at", told["buried"])
        self.assertIn("walls: its name says that it collides", self.project()["game"]["note"])
        self.assertEqual(set(self.project()), {"spritehit", "game", "checks", "art"})

    def test_the_same_game_gives_the_same_file_from_anywhere(self):
        self.write("levels/addons/demo.tmx", top_down(0))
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
        self.learns()

    def test_without_a_level_it_writes_nothing(self):
        self.write("notes/read-me.txt", "")
        self.changes_nothing("no level", "init", "notes")
        self.write("bare/a.tmx", tiled(ROWS, [], walls="sky"))
        self.changes_nothing("--walls", "init", "bare")
        self.assertIn("sky", self.run_command("init", "bare", status=2).stderr)

    def test_it_needs_a_folder(self):
        self.changes_nothing("folder", "init", "gone")
        self.changes_nothing("folder", "init", "levels/0.tmx")

    def test_options_overrule_the_guesses(self):
        self.make(lambda number: top_down(number, *(thing(kind, 3 + i, 4) for i, kind in enumerate("abcde"))))
        given = {"walls": "art", "platforms": "a", "gates": "b", "hazards": "c", "goals": "d", "scenery": "e"}
        game = self.learns(*(f"--{role}={value}" for role, value in given.items()), "--from=coin", "--as=rect:6x6", "--doors=door")
        self.assertEqual({key: game[key] for key in (*given, "starts", "body")}, {**given, "starts": "coin", "body": "rect:6x6"})
        self.assertEqual(game["doors"][0]["to"]["level"], "map")
        self.changes_nothing("--doors", "init", "--force", "--doors=coin")

    def test_a_body_is_typed_from_here_and_written_from_the_project(self):
        self.init("..", "--as=tiles.png@0,0,crop=8x8+32+0", within="maps")
        self.assertIn(b'"maps/tiles.png@', self.read(PROJECT))
        self.run_command("check", status=0)

    def test_wrong_options_are_errors(self):
        for option, value in (("--walls", "colision"), ("--walls", "art &"), ("--from", "nobody"), ("--as", "gone.png"), ("--as", "rect:x")):
            with self.subTest(value):
                self.changes_nothing(option, "init", option, value)

    def test_a_broken_file_stays_in_the_game(self):
        self.write("levels/broken.tmx", "<map")
        self.assertIn("1 thing", self.init()["unreadable"])
        self.assertNotIn("exclude", self.project())
        self.assertEqual(pick(self.records("check", status=1), "rule", "file"), [("unreadable", "levels/broken.tmx")])

    def test_it_excludes_only_plug_ins_exports_and_what_it_is_told_to(self):
        for name in ("levels/0.tmj", "addons/demo.tmx", "levels/wip.tmx"):
            self.write(name, top_down(0, thing("coin", 4, 0)))
        self.learns("--exclude=wip.*")
        self.assertEqual(self.project()["exclude"], ["wip.*", "addons/*", "levels/0.tmj"])

    def test_odd_names_select_their_own_kind_and_no_other(self):
        for name in ("R&D", "R & D", 'say "hi"', "a*b", "a?b", "[x]", "back\\slash", "!x", "a=b", "shape:x", "größe 金"):
            with self.subTest(name):
                torch = thing(escape(name, {'"': "&quot;"}), 3, 0)
                self.learns_from(lambda number: top_down(number, torch))
                self.catches("levels/0.tmx", [("buried", top_down(0, torch, thing("axb", 5, 0)))])
