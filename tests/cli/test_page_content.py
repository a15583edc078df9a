"""What the HTML report tells and draws. The tests of AnyBrowser run in Firefox too."""

import random
import re
import shlex

import pngs
import sheets
import slips
from maps import box, room, tile_layer
from page import PHONE, FirefoxCase, PageCase
from slips import SLIPS, coin, mark

YELLOW = (255, 242, 26)
# A closed room in the shape of an L lies round a corner of the open one.
BENT_POCKET = ["##########", "#......#.#", "#......#.#", "#......#.#", "#......#.#", "########.#", "#........#", "##########"]


class Games:
    def check(self, levels, *options, status=1, checks={}):
        game = {"walls": "box:layer:walls", "starts": "name:start", "goals": "class:goal", "body": "rect:20x20"}
        if any('"door"' in text for text in levels.values()):
            game["doors"] = slips.GAME["doors"]
        slips.save(self.folder, levels, game, checks)
        self.run_command("check", "-o", "r.html", *options, status=status)

    def many_findings(self):
        """Only the last level has a broken door, and the coins are warnings."""
        rows = ["#" * 40, "#" + "." * 38 + "#", *["#......" + "#" * 33] * 4, "#" * 40]
        buried = [coin(x, 3) for x in range(8, 38)]
        self.check({"a.tmx": slips.level(*buried, rows=rows), "b.tmx": slips.level(rows=slips.CLOSET),
                    "c.tmx": slips.level(*(mark("chest", x, 4) for x in range(8, 38)), rows=rows),
                    "d.tmx": slips.level(rows=BENT_POCKET), "e.tmx": slips.level(mark("door", 5, 4, map="none", x=1, y=1))},
                   checks={"buried": {"warn": "class:coin"}})


class AnyBrowser(Games):
    def test_it_opens_on_counts_by_harm_and_each_is_a_filter(self):
        self.many_findings()
        self.open()
        self.assertEqual(self.texts("#counts button"), ["1 door", "30 buried", "2 pocket", "30 buried warning"])
        self.assert_uncovered("#counts button")
        self.assertIn("e.tmx", self.texts("#f1")[0])
        self.click('#counts [value="pocket"]')
        self.assertEqual([re.search(r"\w\.tmx", card)[0] for card in self.texts("article")], ["d.tmx", "b.tmx"])
        self.click("#counts .warning")
        self.assertEqual((self.texts("article span"), self.texts("figure h2")), (["warning"] * 30, ["a.tmx"]))
        self.click("#counts .warning")
        self.assertEqual(len(self.texts("article")), 63)

    def test_a_large_map_shows_every_pixel_when_a_close_up_is_enlarged(self):
        rng = random.Random(1)
        tile = [[(rng.randrange(256), rng.randrange(256), rng.randrange(256), 255) for _ in range(32)] for _ in range(32)]
        self.write("noise.png", pngs.encode(tile))
        text = room(["1" * 200] * 200, box(3200, 3200, 4, 4)).replace(
            'source="maps/tiles.tsx">', 'name="t" tilewidth="32" tileheight="32"><image source="noise.png"/>')
        self.run_command("scene", self.write("l.tmx", text), "--between", "coin", "walls", "-qo", "r.html", status=1)
        self.assertLess(len(self.read("r.html")), 100_000)
        self.open("#plain=1")
        from_afar = self.colours(*self.on_screen(1000, 1000, 6400), 40, 40)
        self.assertTrue(all(95 < channel < 160 for colour in from_afar for channel in colour), "an even grey, with no grid")
        self.click("#f1 canvas")
        self.click(".tools button")
        for x, y in ((x, y) for x in range(3184, 3196) for y in range(3208, 3212)):
            self.assertEqual(self.colours(*self.on_screen(x + 0.3, y + 0.3, 6400), 2, 2), [tile[y % 32][x % 32][:3]] * 4)

    def test_ticks_give_one_command_that_accepts_just_those(self):
        self.many_findings()
        self.open()
        self.assertEqual(self.texts("footer"), [])
        ids = [self.texts(f"#f{number} code")[0] for number in (1, 3, 32)]
        for number in (1, 3, 32):
            self.click(f"#f{number} input")
        self.reload()
        command = self.find("footer input").get_attribute("value")
        self.assertEqual(command, f"spritehit accept {' '.join(ids)}")
        self.ask("document.addEventListener('copy', ({target}) => window.copied = target.value.slice(target.selectionStart, target.selectionEnd))")
        self.click("footer button")
        self.assertEqual((self.ask("window.copied"), self.texts("footer button")[0]), (command, "Copied"))
        self.run_command(*shlex.split(command)[1:], status=0)
        self.run_command("check", "-o", "r.html", status=1)
        self.open("#accepted=1")
        self.assertEqual(sorted(self.texts("section.accepted code")), sorted(ids))
        self.assertEqual(self.texts("footer, section.accepted input"), [])

    def test_reload_and_back_keep_the_place(self):
        self.many_findings()
        self.open("#rule=buried&status=error")
        self.click("#f20 a")
        self.click(".tools button")
        self.ask("scrollBy(0, 500)")
        self.settle()

        def place():
            return [round(each) for query in (".world", "#f24") for each in (self.rect(query)["y"], self.rect(query)["width"])]

        before = place()
        self.reload()
        self.assertEqual(place(), before)
        self.choose("#level", "c.tmx")
        self.assertNotEqual(place(), before)
        self.back()
        self.assertEqual(place(), before)


class InFirefox(AnyBrowser, FirefoxCase):
    pass


class InChromium(AnyBrowser, PageCase):
    def test_a_door_and_its_landing_are_each_marked_in_their_own_level(self):
        self.check({"home.tmx": slips.level(mark("door", 5, 4, map="cave", x=3, y=2)), "cave.tmx": slips.level()})
        self.open()
        self.assertEqual(self.texts("h3"), ["1 the place in cave.tmx where door 4 leads is in a wall, or too narrow for the player; change y from 2 to 1"])
        for link, name, cell in ((1, "cave.tmx", (3, 2)), (2, "home.tmx", (5, 4))):
            self.click(f"#f1 a:nth-of-type({link})")
            self.assertEqual((self.texts("figure h2"), self.texts(".mark")), ([name], ["1"]))
            for shown, meant in zip(self.middle(".mark"), self.on_screen(32 * cell[0] + 16, 32 * cell[1] + 16, 256)):
                self.assertAlmostEqual(shown, meant, delta=30)

    def test_the_wall_that_a_door_lands_in_is_given_with_its_own_file(self):
        self.write("home.tmx", slips.level(mark("door", 5, 4, map="cave", x=3, y=2)))
        self.write("cave.tmx", slips.level())
        self.write("rules.json", {"rules": [{"a": "door", "b": "walls", "to": slips.GAME["doors"][0]["to"]}]})
        self.run_command("scene", "home.tmx", "cave.tmx", "--rules=rules.json", "-o", "r.html", status=1)
        self.open()
        door, wall = self.texts("#f1 p")[:2]
        self.assertRegex(door, r"in home\.tmx, line \d+$")
        self.assertRegex(wall, r"cell 3,2.* in cave\.tmx")

    def tinted_cells(self, rows):
        """The cells whose middle has another colour while the finding is shown."""
        def middles():
            return {(x, y): self.colours(*self.on_screen(32 * x + 5, 32 * y + 27, 32 * len(rows[0])))
                    for y, row in enumerate(rows) for x in range(len(row))}
        self.open("#plain=1&rule=no-goal")
        bare = middles()
        self.open("#plain=1&finding=2")
        return {cell for cell, colour in middles().items() if colour != bare[cell]}

    def cell_under_the_mark(self, columns):
        world = self.rect(".world")
        return tuple(int((at - world[axis]) * columns // world["width"]) for at, axis in zip(self.middle(".mark.picked"), "xy"))

    def test_a_pocket_and_a_group_of_cells_have_their_true_shapes(self):
        bend = {(8, y) for y in range(1, 7)} | {(x, 6) for x in range(1, 9)}
        open_room = ["#" * 10, *["#........#"] * 6, "#" * 10]
        stones = tile_layer("stones", ["".join("3" if (x, y) in bend else "." for x in range(10)) for y in range(8)])
        for text in (slips.level(rows=BENT_POCKET, things=[slips.START]),
                     slips.level(rows=open_room, things=[slips.START]).replace("<objectgroup", stones + "<objectgroup")):
            self.check({"l.tmx": text, "fine.tmx": slips.level()}, checks={"no-collision": {"for": "tile:stones/2"}})
            self.assertEqual(self.tinted_cells(BENT_POCKET), bend)
            self.assertIn(self.cell_under_the_mark(10), bend)

    def test_the_mark_of_a_leak_is_at_the_opening(self):
        self.check({"l.tmx": SLIPS["leak.tmx"]})
        self.open("#f1")
        self.assertIn(self.cell_under_the_mark(8), ((4, 5), (4, 6)))
        self.assertIn("the player's way", self.texts(".legend span"))

    def test_a_page_that_passes_says_what_was_checked_and_what_was_not(self):
        excepted = [f"class:kind{number}" for number in range(30)]
        self.check({"a.tmx": slips.level(mark("lamp", 3, 2), mark("chest", 4, 4), *(mark(kind[6:], 2, 2) for kind in excepted)),
                    "b.tmx": slips.level(), "menu.tmx": slips.level(things=[], walls=None)}, status=0,
                   checks={"buried": {"except": ["class:lamp", *excepted]}, "unreachable": {"except": "class:lamp"}, "leak": "off"})
        self.open(window=PHONE)
        header = self.find("header").text
        self.assertRegex(header, r"(?s)^Passed.*check of \S+: 2 levels\. Written on \d{4}-\d\d-\d\d")
        for words in ("Levels: a.tmx, b.tmx\n", "menu.tmx", "checks that are off: leak", "gravity", *excepted):
            self.assertIn(words, header)
        kinds, = (row for row in self.texts("header tr") if row.startswith("buried"))
        self.assertEqual([kind in kinds for kind in ("coin", "chest", "lamp")], [True, True, False])
        self.assertEqual((self.texts("nav, figure"), self.ask("document.documentElement.scrollWidth")), ([], 390))

    def specks(self, name, places):
        """A sheet of two cells of 100 by 100 pixels, each with a block in its middle."""
        return self.write(name, pngs.encode([[(200, 40, 40, 5 if (x, y) in places else 255 * (40 <= x % 100 < 60 and 40 <= y < 60))
                                           for x in range(200)] for y in range(100)]))

    def test_each_command_names_its_subject_and_its_size(self):
        self.specks("art/a.png", [(5, 5)])
        self.specks("art/b.png", [(5, 5)])
        for arguments, subject, cards in (
                (("ship.png", "rock.png@40,25"), "ship.png and rock.png@40,25: 2 sprites.", 1),
                (("walk.png@grid=50x50", "wall.png@35,0"), r"walk.png@grid=50x50 and wall.png@35,0: 2 sprites, \d+ frames.", 2),
                (("batch", self.write("rows.txt", "ship.png rock.png\n" * 3)), "rows.txt: 3 rows.", 3),
                (("lint", "art", "--grid=100x100"), "art: 2 files, 4 frames.", 2)):
            self.run_command(*arguments, "-o", "r.html", status=1)
            self.open()
            self.assertRegex(self.find("header").text, f"check of {subject}")
            self.assertEqual(len(self.texts("h3")), cards)
            self.assertNotRegex(self.find("body").text, "Level|passed")
        self.assertIn("File", self.find("nav").text)
        self.run_command("lint", "art", "--baseline=ok.jsonl", "--update-baseline", "-q", status=0)
        self.run_command("lint", "art", "--baseline=ok.jsonl", "-o", "r.html", status=0)
        self.open()
        self.assertRegex(self.find("header").text, r"(?s)^Passed: 0 new failures.*accepts 2 older findings")

    def test_lint_places_and_rings_each_of_nine_faint_pixels(self):
        places = [(110 + 10 * i, 10 + 80 * (i % 2)) for i in range(9)]
        self.run_command("lint", self.specks("a.png", places), "--grid=100x100", "-o", "r.html", status=1)
        self.open()
        sentence, = self.texts("h3")
        self.assertEqual(sorted((int(x), int(y)) for x, y in re.findall(r"at (\d+),(\d+)", sentence)), places)
        self.assertRegex(sentence, "frame 1.* of the sheet")
        for x, y in places:
            left, top = self.on_screen(x - 100 + 0.5, y + 0.5, 100)
            self.assertEqual(self.colours(left, top), [YELLOW])
            self.assertIn(YELLOW, self.colours(left + 9, top - 1, 7, 2))

    def test_a_change_flips_between_its_versions_and_the_camera_stays(self):
        for name, top in (("old.png", 4), ("new.png", 6)):
            self.write(name, sheets.png(16, 16, sheets.block(4, top, 6, 6)))
        self.run_command("diff", "old.png", "new.png", "-o", "r.html", status=1)
        self.open()
        self.click(".tools button:nth-child(4)")
        self.click(".tools button")
        world = self.rect(".world")
        for title, has_ink in (("The old version", True), ("The new version", False), ("The old version", True)):
            self.assertEqual((self.texts("figure h2"), self.rect(".world")["width"]), ([title], world["width"]))
            self.assertEqual(self.colours(*self.on_screen(5, 3.7, 10)) == [sheets.INK[:3]], has_ink)
            self.click(".tools button:nth-child(4)")

    def test_a_new_filter_starts_at_its_first_finding(self):
        self.many_findings()
        self.open("#f60")
        self.choose("#level", "c.tmx")
        self.assert_uncovered("#f2")

    def test_the_wheel_over_the_map_scrolls_the_page(self):
        self.many_findings()
        self.open("#finding=10&on=map")
        width = self.rect(".world")["width"]
        for delta in (200, -200):
            before = self.ask("scrollY")
            self.wheel(self.middle(".view"), delta)
            self.assertEqual((self.ask("scrollY") - before, self.rect(".world")["width"]), (delta, width))

    def test_the_link_of_a_card_keeps_the_filter(self):
        self.many_findings()
        self.open("#rule=pocket")
        self.click("#f33 a")
        self.assertEqual(len(self.texts("article")), 2)
        self.open("#" + self.find("#f33 a").get_attribute("href").split("#")[1])
        self.assertEqual((len(self.texts("article")), self.texts("article.picked h3 b")), (2, ["33"]))

    def test_hiding_accepted_findings_leaves_the_new_ones(self):
        self.many_findings()
        self.run_command("accept", "--rule=pocket", status=0)
        self.run_command("check", "-o", "r.html", status=1)
        self.open("#accepted=1&rule=pocket&level=d.tmx")
        self.assertEqual(len(self.texts("article")), 1)
        self.click("#accepted")
        self.assertEqual((len(self.texts("article")), self.texts("figure h2")), (61, ["e.tmx"]))

    def test_a_finding_of_a_later_moment_is_drawn_at_that_moment(self):
        self.write("s.json", {"steps": 100, "sprites": [
            {"rect": [10, 10], "name": "early", "velocity": [1, 0]}, {"rect": [10, 10], "x": 15},
            {"rect": [10, 10], "name": "late", "y": 300, "velocity": [1, 0]}, {"rect": [10, 10], "x": 60, "y": 300}]})
        self.run_command("scene", "s.json", "-o", "r.html", status=1)
        self.open("#f2")
        world = self.rect(".world")
        left_behind, bare = (self.colours(world["x"] + 8, world["y"] + world["height"] * share) for share in (0.985, 0.5))
        self.assertEqual(left_behind, bare)
