"""Each piece of advice on a page is applied to the level as a designer would, and must mend its finding."""

import html
import random
import re

import slips
from harness import Case
from slips import mark
from test_verdicts import ROUNDS

MOVE = r"((?:up|down|left|right) \d+ px(?: and (?:left|right) \d+ px)?)"
WAYS = {"up": ("y", -1), "down": ("y", 1), "left": ("x", -1), "right": ("x", 1)}
DOORS = [{"a": "class:door", "to": {"level": "map", "x": "col", "y": "row", "unit": "cell"}},
         {"a": "class:hatch", "to": {"level": "map", "x": "px", "y": "py"}},
         {"a": "class:gate", "to": {"level": "map", "thing": "to"}}]
ROWS = ["############", "#..........#", "#..#....##.#", "#.......##.#", "#..........#", "#..........#", "############"]


def loose(rng, label):
    return f'<object {label} x="{rng.randint(20, 350)}" y="{rng.randint(20, 190)}" width="20" height="20"/>'


def random_level(rng, other):
    twice = loose(rng, 'class="gem"')
    things = [mark("door", 2, 1, map=other, col=rng.randint(0, 11), row=rng.randint(0, 6)),
              mark("hatch", 4, 1, map=other, px=rng.randint(0, 383), py=rng.randint(0, 223)),
              mark("gate", 9, 5, map=other, to="porch"), f'<object name="porch" x="{rng.randint(256, 300)}" y="{rng.randint(64, 108)}" width="4" height="4"/>',
              *(loose(rng, f'class="{kind}"') for kind in ("coin", "coin", "chest", "chest")), twice, twice]
    return slips.level(rows=ROWS, things=[slips.START, slips.GOAL, *(
        thing.replace("<object ", f'<object id="{number}" ') for number, thing in enumerate(things, 100))])


def moved(line, words):
    for way, length in re.findall(r"(\w+) (\d+) px", words):
        axis, sign = WAYS[way]
        line = re.sub(rf' {axis}="(-?\d+)"', lambda old: f' {axis}="{int(old[1]) + sign * int(length)}"', line, count=1)
    return line


class Advice(Case):
    def cards(self):
        """Each finding as its check, file and line, with its sentence."""
        page = self.run_command("check", "--format=html", status=(0, 1)).stdout
        found = re.findall(r"<h3><b>\d+</b> (.*?)</h3><p>[^<]*in (\w+\.tmx), line (\d+)</p>.*?</span> (\S+)", page)
        return {(check, file, int(line)): html.unescape(sentence) for sentence, file, line, check in found}

    def follow(self, advice, file, number, levels):
        """Returns the kind of advice."""
        if target := re.fullmatch(rf"move porch\b.* in (\S+) {MOVE}", advice):
            file = target[1]
            number = 1 + next(i for i, line in enumerate(levels[file].split("\n")) if 'name="porch"' in line)
        lines = levels[file].split("\n")
        line = lines[number - 1]
        if move := re.fullmatch(rf"move .*?{MOVE}", advice):
            self.assertLessEqual(max(map(int, re.findall(r"\d+", move[1]))), 32, advice)
            kind, line = "move its target" if target else "move it", moved(line, move[1])
        elif changes := re.findall(r"(?:^change| and) (\w+) from (\d+) to (\d+)", advice):
            for key, old, new in changes:
                self.assertIn(f'"{key}" value="{old}"', line)
                line = line.replace(f'"{key}" value="{old}"', f'"{key}" value="{new}"')
            kind = "change a cell" if key in ("col", "row") else "change a pixel"
        else:
            self.assertEqual(advice, "delete it")
            kind, line = advice, ""
        lines[number - 1] = line
        self.write(file, "\n".join(lines))
        return kind

    def test_all_advice_mends_its_finding(self):
        followed = set()
        for seed in range(ROUNDS // 4):
            rng = random.Random(seed)
            levels = {"a.tmx": random_level(rng, "b"), "b.tmx": random_level(rng, "a")}
            game = {**slips.GAME, "doors": DOORS}
            slips.save(self.folder, levels, game)
            for (check, file, line), sentence in self.cards().items():
                advice = sentence.partition("; ")[2]
                if not advice or advice.startswith("there is no place"):
                    continue
                followed.add((check, self.follow(advice, file, line, levels)))
                self.assertNotIn((check, file, line), self.cards(), f"seed {seed}: {sentence}")
                slips.save(self.folder, levels, game)
        self.assertGreaterEqual(followed, {("buried", "move it"), ("afloat", "move it"), ("copy", "delete it"), ("door", "change a cell"),
                                           ("door", "change a pixel"), ("door", "move its target")})

    def test_a_long_move_is_not_advised_and_a_gap_has_its_direction(self):
        rows = ["########", "#......#", *["########"] * 7]
        self.write("l.tmx", slips.level(mark("chest", 3, 5), rows=rows, things=[mark("key", 6, 1)]))
        for rule, sentence in ((("chest", "walls"), r"chest[^;]*</h3>"), (("key", "coin", "--expect=hit"), r"the nearest is \d+ px to its left</h3>")):
            self.assertRegex(self.run_command("scene", "l.tmx", "--between", *rule, "--format=html", status=1).stdout, sentence)
