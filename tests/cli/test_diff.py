"""diff, held to a plain reference."""

import json
import math
import random

import pngs
from harness import Case, pick
from sheets import INK, block, figure, moved, png, sheet
from test_verdicts import ROUNDS


def change(old, new):
    """The fields of a change record, a pixel at a time."""
    shift = None
    if old and new:
        dx, dy = (b - a for a, b in zip(min(old), min(new)))
        shift = {"x": dx, "y": dy} if {(x + dx, y + dy) for x, y in old} == new else None
    distance = max(min(math.dist(a, b) for b in other) for one, other in ((old, new), (new, old)) for a in one) if old and new else None
    return len(new - old), len(old - new), shift, distance and round(distance, 6)


def atlas(frames):
    return {"frames": {name: {"frame": {"x": 16 * cell, "y": 0, "w": 16, "h": 16}, **more} for name, cell, more in frames},
            "meta": {"image": "cells.png"}}


class Diff(Case):
    def test_random_frames_agree_with_the_reference(self):
        seen = set()
        for seed in range(ROUNDS // 3):
            dice = random.Random(seed)
            w, h, tolerance = dice.choice((9, 70, 131)), dice.choice((7, 20)), dice.choice((0, 0, 1, 2.5))
            scatter = lambda count: {(dice.randrange(2, w - 2), dice.randrange(2, h - 2)) for _ in range(count)}
            olds = [scatter(dice.choice((0, 1, 6, 60))) for _ in range(12)]
            news = [dice.choice((old, {(x + dx, y + dy) for dx, dy in [(dice.randint(-2, 2), dice.randint(-2, 2))] for x, y in old},
                                 old ^ scatter(3), scatter(dice.choice((0, 9))))) for old in olds]
            for name, frames in (("old.png", olds), ("new.png", news)):
                self.write(name, png(w, 12 * h, {(x, y + h * i): INK for i, frame in enumerate(frames) for x, y in frame}))
            wanted = [(i, *change(old, new)) for i, (old, new) in enumerate(zip(olds, news)) if old != new]
            wanted = [each for each in wanted if each[4] is None or each[4] > tolerance]
            found = self.records("diff", "old.png", "new.png", f"--grid={w}x{h}", f"--tolerance={tolerance}", status=int(bool(wanted)))
            self.assertEqual([(*each[:4], each[4] and round(each[4], 6)) for each in pick(found, "frame", "gained", "lost", "shift", "distance")], wanted, seed)
            seen.update((shift is None, distance is None) for *_, shift, distance in wanted)
        self.assertEqual(seen, {(False, False), (True, False), (True, True)})

    def test_the_sentences(self):
        body = block(4, 4, 6, 6)
        for new, words in ((moved(body, 0, 2), "it moved 2 px down"), (moved(body, -1, -3), "it moved 3 px up and 1 px left"),
                           ({**body, **block(4, 10, 2, 1)}, "the feet are 1 px lower; 2 pixels more, up to 1 px out"),
                           ({**body, **block(10, 5, 5, 1)}, "  5 pixels more, up to 5 px out"),
                           (block(6, 4, 4, 6), "12 pixels fewer, up to 2 px in"), ({}, "it is empty now")):
            files = self.write("old.png", png(16, 16, body)), self.write("new.png", png(16, 16, new))
            self.assertIn(words, self.run_command("diff", *files, status=1).stdout)

    def two_folders(self):
        body = figure(16, 16)
        for name, old, new in (("a.png", body, moved(body, 1, 0)), ("b/gone.png", body, None), ("b/same.png", body, dict.fromkeys(body, INK)),
                               ("c@2x.png", body, moved(body, 0, 1)), ("d-new.png", None, body)):
            for folder, picture in (("old", old), ("new", new)):
                if picture:
                    self.write(f"{folder}/{name}", png(16, 16, picture))

    def test_folders_are_paired_by_path_and_a_damaged_file_fails_alone(self):
        self.two_folders()
        wanted = [("new/a.png", None), ("old/b/gone.png", "removed"), ("new/c@2x.png", None)]
        found = self.records("diff", "old", "new", status=1)
        self.assertEqual((pick(found, "source", "why"), found[-1]["added"]), (wanted, 1))
        self.assertEqual(pick(self.records("diff", "old", "new/", "--exclude=b", "--tolerance=1", status=0), "source"), [])
        for damaged in ("b/same.png", "d-new.png"):
            self.write(f"new/{damaged}", self.read("new/a.png")[:60])
        found = self.records("diff", "old", "new", status=2)
        self.assertEqual([each for each in pick(found, "source", "why") if each[0]], wanted)
        self.assertEqual([record["message"].split(":")[0] for record in found if record["type"] == "error"], ["new/b/same.png", "new/d-new.png"])
        self.refused("nothing was compared", "diff", "old/b", "new")

    def test_a_change_past_the_last_whole_cell_is_found(self):
        self.assertEqual(len(pick(self.records("diff", "walk-old.png", "walk.png", "--grid=70x50", status=1), "source")), 1)

    def test_a_link_that_leaves_the_project_is_not_shown(self):
        self.write("game/.git/HEAD", "")
        for folder in ("old", "game/art"):
            self.write(f"{folder}/b.png", self.read("coin.png"))
        self.write("old/a.png", self.read("coin.png"))
        (self.folder / "game/art/a.png").symlink_to(self.folder / "ship.png")
        self.refused("outside the project", "diff", "old", "game/art")
        self.run_command("diff", "old", "game/art", "--search=.", status=1)

    def test_every_format_and_the_picture(self):
        self.two_folders()
        for form in ("text", "csv", "github", "junit", "sarif", "html"):
            report = self.run_command("diff", "old", "new", "--format", form, status=1).stdout
            self.assertEqual([name in report for name in ("new/a.png", "old/b/gone.png")], [True, True], form)
        self.run_command("diff", "old/a.png", "new/a.png", "--picture=p.png", status=1)
        colours = {tuple(pixel[:3]) for row in pngs.decode(self.read("p.png")) for pixel in row}
        self.assertLess({(0xff, 0xf2, 0x1a), (0x56, 0xb4, 0xe9)}, colours)

    def test_frames_are_paired_by_name_and_laid_by_their_pivots(self):
        self.write("cells.png", png(48, 16, sheet(16, 16, 3, 1)))
        feet, middle = {"pivot": {"x": 0.5, "y": 1}}, {"pivot": {"x": 0.5, "y": 0.5}}
        self.write("old.json", atlas([("idle", 0, feet), ("run", 1, feet), ("jump", 2, {})]))
        self.write("new.json", atlas([("fall", 2, {}), ("run", 1, middle), ("idle", 0, {})]))
        found = self.records("diff", "old.json", "new.json", status=1)
        self.assertEqual((pick(found, "frame", "shift", "why"), found[-1]["added"]), ([("run", {"x": 0, "y": 8}, None), ("jump", None, "removed")], 1))
        self.run_command("diff", "old.json#run@origin=top", "new.json#run", status=0)
        self.write("renamed.json", atlas([("a", 0, feet), ("b", 1, feet), ("c", 2, {})]))
        self.run_command("diff", "old.json", "renamed.json", status=0)

    def test_it_takes_the_grids_of_the_project(self):
        cells = sheet(16, 16, 4, 1)
        self.write("was/hero.png", png(64, 16, cells))
        self.write("game/art/hero.png", png(64, 16, {(x, y + (32 <= x < 48)): colour for (x, y), colour in cells.items()}))
        for folder in ("was", "game/art"):
            self.write(f"{folder}/tiny.png", png(4, 4, block(0, 0, 2, 2)))
        for grid in ("16x16", "auto"):
            self.write("game/spritehit.json", json.dumps({"spritehit": 2, "art": [{"files": "art/*.png", "grid": grid}]}))
            for operands, within in ((("was", "game/art"), "."), (("../../was", "."), "game/art"), (("was/hero.png", "game/art/hero.png"), ".")):
                self.assertEqual(pick(self.records("diff", *operands, within=within, status=1), "frame", "shift"), [(2, {"x": 0, "y": 1})])
        self.assertEqual(pick(self.records("diff", "was", "game/art", "--grid=32x16", status=1), "frame"), [1])
