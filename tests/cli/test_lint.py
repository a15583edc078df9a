"""Guessed grids, the checks that compare a file with those beside it, haze, and the art of a project."""

import json
import math
import random

from harness import Case, pick
from sheets import INK, block, figure, moved, png, sheet

MAGENTA, WHITE = (254, 2, 253, 255), (255, 255, 255, 255)


class ArtCase(Case):
    def friends(self, folder="art", count=5):
        for number in range(count):
            self.write(f"{folder}/friend{number}.png", png(32, 32, figure(32, 32, number)))

    def flaws(self, *arguments, **more):
        return pick(self.records("lint", *arguments, status=(0, 1), **more), "check")


class Grids(ArtCase):
    def guess(self, file):
        return self.records("info", file, "--grid=auto", status=0)[-1].get("grid")

    def test_sheets_are_cut_and_single_images_are_not(self):
        dice = random.Random(5)
        for seed in range(20):
            w, h, columns, rows = dice.randint(12, 50), dice.randint(20, 50), dice.randint(3, 7), dice.randint(1, 4)
            self.assertEqual(self.guess(self.write(f"{seed}/a.png", png(w * columns, h * rows, sheet(w, h, columns, rows, seed)))), f"{w}x{h}")
            self.assertIsNone(self.guess(self.write(f"{seed}/b.png", png(2 * w, 2 * h, figure(2 * w, 2 * h, seed)))))

    def test_files_of_the_same_size_help_one_that_is_nearly_empty(self):
        self.write("art/one.png", png(96, 64, figure(24, 32)))
        self.assertIsNone(self.guess("art/one.png"))
        for seed in range(3):
            self.write(f"art/full{seed}.png", png(96, 64, sheet(24, 32, 4, 2, seed)))
        self.assertEqual(self.guess("art/one.png"), "24x32")

    def test_it_is_a_key_of_any_sprite(self):
        self.write("a.png", png(96, 32, sheet(24, 32, 4, 1)))
        self.assert_same_pixels("a.png#2@grid=auto", "a.png#2@grid=24x32")
        self.assertIn("24x32, as guessed", self.run_command("info", "a.png@grid=AUTO", status=0).stdout)
        self.refused("auto", "info", "a.png@grid=some")
        self.refused("margin", "info", "a.png@grid=auto,margin=1")

    def test_a_folder_of_mixed_sheets_gives_few_notes(self):
        for side in range(20, 40):
            self.write(f"art/{side}.png", png(side, side, block(0, 0, side, side)))
        self.assertEqual(self.run_command("info", "art", "--grid=24x24", status=0).stderr.count("\n"), 3)


class Checks(ArtCase):
    def test_opaque(self):
        for ground, art, wanted in ((MAGENTA, block(8, 8, 9, 9), ["opaque"]), (WHITE, figure(32, 32), ["opaque"]),
                                    (WHITE, block(8, 8, 9, 9), []), (WHITE, figure(200, 200) | moved(figure(200, 200), -80, -80), [])):
            self.write("art/a.png", png(32, 32, art, ground))
            self.friends()
            self.assertEqual(self.flaws("art"), wanted)
        for number in range(5):
            self.write(f"tiles/{number}.png", png(32, 32, figure(32, 32), MAGENTA))
        self.assertEqual(self.flaws("tiles"), [])

    def test_opaque_cells_in_a_clear_sheet_are_one_finding(self):
        self.write("art/a.png", png(128, 32, block(32, 0, 64, 32, WHITE) | sheet(32, 32, 4, 1)))
        self.assertEqual(pick(self.records("lint", "art", "--grid=32x32", status=1), "check", "frame"), [("opaque", 1)])

    def test_size(self):
        self.friends()
        for size, wanted in (((32, 31), ["size"]), ((33, 33), ["size"]), ((20, 32), ["size"]), ((64, 32), []), ((20, 20), []), ((32, 32), [])):
            self.write("art/a.png", png(*size, figure(16, 16)))
            self.assertEqual(self.flaws("art/a.png"), wanted, size)
        self.write("b.png", png(120, 97, sheet(24, 32, 5, 3)))
        for grid in ("24x32", "auto"):
            self.assertIn("120x97, which is no multiple of its 24x32 cells", self.run_command("lint", "b.png", "--grid", grid, status=1).stdout)
        self.assertEqual(self.flaws("b.png@grid=23x31,margin=1,spacing=1"), [])

    def test_haze_is_no_soft_edge_and_no_glow(self):
        def round_one(alpha_at):
            return {(x, y): (9, 9, 9, max(0, min(255, round(alpha_at(math.hypot(x - 31.5, y - 31.5)))))) for x in range(64) for y in range(64)}

        dice = random.Random(1)
        box = block(2, 2, 14, 14)
        for picture, wanted in ((box | block(4, 4, 10, 10, (9, 9, 9, 20)), ["haze"]), (box | block(4, 4, 10, 10, (9, 9, 9, 90)), []),
                                (box | {place: (9, 9, 9, dice.randint(1, 32)) for place in block(4, 4, 10, 10)}, ["haze"]),
                                (block(0, 0, 24, 24, (9, 9, 9, 25)) | block(7, 7, 10, 10), ["haze"]),
                                (block(1, 1, 8, 8, (9, 9, 9, 10)) | block(2, 2, 6, 6), []),
                                (round_one(lambda r: 255 * math.exp(-r * r / 100)), []), (round_one(lambda r: 6 * (30 - r)), [])):
            self.assertEqual(self.flaws(self.write("a.png", png(64, 64, picture)), "--ignore=halo"), wanted)

    def test_a_spill_is_reported_once(self):
        self.write("a.png", png(64, 32, block(12, 4, 20, 20) | block(32, 8, 1, 2) | block(44, 4, 14, 14)))
        self.assertEqual(self.flaws("a.png", "--grid=32x32"), ["bleed"])
        self.assertEqual(self.flaws("a.png", "--grid=32x32", "--ignore=bleed"), ["stray"])


SPECK = figure(20, 20) | {(30, 30): INK}
SPILL = sheet(32, 32, 4, 1) | block(16, 15, 17, 2)


class Project(ArtCase):
    def project(self, *art, **more):
        self.write("game/spritehit.json", {"spritehit": 2, "art": art, **more})

    def check(self, *arguments, status, keys=("source", "check", "severity")):
        return pick(self.records("check", *arguments, within="game", status=status), *keys)

    def test_init_takes_a_folder_of_art_and_new_art_is_covered(self):
        self.friends("game/items")
        for seed in range(3):
            self.write(f"game/people/{seed}.png", png(128, 32, sheet(32, 32, 4, 1, seed)))
        self.write("game/addons/theirs.png", png(128, 32, SPILL))
        self.run_command("init", "game", status=0)
        project = json.loads(self.read("game/spritehit.json"))
        self.assertEqual([(entry["files"], entry["grid"]) for entry in project["art"]], [("*", "auto"), ("people/*", "32x32")])
        self.assertRegex(self.run_command("check", "game", status=0).stdout,
                         r"^linted  8 files of art\nnot checked  excluded: game/addons/theirs.png\npassed")
        self.assertRegex(self.run_command("check", "game/addons/theirs.png", status=0).stdout,
                         r"^not checked  excluded: game/addons/theirs.png\n(.*\n)*skipped")
        self.write("game/foes/rat.png", png(128, 32, SPILL))
        self.write("game/items/key.png", png(32, 32, SPECK))
        self.assertEqual(self.check(status=1), [("foes/rat.png", "bleed", "error"), ("items/key.png", "stray", "warning")])

    def test_a_mistake_that_spoils_the_guess_of_a_grid_does_not_hide(self):
        hero = sheet(32, 32, 4, 1)
        self.write("game/hero.png", png(128, 32, hero))
        self.write("game/foes/hero.png", png(96, 24, sheet(24, 24, 4, 1)))
        self.run_command("init", "game", status=0)
        self.assertEqual(self.check(status=0), [])
        self.write("game/hero.png", png(128, 32, {((x + 6) % 128, y): colour for (x, y), colour in hero.items()}))
        self.assertNotIn("32x32", self.run_command("info", "game/hero.png", "--grid", "auto", status=0).stdout)
        self.assertRegex(self.run_command("check", "game", status=1).stdout, r"game/hero.png  bleed .*, if its cells are 32x32\n")

    def test_init_only_warns_of_a_flaw_that_the_game_lives_with(self):
        for spills, severity in enumerate(["error"] * 3 + ["warning"]):
            self.write(f"game/rat{spills}.png", png(128, 32, SPILL))
            self.run_command("init", "game", "--force", status=0)
            self.assertEqual({found[1:] for found in self.check(status=int(severity == "error"))}, {("bleed", severity)})

    def test_the_last_entry_that_fits_counts(self):
        for name in ("a", "b", "c"):
            self.write(f"game/art/{name}.png", png(32, 32, SPECK))
        self.write("game/other.png", png(32, 32, SPECK))
        self.project({"files": "art/*.png", "warn": "stray"}, {"files": ["b.png"]}, {"files": "c.png", "ignore": ["stray"]})
        self.assertEqual(self.check(status=1), [("art/a.png", "stray", "warning"), ("art/b.png", "stray", "error")])
        self.assertEqual(self.records("check", "game", status=1)[-1]["not_checked"]["art"], ["stray in c.png"])

    def test_levels_and_art_share_a_report_a_baseline_and_their_ids(self):
        (self.folder / "tower").rename(self.folder / "game")
        self.run_command("init", "game", status=0)
        for folder in ("one", "two"):
            self.write(f"game/{folder}/rat.png", png(128, 32, SPILL))
        (_, level), (_, first), (_, second) = found = self.check(status=1, keys=("rule", "id"))
        self.assertEqual([rule for rule, _ in found], ["buried", "bleed", "bleed"])
        for path in ("two", "two/rat.png"):
            self.assertEqual(self.check(path, status=1, keys=["id"]), [second])
        self.assertEqual(self.check("maps", status=1, keys=["id"]), [level])
        self.run_command("accept", level, second, within="game", status=0)
        self.assertEqual(self.check(status=1, keys=["id"]), [first])
        self.run_command("check", "game", "--update-baseline", status=0)
        self.write("game/one/rat.png", png(128, 32, sheet(32, 32, 4, 1)))
        self.assertEqual(self.records("check", "game", status=0)[-1]["stale"], 1)

    def test_a_clone_without_its_large_files_can_except_them_and_they_do_not_count_as_linted(self):
        (self.folder / "tower").rename(self.folder / "game")
        self.run_command("init", "game", status=0)
        self.write("game/large.png", "version https://git-lfs.github.com/spec/v1\n")
        self.assertEqual(self.check(status=1, keys=["rule"]), ["buried", "unreadable"])
        project = json.loads(self.read("game/spritehit.json"))
        self.write("game/spritehit.json", {**project, "checks": {**project["checks"], "unreadable": {"except": "*"}}})
        self.assertEqual(self.check(status=1, keys=["rule"]), ["buried"])
        self.assertIn("linted  2 files of art", self.run_command("check", "game", status=1).stdout)
        self.assertRegex(self.run_command("check", "game/large.png", status=0).stdout, r"(?m)^skipped")

    def test_no_edit_of_art_is_exit_2_but_a_mistake_in_the_file_is(self):
        self.friends("game/art")
        self.write("game/art/bad.png", b"\x89PNG\r\n\x1a\n")
        self.write("game/art/small.png", png(8, 8, block(1, 1, 4, 4)))
        self.project({"files": "art/*", "grid": [32, 32]}, {"files": "gone/*"})
        self.assertEqual(self.check(status=1, keys=("file", "rule", "severity")), [
            ("spritehit.json", "game", "warning"), ("art/bad.png", "unreadable", "error"), ("art/small.png", "size", "error")])
        for entry, words in (({"files": "*", "warn": ["hallo"]}, "art[0].warn"), ({"files": "*", "grid": "big"}, "art[0].grid"),
                             ({"grid": "auto"}, "files"), ({"files": "gone/*"}, "nothing was checked")):
            self.project(entry)
            self.refused(words, "check", "game")

    def test_a_page_shows_no_art_from_outside_the_project(self):
        self.project({"files": "../secret/*.png"})
        pages = []
        for colour in (INK, WHITE):
            self.write("secret/a.png", png(32, 32, dict.fromkeys(SPECK, colour)))
            pages.append(self.run_command("check", "--format=html", within="game", status=1).stdout)
        self.assertNotIn('class="pictures"', pages[0])
        self.assertEqual(*pages)
