"""Each format through a real parser, and files that are written whole or not at all."""

import csv
import io
import json
import os
import re
from xml.etree import ElementTree

from harness import Case, capped, pick

FAITHFUL = ['say "hi", <b> & 100%', "back\\slash", "é 日本 🎮", "two\nlines\tand a tab"]
HOSTILE = ["\x1b[2J\x07\r\x9b", "x\n::error::owned", "::stop-commands::x", "a ##[error]b",
           "\u202eevil", "\uffff", "=1+1", " @SUM(A1)", "+x", "-x"]


class Formats(Case):
    def report(self, form, names):
        rows = [{"name": name, "a": {"image": "wall.png", "name": name}, "b": "wall.png"}
                for name in names]
        self.write("rows.jsonl", "\n".join(map(json.dumps, rows)))
        return self.run_command("batch", "rows.jsonl", "--format", form, status=1).stdout

    def test_names_come_back_from_real_parsers(self):
        every = FAITHFUL + HOSTILE
        self.assertEqual([json.loads(line)["a"] for line in self.report("json", every).splitlines()],
                         every)
        rows = csv.DictReader(io.StringIO(self.report("csv", FAITHFUL)))
        self.assertEqual([(row["a"], row["bounds_h"]) for row in rows],
                         [(name, "64") for name in FAITHFUL])
        cases = ElementTree.fromstring(self.report("junit", every)).findall(".//testcase")
        self.assertEqual([case.get("name") for case in cases[:len(FAITHFUL)]], FAITHFUL)

    def test_names_drive_no_terminal_and_start_no_command(self):
        self.write("::set-output.png", self.read("wall.png"))
        outputs = [self.report(form, HOSTILE) for form in ("text", "json", "csv", "junit", "github")]
        outputs += [self.run_command("info", "::set-output.png", status=0).stdout]
        outputs += [self.run_command("info", "--", name, status=2).stderr for name in HOSTILE]
        for output in outputs:
            self.assertNotRegex(output, r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|##\[")
            self.assertNotRegex(output, re.compile(r"^\s*::(?!error file=rows)", re.MULTILINE))

    def test_no_cell_becomes_a_formula(self):
        for row in csv.DictReader(io.StringIO(self.report("csv", HOSTILE))):
            self.assertNotRegex(row["name"], r"^\s*[-+=@]")

    def test_bytes_that_are_not_utf8_come_out_as_text(self):
        name = b"caf\xe9\xc0\xaf\xed\xa0\x80.png"
        self.write(os.fsdecode(name), self.read("wall.png"))
        self.assertEqual(self.records(name, "wall.png", status=1)[0]["a"], "caf" + "\ufffd" * 6 + ".png")
        for form in ("text", "csv", "github", "junit"):
            self.assertIn("caf\\xe9", self.run_command(name, "wall.png", "--format", form, status=1).stdout)

    def test_junit_tells_failures_from_errors(self):
        rows = "wall.png wall.png\nwall.png gone.png\nwall.png wall.png hit\n"
        xml = self.run_command("batch", "--format=junit", stdin=rows, status=2).stdout
        suite = ElementTree.fromstring(xml).find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")], list("311"))
        self.assertEqual([[child.tag for child in case] for case in suite],
                         [["failure"], ["error"], []])

    def test_a_scene_that_passes_is_one_passed_test(self):
        self.write("ok.json", {"sprites": ["wall.png", "wall.png@99,0"]})
        xml = self.run_command("scene", "ok.json", "--format=junit", status=0).stdout
        self.assertEqual([len(case) for case in ElementTree.fromstring(xml).iter("testcase")], [0])

    def test_annotations_point_at_the_file_and_line(self):
        name = self.write("a,b:c%.txt", "wall.png wall.png hit\nwall.png wall.png\n")
        output = self.run_command("batch", name, "--format=github", status=1).stdout
        self.assertRegex(output, r"\A::error file=a%2Cb%3Ac%25\.txt,line=2,title=[^:]*::.*1024.*\n\Z")

    def test_every_format_names_the_file_rule_sprite_and_line(self):
        for form in ("text", "json", "csv", "github", "junit"):
            output = self.run_command("scene", "yard.json", "--format", form, status=1).stdout
            self.assertRegex(output, r'yard\.json(:|","line":|",)4')
            for words in ("does not sink", "boulder", "floor", "stands on the ground", "pillar"):
                self.assertIn(words, output, form)

    def test_colour_is_for_terminals_only(self):
        for no_color, coloured in (("", True), ("1", False)):
            screen, terminal = os.openpty()
            self.run_command("wall.png", "wall.png", stdout=terminal,
                             env={**os.environ, "NO_COLOR": no_color, "TERM": "xterm"}, status=1)
            self.assertEqual(b"\x1b[" in os.read(screen, 4096), coloured)
            os.close(screen)
            os.close(terminal)


class Files(Case):
    def test_the_report_goes_to_the_file_and_text_to_stdout(self):
        text = self.run_command("batch", "checks.csv", "--output", "out.jsonl", status=0).stdout
        self.assertEqual([line.split()[0] for line in text.splitlines()],
                         ["clear", "collide", "clear"])
        self.assertEqual(pick(map(json.loads, self.read("out.jsonl").splitlines()), "line"), [2, 3, 4])
        self.run_command("wall.png", "gone.png", "-q", "-o", "out.xml", status=2)
        self.assertEqual(ElementTree.fromstring(self.read("out.xml")).get("errors"), "1")

    def test_no_input_is_written_over(self):
        os.symlink("checks.csv", self.folder / "link.csv")
        os.link(self.folder / "rock.png", self.folder / "twin.png")
        self.changes_nothing("input", "batch", "checks.csv", "--force", "--output", "link.csv")
        self.changes_nothing("input", "ship.png", "rock.png@1,1", "--force", "--picture", "twin.png")
        self.write("rows.txt", "wall.png wall.png\n")
        self.changes_nothing("input", "batch", "rows.txt", "--force", "--output", "./rows.txt")
        self.run_command("ship.png", "rock.png", "--picture", "ours.png", status=1)
        self.changes_nothing("input", "ours.png", "rock.png", "--picture", "ours.png")
        self.changes_nothing("not written", "ship.png@1,x", "ours.png", "--picture", "ours.png")
        self.changes_nothing("input", "scene", "yard.json", "--force", "--picture", "hero.png")
        self.changes_nothing("input", "scene", "maps/level.tmx", "--between", "coin", "ground",
                             "--force", "--format=text", "--output", "maps/tiles.tsx")
        self.changes_nothing("input", "scene", "gone.tmx", "--force", "--format=text", "-o", "maps/tiles.tsx")
        self.changes_nothing("same file", "ship.png", "rock.png", "-o", "x", "--picture", "./x")

    def test_a_forgotten_name_costs_no_file(self):
        for option in ("--output", "--picture"):
            for name in ("coin.png", "yard.json", "checks.csv", "maps/level.tmx", "maps/flag.tj",
                         self.write("a.txt", "wall.png wall.png\n"), self.write("a.svg", "<svg/>"),
                         self.write("a.csv", "failed checks\na,b\n"), self.write("t.csv", "type,a\n"),
                         self.write("a.jsonl", '{"type":"image","source":"hero.png"}\n')):
                refusal = "--picture" if (option, name) == ("--output", "coin.png") else "not replaced"
                self.changes_nothing(refusal, option, name, "ship.png", "rock.png")
        self.changes_nothing("needs FILE", "ship.png", "rock.png", "-o", "-q")

    def test_a_report_and_a_picture_do_not_replace_each_other(self):
        pair = ("ship.png", "rock.png")
        self.run_command(*pair, "-o", "report", "--picture", "picture", status=1)
        self.changes_nothing("no report", *pair, "-o", "picture")
        self.changes_nothing("no picture", *pair, "--picture", "report")
        self.run_command(*pair, "--force", "--picture", "report", status=1)
        self.assertEqual(self.read("report"), self.read("picture"))

    def test_only_a_file_gets_the_last_line(self):
        text = self.run_command("info", "ship.png", "-o", self.write("empty", ""), status=0).stdout
        self.assertEqual(self.read("empty").decode(), text + "(end of the spritehit report)\n")

    def test_a_closed_stdout_does_not_spill_into_the_report(self):
        self.run_command("ship.png", "rock.png", "-o", "c.json", preexec_fn=lambda: os.close(1), status=2)
        self.assertTrue(json.loads(self.read("c.json"))["collide"])

    def test_a_dangling_link_is_followed(self):
        os.symlink("maps/new.json", self.folder / "link.json")
        self.run_command("ship.png", "rock.png", "-qolink.json", status=1)
        self.assertTrue((self.folder / "link.json").is_symlink())
        self.assertTrue(json.loads(self.read("maps/new.json"))["collide"])

    def test_its_own_reports_and_pictures_are_replaced(self):
        for form in ("text", "json", "csv", "github", "junit"):
            for _ in range(2):
                self.run_command("wall.png", self.write('"frames" xy:.png', self.read("wall.png")),
                                 "--format", form, "-o", "report", "--picture", "out.png", status=1)

    def test_a_report_on_stdout_adds_to_what_is_there(self):
        for name in ("-", "/dev/stdout"):
            with open(self.folder / self.write("log", "before\n"), "ab") as log:
                self.run_command("ship.png", "rock.png", "--json", "-o", name, stdout=log, status=1)
            self.assertRegex(self.read("log"), rb'\Abefore\n(?s:.*)"type":"pair"')

    def test_a_failed_write_keeps_the_old_file(self):
        self.write("old", "as it was")
        self.write("rows.txt", "wall.png wall.png\n" * 2000)
        small_disk = capped(file_bytes=1000)
        for form in ("json", "junit"):
            self.changes_nothing("cannot write", "batch", "rows.txt", "-q", "--format", form,
                                 "--force", "--output=old", preexec_fn=small_disk)
        self.changes_nothing("cannot write", "ship.png", "rock.png", "--force", "--picture=old",
                             preexec_fn=small_disk)
        self.changes_nothing("cannot write", "ship.png", "rock.png", "--picture=no/such.png")

    def test_a_full_disk_outranks_the_verdict(self):
        with open("/dev/full", "wb") as full:
            for arguments in (("wall.png", "wall.png@99,0"), ("batch", "checks.csv"), ("--help",)):
                self.changes_nothing("No space", *arguments, stdout=full)
