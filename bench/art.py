"""diff and guessed grids, over a folder of 2,000 images."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from common import Command, Row, Setup, output_of, race_commands, require
from PIL import Image, ImageChops


def changes(command: Command) -> list[tuple[str, int, int]]:
    records = map(json.loads, output_of(command).splitlines())
    return [(record["source"], record["gained"], record["lost"]) for record in records if "gained" in record]


def rows(setup: Setup) -> Iterator[Row]:
    old = setup.many_images()
    new = Path(shutil.copytree(old, setup.scratch / "new-art"))
    for number in range(0, 2000, 20):
        ImageChops.offset(Image.open(old / f"{number}.png"), 0, 2).save(new / f"{number}.png")
    ours: Command = [setup.spritehit, "diff", "--json", old, new]
    peer: Command = [sys.executable, Path(__file__).with_name("diff_by_hand.py"), old, new]
    require(changes(ours) == changes(peer) != [], "diff")
    diff, info, by_hand = race_commands([ours, [setup.spritehit, "info", "--json", old], peer], 11)
    yield Row("diff of 2,000 images, a twentieth changed", "info on one folder", diff, info, 2.5, ceiling=True)
    yield Row("the same diff", "a script with Pillow and numpy", diff, by_hand, 10)
    lint: Command = [setup.spritehit, "lint", "--json", old]
    guessed, plain = race_commands([[*lint, "--grid=auto"], lint], 11)
    yield Row("lint --grid auto over 2,000 images", "with no grid", guessed, plain, 2, ceiling=True)
