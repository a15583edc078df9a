"""Scenes and maps against themselves at a tenth of the size."""

import json
import math
import random
import sys
from collections.abc import Iterator
from pathlib import Path

import editors
from common import ROOT, Command, Row, Setup, output_of, peak_bytes, race_commands, require

MEMORY_LIMIT = 300 << 20


def crowd(setup: Setup, count: int) -> Command:
    chance = random.Random(4)
    side = math.isqrt(count) * 200
    images = [str(path) for path in setup.sprites]
    sprites = [{"name": f"s{i}", "image": chance.choice(images), "x": chance.randrange(side),
                "y": chance.randrange(side)} for i in range(count)]
    path = setup.scratch / f"crowd{count}.json"
    path.write_text(json.dumps({"sprites": sprites}))
    return [setup.spritehit, "scene", "--json", path]


def dodge(setup: Setup, steps: int) -> Command:
    path = setup.scratch / f"dodge{steps}.json"
    path.write_text(output_of([sys.executable, ROOT / "testdata/dodge.py", str(steps)]))
    return [setup.spritehit, "scene", "--json", path]


def level(setup: Setup, rows_of_cells: int, objects: int) -> Command:
    chance = random.Random(5)
    cells = ",".join(chance.choices("1234", k=1000 * rows_of_cells))
    things = "".join(f'<object id="{i + 1}" gid="4" x="{chance.randrange(32_000)}" '
                     f'y="{chance.randrange(32 * rows_of_cells)}"/>\n' for i in range(objects))
    size = f'width="1000" height="{rows_of_cells}"'
    tile = 'tilewidth="32" tileheight="32"'
    path = setup.scratch / f"level{objects}.tmx"
    path.write_text(f'<map orientation="orthogonal" {size} {tile}>'
                    f'<tileset firstgid="1" {tile}><image source="maps/tiles.png"/></tileset>'
                    f'<layer name="ground" {size}><data encoding="csv">{cells}</data></layer>'
                    f'<objectgroup name="things">{things}</objectgroup></map>')
    return [setup.spritehit, "scene", "--json", path, "--between", "things", "ground"]


def verify_sample(setup: Setup, command: Command) -> None:
    """The first pairs of a crowd must come out the same on their own."""
    sprites = json.loads(Path(command[-1]).read_text())["sprites"]
    for record in map(json.loads, output_of(command).splitlines()[:20]):
        pair = ["{image}@{x},{y}".format(**sprites[int(record[side][1:])]) for side in "ab"]
        alone = json.loads(output_of([setup.spritehit, "--json", *pair]))
        require(alone["pixels"] == record["pixels"], "a crowd")


def growth_rows(name: str, large: Command, small: Command, weigh: bool) -> Iterator[Row]:
    hits = [json.loads(output_of(command).splitlines()[-1])["collisions"]
            for command in (large, small)]
    require(7 < hits[0] / hits[1] < 13, f"{name}: the collisions did not grow with it")
    large_time, small_time = race_commands([large, small], 7)
    yield Row(name, "a tenth of it", large_time, small_time, 14, ceiling=True)
    if weigh:
        yield Row(f"memory, {name}", "the limit", peak_bytes(large), MEMORY_LIMIT, 1, ceiling=True,
                  unit="bytes")


def rows(setup: Setup) -> Iterator[Row]:
    small = crowd(setup, 10_000)
    verify_sample(setup, small)
    yield from growth_rows("scene of 100,000 sprites", crowd(setup, 100_000), small, True)
    yield from growth_rows("dodge game of 200,000 steps", dodge(setup, 200_000),
                           dodge(setup, 20_000), False)
    yield from growth_rows("map of 1000x1000 cells, 10,000 objects", level(setup, 1000, 10_000),
                           level(setup, 100, 1000), True)
    for name, make in (("LDtk level", editors.ldtk), ("Godot scene", editors.godot)):
        yield from growth_rows(f"{name} of 300,000 cells, 10,000 things", make(setup, 300, 10_000),
                               make(setup, 30, 1000), False)
    in_ldtk, in_godot = race_commands([make(setup, 300, 10_000) for make in (editors.ldtk, editors.godot)], 7)
    yield Row("LDtk level of 300,000 cells, 10,000 things", "the same in Godot", in_ldtk, in_godot, 2, ceiling=True)
    yield from growth_rows("GameMaker room of 100,000 instances", editors.gamemaker(setup, 100_000),
                           editors.gamemaker(setup, 10_000), True)
