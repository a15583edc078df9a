"""Threads, and what is kept from one question to the next, change no answer."""

import json
import re

from harness import Case, capped, pick
from maps import box, level


class Jobs(Case):
    def assert_same_on_any_threads(self, *arguments, status):
        results = [self.run_command(*arguments, f"--jobs={jobs}", status=status) for jobs in (1, 2, 5)]
        said = [re.sub(r'_ns":\d+|[\d.]+ [nµm]?s\b', "", result.stdout + result.stderr) for result in results]
        self.assertEqual(said, said[:1] * 3)
        return said[0]

    def test_levels(self):
        for i in range(60):
            self.write(f"w/{i:02}.tmx", level(*(box(k, i % 3 * 20) for k in range(1 + i * 7 % 40)),
                                              tileset=f'source="../{"mM"[i % 2]}aps/tiles.tsx">'))
        gate = ("scene", "w", "--between", "coin", "ground")
        self.assertEqual(self.assert_same_on_any_threads(*gate, "--json", status=1).count("using"), 1)
        self.assert_same_on_any_threads(*gate, "--baseline=ok.jsonl", "--update-baseline", status=0)
        self.write("w/07.tmx", "<map")
        self.write("w/08.tmx", self.read("w/05.tmx"))
        for options in (["--format=html", "--baseline=ok.jsonl"], ["--max-hits=2"], ["--format=github"]):
            self.assert_same_on_any_threads(*gate, *options, status=2)

    def test_art(self):
        for i in range(90):
            self.write(f"art/{i:02}.png", self.read("walk.png")[:None if i != 50 else 99])
        for command in ("lint", "info", "outline"):
            self.assert_same_on_any_threads(command, "art", "--grid=68x50", "--json", status=2)

    def test_a_long_batch_gives_the_same_for_any_jobs_and_cache(self):
        names = ["ship.png", "rock.png", "RING.png", "gone.png", "walk.png#9", "coin.png"]
        rows = [(names[i % 6 if i % 97 == 0 else i % 2], i % 60, names[5], i % 11) for i in range(45_000)]
        self.write("rows.csv", "a,ax,ay,b,bx,by,note\n" + "".join(f'{a},{x},0,{b},0,{y},"two\nlines"\n' for a, x, b, y in rows))
        self.write("rows.jsonl", "".join(json.dumps({"a": f"{a}@{x},0", "b": f"{b}@0,{y}"}) + "\n" for a, x, b, y in rows))
        answers = []
        for file in ("rows.csv", "rows.jsonl"):
            runs = [self.run_command("batch", "--json", file, *options, status=2)
                    for options in (["--jobs=1"], ["--jobs=3"], ["--jobs=3", "--cache=0"])]
            outputs = [(re.sub(r',"check_ns.*', "", run.stdout), run.stderr.split("; check median")[0]) for run in runs]
            self.assertTrue(outputs[0] == outputs[1] == outputs[2], file)
            answers.append([json.loads(line).get("pixels") for line in runs[1].stdout.splitlines()])
        self.assertTrue(answers[0] == answers[1] and len(answers[0]) == len(rows) and len(set(answers[0])) > 50)

    def test_one_image_at_many_thresholds(self):
        sprites = [f"ship.png@threshold={threshold}" for threshold in range(0, 255, 20)]
        together = self.records("batch", stdin="".join(f"{sprite} rect:99x99\n" for sprite in sprites), status=1)
        self.assertEqual(pick(together, "pixels"), [pixels for pixels, _, _ in self.typed(*sprites)])
        self.assertGreater(len(set(pick(together, "pixels"))), 5)

    def test_json_of_too_many_values_is_refused_before_memory_runs_out(self):
        self.write("s.json", '{"sprites": [' + "0," * 30_000_000 + "0]}")
        self.refused("20 million values", "scene", "s.json", preexec_fn=capped(mebibytes=1000))
