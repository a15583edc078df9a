"""On random maps, advice mends the finding, and is the shortest that does so within the map."""

import random

from harness import Case, pick
from maps import box, level, tile_layer
from test_verdicts import ROUNDS

WIDTH, HEIGHT = 128, 96


class Layout:
    """Solid cells and one box, at whole pixels so that the reference is exact."""

    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        rows = ["".join(rng.choices(".#", k=4)) for _ in range(2)] + ["#" + "".join(rng.choices(".#", k=3))]
        self.ground = tile_layer("ground", rows)
        self.cells = [(32 * c, 32 * r) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "#"]
        self.w, self.h = rng.choice((3, 10, 32, 40)), rng.choice((3, 10, 32, 40))
        self.x, self.y = rng.randint(0, WIDTH - self.w), rng.randint(0, HEIGHT - self.h)

    def text(self, dx=0, dy=0):
        return level(box(self.x + dx, self.y + dy, self.w, self.h), layers=self.ground)

    def shared(self, dx, dy):
        """The width and height shared with each cell; a gap is negative."""
        x, y = self.x + dx, self.y + dy
        return ((min(x + self.w, cx + 32) - max(x, cx), min(y + self.h, cy + 32) - max(y, cy))
                for cx, cy in self.cells)

    def is_clear(self, dx, dy, clearance=0):
        return not any((w > 0 and h > 0) or min(w, 0) ** 2 + min(h, 0) ** 2 < clearance ** 2
                       for w, h in self.shared(dx, dy))

    def is_inside(self, dx, dy):
        return sum(w * h for w, h in self.shared(dx, dy) if w > 0 and h > 0) == self.w * self.h

    def stands(self, dy):
        return self.is_clear(0, dy) and not self.is_clear(0, dy + 1)

    def drops(self):
        return range(-self.y, HEIGHT - self.h - self.y + 1)

    def moves(self):
        return [(dx, dy) for dx in range(-self.x, WIDTH - self.w - self.x + 1) for dy in self.drops()]


def squared(move):
    return move[0] ** 2 + move[1] ** 2


class Advice(Case):
    def findings(self, text, *rule, status=(0, 1)):
        return self.records("scene", self.write("l.tmx", text), "--measure", "--between", *rule, status=status)[:-1]

    def pushes_work(self, passes, *rule, pushes=None):
        applied = 0
        for seed in range(ROUNDS):
            layout = Layout(seed)
            with self.subTest(seed=seed):
                best = next((move for move in sorted(layout.moves(), key=squared) if passes(layout, *move)), None)
                found = self.findings(layout.text(), *rule, status=int(not passes(layout, 0, 0)))
                for record in found:
                    push = record.get("push") and (record["push"]["x"], record["push"]["y"])
                    if best:
                        self.assertIsNotNone(push, record)
                        self.assertTrue(push in layout.moves(), record)
                        self.assertEqual(squared(push), squared(best), (record, best))
                    if push:
                        self.assertEqual(record.get("pushes"), pushes)
                        self.findings(layout.text(*push), *rule, status=0)
                        applied += 1
        self.assertGreater(applied, 0)

    def test_a_push_clears(self):
        self.pushes_work(Layout.is_clear, "coin", "ground")

    def test_a_push_makes_good_the_clearance(self):
        self.pushes_work(lambda layout, *move: layout.is_clear(*move, 3), "coin", "ground", "--clearance=3")

    def test_a_push_leaves_a_map_that_has_no_room(self):
        text = level(box(60, 31, 3, 32), layers=tile_layer("ground", ["####", "##..", "####"]))
        self.assertEqual(pick(self.findings(text, "coin", "ground", "--clearance=3"), "push"), [{"x": 0, "y": -66}])

    def test_a_push_brings_inside(self):
        self.pushes_work(Layout.is_inside, "coin", "ground", "--expect=inside")

    def test_a_push_moves_the_thing_and_never_a_cell(self):
        self.pushes_work(Layout.is_clear, "ground", "coin", pushes="b")

    def test_stands_and_its_drop(self):
        seen = set()
        for seed in range(2 * ROUNDS):
            layout = Layout(seed)
            up, down = layout.rng.choice((0, 0, 4, 20)), layout.rng.choice((0, 0, 4, 20))
            rule = ("coin", "ground", "--expect=stands")
            with self.subTest(seed=seed, up=up, down=down):
                found = self.findings(layout.text(), *rule, f"--tolerance={up}", f"--clearance={down}")
                if any(map(layout.stands, range(0, down + 1) if layout.is_clear(0, 0) else range(-up, 0))):
                    self.assertEqual(found, [])
                    seen.add("stands")
                    continue
                drop = min(filter(layout.stands, layout.drops()), key=lambda dy: (abs(dy), -dy), default=None)
                self.assertEqual(pick(found, "type", "drop"), [("miss", drop)])
                if drop is None:
                    seen.add("nowhere")
                else:
                    self.findings(layout.text(0, drop), *rule, status=0)
                    seen.add("drops")
        self.assertEqual(seen, {"stands", "nowhere", "drops"})


class Directions(Case):
    def test_a_thing_never_stands_by_moving_through_the_ground(self):
        def stands(y, option, status):
            file = self.write("l.tmx", level(box(0, y, 4, 4), box(0, 20, 32, 2, 'class="ledge"'), layers=""))
            self.run_command("scene", file, "--between", "coin", "ledge", "--expect=stands", option, status=status)
        stands(22, "--tolerance=9", 1)
        stands(19, "--tolerance=3", 0)
        stands(13, "--clearance=3", 0)
        self.write("l.tmx", level(box(0, 19, 4, 4), box(0, 20, 32, 1, 'class="ledge"'), box(0, 26, 32, 2, 'class="ledge"'), layers=""))
        self.run_command("scene", "l.tmx", "--between", "coin", "ledge", "--expect=stands", "--clearance=5", status=1)

    def test_the_push_of_a_pair_brings_it_inside(self):
        def push(a, *more):
            return self.records(a, "rect:10x10", "--expect=inside", "--measure", *more, status=(0, 1))[0]["push"]
        self.assertEqual(push("rect:4x4@-3,9"), {"x": 3, "y": -3})
        self.assertEqual(push("rect:4x4@40,2"), {"x": -34, "y": 0})
        self.assertEqual(push("rect:12x4@-9,2", "--tolerance=1"), {"x": 8, "y": 0})
        self.assertIsNone(push("rect:12x4@-9,2"))
        self.assertIsNone(push("rect:4x4@2,2"))
