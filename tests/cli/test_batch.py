"""Rows in, one record each out."""

import json
import os
import random
import subprocess

from harness import SPRITEHIT, Case, capped, pick

CLEAN = [["name", "a", "ax", "ay", "b", "bx", "by", "expect"],
         ["one", "wall.png", "0", "0", "wall.png", "15", "60", "hit"],
         ["two", "wall.png", "-1.25", "0", "wall.png", "15", "0", ""]]
ANSWERS = [("one", 4, True), ("two", 0, True)]


def table(separator=",", ending="\n", quote=""):
    return "".join(separator.join(quote + cell + quote for cell in row) + ending for row in CLEAN)


class Rows(Case):
    def answers(self, name, content, *more):
        return pick(self.records("batch", self.write(name, content), *more, status=0), "name", "pixels", "ok")

    def test_an_accepted_miss_is_not_called_a_hit(self):
        file = self.write("rows.csv", "a,b,bx,by,expect\nwall.png,wall.png,99,0,hit\n")
        self.run_command("batch", file, "--baseline=known.jsonl", "--update-baseline", status=0)
        text = self.run_command("batch", file, "--baseline=known.jsonl", status=0).stdout
        self.assertIn("a hit was expected; accepted", text)

    def test_csv_as_people_save_it(self):
        for content in (table(), table(";", "\r\n"), table("\t"), table(" , "), table(quote='"'),
                        table(ending="\r"), table(ending="\n,,,\n\n"), table().rstrip(),
                        "\ufeff" + table().replace("name,a,ax", "NAME,A,Ax"),
                        'Level 1; "final"\n\n' + table(";").replace("0.75", "0,75"),
                        table(ending=",x\n").replace("expect,x", "expect,Notes")):
            with self.subTest(content):
                self.assertEqual(self.answers("rows.CSV", content), ANSWERS)

    def test_the_three_syntaxes_agree(self):
        rows = [{"name": "one", "a": "wall.png", "b": "wall.png@15,60", "expect": "hit"},
                {"name": "two", "a": {"image": "wall.png", "x": -1.25}, "b": "wall.png@15,0"}]
        self.assertEqual(self.answers("rows.ndjson", "\n\n".join(map(json.dumps, rows))), ANSWERS)
        self.write("a wall.png", self.read("wall.png"))
        lines = '# note\r\n"a wall.png" wall.png@15,60 hit\r\n\twall.png@-1.25,0  wall.png@15,0\r\n'
        self.assertEqual(self.answers("rows.txt", lines), [(None, 4, True), (None, 0, True)])

    def test_what_is_ambiguous_is_refused_by_name(self):
        for words, content in (("UTF-16", table().encode("utf-16")),
                               ("'a_x'", table().replace("ax", "a_x")),
                               ("thousands", "a;ax;ay;b\nwall.png;1,234;0;wall.png\n"),
                               ("needs quotes", "a,ax,ay,b\nwall.png,1,5,0,wall.png\n"),
                               ("@X,Y", 'a,ax,ay,b\n"wall.png@1,1",1,1,wall.png\n'),
                               ("never closed", 'a,b\n"wall.png,wall.png\n'),
                               ("no header", "x,y\n1,2\n"), ("no row", "a,b\n")):
            self.refused(words, "batch", self.write("rows.csv", content))
        self.refused("--input csv", "batch", stdin=table())
        self.refused("--input jsonl", "batch", stdin='{"a": "wall.png", "b": "wall.png"}\n')

    def test_a_bad_row_does_not_stop_the_run(self):
        rows = ("wall.png gone.png\nwall.png\n\nwall.png walk.png@grid=50x50\n"
                + "x" * (2**20 + 1) + "\nwall.png wall.png@99,0\n")
        result = self.run_command("batch", "--json", stdin=rows, status=2)
        self.assertEqual(pick(map(json.loads, result.stdout.splitlines()), "type", "line"),
                         [("error", 1), ("error", 2), ("error", 4), ("error", 5), ("pair", 6)])
        self.assertRegex(result.stderr, r"5 rows, 0 collisions, 0 failed, 4 errors; check median "
                                        r".*99th percentile .*slowest")
        self.assertEqual(len(self.run_command("batch", stdin=rows, status=2).stdout.splitlines()), 5)

    def test_a_bad_json_row_names_its_key(self):
        good = {"a": "wall.png", "b": "wall.png"}
        for words, row in (("a row", [1]), ("name", {**good, "name": 1}), ("'c'", {**good, "c": 1}),
                           ("expect", {**good, "expect": "maybe"}), ("b:", {"a": "wall.png"}),
                           ("a.start", {**good, "a": {"circle": 1, "start": 1}})):
            self.refused(["stdin:1", words], "batch", "--input=jsonl", stdin=json.dumps(row))

    def test_lines_are_physical_ones(self):
        self.write("rows.csv", 'name,a,b\n"two\nlines",wall.png,wall.png\nnext,wall.png,wall.png\n')
        self.assertEqual(pick(self.records("batch", "rows.csv", status=1), "name", "line"),
                         [("two\nlines", 2), ("next", 4)])

    def test_paths_start_at_the_file_or_the_root(self):
        self.assertEqual(self.answers("deep/rows.txt", "../wall.png ../wall.png hit"),
                         self.answers("deep/rows.txt", "wall.png wall.png hit", "--root=."))
        self.refused("deep/wall.png", "batch", "deep/rows.txt")


class Streams(Case):
    def start(self, *arguments):
        process = subprocess.Popen([SPRITEHIT, "batch", *arguments], cwd=self.folder, text=True,
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE, bufsize=1)
        self.addCleanup(process.__exit__, None, None, None)
        return process

    def test_a_script_can_ask_one_question_at_a_time(self):
        for arguments, first in (((), "collide"), (("--json",), '"collide":true')):
            process = self.start(*arguments)
            for row, words in (("wall.png wall.png", first), ("wall.png gone.png", "error")):
                process.stdin.write(row + "\n")
                self.assertIn(words, process.stdout.readline())

    def test_a_file_that_changes_between_questions_is_read_again(self):
        process = self.start("--json")
        counts = []
        for source in ("wall.png", "coin.png"):
            self.write("art.png", self.read(source))
            process.stdin.write("art.png art.png\n")
            counts.append(json.loads(process.stdout.readline())["pixels"])
        self.assertEqual(counts, [1024, 276])

    def test_an_image_is_loaded_once_while_it_fits_the_cache(self):
        rows = "ship.png rock.png\n" * 3
        for cache, loads in (("1", [True, False, False]), ("0", [True, True, True])):
            records = self.records("batch", "--cache", cache, stdin=rows, status=1)
            self.assertEqual([time > 0 for time in pick(records, "load_ns")], loads)

    def test_the_least_recently_used_image_goes_first(self):
        rows = "".join(f"ship.png ring.png@threshold={i}\n" for i in range(200))
        records = self.records("batch", "--cache=1", "--jobs=1",
                               stdin=rows + "ship.png ship.png\nship.png ring.png@threshold=0\n", status=1)
        self.assertEqual([time > 0 for time in pick(records, "load_ns")[-2:]], [False, True])

    def test_memory_does_not_grow_with_the_rows(self):
        rows = "".join(f"ring.png@crop={i % 90 + 1}x{i // 90 % 90 + 1}+{i // 8100}+0 rect:1x1@-9,0\n"
                       for i in range(48_600)) + "wall.png wall.png@99,0\n" * 500_000
        result = self.run_command("batch", "-q", "--cache=2", stdin=rows, status=0,
                                  preexec_fn=capped(mebibytes=40))
        self.assertIn("548600 rows", result.stderr)

    def test_threads_change_nothing_but_the_time(self):
        chance = random.Random(1)
        names = ["ship.png", "rock.png", "formats/coin.jpg", "formats/coin.tga", "gone.png"]
        rows = "".join(f"{chance.choice(names)}@threshold={chance.randrange(60)} hero.png@9,9\n"
                       for _ in range(600))
        runs = [pick(self.records("batch", *more, stdin=rows, status=2), "line", "pixels", "message")
                for more in (["-j1"], ["-j", "4"], ["--jobs=3", "--cache=1"])]
        self.assertEqual(runs, runs[:1] * 3)

    def test_a_closed_pipe_ends_it_quietly(self):
        self.write("rows.txt", "wall.png wall.png\n" * 50_000)
        process = self.start("rows.txt")
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual((process.wait(), process.stderr.read()), (2, ""))

    def test_a_closed_pipe_still_leaves_this_runs_report(self):
        self.run_command("batch", "checks.csv", "-qo", "r.xml", status=0)
        self.write("rows.txt", "wall.png wall.png\n" * 50_000)
        process = self.start("rows.txt", "-o", "r.xml")
        process.stdout.close()
        self.assertEqual(process.wait(), 2)
        self.assertIn(b'failures="50000"', self.read("r.xml"))

    def test_a_file_that_is_cut_short_while_it_is_read_is_an_error(self):
        row = "wall.png wall.png@99,0\n"
        process = self.start(self.write("rows.txt", row * 50_000))
        process.stdout.readline()
        os.truncate(self.folder / "rows.txt", len(row) * 25_000)
        process.stdout.read()
        self.assertEqual(process.wait(), 2)
        self.assertIn("cut short", process.stderr.read())

    def test_an_interrupted_run_leaves_no_file(self):
        before = set(self.folder.iterdir())
        process = self.start("--output=report.xml")
        process.stdin.write("wall.png wall.png\n")
        process.stdout.readline()
        process.terminate()
        process.wait()
        self.assertEqual(set(self.folder.iterdir()), before)

    def test_progress_shows_on_a_terminal_after_a_second(self):
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        writer = "echo wall.png wall.png; sleep 1.5; echo wall.png wall.png; sleep 1.5; "
        subprocess.run(f"({writer * 2}) | '{SPRITEHIT}' batch -q", shell=True, cwd=self.folder,
                       stderr=terminal)
        os.close(terminal)
        self.assertRegex(os.read(screen, 4096), rb"rows so far\r\x1b\[K")
