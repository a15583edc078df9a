"""Whole commands, against the scripts that people would write instead."""

import csv
import json
import random
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import pygame
from common import ROOT, Command, Row, Setup, output_of, peak_bytes, race_commands, require


def records(command: Command) -> list[dict[str, int]]:
    return [json.loads(line) for line in output_of(command).splitlines()]


def pair_rows(setup: Setup, a: Path, b: Path, name: str, target: float) -> Iterator[Row]:
    ours: Command = [setup.spritehit, a, f"{b}@40,25", "--json"]
    masks = [pygame.mask.from_surface(pygame.image.load(path), 0) for path in (a, b)]
    pixels = masks[0].overlap_area(masks[1], (40, 25))
    require(records(ours)[0]["pixels"] == pixels, name)
    if not setup.shared:
        return
    peers: list[Command] = [
        [sys.executable, setup.shared / "peers/pygame_pair.py", a, b, "40", "25"],
        ["/bin/sh", setup.shared / "peers/imagemagick_pair.sh", a, b, "40", "25"]]
    for peer in peers:
        require(int(output_of(peer)) == pixels, f"{peer[1]} on {name}")
    our_time, *their_times = race_commands([ours, *peers], 15)
    faster = "pygame" if their_times[0] < their_times[1] else "ImageMagick"
    yield Row(f"one command, {name}", f"the faster pair script ({faster})", our_time,
              min(their_times), target)


def start_up_row(setup: Setup, a: Path, b: Path) -> Row:
    times = race_commands([[setup.spritehit, a, f"{b}@40,25"], [setup.build / "bench/empty"]], 500)
    return Row(f"start-up, {a.name} and {b.name}", "an empty program", times[0], times[1],
               ceiling=True)


def decode_row(setup: Setup, files: list[Path], name: str) -> Row:
    ours, theirs = map(float, output_of([setup.build / "bench/decode", *files]).split())
    return Row(f"RGBA PNG to mask, {name}", "our libpng path", ours / 1e9, theirs / 1e9, 3)


def write_csv(path: Path, images: list[Path], count: int) -> Path:
    chance = random.Random(3)
    with path.open("w") as file:
        file.write("a,ax,ay,b,bx,by\n")
        for _ in range(count):
            x, y = chance.randrange(1000), chance.randrange(1000)
            file.write(f"{chance.choice(images)},{x},{y},{chance.choice(images)},"
                       f"{x + chance.randrange(-100, 100)},{y + chance.randrange(-100, 100)}\n")
    return path


def write_jsonl(table: Path) -> Path:
    path = table.with_suffix(".jsonl")
    with table.open() as rows, path.open("w") as file:
        for row in csv.DictReader(rows):
            print(json.dumps({side: {"image": row[side], "x": int(row[f"{side}x"]), "y": int(row[f"{side}y"])}
                              for side in "ab"}), file=file)
    return path


def batch_rows(setup: Setup) -> Iterator[Row]:
    short = write_csv(setup.scratch / "short.csv", setup.sprites, 300_000)
    ours: Command = [setup.spritehit, "batch", "--json", short]
    if setup.shared:
        peer: Command = [sys.executable, setup.shared / "peers/pygame_batch.py", short]
        counts = [[record["pixels"] for record in records(command)] for command in (ours, peer)]
        require(counts[0] == counts[1], "batch")
        our_time, their_time = race_commands([ours, peer], 5)
        yield Row("batch --json, 300,000 CSV rows", "pygame_batch.py", our_time, their_time, 10)
    as_json: Command = [*ours[:-1], write_jsonl(short)]
    counts = [[record["pixels"] for record in records(command)] for command in (ours, as_json)]
    require(counts[0] == counts[1], "JSON Lines")
    json_time, csv_time = race_commands([as_json, ours], 7)
    yield Row("batch, the same rows as JSON Lines with objects", "CSV", json_time, csv_time, 2, ceiling=True)
    header, body = short.read_text().split("\n", 1)
    long = setup.scratch / "long.csv"
    long.write_text(f"{header}\n{body * 10}")
    # The slack is for the pages that the same run takes or not, by chance.
    yield Row("memory, batch of 3,000,000 rows", "300,000 rows", peak_bytes([*ours[:-1], long]),
              peak_bytes(ours), 1.1, ceiling=True, unit="bytes")


def jobs_row(setup: Setup) -> Row:
    folder = setup.many_images()
    images = [folder / f"{i}.png" for i in range(2000)]
    rows = setup.scratch / "images.txt"
    rows.write_text("".join(f"{a} {b}@20,20\n" for a, b in zip(images[::2], images[1::2])))
    commands: list[Command] = [[setup.spritehit, "batch", "--json", rows, "--jobs", jobs]
                               for jobs in "21"]
    counts = [[record["pixels"] for record in records(command)] for command in commands]
    require(counts[0] == counts[1], "--jobs")
    two, one = race_commands(commands, 21)
    return Row("batch over 2,000 images, --jobs 2", "--jobs 1", two, one, 1.6)


def info_row(setup: Setup, sheet: Path, grid: str) -> Row:
    commands: list[Command] = [[setup.spritehit, "info", "--json", sprite]
                               for sprite in (f"{sheet}@grid={grid}", str(sheet))]
    cells, whole = map(records, commands)
    require(sum(cell["solid"] for cell in cells) == whole[0]["solid"], "info")
    by_cell, at_once = race_commands(commands, 11)
    return Row(f"info, {len(cells)} cells of {sheet.name}", "the whole sheet", by_cell, at_once,
               1.5, ceiling=True)


def rows(setup: Setup) -> Iterator[Row]:
    own = ROOT / "testdata"
    data = setup.shared / "data" if setup.shared else None
    a, b = (data / "sprites/bee.png", data / "sprites/saw.png") if data else (
        own / "ship.png", own / "rock.png")
    sheet = data / "sheets/tiles.png" if data else own / "walk.png"
    copy = Path(shutil.copy(sheet, setup.scratch / "copy.png"))
    yield from pair_rows(setup, a, b, f"{a.name} and {b.name}", 8)
    yield from pair_rows(setup, sheet, copy, f"{sheet.name} and a copy", 10)
    yield start_up_row(setup, a, b)
    yield decode_row(setup, setup.sprites, "sprites")
    yield decode_row(setup, [sheet], sheet.name)
    yield from batch_rows(setup)
    yield jobs_row(setup)
    yield info_row(setup, *((data / "sheets/explosion.png", "256x256") if data else (sheet, "50x50")))
