"""The packages in dist/, against what their users would write without them."""

import importlib
import json
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from browser import result_of
from common import ROOT, Row, Setup, race, require
from masks import Contest


def page_rows(setup: Setup, package: Path) -> Iterator[Row]:
    shutil.unpack_archive(package, setup.scratch)
    folder = setup.scratch / "package"
    names = [Path(shutil.copy(sprite, folder)).name for sprite in setup.sprites]
    (folder / "sprites.json").write_text(json.dumps(names))
    result = result_of(Path(shutil.copy(ROOT / "bench/page.js", folder)))
    require(result["agree"], "yes/no in Chromium")
    ours, bits, canvas = result["seconds"]
    yield Row("yes/no in Chromium", "a canvas, read and scanned", ours, canvas, 500)
    yield Row("yes/no in Chromium", "bit masks in JavaScript", ours, bits, 1.5)


def python_rows(setup: Setup, wheel: Path) -> Iterator[Row]:
    shutil.unpack_archive(wheel, setup.scratch / "wheel", "zip")
    sys.path.insert(0, str(setup.scratch / "wheel"))
    contest = Contest(setup, [pygame.image.load(sprite) for sprite in setup.sprites])
    ours = list(map(importlib.import_module("spritehit").Mask.from_surface, contest.surfaces))
    trials = contest.trials(100_000)

    def areas(questions: list[Any]) -> list[int]:
        return [a.overlap_area(b, offset) for a, b, offset in questions]

    runners = [partial(areas, [(masks[t.a], masks[t.b], (t.dx, t.dy)) for t in trials])
               for masks in (ours, contest.peer_masks)]
    require(runners[0]() == runners[1](), "overlap_area from Python")
    our_time, their_time = race(runners, 5, in_a_row=3)
    yield Row("overlap_area from Python", "pygame's", our_time / len(trials), their_time / len(trials), 2)


def rows(setup: Setup) -> Iterator[Row]:
    for glob, part in (("*.tgz", page_rows), ("*.whl", python_rows)):
        built = sorted((ROOT / "dist").glob(glob))
        if built:
            yield from part(setup, built[-1])
        else:
            print(f"dist/ has no {glob} to time; scripts/package makes it", file=sys.stderr)
