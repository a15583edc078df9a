"""Whole runs of `connected`, against OpenCV on bitmaps that are ready for it."""

import importlib
import itertools
import json
import random
import resource
import statistics
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy
from common import Command, Row, Setup, output_of, peak_bytes, require, silently
from growth import MEMORY_LIMIT

# Debian's OpenCV has no type stubs.
cv2 = importlib.import_module("cv2")

TILE = 32
BODY_W, BODY_H = 20, 28
PLOT = 12  # cells a side; each plot holds one room
FLOOR, WALL = 1, 2
Cells = list[list[int]]


def dungeon(w: int, h: int, seed: int) -> Cells:
    """Rooms with pillars. Corridors join most neighbours, so a few rooms are pockets."""
    chance = random.Random(seed)
    cells = [[WALL] * w for _ in range(h)]

    def dig(left: int, top: int, right: int, bottom: int) -> None:
        for row in cells[top:bottom + 1]:
            row[left:right + 1] = [FLOOR] * (right + 1 - left)

    for y, x in itertools.product(range(6, h - 5, PLOT), range(6, w - 5, PLOT)):
        left, top = x - chance.randint(2, 5), y - chance.randint(2, 5)
        right, bottom = x + chance.randint(2, 4), y + chance.randint(2, 4)
        dig(left, top, right, bottom)
        for _ in range(3):
            cells[chance.randint(top, bottom)][chance.randint(left, right)] = WALL
        if x > PLOT and chance.random() < 0.7:
            dig(x - PLOT, y, x, y + chance.randrange(2))
        if y > PLOT and chance.random() < 0.7:
            dig(x, y - PLOT, x + chance.randrange(2), y)
    return cells


def save(path: Path, cells: Cells) -> Path:
    size = f'width="{len(cells[0])}" height="{len(cells)}"'
    tile = f'tilewidth="{TILE}" tileheight="{TILE}"'
    layers = ""
    for name, gid in (("floor", FLOOR), ("walls", WALL)):
        data = ",\n".join(",".join(str(gid * (cell == gid)) for cell in row) for row in cells)
        layers += f'<layer name="{name}" {size}><data encoding="csv">{data}</data></layer>'
    path.write_text(f'<map orientation="orthogonal" {size} {tile}><tileset firstgid="1" {tile}>'
                    f'<image source="keep/stones.png"/></tileset>{layers}</map>')
    return path


def connected(setup: Setup, name: str, maps: Sequence[Cells]) -> Command:
    paths = [save(setup.scratch / f"{name}{i}.tmx", cells) for i, cells in enumerate(maps)]
    return [setup.spritehit, "scene", "--json", "--jobs", "1", "--between", "floor", "walls",
            "--expect", "connected", "--as", f"rect:{BODY_W}x{BODY_H}", *paths]


def regions_by_spritehit(command: Command) -> int:
    """Each level has one region in which the body starts, and the others are pockets."""
    *findings, summary = map(json.loads, output_of(command).splitlines())
    require(all(record["type"] == "pocket" for record in findings), "a walk")
    return len(findings) + int(summary["rules"][0]["levels"])


def regions_by_opencv(maps: Sequence[Cells]) -> Callable[[], int]:
    cv2.setNumThreads(1)
    body = numpy.ones((BODY_H, BODY_W), numpy.uint8)
    bitmaps = [(numpy.array(cells) == WALL).astype(numpy.uint8).repeat(TILE, 0).repeat(TILE, 1)
               for cells in maps]
    places = numpy.empty_like(bitmaps[0])
    labels = numpy.empty(places.shape, numpy.int32)

    def count() -> int:
        regions = 0
        for walls in bitmaps:
            cv2.dilate(walls, body, places)
            numpy.bitwise_xor(places, 1, out=places)
            regions += cv2.connectedComponents(places, labels, connectivity=4)[0] - 1
        return regions

    return count


def processor_seconds(runner: Callable[[], object]) -> float:
    def used() -> float:
        usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in usages)

    before = used()
    runner()
    return used() - before


def race_on_the_processor(*runners: Callable[[], object]) -> list[float]:
    rounds = [[processor_seconds(runner) for runner in runners] for _ in range(7)]
    return [statistics.median(times) for times in zip(*rounds)]


def rows(setup: Setup) -> Iterator[Row]:
    maps = [dungeon(132, 132, seed) for seed in range(10)]
    ours, theirs = connected(setup, "dungeon", maps), regions_by_opencv(maps)
    require(regions_by_spritehit(ours) == theirs(), "the number of regions")
    our_time, their_time = race_on_the_processor(silently(ours), theirs)
    yield Row("connected, 10 maps of 132x132 cells", "OpenCV: dilate, connectedComponents",
              our_time, their_time, 20)

    large = connected(setup, "large", [dungeon(1000, 1000, 1)])
    small = connected(setup, "small", [dungeon(316, 316, 1)])
    require(5 < regions_by_spritehit(large) / regions_by_spritehit(small) < 15,
            "the regions did not grow with the map")
    large_time, small_time = race_on_the_processor(silently(large), silently(small))
    name = "connected, 1000x1000 cells"
    yield Row(name, "a tenth of it", large_time, small_time, 14, ceiling=True)
    yield Row(f"memory, {name}", "the limit", peak_bytes(large), MEMORY_LIMIT, 1, ceiling=True,
              unit="bytes")
