"""The map and the list of the HTML report, as a designer uses them in Chromium."""

import html
import itertools

from maps import box, level
from page import PHONE, PageCase

RULES = ("--rules=rules.json", "-o", "r.html")


def count_of(mark):
    return int(mark["text"][1:]) if mark["text"].startswith("×") else 1


class Report(PageCase):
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
            if self.texts(".pile button"):
                break
        self.assertEqual(len(self.texts(".pile button")), count_of(mark))
        self.assert_uncovered(".pile")
        self.click('.pile [data-number="240"]')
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

    def test_the_wheel_with_ctrl_zooms_about_the_pointer_and_a_drag_pans(self):
        self.report((300, 300), (10, 10))
        self.open()
        whole, (x, y) = self.rect(".world"), self.middle(".view")
        self.wheel((x + 20, y + 20), -200, with_ctrl=True)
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

        assert_shown("1", "2")
        self.click("#accepted")
        assert_shown("1", "2", "3")
        self.click('#counts .error[value="coins"]')
        assert_shown("1")
        self.reload()
        assert_shown("1")
        self.back()
        assert_shown("1", "2", "3")
        self.assertEqual(self.texts('[aria-pressed="true"]'), [])
        self.back()
        assert_shown("1", "2")
        self.assertFalse(self.find("#accepted").is_selected())
        self.open("#f3")
        assert_shown("1", "2", "3")
        self.assertEqual(self.picked(), ["3"])

    def test_a_link_and_back_bring_a_finding_into_sight(self):
        self.crowded()
        self.open("#f150")
        self.assert_uncovered("#f150")
        self.click("#f149 a")
        self.back()
        self.assertEqual(self.picked(), ["150"])
        self.assert_uncovered("#f150")
        self.open("#finding=999&rule=gone&level=%")
        self.assertEqual((self.picked(), len(self.texts("h3"))), ([], 240))

    def test_the_overlay_has_a_switch_and_a_legend(self):
        self.report((300, 300))
        self.open()
        wall = self.on_screen(100, 100, 640)
        with_walls = self.colours(*wall)
        self.assertEqual(self.texts(".legend span"), ["ground", "coin"])
        self.click(".tools input")
        for _ in range(2):
            self.assertEqual(self.texts(".legend span"), [])
            self.assertNotEqual(self.colours(*self.on_screen(100, 100, 640)), with_walls)
            self.reload()

    def test_max_hits_says_that_there_are_more(self):
        self.report((10, 10), (100, 100), (200, 200), options=["--max-hits=2"])
        self.open()
        self.assertIn("at least 2 failures", self.find("h1").text)
        self.assertIn("--max-hits", self.find("section .more").text)
        self.assert_uncovered("header .more")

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

    def test_names_stay_text(self):
        name = '</h3><script>document.write(1)</script>"&amp;'
        self.write("l.tmx", level(box(5, 34, more=f'class="{html.escape(name)}"')))
        self.write("rules.json", {"rules": [{"name": name, "a": "things", "b": "ground"}]})
        self.run_command("scene", "l.tmx", *RULES, status=1)
        self.open(window=PHONE)
        self.click("#counts button")
        for query in ("h3", "header td small", '[aria-pressed="true"]'):
            self.assertIn(name, self.find(query).get_attribute("textContent"))
        self.assertEqual(self.ask("document.documentElement.scrollWidth"), 390)

    def test_a_thousand_findings_are_a_small_file(self):
        self.report(*((i % 40 * 16, i // 40 * 24) for i in range(1000)))
        self.assertLess(len(self.read("r.html")), 1e6)
        self.open()
        self.assertEqual(len(self.texts("h3")), 1000)
        self.assert_marks_apart(1000)

    def test_past_five_thousand_of_a_kind_they_are_only_counted(self):
        self.run_command("batch", self.write("rows.txt", "rect:2x2 rect:2x2\n" * 5003), "-qo", "r.html", status=1)
        page = self.read("r.html").decode()
        self.assertEqual(page.count("<article id="), 5000)
        self.assertIn("<b>5003</b> collide", page)
        self.assertIn("3 more of these have no card", page)
