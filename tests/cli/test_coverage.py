"""A run says how much it checked, and does not pass over what it did not."""

import math

from harness import Case, capped, pick
from maps import box, level, outline, tile_layer

RULE = ("--between", "coin", "ground")
FORMATS = ("text", "html", "junit")
CRATE = box(100, 5, more='class="crate"')


class Counts(Case):
    def setUp(self):
        super().setUp()
        for name, things in (("one", [box(5, 5), box(50, 5), CRATE]), ("two", [box(5, 5)]), ("bare", [])):
            self.write(f"game/{name}.tmx", level(*things, tileset='source="../maps/tiles.tsx">'))
        self.write("game/all.world", {"maps": [{"fileName": "bare.tmx", "x": 0, "y": 0}]})

    def rules(self, *rules):
        return "--rules=" + self.write("rules.json", {"rules": [{"a": "coin", "b": "ground", **rule} for rule in rules]})

    def report(self, form, *arguments):
        return self.run_command("scene", *arguments, "--format", form, status=0).stdout

    def test_each_rule_in_order_in_every_format(self):
        arguments = ("game", self.rules({"name": "coins"}, {"name": "boxes", "a": "crate"}))
        self.assertEqual(self.records("scene", *arguments, status=0)[-1]["rules"], [
            {"name": "coins", "things": 3, "levels": 2, "unchecked": 0},
            {"name": "boxes", "things": 1, "levels": 1, "unchecked": 0}])
        for form in FORMATS:
            self.assertRegex(self.report(form, *arguments),
                             r"(?s)coins(: |</th><td>)checked 3 things in 2 levels[^\n]*bare.tmx.*"
                             r"boxes(: |</th><td>)checked 1 thing in 1 level[^\n]*bare.tmx[^\n<]*two.tmx")

    def test_a_thing_with_no_shape_is_unchecked(self):
        file = self.write("l.tmx", level(box(5, 5), box(50, 32, 32, 32, 'gid="2" class="coin"')))
        arguments = (file, "--between", "shape:coin", "ground")
        rule, = self.records("scene", *arguments, status=0)[-1]["rules"]
        self.assertEqual((rule["things"], rule["unchecked"]), (1, 1))
        for form in FORMATS:
            self.assertRegex(self.report(form, *arguments), r"checked 1 thing in 1 level[^\n<]*\b1\b")

    def test_a_run_that_compared_nothing_says_skipped(self):
        for form, word in (("text", "\nskipped "), ("html", "<h1>Skipped"), ("junit", "<skipped")):
            report = self.report(form, "game/bare.tmx", *RULE, "--optional=a")
            self.assertIn(word, report)
            self.assertNotRegex(report, r"(?m)^passed|<h1>Passed")

    def test_optional_a_excuses_only_levels_that_were_named(self):
        rules = self.rules({}, {"a": "ghost", "optional": "a"})
        self.run_command("scene", "game/one.tmx", "game/two.tmx", rules, status=0)
        self.refused("ghost", "scene", "game", rules)
        self.refused("ghost", "scene", "game/one.tmx", "game/all.world", rules)
        self.run_command("scene", "game", self.rules({}, {"a": "ghost", "optional": True}), status=0)

    def test_over_a_folder_or_world_some_rule_must_compare_something(self):
        rules = self.rules({"a": "ghost", "optional": True})
        self.run_command("scene", "game/one.tmx", rules, status=0)
        for path in ("game", "game/all.world"):
            for form in (*FORMATS, "json"):
                self.assertIn("nothing", self.run_command("scene", path, rules, "--format", form, status=2).stderr)

    def test_optional_lists_what_a_level_may_lack(self):
        rule = {"b": ["ground", "crate"], "optional": ["crate"]}
        self.assertEqual(self.records("scene", "game", self.rules(rule), status=0)[-1]["rules"][0]["things"], 3)
        self.refused(["two.tmx", "crate"], "scene", "game", self.rules({**rule, "optional": ["ground"]}))
        self.refused("barrel", "scene", "game", self.rules({**rule, "optional": ["crate", "barrel"]}))
        self.write("game/two.tmx", level(box(5, 40), tileset='source="../maps/tiles.tsx">'))
        self.assertEqual(pick(self.records("scene", "game", self.rules(rule), status=1), "file"), ["game/two.tmx"])


class Overlaps(Case):
    def check(self, *things, rule=RULE, options=(), status, **layers):
        return self.records("scene", self.write("l.tmx", level(*things, **layers)), *rule, *options,
                            status=status, preexec_fn=capped(cpu_seconds=1))

    def test_what_no_move_of_a_pixel_undoes_is_a_collision(self):
        for thing in (box(5.6, 40, 0.3, 10), box(5.1, 40.1, 0.2, 0.2), box(5.6, 28, 0.3, 5.4),
                      outline("polygon", 5, 40.1, "0,0 20,0 20,0.2"), outline("polyline", 5, 64, "0,0 70,0"),
                      outline("polygon", 5, 40, "0,0 20,20 20,20.2"),
                      outline("polygon", 5, 10, "0,0 20,0 20,5 0.2,5 0.2,40 0,40"),
                      outline("polyline", 32, 40, "0,0 0,40"), box(32, 64, 0, 0, inside="<point/>")):
            with self.subTest(thing):
                self.check(thing, status=1)
        self.check(box(5, 22.4), status=0)

    def test_tolerance_moves_the_thing_and_never_a_cell(self):
        for rule in (RULE, ("--between", "ground", "coin")):
            for y, status in ((26, 0), (27, 1), (60, 1)):
                self.check(box(27, y), rule=rule, options=["--tolerance=4"], status=status)
            self.check(box(31, 63, 2, 2), rule=rule, options=["--tolerance=4"], status=1)

    def test_among_the_same_things_both_must_be_able_to_move(self):
        among = {"rule": ("--between", "coin", "coin"), "options": ["--tolerance=2"]}
        self.check(box(0, 0), box(8, 0), **among, status=0)
        for row in ((0, 8, 18), (18, 8, 0), (8, 0, 18)):
            self.check(*(box(x, 0) for x in row), **among, status=1)

    def test_tolerance_excuses_nothing_under_a_clearance(self):
        for y in (21, 23):
            self.check(box(5, y), options=["--tolerance=9", "--clearance=2"], status=1)

    def test_an_unrelated_turned_object_changes_no_verdict(self):
        rule = ("--between", "coin", "solid")
        wall = box(0, 0, 40, 30, 'class="solid"')
        turned = box(62, 0, more='class="solid" rotation="30"')
        for x, status in ((37, 0), (36.6, 0), (36.4, 1), (36, 1)):
            for others in ((), (turned,)):
                with self.subTest(x=x, others=others):
                    self.check(box(x, 10), wall, *others, rule=rule, options=["--tolerance=3"], status=status)

    def test_tolerance_costs_only_the_moves_within_it(self):
        coins = (box(4800 + 50 * i, 4800, more='class="coin" rotation="30"') for i in range(3))
        found = self.check(*coins, layers=tile_layer("ground", ["#" * 300] * 300), options=["--tolerance=3"], status=1)
        self.assertEqual(found[-1]["failed"], 3)


def ring(x, radius, corners, kind):
    turns = (2 * math.pi * i / corners for i in range(corners))
    points = " ".join(f"{radius * math.cos(turn):.2f},{radius * math.sin(turn):.2f}" for turn in turns)
    return outline("polygon", x, 0, points, kind)


class Searches(Case):
    def test_a_page_does_not_turn_a_miss_into_an_error(self):
        file = self.write("l.tmx", level(ring(0, 20000, 7, "coin"), ring(40005, 20000, 7, "lake")))
        for expect in ("hit", "inside"):
            for output in ((), ("-o", "r.html")):
                self.run_command("scene", file, "--between", "coin", "lake", "--expect", expect, *output, status=1)

    def test_an_error_during_a_search_is_no_pass_and_hides_no_other_level(self):
        self.write("huge.tmx", level(ring(0, 200000, 7, "coin"), ring(9, 200000, 7, "lake")))
        self.write("small.tmx", level(box(0, 0), box(5, 5, more='class="lake"')))
        run = ("scene", "huge.tmx", "small.tmx", "--between", "coin", "lake", "--method=pixel")
        self.assertEqual(pick(self.records(*run, status=2), "type", "file"), [("error", "huge.tmx"), ("pair", "small.tmx")])
        for options in (["-q"], ["--format=html"], ["--format=junit"], ["--tolerance=2"], ["--expect=inside"]):
            self.run_command(*run, *options, status=2)
        self.changes_nothing("huge.tmx", *run, "--baseline=ok.jsonl", "--update-baseline")
