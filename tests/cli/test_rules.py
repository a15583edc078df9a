"""Rules on levels: layers as bodies, selectors, tolerance, and which files are checked."""

import random

from harness import Case, pick
from maps import FLOOR, box, level, properties, tile_layer


class Rules(Case):
    def check(self, content, *arguments, status, **rule):
        self.write("rules.json", {"rules": [{"a": "coin", "b": "ground", **rule}]})
        return self.records("scene", self.write("l.tmx", content), "--rules=rules.json", *arguments,
                            status=status)

    def selected(self, content, glob):
        return self.covered(self.write("l.tmx", content), glob, "a")

    def test_a_layer_is_the_union_of_its_cells(self):
        dice = random.Random(14)
        for _ in range(25):
            rows = ["".join(dice.choice("#.") for _ in range(4)) for _ in range(2)] + ["#..."]
            x, y, w, h = (dice.randrange(low, high) for low, high in ((0, 90), (0, 60), (1, 50), (1, 50)))

            def cells(dx=0, dy=0):
                areas = [max(0, min(x + dx + w, 32 * c + 32) - max(x + dx, 32 * c)) *
                         max(0, min(y + dy + h, 32 * r + 32) - max(y + dy, 32 * r))
                         for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "#"]
                return [area for area in areas if area]

            content = level(box(x, y, w, h), layers=tile_layer("ground", rows))
            found = self.check(content, "--measure", status=int(bool(cells())))
            self.check(content, expect="inside", status=int(sum(cells()) != w * h))
            self.assertEqual(pick(found, "pixels", "cells"), [(sum(cells()), len(cells()))] * bool(cells()))
            free = [(i * i + j * j, j, i) for i in range(-x, 129 - x - w) for j in range(-y, 97 - y - h)
                    if not cells(i, j)] if cells() else []
            if free:
                _, dy, dx = min(free)
                self.assertEqual(pick(found, "push"), [{"x": dx, "y": dy}])

    def test_inside_joins_layers_and_clear_does_not(self):
        content = level(box(27, 5), layers=tile_layer("a", ["#."]) + tile_layer("b", [".#"]))
        self.check(content, b="?", expect="inside", status=0)
        self.assertEqual(pick(self.check(content, b="?", status=1), "b"), ["a/0,0", "b/1,0"])

    def test_tolerance_is_a_depth(self):
        self.check(level(box(27, 25)), tolerance=3, status=0)
        self.check(level(box(27, 26)), tolerance=3, status=1)
        self.check(level(box(27, 21)), tolerance=9, clearance=2, status=1)
        record, = self.records("rect:9x9", "rect:9x9@7,0", "--tolerance=2", status=0)
        self.assertEqual((record["collide"], record["ok"]), (True, True))

    def test_a_miss_says_where_and_how_far(self):
        miss, _ = self.check(level(box(40, 5)), "--measure", expect="hit", status=1)
        self.assertEqual([miss[key] for key in ("box", "b", "gap")],
                         [{"x": 40, "y": 5, "w": 10, "h": 10}, "ground/1,1", 17])
        self.assertEqual(pick(self.check(level(box(40, 5)), "--all", status=0), "collide"), [False])

    def test_points_and_lines_collide(self):
        self.check(level(box(40, 40, 0, 0)), status=1)
        self.check(level(box(40, 40, 9, 0)), status=1)
        wall = '<object name="wall" x="0" y="5"><polyline points="0,0 99,0"/></object>'
        self.check(level(box(9, 0), wall), b="wall", status=1)
        self.check(level(box(9, 5), wall), b="wall", status=0)

    def test_a_rule_does_not_switch_itself_off(self):
        self.write("good.tmx", level(box(0, 0)))
        renamed = level(box(0, 40), layers=tile_layer("grounds", FLOOR))
        for optional in (False, "a"):
            error, _ = self.check(renamed, "good.tmx", optional=optional, status=2)
            self.assertIn("'grounds'", error["message"])
        self.assertEqual(self.check(renamed, optional=True, status=0)[-1]["skipped"], 1)
        self.check(level(box(0, 40), layers=tile_layer("ground", ["...."])), "good.tmx", status=0)
        self.check(level(), status=2)
        self.check(level(), optional="a", status=0)
        self.check(level(), "--optional=a", status=0)

    def test_selectors(self):
        content = level(
            box(0, 0, more='class="enemy"', inside=properties(kind="bat")),
            box(0, 0, more='class="enemy" name="ground"'), box(0, 0, more='name="R&amp;D"'),
            box(0, 32, 32, 32, more='gid="4"'),
            layers=tile_layer("ground", ["2", "4"], properties(kind="rock"), 'class="solid"'))
        cells = ["ground/0,0", "ground/0,1"]
        for glob, names in (("enemy & !kind=bat", ["things/2"]), ("kind=*", [*cells, "things/1"]),
                            ("layer:ground", cells), ("name:ground", ["things/2"]), ("solid", cells),
                            ("class:ENEMY", ["things/1", "things/2"]),
                            ("R&D", ["things/3"]), ("tile:tiles/3", ["ground/0,1", "things/4"]),
                            ("!things & !added", cells), ("level:bounds", ["level:bounds"])):
            self.assertEqual(self.selected(content, glob), names, glob)
        for glob in ("enemy &", "& enemy", "=bat", "!"):
            self.assertIn("rules[0]", self.check(content, a=glob, status=2)[0]["message"])

    def test_collision_shapes_and_animations_of_tiles(self):
        tileset = ('name="t" tilewidth="32" tileheight="32"><image source="maps/tiles.png"/>'
                   f'<tile id="1"><objectgroup>{box(0, 24, 32, 8, "")}</objectgroup></tile><tile id="3">'
                   '<animation><frame tileid="3" duration="9"/><frame tileid="1" duration="9"/></animation></tile>')
        content = level(box(0, 50), tileset=tileset)
        self.assertEqual(pick(self.check(content, b="shape:ground", status=1), "b", "pixels"),
                         [("shape:ground/0,1", 40)])
        content = level(box(0, 0, 32, 32), tileset=tileset, layers=tile_layer("ground", ["4"]))
        self.assertEqual(pick(self.check(content, status=1), "pixels"), [1024])

    def test_the_class_of_a_template_wins_over_that_of_a_tile(self):
        self.write("t.tx", '<template><object class="coin" width="32" height="32"/></template>')
        self.assertEqual(self.selected(level('<object id="7" template="t.tx" gid="4" y="32"/>'), "coin"),
                         ["things/7"])

    def test_folders_and_worlds(self):
        buried = level(box(0, 40), tileset='source="../maps/tiles.tsx">')
        for name in ("w/b.tmx", "w/a.tmx", "w/.old/c.tmx"):
            self.write(name, buried)
        self.write("w/other.json", {"any": "thing"})
        self.write("w/all.world", {"type": "world", "maps": [{"fileName": "b.tmx", "x": 0, "y": 0}]})
        for operands, files in ((["w"], "ab"), (["w/all.world"], "b"),
                                (["w/b.tmx", "w", "w/all.world", "maps/tiles.tsx"], "ba")):
            found = self.records("scene", *operands, "--between", "coin", "ground", status=1)
            self.assertEqual(pick(found, "file"), [f"w/{name}.tmx" for name in files])
        self.refused("no level", "scene", "formats", "--between", "coin", "ground")

    def test_a_row_asks_its_own_question_and_keeps_its_meta(self):
        row = '{"a": "rect:9x9", "b": "rect:9x9@7,0", "meta": {"id": [1]}%s}\n'
        found = self.records("batch", "--input=jsonl", stdin=row % "" + row % ', "tolerance": 2', status=1)
        self.assertEqual(pick(found, "ok", "meta"), [(False, {"id": [1]}), (True, {"id": [1]})])

    def test_lists_of_frames(self):
        found = self.records("walk.png#0,2-3@0,0,grid=50x50", "rect:99x99", status=1)
        self.assertEqual(pick(found, "a_frame"), [0, 2, 3])
