"""Ids, `accept`, and what a baseline of a project keeps accepted."""

import copy
import json
import random
import subprocess

import slips
from harness import ROOT, SPRITEHIT, Case, pick
from slips import CLOSET, ROOM, coin, level, mark

BASELINE = "spritehit.baseline.jsonl"
GAME = {"walls": "box:layer:walls", "starts": "name:start", "body": "rect:20x20"}
BURIED = level(coin(3, 2))


class Project(Case):
    def game(self, levels, game=GAME, checks=None, **more):
        slips.save(self.folder, levels, game, checks or {}, **more)

    def found(self, *fields, arguments=()):
        return pick(self.records("check", *arguments, status=(0, 1)), *fields)

    def entries(self):
        return [json.loads(line) for line in self.read(BASELINE).splitlines()[1:] if b'"checked"' not in line]

    def accept_all(self):
        self.run_command("check", "--update-baseline", status=0)


class Accept(Project):
    def setUp(self):
        super().setUp()
        self.game({"a.tmx": BURIED, "b.tmx": BURIED, "c.tmx": level(rows=CLOSET)})

    def test_it_accepts_one_of_two_that_look_alike(self):
        ids = self.found("id")
        self.assertEqual(len(set(ids)), 3)
        self.assertEqual(self.found("id", arguments=["b.tmx"]), ids[1:2])
        self.assertIn("b.tmx", self.run_command("accept", ids[1], status=0).stdout)
        self.assertEqual(self.found("id", "file"), [(ids[0], "a.tmx"), (ids[2], "c.tmx")])
        self.assertEqual([(entry["file"], entry["thing"], entry["id"]) for entry in self.entries()], [("b.tmx", "coin 4", ids[1])])

    def test_it_changes_nothing_else(self):
        self.accept_all()
        self.write("a.tmx", level(coin(0, 2)))
        (self.folder / "c.tmx").unlink()
        before = set(self.read(BASELINE).splitlines())
        self.run_command("accept", *self.found("id"), status=0)
        after = set(self.read(BASELINE).splitlines())
        self.assertEqual((before - after, len(after - before)), (set(), 1))

    def test_a_whole_check_with_a_note_that_updates_keep(self):
        self.run_command("accept", "--rule=buried", "--note", 'a "secret"', status=0)
        self.assertEqual(self.found("rule"), ["pocket"])
        (self.folder / "a.tmx").rename(self.folder / "z.tmx")
        self.accept_all()
        self.assertEqual([(entry["file"], entry.get("note")) for entry in self.entries()],
                         [("b.tmx", 'a "secret"'), ("c.tmx", None), ("z.tmx", 'a "secret"')])

    def test_what_no_finding_has_is_refused_and_nothing_is_written(self):
        good = self.found("id")[0]
        self.changes_nothing("no finding has the id 'bcdfghjk'", "accept", good, "bcdfghjk")
        self.changes_nothing("burried", "accept", "--rule=burried")
        self.changes_nothing("--rule", "accept")

    def test_a_failing_run_ends_with_its_counts_and_a_command_that_works(self):
        for within, arguments in ((".", []), ("..", [self.folder.name])):
            *_, counts, hint, _ = self.run_command("check", *arguments, status=1, within=within).stdout.splitlines()
            self.assertRegex(counts, r"found  buried: \d, pocket: 1")
            self.run_command(*hint.split("spritehit ")[1].split(), status=0, within=within)
        self.assertEqual(self.found("rule"), ["pocket"])

    def test_an_id_in_the_baseline_is_only_letters_and_digits(self):
        self.accept_all()
        self.write(BASELINE, self.read(BASELINE).decode().replace(self.entries()[0]["id"], "<script>"))
        self.refused("letters and digits", "check")

    def test_writers_at_once_lose_nothing(self):
        writers = [subprocess.Popen([SPRITEHIT, "accept", "-q", each], cwd=self.folder) for each in self.found("id")]
        self.assertEqual([writer.wait() for writer in writers], [0, 0, 0])
        self.run_command("check", status=0)

    def test_an_update_of_the_whole_project_drops_the_rules_that_it_lacks(self):
        self.accept_all()
        self.game({}, checks={"pocket": "off"})
        self.run_command("check", "c.tmx", "--update-baseline", status=0)
        self.assertEqual(len(self.entries()), 3)
        self.accept_all()
        self.assertEqual([entry["rule"] for entry in self.entries()], ["buried"] * 2)

    def test_a_level_that_stops_being_one_is_lost_until_that_is_accepted(self):
        self.run_command("accept", "--rule=buried", status=0)
        self.write("a.tmx", level(walls=None, things=[]))
        (kind, lost), _ = self.found("type", "id")
        self.assertEqual(kind, "lost")
        self.run_command("accept", lost, status=0)
        self.assertEqual((self.found("rule"), [entry["file"] for entry in self.entries()]), (["pocket"], ["b.tmx"]))

    def test_a_damaged_baseline_is_told_with_its_line(self):
        self.accept_all()
        good = self.read(BASELINE).decode()
        for old, new in (('"coin 4"', '"\\u0000"'), ('"box":[', '"box":[1,'), ('"walls":"', '"walls":"x'), ('"id":"', '"id":"x'),
                         ('"places":[[', '"places":[[-1,'), ('"thing"', '"thnig"')):
            with self.subTest(new):
                self.write(BASELINE, good.replace(old, new, 1))
                result = self.run_command("check", status=2)
                self.assertIn(f"{BASELINE}:{good[:good.index(old)].count(chr(10)) + 1}:", result.stderr)
                self.assertNotIn("JSON_", result.stderr)


class Kept(Project):
    def after(self, before, *edits, **more):
        """The rules that fail after each edit."""
        self.game({"a.tmx": before}, **more)
        self.accept_all()
        return [self.write("a.tmx", text) and self.found("rule") for text in edits]

    def test_a_copy_is_new_while_the_original_is_there(self):
        self.after(BURIED)
        self.write("0.tmx", BURIED)
        self.assertEqual(self.found("file"), ["0.tmx"])
        (self.folder / "a.tmx").unlink()
        self.assertEqual(self.found("file"), [])

    def test_a_thing_that_moves(self):
        def urn(x, y=70):
            return level(f'<object class="urn" x="{x}" y="{y}" width="10" height="10"/>')
        self.assertEqual(self.after(urn(27), urn(28), urn(27, 78), urn(26), urn(27, 110), urn(91), urn(27).replace("urn", "URN")),
                         [[], [], ["buried"], ["buried"], ["buried"], []])

    def test_one_pillar_is_not_another(self):
        def hall(coin_at, *more):
            walls = {(6, 6), (30, 6), *more}
            rows = ["".join(".#"[x in (0, 39) or y in (0, 12) or (x, y) in walls] for x in range(40)) for y in range(13)]
            return level(coin(coin_at, 6), rows=rows)
        self.assertEqual(self.after(hall(6), hall(6, (13, 10)), hall(30, (13, 10))), [[], ["buried"]])
        (self.folder / "a.tmx").rename(self.folder / "other.tmx")
        self.assertEqual(self.found("rule"), ["buried"])

    def test_of_two_that_are_near_the_new_one_is_told(self):
        old, new = (f'<object id="{number}" class="urn" x="10" y="{y}" width="10" height="10"/>' for number, y in ((7, 70), (8, 66)))
        self.after(level(old), level(new, old))
        self.assertEqual(self.found("thing"), ["things/8"])

    def test_cells_may_shrink_and_split_but_not_spread_within_their_box(self):
        def painted(*rows):
            decor = slips.tile_layer("decor", ["." * 8] * 3 + list(rows) + ["." * 8])
            return level().replace(slips.tile_layer("decor", ["." * 8] * 6), decor)
        self.assertEqual(self.after(painted("..333...", "..3....."), painted("..3.3...", "........"), painted("..33....", "....3..."),
                                    checks={"no-collision": {"for": "tile:stones/2"}}), [[], ["no-collision"]])

    def test_the_things_in_a_sealed_room_are_known_one_by_one(self):
        one, two, three = coin(6, 3), coin(6, 4), mark("key", 6, 4)
        self.assertEqual(self.after(level(one, two, rows=CLOSET), *(level(*things, rows=CLOSET) for things in ([two, one], [two], [], [one, three]))),
                         [[], [], [], ["unreachable"]])

    def test_a_door_that_lands_as_badly_in_another_level(self):
        game = {**GAME, "doors": slips.GAME["doors"]}
        self.write("b.tmx", level())
        self.write("c.tmx", level())
        doors = [level(mark("door", 5, 4, map=name, x=3, y=2)) for name in "bc"]
        self.assertEqual(self.after(*doors, game=game), [["door"]])
        (self.folder / "b.tmx").unlink()
        self.assertEqual(self.found("rule"), ["door"])
        (self.folder / "c.tmx").rename(self.folder / "renamed.tmx")
        self.write("a.tmx", level(mark("door", 5, 4, map="renamed", x=3, y=2)))
        self.assertEqual(self.found("rule"), [])

    def test_a_level_of_an_ldtk_project_is_renamed(self):
        import games
        text = games.ldtk(("Coin", 4, 0))
        self.game({"w.ldtk": text}, {"walls": "Collisions=walls", "starts": "Player", "body": "rect:16x16"})
        self.accept_all()
        self.write("w.ldtk", text.replace('"L0"', '"Cave"'))
        self.assertEqual(self.found("rule"), [])
        self.accept_all()
        self.assertEqual([entry["level"] for entry in self.entries()], ["Cave"])


class RandomLevel:
    def __init__(self, chance):
        self.rows = [["#" if x in (0, 15) or y in (0, 11) or (x > 2 and chance.random() < 0.3) else "." for x in range(16)] for y in range(12)]
        self.things = [("start", 1, 1)]
        self.things += [(chance.choice(["urn", "key"]), *place) for place in chance.sample([(x, y) for x in range(2, 16) for y in range(12)], 9)]

    def shift(self, columns, rows):
        self.rows = [["#"] * (len(self.rows[0]) + columns)] * rows + [["#"] * columns + row for row in self.rows]
        self.things = [(kind, x + columns, y + rows) for kind, x, y in self.things]

    def text(self, depth):
        things = [mark(*thing) for thing in self.things]
        return level(rows=["".join(row) for row in self.rows], things=things).replace(coin(2, 1), "").replace("tower/", "../" * depth + "tower/")


class Property(Project):
    def test_shifts_renames_and_reorders_bring_nothing_new_and_one_mistake_just_itself(self):
        for seed in range(12):
            with self.subTest(seed):
                chance = random.Random(seed)
                for old in [*self.folder.glob("*.tmx"), *self.folder.glob("new/*"), *self.folder.glob(BASELINE)]:
                    old.unlink()
                levels = [RandomLevel(chance) for _ in range(4)]
                levels.append(copy.deepcopy(levels[0]))
                self.game({f"{i}.tmx": each.text(0) for i, each in enumerate(levels)})
                ids = sorted(self.found("id"))
                self.assertGreater(len(ids), 10)
                self.accept_all()
                names = [chance.choice([f"{i}.tmx", f"new/{i}.tmx", f"renamed{9 - i}.tmx"]) for i in range(len(levels))]
                for i, (name, each) in enumerate(zip(names, levels)):
                    (self.folder / f"{i}.tmx").unlink()
                    each.shift(chance.choice([0, 1, 5]), chance.choice([0, 2]))
                    chance.shuffle(each.things)
                    self.write(name, each.text(name.count("/")))
                self.assertEqual(self.found("file", "message"), [])
                levels[1].things.append(("urn", 0, chance.randrange(12)))
                self.write(names[1], levels[1].text(names[1].count("/")))
                self.assertEqual(self.found("file", "rule", "thing"), [(names[1], "buried", "things/11")])
                levels[1].things.pop()
                self.write(names[1], levels[1].text(names[1].count("/")))
                self.accept_all()
                self.assertEqual(sorted({entry["id"] for entry in self.entries()}), ids)

    def test_an_id_needs_no_baseline_to_outlast_a_rename_and_a_shift(self):
        self.game({"a.tmx": BURIED})
        before = self.found("id")
        (self.folder / "a.tmx").unlink()
        self.write("b.tmx", level(coin(4, 2), rows=["#" + row for row in ROOM], things=[mark("start", 2, 4)]))
        self.assertEqual(self.found("id"), before)


class Stored(Case):
    def test_the_baseline_that_0_3_0_wrote(self):
        gate = ("scene", "keep", "--rules", str(ROOT / "tests/cli/stored/rules-1.json"), "--baseline=ok.jsonl")
        stored = (ROOT / "tests/cli/stored/baseline-2.jsonl").read_text()
        self.write("ok.jsonl", stored)
        count = stored.count('"finding"')
        self.assertEqual(self.records(*gate, status=0)[-1]["accepted"], count)
        self.run_command(*gate, "--update-baseline", status=0)
        self.assertEqual(self.read("ok.jsonl").count(b'"id"'), count)
        self.assertEqual(self.records(*gate, status=0)[-1]["accepted"], count)

    def test_an_older_box_accepts_one_finding_only(self):
        self.write("a.tmx", level(rows=[*ROOM[:2], "#..#####", "#..#.#.#", "#..#.#.#", ROOM[5]]).replace(slips.GOAL, ""))
        self.write("ok.jsonl", '{"baseline":"spritehit","version":2}\n'
                               '{"file":"a.tmx","rule":"floor with walls","finding":"pocket","box":[0,0,256,192],"pixels":0}\n')
        summary = self.records("scene", "a.tmx", "--between", "floor", "walls", "--expect=connected", "--as=rect:20x20", "--baseline=ok.jsonl", status=1)[-1]
        self.assertEqual((summary["accepted"], summary["failed"]), (1, 1))


class Sarif(Project):
    def test_it_has_what_the_specification_and_code_scanning_require(self):
        self.game({"a b%.tmx": BURIED.replace('type="coin"', 'type="[x](y){0}"'), "c.tmx": level(rows=CLOSET)}, checks={"pocket": "warning"})
        for _ in range(2):
            self.run_command("check", "--output=out.sarif", status=1)
        log = json.loads(self.read("out.sarif"))
        self.assertEqual((log["version"], "sarif-2.1.0" in log["$schema"]), ("2.1.0", True))
        run, = log["runs"]
        self.assertEqual((run["tool"]["driver"]["name"], run["invocations"][0]["executionSuccessful"]), ("spritehit", True))
        rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
        seen = []
        for result in run["results"]:
            self.assertTrue(all(rules[result["ruleId"]][key]["text"] for key in ("shortDescription", "fullDescription", "help")))
            place = result["locations"][0]["physicalLocation"]
            self.assertTrue(all(place["region"][key] >= 1 for key in ("startLine", "startColumn", "endLine", "endColumn")))
            seen.append((result["partialFingerprints"]["primaryLocationLineHash"], result["level"], place["artifactLocation"]["uri"]))
        self.assertEqual(seen, list(zip(self.found("id"), ("error", "warning"), ("a%20b%25.tmx", "c.tmx"))))
        self.assertIn("\\[x\\](y){{0}} 4 lies in a wall", run["results"][0]["message"]["text"])

    def test_a_run_that_gave_no_answer_says_so(self):
        run, = json.loads(self.run_command("scene", "gone.tmx", "--format=sarif", status=2).stdout)["runs"]
        self.assertFalse(run["invocations"][0]["executionSuccessful"])
        self.assertIn("gone.tmx", run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"])
