"""GameMaker's sprites and rooms are read as the engine takes them."""

import json
import random

from gamemaker import PER_FRAME, PRECISE, RECTANGLE, Project, collide, instance, instances, reference, tiles
from harness import Case, pick

STEP = [[255, 0, 0, 0], [255, 255, 0, 0], [255, 255, 255, 90]]
DOT = [[0, 0, 0, 255], [0, 0, 0, 0], [0, 0, 0, 0]]


class GameMaker(Case):
    def setUp(self):
        super().setUp()
        self.game = self.project()

    def project(self, compatible=False):
        return Project(lambda path, content: self.write(f"game/{path}", content), compatible)

    def room(self, *layers, name="rRoom", **more):
        return "game/" + self.game.room(name, *layers, **more)

    def png(self, sprite, frame=0):
        return f"game/sprites/{sprite['name']}/{sprite['frames'][frame]['name']}.png"


def random_sprite(game, dice, name):
    width, height = dice.randint(3, 9), dice.randint(3, 9)
    frames = [[[dice.choice((0, 0, 40, 255)) for _ in range(width)] for _ in range(height)] for _ in range(dice.randint(1, 3))]
    box = (dice.randint(-1, 1), dice.randint(0, 1), width - dice.randint(0, 2), height - dice.randint(1, 2))
    game.object("o" + name, "s" + name)
    return game.sprite("s" + name, frames, dice.choice((0, 1, 1, 1, 2, 3, 4, 5)), box,
                       (dice.randint(-1, width), dice.randint(0, height)), dice.choice((0, 100)))


def random_pose(dice, x, y, style):
    steps = 4 if style == "moved" else 1
    scales = (0.5, 0.75, 1, 1.5, 2.25) if style == "scaled" else (1, 1, 2, 3)
    return {"x": x + dice.randint(-5 * steps, 5 * steps) / steps, "y": y + dice.randint(-5 * steps, 5 * steps) / steps,
            "scale": [dice.choice(scales) * dice.choice((1, -1)) for _ in "xy"], "frame": dice.randrange(5),
            "rotation": dice.choice((0, 90, 180, 270, dice.uniform(0, 360))) if style == "turned" else 0}


class Masks(GameMaker):
    def test_verdicts_agree_with_the_engine(self):
        for seed, (compatible, style) in enumerate(((False, "moved"), (False, "scaled"), (False, "turned"),
                                                    (True, "moved"), (True, "scaled"))):
            dice, self.game = random.Random(seed), self.project(compatible)
            sprites = [random_sprite(self.game, dice, f"Shape{i}") for i in range(24)]
            pairs = [[(instance(f"{side}{i}", f"oShape{kind}", **random_pose(dice, i % 40 * 150, i // 40 * 150, style)), sprites[kind])
                      for side, kind in zip("ab", dice.choices(range(24), k=2))] for i in range(1200)]
            room = self.room(*(instances(side, *(pair[k][0] for pair in pairs)) for k, side in enumerate("AB")))
            wanted = [f"A/a{i}" for i, pair in enumerate(pairs) if collide(pair, compatible)]
            found = self.records("scene", room, "--between", "shape:layer:A", "shape:layer:B", status=1)
            self.assertEqual(pick(found, "thing"), wanted, (compatible, style))
            self.assertTrue(100 < len(wanted) < 1100)

    def test_a_sprite_has_its_frames_its_pivot_and_its_mask(self):
        sprite = self.game.sprite("sHero", [STEP, DOT], PRECISE, (1, 0, 3, 2), (2, 3), tolerance=100)
        path = "game/sprites/sHero/sHero.yy"
        self.assertEqual(self.typed(f"{path}#1@10,10,origin=pivot"), self.typed(f"{self.png(sprite, 1)}@8,7"))
        self.assertEqual(self.typed(f"{path}#mask@10,10,origin=pivot"), [(4, {"x": 11, "y": 7}, {"x": 9, "y": 7, "w": 3, "h": 3})])
        self.game.sprite("sHero", [STEP, DOT], PER_FRAME)
        self.assertEqual([self.typed(f"{path}#mask:{frame}")[0][0] for frame in (0, 1)], [7, 1])
        self.game.sprite("sHero", [STEP], RECTANGLE, (-2, 0, 5, 0))
        self.assertEqual(self.typed(f"{path}#mask")[0][2], {"x": -2, "y": 0, "w": 8, "h": 1})

    def test_diff_finds_a_mask_that_changed_under_the_same_art(self):
        Project(lambda path, content: self.write(f"old/{path}", content)).block("sBox", 8, 8)
        self.game.block("sBox", 8, 8, box=(0, 0, 7, 5))
        self.assertEqual(pick(self.records("diff", "old", "game", status=1), "source", "lost"), [("game/sprites/sBox/sBox.yy#mask", 16)])

    def test_an_atlas_can_still_have_a_frame_called_mask(self):
        self.write("a.json", {"frames": {"mask": {"frame": {"x": 0, "y": 0, "w": 20, "h": 20}}}, "meta": {"image": "coin.png"}})
        self.assert_same_pixels("a.json#mask", "coin.png")

    def test_the_borders_of_a_nine_slice_sprite_keep_their_size(self):
        self.game.object("oLedge", "sLedge")
        room = self.room(instances("I", instance("ledge", "oLedge", 0, 0, (3, 1))))
        # The middle has three texels, of which the last is solid, and it fills 13 pixels.
        for filling, solid in enumerate(([10, 11, 12, 13], [3, 6, 9, 12], [3, 4, 9, 10], [3, 6, 9, 12], [])):
            slices = {"enabled": True, "left": 1, "right": 1, "top": 0, "bottom": 0, "tileMode": [0, 0, 0, 0, filling]}
            self.game.sprite("sLedge", [[[255, 0, 0, 255, 255]]], box=(1, 0, 3, 0), nineSlice=slices)
            probes = (word for x in range(15) for word in ("--add", f"rect:1x1@{x},0"))
            found = self.records("scene", room, *probes, "--between", "added", "oLedge", status=1)
            self.assertEqual([first["x"] for first in pick(found, "first")], [0, *solid, 14], filling)
        self.assertEqual(self.covered(room, "shape:oLedge", "bounds"), [{"x": 1, "y": 0, "w": 13, "h": 1}])


class Rooms(GameMaker):
    def test_an_instance_is_selected_by_its_ancestors_and_its_variables(self):
        self.game.block("sBat", 4, 4)
        self.game.object("pFoe", variables={"hp": "3", "flies": "False"})
        self.game.object("oBat", "sBat", "pFoe", changes={"flies": "True"})
        codes = {"coded": 'hp = 5; mood = "a; // b" /* hp = 6 */\n// hp = 7', "unsure": "if (hard)\n hp = 5\nloot = 2",
                 "blocked": "with (other) {\nloot = 2\n}\nself.hp += 1"}
        for name, code in codes.items():
            self.write(f"game/rooms/rRoom/InstanceCreationCode_{name}.gml", code)
        room = self.room({"resourceType": "GMRLayer", "name": "Folder", "layers": [instances(
            "I", instance("plain", "oBat", 0, 0), instance("changed", "oBat", 0, 0, variables={"hp": "4"}),
            instance("ignored", "oBat", 0, 0, ignore=True), *(instance(name, "oBat", 0, 0, hasCreationCode=True) for name in codes),
            visible=False)]})
        for selector, names in (("class:pFoe & flies=true & Folder", "plain changed coded unsure blocked"), ("hp=3", "plain"),
                                ("hp=4", "changed"), ("mood=a; // b & hp=5", "coded"), ("name:plain", "plain")):
            self.assertEqual(self.covered(room, selector, "thing"), [f"I/{name}" for name in names.split()], selector)

    def test_tiles_are_mirrored_flipped_and_then_turned(self):
        sheet = self.game.sprite("sSheet", [[[255] * 4 + row for row in STEP + [[0] * 4]]])
        self.game.tileset("tsSheet", "sSheet", 4)
        room = self.room(tiles("Ground", "tsSheet", 3, 2, [-2, 1 << 28, 4, 1, 1 | 1 << 28, 1 | 3 << 29, 1 - (1 << 31)], x=1))
        tile = f"{self.png(sheet)}@{{}},crop=4x4+4+0,origin=center"
        self.assertEqual(self.covered(room, "tile:tsSheet/1"), self.typed(
            tile.format("11,2"), tile.format("3,6,flip=x"), tile.format("7,6,flip=y,rotate=90"), tile.format("11,6")))

    def test_an_asset_layer_is_art_with_no_shape(self):
        sprite = self.game.sprite("sBush", [DOT, STEP], origin=(1, 1))
        bush = {"spriteId": reference("sprites", "sBush"), "x": 20, "y": 30}
        room = self.room({"resourceType": "GMRAssetLayer", "name": "Props", "assets": [
            {**bush, "name": "whole", "scaleX": 2, "scaleY": 2, "rotation": 90, "headPosition": 1},
            {**bush, "name": "piece", "resourceType": "GMRGraphic", "w": 2, "h": 2, "u0": 3, "u1": 4, "v0": 0, "v1": 1}]})
        self.assertEqual(self.covered(room, "Props"),
                         self.typed(f"{self.png(sprite, 1)}@20,30,origin=1px:1px,scale=2,rotate=-90", "rect:2x2@20,30"))
        self.refused("shape:Props", "scene", room, "--between", "shape:Props", "level:bounds")

    def test_a_folder_stands_for_the_rooms_that_its_project_lists(self):
        self.game.block("sCoin", 4, 4)
        self.game.object("oCoin", "sCoin")
        layer = instances("I", instance("a", "oCoin", 0, 0), instance("b", "oCoin", 1, 1))
        self.room(layer, name="rStale")
        del self.game.listed["rStale"]
        self.room(layer)
        self.write("game/prefabs/theirs/theirs.yyp", "{")
        for operand, rooms in (("game", ["rRoom"]), ("game/game.yyp", ["rRoom"]), ("game/rooms", ["rRoom", "rStale"])):
            found = self.records("scene", operand, "--between", "oCoin", "oCoin", status=1)
            self.assertEqual(pick(found, "file"), [f"game/rooms/{name}/{name}.yy" for name in rooms])

    def test_bad_input_is_refused_by_name(self):
        self.game.object("oA", parent="oB")
        self.game.object("oB", parent="oA")
        self.game.block("sSpine", 4, 4, type=2)
        self.game.object("oSpine", "sSpine")
        self.game.object("oLost", "sGone")
        self.game.object("oDamaged")
        self.write("game/objects/oDamaged/oDamaged.yy", '{\n"resourceType": "GMObject",\n"spriteId": {')
        self.game.tileset("tsSheet", "sSpine", 4)
        for words, layer in (("its own ancestor", instances("I", instance("i", "oA", 0, 0))),
                             (["sSpine.yy", "Spine"], instances("I", instance("i", "oSpine", 0, 0))),
                             ("sGone.yy", instances("I", instance("i", "oLost", 0, 0))),
                             ("oGone.yy", instances("I", instance("i", "oGone", 0, 0))),
                             ("oDamaged.yy:3", instances("I", instance("i", "oDamaged", 0, 0))),
                             ("scaleX", instances("I", instance("i", "oLost", 0, 0, scale=("2", 1)))),
                             ("2x2 cells", tiles("I", "tsSheet", 2, 2, [-3, 1])),
                             ("2x2 cells", tiles("I", "tsSheet", 2, 2, [-5, 1])),
                             ("2x2 cells", tiles("I", "tsSheet", 2, 2, [4, 1, 1])),
                             ("limit", tiles("I", "tsSheet", 5000, 5000, [-25_000_000, 1]))):
            self.refused(words, "scene", self.room(layer), "--between", "layer:I", "level:bounds")
        self.refused("GameMaker 2.0 to 2.2", "scene", self.write("old/a.yyp", {"modelName": "GMProject"}), "--between", "a", "b")
        self.refused("GameMaker 1", "scene", self.write("older/a.project.gmx", "<assets/>")[:5], "--between", "a", "b")
        self.refused(".yyp", "scene", self.write("a/b/c/rAlone.yy", self.read(self.room())), "--between", "a", "b")
        self.refused("spritehit scene", self.room(), "coin.png")

    def test_no_room_quotes_options_that_lie_outside_the_project(self):
        for name in ("rA", "rB"):
            self.room(name=name)
        self.write("game/.git/HEAD", "")
        options = self.folder / "game/options/main/options_main.yy"
        options.unlink()
        options.symlink_to(self.folder / self.write("secret.txt", "hunter2"))
        result = self.run_command("scene", "game", "--between", "a", "b", "--jobs=1", status=2)
        self.assertEqual((result.stderr.count("outside the project"), "hunter" in result.stderr), (2, False))

    def test_a_missing_resource_is_no_error_until_it_is_selected(self):
        self.game.block("sCoin", 4, 4)
        self.game.object("oCoin", "sCoin")
        room = self.room(instances("I", instance("a", "oCoin", 0, 0), instance("b", "oGone", 0, 0)))
        self.assertEqual(self.covered(room, "oCoin", "pixels"), [16])


class Gate(GameMaker):
    def cave(self, name, *things):
        walls = [instance(f"wall{i}", kind, x, y, scale) for i, (kind, x, y, scale) in enumerate((
            ("oBrick", 0, 0, (20, 1)), ("oBrick", 0, 224, (20, 1)), ("oStone", 0, 16, (1, 13)), ("oStone", 304, 16, (1, 13))))]
        self.room(instances("Collision", *walls[:2]), instances("Things", *walls[2:], *things), name=name)

    def door(self, name, room, x, y):
        self.write(f"game/rooms/{name}/InstanceCreationCode_door.gml", f"target_room = {room}\ntarget_x = {x}\ntarget_y = {y};")
        return instance("door", "oWarp", 150, 100, hasCreationCode=True)

    def setUp(self):
        super().setUp()
        self.game.block("sBlock", 16, 16)
        self.game.block("sHero", 12, 20, box=(1, 14, 10, 19), origin=(6, 20))
        for name, sprite, parent in (("pSolid", None, None), ("oBrick", "sBlock", "pSolid"), ("oStone", "sBlock", "pSolid"),
                                     ("oPlayerA", "sHero", None), ("oWarp", "sBlock", None), ("oMusic", None, None)):
            self.game.object(name, sprite, parent)
        self.cave("rHall", instance("hero", "oPlayerA", 60, 60), instance("music", "oMusic", -32, 0), self.door("rHall", "rCave", 40, 60))
        self.cave("rCave", self.door("rCave", "rHall", 40, 60))

    def init(self):
        self.run_command("init", "game", status=0)
        return json.loads(self.read("game/spritehit.json"))["game"]

    def findings(self, status=1):
        return pick(self.records("check", "game", status=status), "rule", "file")

    def test_init_finds_the_family_of_walls_the_body_and_the_doors(self):
        game = self.init()
        self.assertEqual([game[key] for key in ("walls", "starts", "body", "scenery")],
                         ["shape:class:pSolid", "class:oPlayerA", "rect:10x6@-5,-6", "class:oMusic"])
        self.assertEqual(game["doors"], [{"a": "class:oWarp", "to": {"level": "target_room", "x": "target_x", "y": "target_y"}}])
        self.assertEqual(self.findings(status=0), [])

    def test_a_door_must_put_the_whole_body_down_clear_of_the_walls(self):
        self.init()
        self.door("rCave", "rHall", "\n18", "60; other.target_x = 99")
        self.assertIn("change target_x from 18 to 21", self.run_command("check", "game", status=1).stdout)
        self.door("rCave", "rGone", 40, 60)
        self.assertEqual(self.findings(), [("door", "game/rooms/rCave/rCave.yy")])

    def test_a_target_that_the_game_works_out_is_unchecked(self):
        self.init()
        for room, x in (("rHall", "START_X"), ("rHall", "x - 40"), ("global.home", 18), ("rHall\nif late == 1\ntarget_room = rGone", 18),
                        ("rHall; if (late) target_room = rGone;", 18), ("room", 18), ("rHall", "x"), ("rHall", "18\n + 40"),
                        ("rHall; var next = rHall; target_room = next", 18)):
            self.door("rCave", room, x, 60)
            summary, = self.records("check", "game", status=0)
            self.assertEqual(summary["not_checked"]["doors"], ["game/rooms/rCave/rCave.yy"], (room, x))

    def test_a_mask_that_is_off_its_art_is_found(self):
        self.init()
        self.game.block("sFar", 4, 4, origin=(-30, 0))
        self.game.object("oWarp", "sBlock", mask="sFar")
        self.assertEqual([rule for rule, _ in self.findings()], ["hit-box"] * 2)

    def test_solid_furniture_does_not_hide_a_tile_layer_of_walls(self):
        self.game.block("sSheet", 32, 16)
        self.game.tileset("tsWall", "sSheet", 16)
        self.game.object("oBench", "sBlock", variables={"is_solid": "True"})
        ring = tiles("Walls", "tsWall", 20, 15, [-21, 1, *[-18, 0, -2, 1] * 13, -19, 1])
        for name in ("rHall", "rCave"):
            self.room(instances("I", instance("hero", "oPlayerA", 60, 60), instance("bench", "oBench", 99, 99)), ring, name=name)
        self.assertEqual(self.init()["walls"], ["box:layer:Walls", "shape:is_solid=true"])

    def test_a_sprite_stands_for_its_images_in_a_folder_of_art(self):
        sprite = self.game.sprite("sBlank", [[[0] * 4] * 4] * 2)
        frame = sprite["frames"][0]["name"]
        self.write(f"game/sprites/sBlank/layers/{frame}/{frame}.png", self.read(self.png(sprite)))
        self.write("game/sprites/sBlank/gone.txt", "It sorts between the frames and their layers.")
        self.game.tileset("tsWall", "sBlock", 16)
        self.write("game/tilesets/tsWall/output_tileset.png", self.read(self.png(sprite)))
        self.assertEqual(pick(self.records("lint", "game", status=1), "source", "check"), [("game/sprites/sBlank/sBlank.yy", "empty")])
        layers = f"game/sprites/sBlank/layers/{frame}"
        self.write(f"{layers}/other.yy", "{}")
        self.assertEqual(pick(self.records("lint", layers, status=1), "source"), [f"{layers}/{frame}.png"])
        self.init()
        for chosen in ("game", "game/sprites/sBlank/sBlank.yy", self.png(sprite)):
            self.assertEqual(pick(self.records("check", chosen, status=0), "file", "rule"), [("game/sprites/sBlank/sBlank.yy", "empty")])
