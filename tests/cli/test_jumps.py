"""Walks with gravity, the check `trap`, and how `init` learns a jump."""

import json
import math
import random

import slips
from harness import Case, pick
from maps import box, room, tile_layer

CELL, BODY = 32, (12, 14)
WALK = {"a": "coin", "b": "walls", "expect": "reachable", "from": "start", "as": "rect:12x14", "jump": {"height": 64, "distance": 128}}


def thing(kind, x, y):
    """It stands on the bottom of its cell."""
    return box(CELL * x + 10, CELL * y + 18, *BODY, f'class="{kind}"')


def level(rows, *things):
    """S is the start, o a coin and G the goal. = is a plank, H a ladder and ^ spikes."""
    found = [thing({"S": "start", "o": "coin", "G": "goal"}[sign], x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign in "SoG"]
    def only(sign):
        return ["".join("#" if each == sign else "." for each in row) for row in rows]
    layers = "".join(tile_layer(name, only(sign)) for name, sign in (("planks", "="), ("ladder", "H"), ("spikes", "^")))
    return room(only("#"), *found, *things, inside=layers)


def ledge(cells, *more):
    """The coin lies on a ledge of so many cells."""
    return ["." * 8] * (6 - cells) + ["......o."] + [".....###"] * (cells - 1) + ["S....###", "#" * 8, *more]


class Rules(Case):
    def found(self, rows, *fields, things=(), **keys):
        self.write("rules.json", {"rules": [{**WALK, **keys}]})
        return pick(self.records("scene", self.write("a.tmx", level(rows, *things)), "--rules=rules.json", status=(0, 1)), *fields or ["type"])

    def test_heights_are_exact_and_a_miss_says_what_it_needs(self):
        self.assertEqual([self.found(ledge(3), "needs", jump={"height": height, "distance": 64}) for height in (96, 95, 10)], [[], [96], [96]])
        self.assertIn("needs a jump of 96 px (614 far), and the body jumps 10", self.run_command("scene", "a.tmx", "--rules=rules.json", status=1).stdout)
        self.assertEqual(self.found(["...###", "S..#o#", "######"], "needs"), [None])

    def test_distances_are_right_to_a_tenth(self):
        gap = ["S......o", "##....##"]
        limit = 4 * CELL - BODY[0] + 1
        self.assertEqual([self.found(gap, jump={"height": 64, "distance": distance}) for distance in (limit, int(limit / 1.1) - 2)], [[], ["miss"]])

    def test_platforms_ladders_and_springs_lift_and_hazards_kill(self):
        def with_sign(sign, *places):
            return ["".join(sign if (x, y) in places else each for x, each in enumerate(row)) for y, row in enumerate(ledge(4))]
        self.assertEqual(self.found(ledge(4)), ["miss"])
        self.assertEqual(self.found(with_sign("=", (3, 5)), platforms="planks"), [])
        self.assertEqual(self.found(with_sign("H", (4, 4), (4, 5), (4, 6)), climbs="ladder"), [])
        spring = [thing("spring", 3, 6)]
        self.assertEqual([self.found(ledge(4), things=spring, climbs={"a": "spring", "within": within}) for within in (55, 45)], [[], ["miss"]])
        self.assertEqual([self.found(["S." + "^" * count + ".o", "#" * (count + 4)], hazards="spikes") for count in (2, 5)], [[], ["miss"]])

    def test_it_may_rise_above_the_level_but_the_edges_are_no_ground(self):
        self.assertEqual(self.found(["S#o", "###"]), [])
        self.assertEqual(self.found(["S..o", "...#"], "why"), ["no ground"])

    def test_traps(self):
        def traps(*pit):
            return self.found(["S...o", "##.##", "##.##", *pit], "type", "box", expect="escapable", hazards="spikes")
        self.assertEqual(traps("##.##", "#####"), [("trap", {"x": 64, "y": 114, "w": 32, "h": 14})])
        self.assertEqual([traps("#####"), traps("##.##"), traps("##.##", "##^##")], [[], [], []])

    def test_a_pocket_needs_somewhere_to_stand_and_a_leak_a_jump_that_gets_there(self):
        self.assertEqual([self.found(ledge(cells), a="level:bounds", expect="connected") for cells in (2, 3)], [[], ["pocket"]])
        def shaft(cells):
            return ["####", *["#..."] * 2, *["#..#"] * (cells - 1), "#S.#", "####"]
        self.assertEqual([self.found(shaft(cells), a="level:bounds", expect="enclosed") for cells in (2, 3)], [["leak"], []])

    def test_what_makes_no_sense_is_refused(self):
        self.write("a.tmx", level(ledge(1)))
        walk = ["scene", "a.tmx", "--between", "coin", "walls", "--expect=reachable", "--as=rect:9x9"]
        for words, option in (("distance", "--jump=height=9"), ("from 1 to", "--jump=height=0,distance=9"), ("from 1 to", "--jump=height=9,distance=1e9"),
                              ("height=48", "--jump=48"), ("needs a jump", "--expect=escapable"), ("needs a jump", "--climbs=ladder"),
                              ("jump", "--as=rect:9x9@0,0,accel=0:1")):
            self.refused(words, *walk, option)


class Platformer:
    """A plain game, which moves its player frame by frame, one axis after the other."""

    def __init__(self, rows, height, distance, speed):
        self.rows, self.speed = rows, speed
        frames_to_the_top = distance / 2 / speed
        self.take_off, self.gravity = 2 * height / frames_to_the_top, 2 * height / frames_to_the_top ** 2
        self.x, self.y, self.fall = CELL + 10.0, CELL * (len(rows) - 2) + 18.0, 0.0

    def meets(self, x, y, sign, height=BODY[1]):
        x, y = round(x), round(y)
        return any(0 <= row < len(self.rows) and self.rows[row][column] == sign
                   for row in {y // CELL, (y + height - 1) // CELL} for column in {x // CELL, (x + BODY[0] - 1) // CELL})

    def stands(self):
        feet = round(self.y) + BODY[1]
        return self.meets(self.x, self.y + 1, "#") or (feet % CELL == 0 and self.meets(self.x, feet, "=", 1) and not self.meets(self.x, feet - 1, "=", 1))

    def step(self, run, holds_jump):
        if self.stands() and self.fall >= 0:
            self.y, self.fall = round(self.y), -self.take_off * holds_jump
        elif not holds_jump:
            self.fall = max(self.fall, 0)
        if not self.meets(self.x + run * self.speed, self.y, "#"):
            self.x += run * self.speed
        before, self.fall = self.fall, min(self.fall + self.gravity, self.take_off)
        move = (before + self.fall) / 2
        for _ in range(parts := math.ceil(abs(move) * 2)):
            if self.stands() if move > 0 else self.meets(self.x, self.y + move / parts, "#"):
                self.fall = 0
                break
            self.y += move / parts


class Play(Case):
    def test_random_play_never_gets_where_the_model_says_it_cannot(self):
        misses = 0
        for seed in range(12):
            chance = random.Random(seed)
            rows = ["#" + "".join(chance.choices(".#=", (80, 15, 5), k=14)) + "#" for _ in range(9)]
            rows = ["#" * 16, *rows, "#S" + rows[0][2:], "#" * 16]
            height, distance = chance.randint(20, 110), chance.randint(30, 170)
            places = set()
            for _ in range(12):
                game = Platformer(rows, height, distance, speed=1)
                for _ in range(60):
                    keys = chance.choice((-1, 1, 1, 0)), chance.random() < 0.7
                    for _ in range(chance.randint(3, 70)):
                        game.step(*keys)
                        places.add((round(game.x), round(game.y)))
            corners = [(x + dx, y + dy) for x, y in chance.sample(sorted(places), min(600, len(places))) for dx, dy in ((0, 0), (BODY[0] - 1, 0))]
            decoys = [box(CELL * x + 16, CELL * y + 1, 1, 1, 'class="decoy"') for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == "."]
            self.write("a.tmx", level(rows, *(box(x, y, 1, 1) for x, y in corners), *decoys))
            walk = {**WALK, "jump": {"height": height, "distance": distance}, "platforms": "planks"}
            self.write("rules.json", {"rules": [{**walk, "name": "played"}, {**walk, "name": "decoys", "a": "decoy"}]})
            found = pick(self.records("scene", "a.tmx", "--rules=rules.json", status=(0, 1)), "rule", "box")
            self.assertEqual([place for rule, place in found if rule == "played"], [], (seed, height, distance))
            misses += len(found)
        self.assertGreater(misses, 200)


GAME = {"walls": "box:layer:walls", "starts": "start", "goals": "goal", "body": "rect:12x14"}


def course(cells, *things):
    rows = [row.replace("o", "G") for row in ledge(cells)]
    return level(["#" + row + "#" for row in ["." * 8] * 5 + rows], *(things or [thing("coin", 2, 11)]))


class Game(Case):
    def check(self, text, **jump):
        slips.save(self.folder, {"a.tmx": text}, {**GAME, "jump": {"height": 64, "distance": 128, **jump}}, {})
        return pick(self.records("check", status=(0, 1)), "rule", "severity", "message")

    def test_one_ledge_is_one_finding_and_names_the_goal(self):
        coins = [thing("coin", x, 8) for x in (6, 8)]
        (rule, _, message), = self.check(course(3, *coins))
        self.assertRegex(f"{rule} {message}", r"unreachable goal \d .* needs a jump of 96 px .* the player jumps 64")

    def test_what_a_somewhat_larger_jump_would_mend_only_warns_while_the_jump_is_learnt(self):
        pit = level(["#S...G#", *["###.###"] * 3, "#######"])
        for text, rule in ((course(3), "unreachable"), (pit, "trap")):
            self.assertEqual([[found[:2] for found in self.check(text, height=height, learnt=True)] for height in (64, 63)], [[(rule, "warning")], [(rule, "error")]])

    def test_an_exit_that_is_in_doubt_hides_no_trap(self):
        text = level(["#.....G#", *["#.....##"] * 2, "#S....##", *["###.####"] * 5, "########"])
        self.assertEqual([found[:2] for found in self.check(text, learnt=True)], [("trap", "error"), ("unreachable", "warning")])

    def test_what_was_accepted_as_too_high_is_new_once_it_is_walled_in(self):
        rows = ["########", "#.....G#", *["#.....##"] * 2, "#S....##", "########"]
        self.check(level(rows))
        self.run_command("check", "--update-baseline", status=0)
        self.assertEqual([len(self.check(level([rows[0], top, *rows[2:]]))) for top in ("##....G#", "#....#G#")], [0, 1])

    def learns(self, *levels, options=()):
        for number, text in enumerate(levels):
            self.write(f"game/{number}.tmx", text.replace("maps/", "../maps/"))
        self.run_command("init", "game", "--force", *options, status=0)
        game = json.loads(self.read("game/spritehit.json"))["game"]
        return game.get("jump"), game.get("climbs")

    def test_init_learns_the_least_jump_that_finishes_nine_levels_in_ten(self):
        self.assertEqual(self.learns(*[course(2)] * 9, course(4)), ({"height": 71, "distance": 107, "learnt": True}, None))
        self.assertEqual(self.learns(options=["--jump=height=99,distance=50"]), ({"height": 99, "distance": 50}, None))

    def test_init_finds_ladders_springs_and_lifts(self):
        helpers = [thing(kind, 4, 11) for kind in ("rope", "spring", "moving platform")]
        self.assertEqual(self.learns(course(1, *helpers), course(1))[1],
                         ["class:rope", {"a": "class:spring", "within": 160}, {"a": "class:moving platform", "within": 96}])

    def test_init_tries_wall_jumps_last(self):
        tower = level(["#..G#", *["#..##"] * 9, "#So.#", "#####"])
        self.assertEqual(self.learns(tower, tower)[1], [{"a": "box:layer:walls", "within": 1}])

    def test_init_writes_no_jump_for_a_view_from_above_or_if_none_will_do(self):
        above = level(["#####", "#o.o#", "#S.G#", "#o.o#", "#####"]).replace('y="50"', 'y="32"')
        chasm = level(["So" + "." * 40 + "G", "##" + "." * 40 + "#"])
        self.assertEqual([self.learns(text, text) for text in (above, chasm)], [(None, None)] * 2)
