"""Scenes, their rules, and motion."""

import itertools
import json
import random

from harness import Case, pick


def block(name, x, **more):
    return {"name": name, "rect": [10, 10], "x": x, **more}


ROW = [block("a", 0, group="left"), block("b", 5, group=["left", "right"]),
       block("c", 9, group="right"), block("far", 99)]


class Scenes(Case):
    def check(self, sprites, rules=(), *arguments, status, **more):
        self.write("scene.json", {"sprites": sprites, "rules": list(rules), **more})
        return self.records("scene", "scene.json", *arguments, status=status)

    def test_a_scene_finds_what_checking_all_pairs_does(self):
        chance = random.Random(1)
        for options in ([], ["--clearance=7"], ["--steps=6"], ["--steps=6", "--touching"]):
            moving = "--steps=6" in options
            sprites = [f"{chance.choice(['ship.png', 'ring.png', 'circle:9', 'rect:300x2'])}"
                       f"@{chance.uniform(0, 600):.2f},{chance.uniform(0, 600):.2f}"
                       f",rotate={chance.choice([0, 90, 33])}"
                       + moving * f",velocity={chance.randint(-30, 30)}:{chance.randint(-30, 30)}"
                       for _ in range(70)]
            rows = "".join(json.dumps({"a": a, "b": b,
                                       "name": f"sprites[{i}] sprites[{j}]"}) + "\n"
                           for (i, a), (j, b) in itertools.combinations(enumerate(sprites), 2))
            every = self.records("batch", "--input=jsonl", *options, stdin=rows, status=1)
            expected = sorted((r for r in every if r["collide"]), key=lambda r: r.get("contact", 0))
            found = self.check(sprites, [], *options, status=1)
            self.assertEqual([(f"{a} {b}", n) for a, b, n in pick(found, "a", "b", "pixels")],
                             pick(expected, "name", "pixels"))
            self.assertGreater(len(expected), 30)
            self.assertEqual(pick(self.check(sprites, [], *options, "--max-hits=5", status=1), "a", "b"),
                             pick(found, "a", "b")[:5])

    def test_a_rule_reports_a_pair_once_with_its_own_a_first(self):
        rules = [{"a": "right", "b": "left"}, {"name": "again", "a": ["?", "c"], "b": "?"}]
        self.assertEqual(pick(self.check(ROW, rules, status=1), "rule", "a", "b"), [
            ("right with left", "b", "a"), ("right with left", "c", "a"),
            ("right with left", "c", "b"), ("again", "a", "b"), ("again", "a", "c"),
            ("again", "b", "c")])

    def test_hit_and_inside_are_asked_of_each_sprite(self):
        sprites = [*ROW, {"name": "room", "polygon": [[0, 0], [16, 0], [16, 10], [0, 10]]}]
        for expect, misses in (("hit", ["far"]), ("inside", ["c", "far"])):
            records = self.check(sprites, [{"a": ["?", "far"], "b": "room", "expect": expect}], status=1)
            self.assertEqual(pick(records, "type", "a"), [("miss", name) for name in misses])

    def test_options_are_the_defaults_of_rules(self):
        rules = [{"a": "c", "b": "far"}, {"a": "b", "b": "far", "clearance": 0}]
        self.assertEqual(pick(self.check(ROW, rules, "--clearance=90", status=1), "a"), ["c"])
        self.assertEqual(pick(self.check(ROW, [], "--expect=any", status=0), "ok"), [True] * 3)

    def test_shared_rules_replace_a_scenes_own(self):
        own = [{"a": "a", "b": "b"}]
        self.assertEqual(pick(self.check(ROW, own, "--between", "c", "a", status=1), "a", "b"), [("c", "a")])
        self.write("rules.json", {"rules": [{"a": "far", "b": "*"}]})
        self.check(ROW, own, "--rules=rules.json", status=0)

    def test_checking_nothing_is_never_a_pass(self):
        for words, sprites, rules in (
                (["rules[0]", "'rihgt'", "'right'"], ROW, [{"a": "left", "b": ["far", "rihgt"]}]),
                ("no pair", ROW, [{"a": "a", "b": "a"}]), ("no pair", ROW[:1], []),
                ("no pair", [block("a", 0, end=1), block("b", 0, start=2)], [])):
            self.write("scene.json", {"sprites": sprites, "rules": rules, "steps": 5})
            self.refused(words, "scene", "scene.json")
        self.check(ROW, [{"a": "left", "b": "boss", "expect": "hit", "optional": True}], status=0)

    def test_a_shared_glob_may_find_its_sprites_in_any_file(self):
        files = [self.write("one.json", {"sprites": ROW[::3]}), self.write("two.json", {"sprites": ROW})]
        self.assertEqual(self.records("scene", *files, "--between", "c", "far", status=0)[-1]["skipped"], 1)
        self.refused("any of the files", "scene", *files, "--between", "d", "far")
        self.refused(["one.json", "'c' selects nothing"], "scene", *files, "--between", "far", "c")

    def test_one_bad_file_does_not_stop_the_others(self):
        records = self.records("scene", "gone.json", "yard.json", status=2)
        self.assertEqual(pick(records, "type", "file"),
                         [("error", "gone.json"), ("miss", "yard.json"), ("pair", "yard.json")])
        self.assertEqual([records[-1][key] for key in ("sprites", "failed", "errors")], [4, 2, 1])

    def test_errors_give_their_line_and_path(self):
        for words, last in (("x.json:3", '{"rect": [1, 1]'), ("sprites[1].x", '{"circle": 1, "x": "3"}'),
                            (["sprites[1].rotat", "rotate"], '{"circle": 1, "rotat": 3}'),
                            (["x.json:3", "duplicate"], '{"circle": 1, "x": 1, "x": 2}'),
                            (["sprites[1].name", "sprites[0]"], '{"circle": 1, "name": "a"}'),
                            (["x.json:3: sprites[1]", "gone.png"], '"gone.png@9999,0"')):
            self.write("x.json", f'\ufeff{{"sprites": [\r\n{json.dumps(ROW[0])},\r\n{last}]}}')
            self.refused(words, "scene", "x.json")

    def test_a_bullet_cannot_pass_through_a_wall(self):
        pair = ["rect:2x2@0,9,velocity=50:0", "wall.png@72,0", "--steps=3"]
        self.assertEqual(pick(self.records(*pair, status=1), "step", "contact"), [(None, 1.4)])
        self.assertIn("a game loop would miss it", self.run_command(*pair, status=1).stdout)
        self.records(*pair, "--no-sweep", status=0)

    def test_paths_starts_and_ends(self):
        sprites = [block("post", 50), {"name": "walker", "rect": [10, 10], "path": [[2, 0, 0], [12, 100, 0]]},
                   block("late", 0, start=20, velocity=[10, 0], accel=[10, 0]),
                   block("gone", 0, y=-100, velocity=[0, 10], end=8)]
        self.assertEqual(pick(self.check(sprites, steps=23, status=1), "b", "step", "contact"),
                         [("walker", 7, 6), ("late", None, 22.333333333)])

    def test_a_position_beside_a_path_is_not_dropped_in_silence(self):
        self.write("s.json", {"steps": 1, "sprites": [block("a", 50, path=[[0, 0, 0]]), block("b", 50)]})
        self.assertIn("sprites[0]: its x and y are not used",
                      self.run_command("scene", "s.json", status=0).stderr)

    def test_max_hits_never_hides_the_first_failure(self):
        rules = [{"a": "left", "b": "*", "expect": "any"}, {"a": "b", "b": "c"}]
        for steps in ([], ["--steps=1"]):
            records = self.check(ROW, rules, "--max-hits=1", *steps, status=1)
            self.assertEqual(pick(records, "ok"), [True, False])
