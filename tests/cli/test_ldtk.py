"""Each thing in an LDtk level covers what the same sprite, typed, does."""

import json

import pngs
from harness import Case, pick

WORLD = "ldtk/world.ldtk"


class Ldtk(Case):
    def setUp(self):
        super().setUp()
        self.project = json.loads(self.read(WORLD))
        self.level = self.project["levels"][0]
        self.entities, self.ground = self.level["layerInstances"]

    def covers(self, glob, *keys):
        return self.covered(self.write(WORLD, self.project), glob, *keys)

    def test_names_and_groups(self):
        for glob, names in (("Mob & mood=angry", ["Hill/Entities/Mob.1"]), ("mob-1", ["Hill/Entities/Mob.0"]),
                            ("slope", ["Hill/Ground/4,1"]), ("tile:Tiles/2", ["Hill/Ground/4,1"]),
                            ("walls & */5,1", ["shape:Hill/Ground/5,1"]),
                            ("shape:actor & *0", ["shape:Hill/Entities/Mob.0"])):
            self.assertEqual(self.covers(glob, "a"), names, glob)
        self.assertEqual([len(self.covers(glob, "a")) for glob in ("Ground", "Ground=1")], [20, 19])
        self.assertEqual(self.covers("level:bounds", "pixels"), [256 * 128])

    def test_a_finding_can_be_found_and_an_unused_value_is_no_error(self):
        found, _ = self.records("scene", "ldtk", "--between", "Mob", "walls", status=1)
        self.assertEqual((found["level"], found["a_about"]), ("Hill", "iid mob-2"))
        self.assertIn('"iid": "mob-2"', "".join(self.read(WORLD).decode().split("\n")[found["line"]:][:6]))
        self.run_command("scene", WORLD, "--between", "Mob", "lava", "--between", "Mob", "slope", status=0)

    def test_tiles_are_mirrored_stacked_and_cut_to_the_level(self):
        self.ground.update(__pxTotalOffsetY=5, autoLayerTiles=[
            {"px": [240, 0], "src": [96, 0], "f": flips, "t": 3} for flips in (0, 1)])
        self.assertEqual(self.covers("Ground", "a"), ["Hill/Ground/7,0", "Hill/Ground/7,0+1"])
        self.assertEqual(self.covers("Ground"), self.typed("maps/tiles.png@240,5,crop=16x32+96+0",
                                                           "maps/tiles.png@240,5,crop=16x32+112+0,flip=x"))

    def test_a_tile_pivot_is_read_where_it_moves_nothing(self):
        before = self.covers("Ground")
        for definition in self.project["defs"]["layers"]:
            definition["tilePivotX"] = 0.5
        self.assertEqual(self.covers("Ground"), before)
        self.project["defs"]["tilesets"][0]["tileGridSize"] = 16
        self.refused("tile pivot", "scene", self.write(WORLD, self.project), "--between", "Mob", "Ground")

    def test_a_point_field_is_its_column_and_row(self):
        self.entities["entityInstances"][0]["fieldInstances"] = [
            {"__identifier": "home", "__value": {"cx": 3, "cy": 4}},
            {"__identifier": "path", "__value": [{"cx": 1, "cy": 2}, {"cx": 5, "cy": 0}]}]
        self.assertEqual(self.covers("home=3,4 & path=1,2,5,0", "a"), ["Hill/Entities/Mob.0"])

    def test_render_modes(self):
        art = [[(x * x + 3 * y) % 5 < 3 for x in range(6)] for y in range(4)]
        self.write("hero.png", pngs.from_mask(art))
        mob = self.entities["entityInstances"][0]
        mob.update(px=[0, 0], width=18, height=8, __pivot=[0, 1], __tile={"tilesetUid": 5, "x": 0, "y": 0, "w": 6, "h": 4})

        def sliced(at, size, count):
            return 0 if at < 1 else count - size + at if at >= size - 1 else 1 + (at - 1) % (count - 2)

        for mode, texel in (("Stretch", lambda x, y: (x // 3, y // 2)), ("FitInside", lambda x, y: (x // 2, y // 2)),
                            ("Cover", lambda x, y: (x // 3, (y + 4) // 3)), ("Repeat", lambda x, y: (x % 6, y % 4)),
                            ("FullSizeCropped", lambda x, y: (x, y - 4)),
                            ("NineSlice", lambda x, y: (sliced(x, 18, 6), sliced(y, 8, 4)))):
            self.project["defs"]["entities"][0].update(tileRenderMode=mode, nineSliceBorders=[1] * 4)
            self.write("drawn.png", pngs.from_mask([
                [u < 6 and v >= 0 and art[v][u] for u, v in (texel(x, y) for x in range(18))] for y in range(8)]))
            self.assertEqual(self.covers("mob-1"), self.typed("drawn.png@0,-8"), mode)

    def test_icons_count_as_boxes_and_a_background_is_placed(self):
        self.project["defs"]["tilesets"][1].update(embedAtlas="LdtkIcons", relPath=None)
        self.assertEqual(self.covers("mob-1"), self.typed("rect:50x50@23,14"))
        self.level.update(bgRelPath="../rock.png", __bgPos={"cropRect": [2, 0, 20.9, 30], "scale": [2, 1], "topLeftPx": [7, 8]})
        self.assertEqual(self.covers("background"), self.typed("rock.png@7,8,crop=20x30+2+0,scale=2:1"))

    def test_external_levels_and_worlds(self):
        file = self.write("ldtk/old/Hill.ldtkl", self.level)
        stub = {"identifier": "Hill", "uid": 6, "layerInstances": None, "externalRelPath": "old/Hill.ldtkl"}
        self.project["worlds"] = [{"identifier": "A", "levels": [stub]}, {"identifier": "B", "levels": []}]
        self.write(WORLD, self.project)
        for operands in ([WORLD], [file], [file, WORLD]):
            found = self.records("scene", *operands, "--between", "Mob", "walls", status=1)
            self.assertEqual(pick(found, "file", "level"), [(file, "A/Hill")])

    def test_what_is_not_read_is_refused_only_if_selected(self):
        self.project["defs"]["tilesets"][0]["relPath"] = "gone.png"
        self.assertEqual(len(self.covers("Mob")), 2)
        self.refused("gone.png", "scene", WORLD, "--between", "Mob", "Ground")
        self.ground["intGridCsv"].pop()
        self.refused(["Ground", "intGridCsv"], "scene", self.write(WORLD, self.project), "--between", "Mob", "Mob")
        self.refused("too old", "scene", self.write(WORLD, {**self.project, "jsonVersion": "0.7.2"}))
