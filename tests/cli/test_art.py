"""reach, outline and lint."""

import random

import pngs
from harness import Case, capped, pick
from maps import box, level


def distance(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def islands_of(pixels):
    left = set(pixels)
    while left:
        island = [left.pop()]
        for x, y in island:
            near = left & {(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}
            left -= near
            island += near
        yield set(island)


def faults(alphas, side, frames):
    """The manual's table, a pixel at a time."""
    sheet = list(islands_of(place for place, alpha in alphas.items() if alpha > 16))
    for frame in range(frames):
        solid = {place for place in alphas if place[0] // side == frame}
        firm = {place for place in solid if alphas[place] > 16}
        specks = [island for island in islands_of(firm) if len(island) <= 4]
        larger = firm.difference(*specks)
        found = {
            "halo": {a for a in solid - firm if all(distance(a, b) > 8 for b in firm)},
            "stray": {a for speck in specks for a in speck if len(firm) >= 100 and len(specks) <= 2
                      and all(distance(p, b) > 4 for p in speck for b in larger)},
            "bleed": {a for island in sheet for a in island & firm for other in range(frames)
                      if other != frame and 10 * sum(x // side == other for x, _ in island) >= 9 * len(island)}}
        found["stray"] -= found["bleed"]
        for check, pixels in found.items():
            if pixels:
                xs, ys = zip(*pixels)
                yield frame, check, len(pixels), {"x": min(xs) % side, "y": min(ys), "w": max(xs) - min(xs) + 1,
                                                  "h": max(ys) - min(ys) + 1}


class Art(Case):
    def draw(self, name, w, h, alphas):
        return self.write(name, pngs.encode([[(9, 9, 9, alphas.get((x, y), 0)) for x in range(w)] for y in range(h)]))

    def test_lint_follows_its_definitions(self):
        dice, seen = random.Random(17), set()
        for _ in range(60):
            alphas = {}
            for size, alpha in [(12, 255)] * 3 + [(2, 17), (1, 255), (2, 16), (1, 1)] * 2:
                left, top = dice.randrange(141 - size), dice.randrange(31 - size)
                alphas.update({(left + i % size, top + i // size): alpha for i in range(size * size)})
            wanted = list(faults(alphas, 70, 2))
            found = self.records("lint", self.draw("a.png", 140, 30, alphas), "--grid=70x30", status=int(bool(wanted)))
            self.assertEqual(pick(found, "frame", "check", "pixels", "bounds"), wanted)
            seen.update(pick(found, "check"))
        self.assertEqual(seen, {"halo", "stray", "bleed"})

    def test_lint_over_a_folder_with_a_baseline_in_every_format(self):
        self.draw("art/deep/none.png", 8, 4, {})
        self.draw("art/mist.png", 8, 4, {(1, 1): 9})
        self.assertEqual(pick(self.records("lint", "art", "--grid=4x4", status=1), "source", "check"),
                         [("art/deep/none.png", "empty"), ("art/mist.png", "halo")])
        for name in ("text", "csv", "github", "junit", "html"):
            self.assertIn("art/mist.png", self.run_command("lint", "art", "--format", name, status=1).stdout)
        self.run_command("lint", "art", "--ignore=empty", "--ignore=halo", status=0)
        self.refused("nothing", "lint", "art", *(f"--ignore={check}" for check in "empty halo stray bleed size opaque haze".split()))
        self.run_command("lint", "art", "--baseline=ok.jsonl", "--update-baseline", status=0)
        self.draw("art/mist.png", 8, 4, {(1, 1): 9, (2, 1): 9})
        self.assertEqual(pick(self.records("lint", "art", "--baseline=ok.jsonl", status=1), "pixels"), [2])

    def test_a_remainder_with_solid_pixels_is_told(self):
        for command in ("info", "outline"):
            self.assertIn("remainder", self.run_command(command, "wall.png", "--grid=16x60", status=0).stderr)
            self.assertEqual(self.run_command(command, "wall.png", "--grid=16x32", status=0).stderr, "")

    def test_an_outline_pastes_into_a_scene_and_holds_the_art(self):
        for shape in ("polygon", "hull", "rect", "circle"):
            outline, = self.records("outline", "hero.png", "--shape", shape, "--max-points=9", status=0)
            self.write("s.json", {"sprites": [{"name": "art", "image": "hero.png"}, *outline["shapes"]]})
            self.run_command("scene", "s.json", "--between", "art", "sprites*", "--expect=inside", status=0)
            typed = self.run_command("outline", "hero.png", "--shape", shape, status=0).stdout.split()[-1]
            self.run_command("hero.png", typed, "--expect=inside", status=0)

    def test_islands_get_their_own_polygons(self):
        outline, = self.records("outline", self.draw("a.png", 40, 40, {(0, 0): 255, (39, 20): 255, (3, 39): 255}), status=0)
        self.assertEqual((len(outline["shapes"]), outline["extra"]), (3, 0))

    def test_reach(self):
        self.assertEqual(pick(self.records("reach", "rect:2x3", "rect:4x1@10,1", status=0), "moves", "bounds", "x", "y"),
                         [(15, {"x": 9, "y": -1, "w": 5, "h": 3}, [[9, 13]], [])])
        self.assertEqual(pick(self.records("reach", "walk.png#1-2@grid=50x50", "wall.png", status=0), "a_frame"), [1, 2])
        self.refused("limit", "reach", "rect:30000x30000", "rect:1x1", preexec_fn=capped(100, 2))

    def test_reach_takes_several_targets(self):
        targets = ("rect:4x1@10,1", "rect:1x1@0,9")
        self.assertEqual(pick(self.records("reach", "rect:2x3", *targets, status=0), "b", "moves"), list(zip(targets, (15, 6))))
        self.assertRegex(self.run_command("reach", "rect:2x3", *targets, status=0).stdout, "(?s)".join(("", ".*".join(targets))))

    def test_small_stumbles(self):
        self.write("a.json", {"frames": {"idle": {"frame": {"x": 0, "y": 0, "w": 16, "h": 64}, "pivot": {"x": 0.5, "y": 1}}},
                              "meta": {"image": "wall.png", "frameTags": [{"name": "run", "from": 0, "to": 0}]}})
        self.assertEqual(pick(self.records("info", "a.json", status=0), "pivot"), [{"x": 8, "y": 64}])
        self.assertIn("pivot 8,64", self.run_command("info", "a.json", status=0).stdout)
        self.refused("#tag:run", "a.json#run", "ship.png")
        for topic, is_listed in (("sprites", False), ("scene", True)):
            self.assertEqual("stands" in self.run_command("help", topic, status=0).stdout, is_listed)

    def test_an_empty_frame_is_no_error(self):
        empty = self.draw("a.png", 4, 4, {})
        self.assertEqual(pick(self.records("reach", empty, "ship.png", status=0), "moves", "bounds"), [(0, None)])
        for shape in ("polygon", "circle"):
            self.assertEqual(pick(self.records("outline", empty, "--shape", shape, status=0), "shapes", "extra"), [([], 0)])

    def test_the_normal_on_a_floor_of_cells_points_up(self):
        found = self.records("scene", self.write("l.tmx", level(box(32, 25))), "--between", "coin", "ground", "--measure", status=1)
        self.assertEqual(pick(found, "normal", "centroid"), [({"x": 0, "y": -1}, {"x": 37, "y": 33.5})])

    def test_pictures_keep_the_layout_of_a_sheet_and_all_its_frames(self):
        self.assertEqual(self.run_command("info", "wall.png", "--grid=4x4", "--picture=p.png", status=0).stderr, "")
        rows = pngs.decode(self.read("p.png"))
        self.assertGreater(len(rows), 3 * len(rows[0]))
        shown = self.run_command("info", "wall.png", "--grid=4x4", "--show", "-q", status=0).stdout
        self.assertRegex(shown, r"\nframe 60 +frame 61 +frame 62 +frame 63")
