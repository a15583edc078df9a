"""The HTML report, as a designer uses it in Chromium."""

import html
import itertools

from maps import box, level, properties, room, tile_layer
from page import PHONE, PageCase

GATE = ("scene", "--between", "coin", "ground", "-o", "r.html")
RULES = ("--rules=rules.json", "-o", "r.html")


def count_of(mark):
    return int(mark["text"][1:]) if mark["text"].startswith("×") else 1


class Report(PageCase):
    def report(self, *places, options=()):
        """Each place is that of a coin in the ground of a level of 640 by 640 pixels."""
        text = room(["#" * 20] * 20, *(box(x, y, 6, 6) for x, y in places)).replace('"walls"', '"ground"')
        self.run_command(*GATE, self.write("l.tmx", text), *options, status=1)

    def crowded(self):
        self.report(*((i * 37 % 630, i * i * 11 % 630) for i in range(120)), *[(300, 300)] * 120)

    def two_rules(self):
        self.write("rules.json", {"rules": [{"name": "coins", "a": "coin", "b": "ground", "note": "Coins float."},
                                            {"name": "keys", "a": "key", "b": "ground"}]})

    def picked(self):
        return self.texts("article.picked h3 b")

    def assert_marks_apart(self, total=None):
        marks = self.marks()
        for a, b in itertools.combinations(marks, 2):
            self.assertTrue(a["right"] <= b["left"] or b["right"] <= a["left"]
                            or a["bottom"] <= b["top"] or b["bottom"] <= a["top"], (a, b))
        if total:
            self.assertEqual(sum(map(count_of, marks)), total)

    def test_no_mark_hides_another_and_their_counts_add_up(self):
        self.crowded()
        for fragment in ("", "#f1", "#f200"):
            self.open(fragment)
            self.assert_marks_apart(240)
        self.open(window=PHONE)
        self.assert_marks_apart(240)

    def test_wide_counts_do_not_touch(self):
        self.report(*[(300, 300)] * 2001)
        self.open("#f2001")
        self.assert_marks_apart(2001)

    def test_a_click_opens_the_finding_of_its_mark(self):
        self.crowded()
        self.open("#f1")
        for index in range(6):
            mark = [mark for mark in self.marks() if count_of(mark) == 1 and mark["y"] < 700][index]
            self.drag((mark["x"], mark["y"]))
            self.assertEqual(self.picked(), [mark["text"]])
            self.assert_uncovered("article.picked")

    def test_a_crowd_parts_and_what_never_would_is_listed(self):
        self.crowded()
        self.open()
        for _ in range(6):
            mark = max(self.marks(), key=count_of)
            self.drag((mark["x"], mark["y"]))
            self.assert_marks_apart()
            if self.texts(".pile a"):
                break
        self.assertEqual(len(self.texts(".pile a")), count_of(mark))
        self.assert_uncovered(".pile")
        self.click('.pile a[href="#f240"]')
        self.assertEqual(self.picked(), ["240"])
        self.assert_uncovered(".pile")
        self.assert_uncovered("article.picked")

    def test_every_finding_has_a_mark_of_its_own_when_picked(self):
        self.report((0, 0), (634, 634), (634, 0), *[(300, 300)] * 3, (303, 300))
        self.open()
        for number in range(1, 8):
            self.click(f"#f{number} a")
            self.assertEqual(self.texts(".mark.picked:focus"), [str(number)])
            self.assert_uncovered(".mark.picked")
            self.assert_marks_apart()
            self.click(".mark.picked")
            self.assertEqual(self.texts("article:focus h3 b"), [str(number)])
            self.assertIn("l.tmx", self.find("article:focus").text)

    def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(self):
        self.report((300, 300), (10, 10))
        self.open()
        whole, (x, y) = self.rect(".world"), self.middle(".view")
        self.wheel((x + 20, y + 20), -200)
        near = self.rect(".world")
        self.assertAlmostEqual(near["width"], whole["width"] * 2, delta=1)
        self.assertAlmostEqual(y + 20 - near["y"], (y + 20 - whole["y"]) * 2, delta=3)
        self.drag((x + 90, y + 90), (x + 70, y + 70), (x + 50, y + 60))
        moved = self.rect(".world")
        self.assertEqual((round(moved["x"] - near["x"]), round(moved["y"] - near["y"])), (-40, -30))
        self.click(".tools button:nth-child(3)")
        self.assertEqual(self.rect(".world")["width"], whole["width"])

    def test_the_map_shows_what_the_list_shows(self):
        self.two_rules()
        old, new = box(5, 40), (box(50, 40), box(100, 70, more='class="key"'))
        self.write("a.tmx", level(old, box(100, 0, more='class="key"')))
        self.run_command("scene", "a.tmx", *RULES, "--baseline=ok.jsonl", "--update-baseline", status=0)
        self.write("a.tmx", level(old, *new))
        self.run_command("scene", "a.tmx", *RULES, "--baseline=ok.jsonl", status=1)
        self.open()
        self.assertIn("2 new failures", self.find("h1").text)

        def assert_shown(*numbers):
            self.assertEqual((self.texts("h3 b"), sorted(self.texts(".mark"))), (list(numbers),) * 2)
            self.assertEqual(self.texts("#count"), [f"Showing {len(numbers)} of 3 findings"])

        assert_shown("2", "3")
        self.click("#accepted")
        assert_shown("1", "2", "3")
        self.choose("#rule", "coins")
        assert_shown("1", "2")
        self.browser.refresh()
        assert_shown("1", "2")
        self.browser.back()
        self.settle()
        assert_shown("1", "2", "3")
        self.assertEqual(self.find("#rule").get_attribute("value"), "")
        self.browser.back()
        self.settle()
        assert_shown("2", "3")
        self.assertFalse(self.find("#accepted").is_selected())
        self.open("#f1")
        assert_shown("1", "2", "3")
        self.assertEqual(self.picked(), ["1"])

    def test_a_link_and_back_bring_a_finding_into_sight(self):
        self.crowded()
        self.open("#f150")
        self.assert_uncovered("#f150")
        self.click("#f20 a")
        self.browser.back()
        self.settle()
        self.assertEqual(self.picked(), ["150"])
        self.assert_uncovered("#f150")
        self.open("#finding=999&rule=gone&level=%")
        self.assertEqual((self.picked(), len(self.texts("h3"))), ([], 240))

    def test_the_overlay_has_a_switch_and_a_legend(self):
        self.report((300, 300))
        self.open()
        self.assertEqual((len(self.texts(".overlay")), self.texts(".legend span")), (1, ["ground", "coin"]))
        self.click(".tools input")
        self.assertEqual(self.texts(".overlay, .legend span"), [])
        self.browser.refresh()
        self.assertEqual(self.texts(".overlay, .legend span"), [])

    def test_max_hits_says_that_there_are_more(self):
        self.report((10, 10), (100, 100), (200, 200), options=["--max-hits=2"])
        self.open()
        self.assertIn("at least 2 failures", self.find("h1").text)
        self.assertIn("--max-hits", self.find("section .more").text)
        self.assert_uncovered("section .more")

    def test_a_phone(self):
        self.crowded()
        self.open("#f30", PHONE)
        self.assertEqual(self.ask("[innerWidth, document.documentElement.scrollWidth]"), [390, 390])
        self.assert_uncovered("#f30")
        self.touch([self.middle("#f30 a")])
        self.assert_uncovered(".mark.picked")
        self.touch([self.middle(".mark.picked")])
        self.assert_uncovered("#f30")

    def test_fingers_pinch_and_pan_even_from_a_mark(self):
        self.report((320, 320))
        self.open(window=PHONE)
        whole, (x, y) = self.rect(".world"), self.middle(".mark")
        self.touch(*([(x, y), (x + span, y)] for span in (40, 60, 80, 120)))
        near = self.rect(".world")
        self.assertAlmostEqual(near["width"], whole["width"] * 3, delta=5)
        x, y = self.middle(".mark")
        self.touch([(x, y)], [(x, y + 30)], [(x, y + 60)])
        self.assertAlmostEqual(self.rect(".world")["y"] - near["y"], 60, delta=2)
        self.assertEqual(self.picked(), [])

    def test_the_keyboard(self):
        self.report((320, 320), (20, 20))
        self.open()

        def tab_to(query):
            for _ in range(12):
                self.press("TAB")
                self.assertEqual(self.find(":focus").value_of_css_property("outline-style"), "solid")
                self.assert_uncovered(":focus")
                if self.texts(f"{query}:focus"):
                    return
            self.fail(f"Tab never reached {query}")

        tab_to(".view")
        whole = self.rect(".world")
        self.press("+")
        near = self.rect(".world")
        self.press("ARROW_DOWN")
        self.assertEqual((round(near["width"] / whole["width"]), round(near["y"] - self.rect(".world")["y"])), (2, 80))
        self.press("0")
        tab_to(".mark")
        number = self.texts(".mark:focus")
        self.press("ENTER")
        self.assertEqual(self.texts("article:focus-visible h3 b"), number)
        self.press("TAB", "ENTER")
        self.assertEqual(self.texts(".mark:focus-visible"), number)
        self.press("ESCAPE")
        self.assertEqual(self.texts("article:focus-visible h3 b"), number)

    def test_a_report_that_passes_says_what_was_checked(self):
        self.write("game/l.tmx", level(box(5, 5)).replace("maps/", "../maps/"))
        self.write("game/spritehit.json", {"levels": ["l.tmx"], "rules": [
            {"name": "coins", "a": "coin", "b": "ground", "note": "Coins float."}]})
        self.run_command("check", "-o", "../r.html", within="game", status=0)
        self.open(window=PHONE)
        self.assertRegex(self.find("header").text, r"(?s)^Passed.*check of \S*(game|spritehit.json).*coins\s+Coins float\."
                                                   r".*1 thing in 1 level.*Written on \d{4}-\d\d-\d\d")
        self.assertEqual((self.texts("nav"), self.ask("document.documentElement.scrollWidth")), ([], 390))

    def test_a_door_is_marked_in_its_own_level(self):
        door = box(64, 64, 32, 32, 'class="door"', properties(map="cave", tx=5, ty=5))
        self.write("home.tmx", room(["#..", "...", "..."], door))
        self.write("cave.tmx", level(layers=tile_layer("walls", ["####"] * 3)))
        self.write("rules.json", {"rules": [{"a": "door", "b": "walls", "to": {"level": "map", "x": "tx", "y": "ty"}}]})
        self.run_command("scene", "home.tmx", "cave.tmx", *RULES, status=1)
        self.open()
        self.assertEqual((self.texts("h2"), self.texts(".mark")), (["home.tmx"], ["1"]))
        world = self.rect(".world")
        x, y = self.middle(".box")
        for share in ((x - world["x"]) / world["width"], (y - world["y"]) / world["height"]):
            self.assertAlmostEqual(share, 5 / 6, delta=0.08)

    def test_names_stay_text(self):
        name = '</h3><script>document.write(1)</script>"&amp;'
        self.write("l.tmx", level(box(5, 34, more=f'class="{html.escape(name)}"')))
        self.write("rules.json", {"rules": [{"name": name, "a": "things", "b": "ground"}]})
        self.run_command("scene", "l.tmx", *RULES, status=1)
        self.open(window=PHONE)
        self.choose("#rule", name)
        for query in ("h3", ".legend b", "#rule option:checked"):
            self.assertIn(name, self.find(query).get_attribute("textContent"))
        self.assertEqual(self.ask("[document.scripts.length, document.documentElement.scrollWidth]"), [1, 390])

    def test_a_thousand_findings_are_a_small_file(self):
        self.report(*((i % 40 * 16, i // 40 * 24) for i in range(1000)))
        self.assertLess(len(self.read("r.html")), 20e6)
        self.open()
        self.assertEqual(len(self.texts("h3")), 1000)
        self.assert_marks_apart(1000)

    def test_pairs_frames_and_batches(self):
        for arguments, findings in ((("ship.png", "rock.png@40,25"), 1),
                                    (("walk.png@grid=50x50", "wall.png@35,0"), 2),
                                    (("batch", self.write("rows.txt", "ship.png rock.png\n" * 3)), 3)):
            self.run_command(*arguments, "-o", "r.html", status=1)
            self.open()
            self.assertEqual(len(self.texts("h3")), findings)
