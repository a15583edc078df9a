"""A baseline accepts what it saw, wherever that goes in the file, and nothing else."""

from harness import Case, capped, pick
from maps import box, level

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
                ("moved", (box(6, 30), TWO), [1, 1, 1]), ("removed", (TWO,), [0, 1, 1]),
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
        self.assertEqual((len(entries), entries), (5, sorted(entries)))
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
        for words, content in (("ok.jsonl:1", good.replace(b'"version":1', b'"version":2')),
                               ("ok.jsonl:3", good[:-9]), ("ok.jsonl:4", good + b"<<<<<<< ours\n")):
            self.write("ok.jsonl", content)
            self.refused(words, *GATE, "l.tmx")
        self.write("ok.jsonl", b"\xef\xbb\xbf" + good.replace(b"\n", b"\r\n\r\n"))
        self.assertEqual(self.totals(ONE, TWO), [0, 2, 0])

    def test_version_1_is_read(self):
        self.write("ok.jsonl", self.read("accepted.jsonl"))
        self.run_command(*GATE, "maps/level.tmx", status=0)

    def test_batches(self):
        rows = "rect:9x9 rect:9x9@5,5\n"
        gate = ("batch", "rows.txt", "--baseline=ok.jsonl")
        self.write("rows.txt", rows)
        self.run_command(*gate, "--update-baseline", status=0)
        self.write("rows.txt", "rect:9x9 rect:9x9@4,5\n" + rows)
        self.assertEqual(pick(self.records(*gate, status=1), "line", "ok"), [(1, False), (2, True)])
