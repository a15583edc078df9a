"""The project file, `check`, exclusions, groups of cells, and the inventory of a whole game."""

import json
import os
import random
import subprocess
import time

from harness import ROOT, SPRITEHIT, Case, pick
from maps import box, level, properties, room, tile_layer

RULE = {"name": "coins are free", "a": "coin", "b": "walls"}
BURIED, FREE = box(5, 5), box(40, 40)
BASELINE = "spritehit.baseline.jsonl"
VERSION_1 = """{
  "spritehit": 1,
  "levels": ["m"],
  "exclude": ["m/test/*"],
  "search": ["maps"],
  "rules": [
    {"name": "coins are free", "a": "coin", "b": "walls", "note": "True of 9 of 10 things."}
  ]
}
"""


class Project(Case):
    def level(self, name, *things):
        text = room(["#..", "...", "..."], *things or [BURIED])
        return self.write(name, text.replace("maps/", "../" * name.count("/") + "maps/"))

    def project(self, name="spritehit.json", **keys):
        return self.write(name, {"spritehit": 1, "levels": ["m"], "rules": [RULE], **keys})

    def files(self, *arguments):
        return sorted(pick(self.records(*arguments, status=(0, 1)), "file"))


class File(Project):
    def setUp(self):
        super().setUp()
        self.level("m/a.tmx")

    def test_the_nearest_one_at_or_above_the_folder(self):
        self.project()
        self.level("m/deep/er/b.tmx")
        self.assertEqual(self.files("check"), ["m/a.tmx", "m/deep/er/b.tmx"])
        self.assertEqual(len(pick(self.records("check", status=1, within="m/deep/er"), "file")), 2)
        self.project("m/deep/spritehit.json", levels=["er"])
        self.assertEqual(len(pick(self.records("check", status=1, within="m/deep/er"), "file")), 1)

    def test_paths_start_at_the_one_that_is_given(self):
        self.project()
        self.level("game/m/b.tmx")
        rule = {**RULE, "as": "dot.png"}
        self.write("game/dot.png", self.read("wall.png"))
        for name in ("game/spritehit.json", "game/other.json"):
            self.assertEqual(self.files("check", self.project(name, rules=[rule])), ["game/m/b.tmx"])
        self.assertEqual(self.files("check", "game"), ["game/m/b.tmx"])

    def test_without_one(self):
        for arguments in ((), ("gone.json",), ("m",)):
            self.refused("spritehit init", "check", *arguments)
        self.refused("spritehit init", "check", "m/a.tmx")

    def test_levels_are_folders_files_or_wildcards(self):
        self.level("n/b.tmx")
        self.level("n/c.tmx")
        for levels, files in ((["m", "n/c.tmx"], ["m/a.tmx", "n/c.tmx"]), ("./m/", ["m/a.tmx"]),
                              (["n/*.tmx"], ["n/b.tmx", "n/c.tmx"]), (["n\\b.tmx"], ["n/b.tmx"]),
                              (["m", "m/a.tmx"], ["m/a.tmx"])):
            with self.subTest(levels):
                self.assertEqual(self.files("check", self.project(levels=levels)), files)

    def test_search(self):
        self.write("game/m/a.tmx", room(["#..", "...", "..."], BURIED).replace("maps/", "gone/"))
        for name in ("tiles.tsx", "tiles.png"):
            self.write("game/art/" + name, self.read("maps/" + name))
        self.refused("tiles.tsx", "check", self.project("game/spritehit.json"))
        self.assertEqual(self.files("check", self.project("game/spritehit.json", search=["art"])), ["game/m/a.tmx"])

    def test_a_mistake_is_told_with_its_line(self):
        for old, new, line, words in (
                ('"spritehit": 1', '"spritehit": 3', 2, "newer spritehit"), (": 1", ': "1"', 2, "versions 1 and 2"),
                ('"exclude"', '"art"', 4, 'art: this key needs "spritehit": 2'),
                ('"levels"', '"level"', 3, "levels"), ('["m"]', "[]", 3, "levels"), ('["m"]', "[3]", 3, "levels"),
                ('["m"]', '[""]', 3, "empty"), ('["m"]', '["m", "gone"]', 3, "'gone'"),
                ('["m"]', '["m/*.ldtk"]', 3, "m/*.ldtk"), ('["m/test/*"]', "{}", 4, "exclude"),
                ('"m/test/*"', '""', 4, "empty"), ('"exclude"', '"levels"', 4, "levels"),
                ('["maps"]', '["gone"]', 5, "'gone'"), ('["maps"]', "true", 5, "search"), ('["maps"]', "[maps]", 5, ""),
                ('"b"', '"bb"', 7, "bb"), ('"b"', '"expect": "fly", "b"', 7, "fly"),
                ('"b"', '"tolerance": -1, "b"', 7, "tolerance"), ('"a": "coin", ', "", 7, ""),
                ('"coin"', '"coim"', 7, "coim"), (VERSION_1.split("\n")[6], "", 6, "no rule"),
                (VERSION_1.split("\n")[6], "3", 7, "")):
            with self.subTest(new or old):
                self.write("spritehit.json", VERSION_1.replace(old, new, 1))
                self.refused([f"spritehit.json:{line}", words], "check")

    def test_a_file_that_is_no_project(self):
        for text in ("", "[]", "{}", '{"levels": ["m"]}', b"\xff\0"):
            with self.subTest(text):
                self.write("spritehit.json", text)
                self.refused("spritehit.json", "check")

    def test_a_newer_version_is_told_before_its_unknown_keys(self):
        self.write("spritehit.json", {"novelty": 1, "spritehit": 3})
        self.refused("newer spritehit", "check")

    def test_version_1_opens_however_it_was_saved(self):
        self.level("m/test/b.tmx")
        for text in (VERSION_1, "\ufeff" + VERSION_1, VERSION_1.replace("\n", "\r\n")):
            self.write("spritehit.json", text)
            self.assertEqual(self.files("check"), ["m/a.tmx"])
            self.write("spritehit.json", text.replace('"search"', '"seek"'))
            self.refused("spritehit.json:5", "check")

    def test_the_file_that_0_3_0_wrote_runs_its_rules_and_counts_what_they_miss(self):
        self.write("tower/spritehit.json", (ROOT / "tests/cli/stored/project-1.json").read_bytes())
        hall = self.read("tower/maps/hall.tmx").decode()
        self.write("tower/maps/hall.tmx", hall.replace("</objectgroup>", box(0, 0, more='class="key"') + "</objectgroup>"))
        *findings, summary = self.records("check", "tower", status=1)
        self.assertEqual(pick(findings, "rule", "thing"), [("things are clear of the walls", "things/4")])
        self.assertEqual([rule["name"] for rule in summary["rules"]],
                         [rule["name"] for rule in json.loads(self.read("tower/spritehit.json"))["rules"]])
        self.assertEqual(summary["not_checked"]["things"], 0 if "layer:things" in self.read("tower/spritehit.json").decode() else 1)

    def test_any_object_may_have_a_note(self):
        self.level("m/a.tmx", box(40, 40, more='class="door"', inside=properties(x=5, y=5)))
        note = {"note": "Why."}
        door = {"a": "door", "b": "walls", "to": {"x": "x", "y": "y", **note}, **note}
        for more in ({}, {"as": {"rect": [2, 2], **note}}):
            self.assertEqual(self.files("check", self.project(rules=[{**door, **more}], **note)), ["m/a.tmx"])

    def test_it_is_a_rules_file_too(self):
        self.level("n/b.tmx")
        self.assertEqual(self.files("scene", "n", "--rules", self.project()), ["n/b.tmx"])

    def test_the_baseline_lies_beside_it(self):
        self.project()
        self.run_command("check", status=1)
        self.assertFalse((self.folder / BASELINE).exists())
        self.run_command("check", "--update-baseline", status=0, within="m")
        accepted = self.read(BASELINE)
        for folder in (".", "m"):
            self.run_command("check", status=0, within=folder)
        self.run_command("check", self.folder / "spritehit.json", status=0, within="maps")
        self.run_command("check", "--update-baseline", status=0)
        self.level("m/b.tmx")
        found = self.records("check", status=1)
        self.assertEqual([file for file, old in pick(found, "file", "accepted") if not old], ["m/b.tmx"])
        self.run_command("check", "--baseline=other.jsonl", "--update-baseline", status=0)
        self.assertEqual(self.read(BASELINE), accepted)

    def test_progress_shows_on_a_terminal(self):
        for number in range(12):
            self.level(f"m/{number}.tmx", *[BURIED] * 200)
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([SPRITEHIT, "check", "--json", self.project()], cwd=self.folder,
                              stdout=subprocess.PIPE, stderr=terminal) as check:
            os.close(terminal)
            # The report fills the pipe, so the run lasts as long as nobody reads it.
            check.stdout.read(1)
            time.sleep(1.2)
            check.communicate()
        self.assertRegex(os.read(screen, 4096), rb"\d+ of 13 files")


class Exclusions(Project):
    ALL = ["m/a.tmx", "m/old/a.tmx", "m/old/m/a.tmx", "m/older.tmx"]

    def setUp(self):
        super().setUp()
        for name in self.ALL:
            self.level(name)

    def kept(self, *gone):
        return [name for index, name in enumerate(self.ALL) if index not in gone]

    def test_in_the_file_a_slash_ties_a_glob_to_the_project(self):
        for glob, gone in (("a.tmx", (0, 1, 2)), ("old", (1, 2)), ("old*", (1, 2, 3)), ("m/a.tmx", (0,)),
                           ("./m/a.tmx", (0,)), ("/m/a.tmx", (0,)), ("m\\old\\*", (1, 2)), ("m/old/", (1, 2)),
                           ("./a.tmx", ()), ("old/*", ()), ("*/old/*", (1, 2)), ("OLDER.*", (3,))):
            with self.subTest(glob):
                self.project(exclude=[glob])
                self.assertEqual(self.files("check"), self.kept(*gone))
                for within, given in (("m/old", ()), ("maps", (self.folder / "spritehit.json",))):
                    found = self.records("check", *given, status=1, within=within)
                    self.assertEqual(len(pick(found, "file")), len(self.kept(*gone)), within)

    def test_the_option(self):
        for command in (("check", self.project()), ("scene", "m", "--between", "coin", "walls")):
            for glob, gone in (("a.tmx", (0, 1, 2)), ("old", (1, 2)), ("m/old/*", (1, 2)), ("old/*", (1, 2)),
                               ("./m/older.tmx", (3,)), ("m\\old\\*", (1, 2)), ("ld", ())):
                with self.subTest(command[0], glob=glob):
                    self.assertEqual(self.files(*command, "--exclude", glob), self.kept(*gone))

    def test_the_option_adds_to_the_file(self):
        self.assertEqual(self.files("check", self.project(exclude=["old"]), "--exclude=older.tmx"), ["m/a.tmx"])

    def test_lint(self):
        self.write("art/good.png", self.read("wall.png"))
        self.write("art/old/bad.png", "no picture")
        self.run_command("lint", "art", status=2)
        for glob in ("old", "bad.*", "./art/old/*", "art\\old"):
            self.assertNotIn("bad.png", self.run_command("lint", "art", "--exclude", glob, status=(0, 1)).stdout)

    def test_what_is_excluded_is_not_read(self):
        self.write("m/old/broken.tmx", "<map")
        self.run_command("check", self.project(), status=2)
        self.run_command("check", self.project(exclude=["old"]), status=1)

    def test_excluding_everything_is_no_pass(self):
        self.refused("", "check", self.project(exclude=["*"]))

    def test_a_door_into_an_excluded_level_is_unchecked(self):
        self.write("m/old/cave.tmx", room(["#"], inside=properties(name="Grotto")).replace("maps/", "../../maps/"))
        rule = {"a": "door", "b": "walls", "to": {"level": "map", "x": "x", "y": "y"}}
        for name in ("old/cave.tmx", "cave", "Grotto"):
            with self.subTest(name):
                self.level("m/a.tmx", *(box(40, 40, more='class="door"', inside=properties(**to))
                                        for to in ({"map": name, "x": 5, "y": 5}, {"x": 40, "y": 40})))
                self.assertEqual(self.files("check", self.project(rules=[rule])), ["m/a.tmx"])
                found = self.records("check", self.project(rules=[rule], exclude=["old"]), status=0)
                self.assertEqual(found[-1]["rules"][0]["unchecked"], 1)


def flood_fill(cells):
    """The count and the box of each group of cells that touch, if only by a corner."""
    cells, groups = set(cells), []
    while cells:
        group = [cells.pop()]
        for x, y in group:
            near = cells & {(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            cells -= near
            group += near
        xs, ys = zip(*group)
        groups.append((len(group), [32 * n for n in (min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)]))
    return sorted(groups)


class Groups(Project):
    def paint(self, art, walls=None, name="m/a.tmx", more="", **rule):
        """The last row has a wall, so that there always is one."""
        width = len(art[0])
        walls = [*(walls or ["." * width] * len(art)), "#" * width]
        text = room(walls, inside=tile_layer("art", [*art, "." * width], more=more))
        self.write(name, text.replace("maps/", "../maps/"))
        rules = [{"a": "art", "b": "walls", "expect": "hit", **rule}]
        self.project(rules=rules)
        self.write("rules.json", {"rules": rules})

    def found_groups(self):
        return [(file, count, [area[key] for key in "xywh"])
                for file, count, area in pick(self.records("check", status=1), "file", "count", "box")]

    def groups(self, *art):
        self.paint(art)
        return sorted(group[1:] for group in self.found_groups())

    def test_neighbours_are_one_record(self):
        self.assertEqual(self.groups(".##..#", ".#...#"), [(2, [160, 0, 32, 64]), (3, [32, 0, 64, 64])])
        self.assertEqual([len(self.files("scene", "m", "--rules", name)) for name in ("spritehit.json", "rules.json")], [2, 5])

    def test_a_corner_joins(self):
        self.assertEqual(self.groups("#.#", ".#."), [(3, [0, 0, 96, 64])])

    def test_arms_that_join_late(self):
        self.assertEqual(self.groups("#.#.#", "#.#.#", "#####"), [(11, [0, 0, 160, 96])])

    def test_a_group_is_accepted_while_it_lies_within_an_accepted_one(self):
        self.paint([".###..", "......"])
        self.run_command("check", "--update-baseline", status=0)
        for rows, status in (((".###..", "......"), 0), (("..##..", "......"), 0), ((".#.#..", "......"), 0),
                             ((".####.", "......"), 1), (("..###.", "......"), 1), ((".##...", ".#...."), 1),
                             ((".###.#", "......"), 1)):
            with self.subTest(rows):
                self.paint(rows)
                self.run_command("check", status=status)

    def test_a_group_that_grows_within_its_box_is_new(self):
        self.paint(["##", "#."])
        self.run_command("check", "--update-baseline", status=0)
        self.paint(["##", "##"])
        self.run_command("check", status=1)

    def paint_at_random(self, seed, offsets=("",), **rule):
        chance = random.Random(seed)
        for number in range(25):
            art, walls = (["".join(chance.choices(cells, k=9)) for _ in range(7)] for cells in ("...234", "....234"))
            self.paint(art, walls, f"m/{number}.tmx", chance.choice(offsets), **rule)

    def failing_cells(self, *options):
        found = self.records("scene", "m", "--rules=rules.json", *options, status=1)
        return sorted((record["file"], record["a"]) for record in found if record["type"] == "miss")

    def test_groups_equal_a_flood_fill(self):
        self.paint_at_random(1)
        cells = self.failing_cells()
        groups = self.found_groups()
        for file in {file for file, _ in cells + [group[:2] for group in groups]}:
            places = [tuple(map(int, name.split("/")[-1].split(","))) for of, name in cells if of == file]
            self.assertEqual(sorted((count, area) for of, count, area in groups if of == file), flood_fill(places), file)

    def test_cells_hit_the_same_with_and_without_all(self):
        offsets = ("", "", 'offsetx="32"', 'offsetx="7" offsety="-3"', 'offsetx="0.5"')
        for seed, rule in enumerate(({}, {"a": "box:art"}, {"tolerance": 6}, {"clearance": 2}, {"a": "point:art"},
                                     {"b": "tile:*"}, {"own": True, "b": "tile:tiles/1"})):
            with self.subTest(rule):
                self.paint_at_random(seed, offsets, **rule)
                cells = self.failing_cells()
                self.assertTrue(cells)
                self.assertEqual(cells, self.failing_cells("--all"))


class Inventory(Project):
    def test_a_folder_is_listed_once_with_names_and_without_dialogue(self):
        for name, words in (("a", "Have you seen my cat?"), ("b", "Hello!")):
            guard = box(0, 0, more=f'class="npc" name="guard_{name}"', inside=properties(says=words, mood="calm"))
            self.write(f"m/{name}.tmx", level(guard, FREE).replace("maps/", "../maps/"))
        result = self.run_command("scene", "m", status=(0, 2))
        text = result.stdout + result.stderr
        for listed in ("npc (2)", "coin (2)", "ground (16)", "guard_a (1)", "guard_b (1)", "mood=calm (2)", "says=* (2)"):
            self.assertEqual(text.count(listed), 1, f"{listed}\n{text}")
        self.assertNotRegex(text, "my cat|Hello")


class Outputs(Case):
    def test_no_report_takes_the_name_of_the_project_file_or_its_baseline(self):
        names = "spritehit.json", "spritehit.baseline.jsonl", "./Spritehit.JSON"
        for name in names:
            self.changes_nothing("give the output another", "init", "-o", name, within="tower")
        self.run_command("init", status=0, within="tower")
        self.changes_nothing("give the output another", "check", "--update-baseline", "-o", names[1], within="tower")
        self.run_command("check", "--update-baseline", status=0, within="tower")
        (self.folder / "tower/link.json").symlink_to(names[1])
        for name in (*names, "link.json"):
            for command in ("init", "check"):
                self.changes_nothing("give the output another", command, "--force", "-o", name, within="tower")
            self.changes_nothing("give the output another", "check", "--force", "--picture", name, within="tower")

    def test_a_refused_update_leaves_no_report_under_the_baselines_name(self):
        self.changes_nothing("the baseline", "scene", "maps", "--between", "coin", "ground",
                             "--baseline=known.jsonl", "--update-baseline", "-o", "known.jsonl")

    def test_a_project_file_that_is_a_link_is_not_replaced_by_a_report(self):
        self.write("tower/real.json", "{}")
        (self.folder / "tower/spritehit.json").symlink_to("real.json")
        self.changes_nothing("the same file", "init", "--force", "-o", "real.json", within="tower")
