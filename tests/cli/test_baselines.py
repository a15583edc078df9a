"""A baseline accepts what it saw, wherever that goes in the file, and nothing else."""

from harness import Case, capped, pick
from maps import box, level, outline, tile_layer

GATE = ("scene", "--between", "coin", "ground", "--baseline=ok.jsonl")
ONE, TWO = box(5, 30), box(70, 40)


class Baselines(Case):
    def setUp(self):
        super().setUp()
        self.run_command(*GATE, self.write("l.tmx", level(ONE, TWO)), "--update-baseline", status=0)

    def totals(self, *things, options=()):
        found = self.records(*GATE, self.write("l.tmx", level(*things)), *options, status=(0, 1))
        return [found[-1][key] for key in ("failed", "accepted", "stale")]

    def test_edits(self):
        renumbered = box(5, 30, more='id="77" class="coin"')
        for edit, things, totals in (
                ("none", (ONE, TWO), [0, 2, 0]), ("inserted", (box(0, 0), ONE, TWO), [0, 2, 0]),
                ("renumbered", (TWO, renumbered), [0, 2, 0]), ("copied", (ONE, ONE, TWO), [1, 2, 0]),
                ("nudged", (box(6, 30), TWO), [0, 2, 0]), ("moved", (box(15, 30), TWO), [1, 1, 1]), ("removed", (TWO,), [0, 1, 1]),
                ("buried", (ONE, box(99, 40), TWO), [1, 2, 0])):
            self.assertEqual(self.totals(*things), totals, edit)

    def test_an_overlap_that_grows_is_new(self):
        self.write("l.tmx", level(ONE, TWO).replace("0,0,0,0,2", "2,0,0,0,2"))
        self.assertEqual(pick(self.records(*GATE, "l.tmx", status=1), "a"), ["things/1"])

    def test_it_filters_before_the_first_hit_ends_the_search(self):
        self.write("l.tmx", level(ONE, TWO, box(99, 40)))
        self.run_command(*GATE, "l.tmx", "-q", status=1)
        self.assertEqual(pick(self.records(*GATE, "l.tmx", "--max-hits=1", status=1), "a"), ["things/3"])

    def test_an_update_keeps_other_files_and_rules_and_is_sorted(self):
        self.run_command(*GATE, self.write("a.tmx", level(ONE)), "--update-baseline", status=0)
        self.run_command("scene", "l.tmx", "--between", "things", "ground", "--baseline=ok.jsonl",
                         "--update-baseline", status=0)
        _, *entries = self.read("ok.jsonl").splitlines()
        self.assertEqual((len(entries), entries), (8, sorted(entries)))
        self.assertEqual(self.totals(ONE, TWO), [0, 2, 0])

    def test_paths_start_at_the_baseline(self):
        self.write("sub/ok.jsonl", self.read("ok.jsonl").replace(b'"l.tmx"', b'"../l.tmx"'))
        self.run_command(*GATE, "--baseline=sub/ok.jsonl", str(self.folder / "l.tmx"), status=0)

    def test_it_is_written_whole_or_not_at_all(self):
        self.write("l.tmx", level(*(box(i, 40) for i in range(99))))
        self.changes_nothing("gone.tmx", *GATE, "l.tmx", "gone.tmx", "--update-baseline")
        self.changes_nothing("ok.jsonl", *GATE, "l.tmx", "--update-baseline",
                             preexec_fn=capped(file_bytes=999))
        self.changes_nothing("yard.json", *GATE, "l.tmx", "--baseline=yard.json", "--update-baseline")

    def test_a_damaged_or_newer_one_is_refused(self):
        good = self.read("ok.jsonl")
        for words, content in (("ok.jsonl:1", good.replace(b'"version":3', b'"version":4')),
                               ("ok.jsonl:4", good[:-9]), ("ok.jsonl:5", good + b"<<<<<<< ours\n")):
            self.write("ok.jsonl", content)
            self.refused(words, *GATE, "l.tmx")
        self.write("ok.jsonl", b"\xef\xbb\xbf" + good.replace(b"\n", b"\r\n\r\n"))
        self.assertEqual(self.totals(ONE, TWO), [0, 2, 0])

    def test_version_1_is_read(self):
        self.write("ok.jsonl", self.read("accepted.jsonl"))
        self.run_command(*GATE, "maps/level.tmx", status=0)

    def test_a_level_in_which_the_rule_now_checks_nothing_is_lost(self):
        self.run_command(*GATE, self.write("clean.tmx", level(box(0, 0))), "--update-baseline", status=0)
        self.write("clean.tmx", level(box(0, 0, more='class="gem"')))
        both = (*GATE, "l.tmx", "clean.tmx")
        self.assertEqual(pick(self.records(*both, status=1), "type", "file", "rule"),
                         [("lost", "clean.tmx", "coin with ground")])
        for option in ("-q", "--format=text", "--format=html", "--format=junit", "--format=csv", "--format=github"):
            self.run_command(*both, option, status=1)
        self.run_command(*GATE, "clean.tmx", "--optional=a", status=1)
        self.run_command(*GATE, "l.tmx", status=0)
        self.run_command(*both, "--update-baseline", status=0)
        self.run_command(*both, status=0)

    def test_entries_of_deleted_files_are_stale_until_an_update(self):
        self.run_command(*GATE, self.write("old.tmx", level(ONE)), "--update-baseline", status=0)
        self.assertEqual(self.totals(ONE, TWO), [0, 2, 0])
        (self.folder / "old.tmx").unlink()
        self.assertEqual(self.totals(ONE, TWO), [0, 2, 1])
        self.run_command(*GATE, "l.tmx", "--update-baseline", status=0)
        self.assertNotIn(b"old.tmx", self.read("ok.jsonl"))

    def test_misses(self):
        gate = (*GATE, "--expect=hit", "--baseline=misses.jsonl")
        self.run_command(*gate, self.write("l.tmx", level(box(5, 5), TWO)), "--update-baseline", status=0)
        self.assertEqual(self.totals(box(5, 5), TWO, options=gate[-2:]), [0, 1, 0])
        self.assertEqual(self.totals(box(5, 5), box(50, 5), options=gate[-2:]), [1, 1, 0])
        self.assertEqual(self.totals(TWO, options=gate[-2:]), [0, 0, 1])

    def test_batches(self):
        rows = "rect:9x9 rect:9x9@5,5\n"
        gate = ("batch", "rows.txt", "--baseline=ok.jsonl")
        self.write("rows.txt", rows)
        self.run_command(*gate, "--update-baseline", status=0)
        self.write("rows.txt", "rect:9x9 rect:9x9@4,5\n" + rows)
        self.assertEqual(pick(self.records(*gate, status=1), "line", "ok"), [(1, False), (2, True)])


class Worse(Case):
    def is_new(self, before, after, *options):
        """The way back, which is an improvement, stays accepted."""
        for accepted, found, status in ((before, before, 0), (before, after, 1), (after, before, 0)):
            self.run_command(*GATE, self.write("l.tmx", accepted), *options, "--update-baseline", status=0)
            for form in ("-q", "--json", "--format=html"):
                self.run_command(*GATE, self.write("l.tmx", found), *options, form, status=status)

    def lowered(self, thing, *offsets):
        return [level(thing, layers=tile_layer("ground", ["....", "####"], more=f'offsety="{y}"')) for y in offsets]

    def test_more_pixels(self):
        self.is_new(*self.lowered(ONE, 0, -1))

    def test_a_deeper_box(self):
        self.is_new(*self.lowered(ONE, 0, -1), "--method=box")

    def test_more_cells(self):
        patrol = outline("polyline", 5, 16, "0,0 120,0")
        self.is_new(*(level(patrol, layers=tile_layer("ground", [row])) for row in (".#..", "####")))

    def test_a_smaller_gap_under_a_clearance(self):
        self.is_new(*self.lowered(box(5, 18), 0, -1), "--clearance=8")

    def test_a_larger_gap_of_a_miss(self):
        self.is_new(*self.lowered(box(5, 18), 0, 1), "--expect=hit")

    def test_more_pixels_outside(self):
        self.is_new(*self.lowered(ONE, 0, 1), "--expect=inside")

    def test_another_path_in_the_same_box(self):
        before, after = (level(outline("polyline", 5, 40, points)) for points in ("0,0 20,0 20,20", "0,0 0,20 20,20"))
        self.run_command(*GATE, self.write("l.tmx", before), "--update-baseline", status=0)
        self.run_command(*GATE, "l.tmx", status=0)
        self.run_command(*GATE, self.write("l.tmx", after), status=1)


class Version1(Case):
    WRITTEN_BY_0_2_0 = (
        '{"baseline":"spritehit","version":1}\n'
        '{"file":"l.tmx","rule":"coin with ground","finding":"not clear: 10x10 at 5,30 and layer ground","pixels":80}\n'
        '{"file":"l.tmx","rule":"coin with ground","finding":"not clear: 10x10 at 70,40 and layer ground","pixels":100}\n'
        '{"file":"m.tmx","rule":"coin with ground","finding":"not hit: 10x10 at 5,5","pixels":0}\n')

    def setUp(self):
        super().setUp()
        self.write("ok.jsonl", self.WRITTEN_BY_0_2_0)
        self.write("l.tmx", level(ONE, TWO))
        self.write("m.tmx", level(box(5, 5)))

    def means_what_it_did(self):
        self.assertEqual(self.records(*GATE, "l.tmx", status=0)[-1]["accepted"], 2)
        self.assertEqual(self.records(*GATE, "m.tmx", "--expect=hit", status=0)[-1]["accepted"], 1)
        self.write("l.tmx", level(ONE, TWO).replace("0,0,0,0,2", "2,0,0,0,2"))
        self.assertEqual(pick(self.records(*GATE, "l.tmx", status=1), "a"), ["things/1"])
        self.run_command(*GATE, self.write("l.tmx", level()), "--optional=a", status=0)

    def test_it_means_what_it_did(self):
        self.means_what_it_did()

    def test_it_survives_updates_of_other_files(self):
        for name in ("a.tmx", "b.tmx"):
            self.run_command(*GATE, self.write(name, level(ONE)), "--update-baseline", status=0)
        self.assertTrue(self.read("ok.jsonl").startswith(b'{"baseline":"spritehit","version":3}\n'))
        self.means_what_it_did()
