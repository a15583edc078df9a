"""On random maps, a verdict depends on the level and the rule, and on nothing else."""

import math
import os
import random

from harness import Case, pick
from maps import box, level, outline, tile_layer

ROUNDS = int(os.environ.get("SPRITEHIT_ROUNDS", "60"))
REPORTS = (["--json"], ["-q"], ["--format=html"], ["--format=junit"], ["--picture=out.png", "--force"])


def random_ground(rng):
    rows = ["".join(rng.choices(".#3", (6, 3, 1), k=4)) for _ in range(3)]
    return tile_layer("ground", [*rows, "####"])


def random_place(rng):
    """Close to the edge of a cell, where verdicts change."""
    return [32 * rng.randint(1, 3) + rng.choice((0, 0, -1, -2, -3, -8, 1)) + rng.choice((0, 0, 0.25, 0.5, 0.75))
            for _ in "xy"]


def random_form(rng):
    """A function that writes one object at any place."""
    w, h = rng.choice((0.25, 2, 5, 9.5)), rng.choice((2, 5, 9.5))
    turn = rng.choice((30, 45, 90, 200))
    seam = rng.choice(("0,0 20,0", "0,0 0,20", "0,0 9,0 9,9"))
    return rng.choice((
        lambda x, y: box(x, y, w, h),
        lambda x, y: box(x, y, w, h, f'class="coin" rotation="{turn}"'),
        lambda x, y: box(x, y, 8, 8, 'class="coin" gid="3"'),
        lambda x, y: outline("polygon", x, y, f"0,0 12,{h} 12,{h + 0.25}"),
        lambda x, y: outline("polyline", x, y, seam)))


def random_level(rng):
    coins = [random_form(rng)(*random_place(rng)) for _ in range(rng.randint(1, 2))]
    return level(*coins, layers=random_ground(rng))


def random_options(rng):
    return rng.choice(([], ["--tolerance=1"], ["--tolerance=2.5"], ["--tolerance=4"], ["--clearance=2"],
                       ["--touching"], ["--clearance=1.5", "--tolerance=3"]))


class Verdicts(Case):
    def status(self, text, a, b, *options):
        return self.run_command("scene", self.write("l.tmx", text), "--between", a, b, *options,
                                status=(0, 1)).returncode

    def holds(self, check):
        """`check` returns the exit status, and the seeds must reach both."""
        seen = set()
        for seed in range(ROUNDS):
            with self.subTest(seed=seed):
                seen.add(check(random.Random(seed)))
        self.assertEqual(seen, {0, 1})

    def test_the_report_never_changes_the_status(self):
        def check(rng):
            text = random_level(rng)
            expect = rng.choice(("clear", "clear", "hit", "inside", "any"))
            rule = (*rng.sample(("coin", "ground"), 2), f"--expect={expect}", *random_options(rng))
            status = self.status(text, *rule)
            for report in REPORTS:
                self.assertEqual(self.status(text, *rule, *report), status, (rule, report, text))
            return status
        self.holds(check)

    def test_the_cells_may_come_first_under_clear(self):
        def check(rng):
            text, options = random_level(rng), random_options(rng)
            status = self.status(text, "coin", "ground", *options)
            self.assertEqual(self.status(text, "ground", "coin", *options), status, (options, text))
            return status
        self.holds(check)

    def test_tolerance_passes_if_some_whole_move_within_it_does(self):
        def check(rng):
            ground, form, (x, y) = random_ground(rng), random_form(rng), random_place(rng)
            tolerance = rng.choice((1, 1.5, 2, 3))
            moved = [form(x + dx, y + dy) for dx in range(-3, 4) for dy in range(-3, 4)
                     if math.hypot(dx, dy) <= tolerance]
            # The rule does not hold coins against each other, so one run tries every move.
            found = self.records("scene", self.write("moved.tmx", level(*moved, layers=ground)),
                                 "--between", "coin", "ground", status=(0, 1))
            is_stuck = len(set(pick(found, "thing"))) == len(moved)
            text = level(form(x, y), layers=ground)
            status = self.status(text, "coin", "ground", f"--tolerance={tolerance}")
            self.assertEqual(status, int(is_stuck), (tolerance, text))
            return status
        self.holds(check)


class Words(Case):
    def test_a_tolerance_is_told_after_what_it_tolerates(self):
        for expect, words in (("inside", "expect +it sticks out by 4 pixels, within the tolerance of 2\n"),
                              ("clear", "expect +within the tolerance of 2\n")):
            x = 17 if expect == "inside" else 19
            self.assertRegex(self.run_command(f"rect:4x4@{x},8", "rect:20x20", "--expect", expect, "--tolerance=2",
                                              status=0).stdout, words)
