"""Shapes, the choice of method, and why two sprites collide."""

import math

import pngs
from harness import Case, capped, pick


class Exact(Case):
    def test_typed_shapes_are_those_of_json(self):
        for typed, json in (("ellipse:9x4.5", {"ellipse": [9, 4.5]}), ("Capsule:4x9", {"capsule": [4, 9]}),
                            ("polygon:0:0/9:0/-3:7.5", {"polygon": [[0, 0], [9, 0], [-3, 7.5]]}),
                            ("polyline:2:1/2:9", {"polyline": [[2, 1], [2, 9]]})):
            self.write("s.json", {"sprites": [json, "rect:1x1@20,20"]})
            one, = pick(self.records(typed, "rect:1x1@20,20", "--measure", status=0), "gap")
            self.assertEqual(pick(self.records("scene", "s.json", "--measure", "--clearance=99",
                                               status=1), "gap"), [one])
        self.assertAlmostEqual(one, math.hypot(18, 11))
        for bad in ("polygon:0:0/1:1", "polyline:0:0", "polyline:0:0/1", "ellipse:3", "capsule:-1x2"):
            self.refused(bad, bad, "wall.png")

    def test_auto_takes_pixels_only_where_they_are_exact(self):
        for method, sprite in (("pixel", "ship.png@4,0,scale=2,rotate=90"), ("pixel", "rect:9x9"),
                               ("pixel", "polygon:0:0/4:0/4:4/0:4"), ("exact", "rect:9.5x9"),
                               ("exact", "ship.png@0.5,0"), ("exact", "ship.png@scale=0.5"),
                               ("pixel", "ship.png@velocity=1:2"), ("exact", "ship.png@accel=0:0.5")):
            records = self.records(sprite, "wall.png", "--steps=2", "--expect=any", status=0)
            self.assertEqual(pick(records, "method"), [method], sprite)

    def test_a_level_keeps_to_pixels_unless_drawing_could_lose_something(self):
        for method, attributes in (("pixel", 'x="0.3" width="9" height="9"'),
                                   ("exact", 'width="0.2" height="9"'),
                                   ("exact", 'width="9" height="9" rotation="5"')):
            self.write("m.tmx", f'<map tilewidth="1" tileheight="1"><objectgroup name="it"><object id="1" '
                                f'{attributes}/><object id="2" width="5" height="5"/></objectgroup></map>')
            records = self.records("scene", "m.tmx", "--between", "it", "it", status=1)
            self.assertEqual(pick(records, "method"), [method])

    def test_the_text_tells_of_faint_pixels(self):
        self.write("halo.png", pngs.encode([[(0, 0, 0, alpha) for alpha in (255, 11, 3, 0)]]))
        for x, threshold in ((1, 11), (2, 3)):
            pair = ("halo.png", f"rect:9x1@{x},0")
            self.assertIn(f"a threshold of {threshold} clears", self.run_command(*pair, status=1).stdout)
            self.run_command(*pair, f"--threshold={threshold}", status=0)
        self.assertNotIn("why", self.run_command("halo.png", "rect:9x1", status=1).stdout)

    def test_a_polygon_of_many_points_costs_only_what_is_near(self):
        coast = [[9000 * f(i * math.tau / 50_000) for f in (math.cos, math.sin)] for i in range(50_000)]
        coins = [{"group": "coin", "image": "coin.png", "x": x - 9.5, "y": y - 9.5} for x, y in coast[::10]]
        self.write("s.json", {"sprites": [{"name": "land", "polygon": coast}, *coins]})
        records = self.records("scene", "s.json", "--between", "coin", "land", status=1,
                               preexec_fn=capped(cpu_seconds=3))
        self.assertEqual(records[-1]["collisions"], 5000)
