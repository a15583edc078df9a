"""Work that could cost more than its answer needs, each against a control that cannot."""

import base64
import json
import math
import random
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

from common import Command, Row, Setup, output_of, peak_bytes, race, race_commands, require, silently
from growth import level

Point = tuple[float, float]


class Workshop:
    """Writes inputs beside a copy of testdata, and gives the commands that check them."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.chance = random.Random(8)
        self.files = 0

    def save(self, extension: str, content: object) -> Path:
        self.files += 1
        path = self.setup.scratch / f"made{self.files}.{extension}"
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    def command(self, *arguments: str | Path) -> Command:
        return [self.setup.spritehit, "--json", *arguments]

    def packed_cells(self, side: int) -> bytes:
        rows = [struct.pack(f"<{side}I", *self.chance.choices((0, 0, 2), k=side)) for _ in range(50)]
        return zlib.compress(b"".join(self.chance.choices(rows, k=side)), 1)

    def map(self, side: int, layers: dict[str, bytes], coins: int, more: str = "",
            tileset: str | Path = "maps/tiles.tsx") -> Path:
        size = f'width="{side}" height="{side}"'
        text = "".join(f'<layer name="{name}" {size}><data encoding="base64" compression="zlib">'
                       f"{base64.b64encode(cells).decode()}</data></layer>"
                       for name, cells in layers.items())
        text += '<objectgroup name="things">' + "".join(
            f'<object class="coin{i % 20}" gid="4" x="{self.chance.randrange(32 * side)}" '
            f'y="{self.chance.randrange(32 * side)}"/>\n' for i in range(coins))
        return self.save("tmx", f'<map {size} tilewidth="32" tileheight="32"><tileset firstgid="1" '
                         f'source="{tileset}"/>{text}{more}</objectgroup></map>')

    def island(self, points: int, coins: int) -> Command:
        side = math.isqrt(coins * 30)
        outline = " ".join(f"{x:.1f},{y:.1f}" for x, y in coast(points, 16 * side))
        island = f'<object name="island"><polygon points="{outline}"/></object>'
        return self.command("scene", self.map(side, {}, coins, island), "--between", "coin*", "island",
                            "--expect=inside")

    def shared_tileset(self, maps: int, tiles: int) -> Command:
        tileset = self.save("tsx", "<tileset>" + "".join(
            f'<tile id="{i}"><image source="coin.png"/></tile>' for i in range(tiles)) + "</tileset>")
        return self.command("scene", "--between", "things", "ground", *(
            self.map(10, {"ground": self.packed_cells(10)}, 1, tileset=tileset) for _ in range(maps)))

    def selectors(self, count: int) -> Command:
        return self.command("scene", self.save("json", {
            "sprites": [{"name": f"{i}-{part}", "group": "all", "rect": [9, 9], "x": 30 * i}
                        for i in range(count) for part in ("hull", "gun")],
            "rules": [{"a": f"{i}-h* & all & !*-gun", "b": f"{i}-g*"} for i in range(count)]}))

    def copies(self, count: int) -> Command:
        """All its findings are alike, and accepted."""
        rows = self.save("txt", "ship.png rock.png\n" * count)
        command = self.command("batch", rows, "--baseline", rows.with_suffix(".jsonl"))
        output_of([*command, "--update-baseline"])
        return command

    def shifted(self, coins: int) -> Command:
        """One level in which each coin is buried and accepted, and which has since been shifted and renamed."""
        side = math.isqrt(coins * 10)
        path = self.map(side, {"ground": self.packed_cells(side)}, 0, "".join(
            f'<object class="coin" x="{self.chance.randrange(32 * side)}" y="{self.chance.randrange(32 * side)}" '
            'width="60" height="60"/>' for _ in range(coins)))
        gate: list[str | Path] = ["--between", "coin", "ground", "--baseline", path.with_suffix(".jsonl")]
        output_of(self.command("scene", path, *gate, "--update-baseline"))
        text = path.read_text().replace("<layer ", '<layer offsetx="96" ').replace("<objectgroup ", '<objectgroup offsetx="96" ')
        path.unlink()
        command = self.command("scene", self.save("tmx", text), *gate)
        require(json.loads(output_of(command))["accepted"] > coins * 0.9, "the findings that stay accepted")
        return command

    def page(self, coins: int) -> Command:
        side = math.isqrt(coins * 10)
        return self.command("scene", self.map(side, {"ground": self.packed_cells(side)}, coins),
                            "--between", "things", "ground", "--format=html")

    def nested(self, depth: int) -> Command:
        """Each scene holds ten of the one before."""
        scene: str | Path = "godot/coin.tscn"
        for size in range(depth):
            scene = self.save("tscn", f'[gd_scene format=3]\n[ext_resource path="{scene}" id="1"]\n'
                              '[node name="Root" type="Node2D"]\n' + "".join(
                                  f'[node name="N{i}" parent="." instance=ExtResource("1")]\n'
                                  f"position = Vector2({i * 40 * 10**size}, 0)\n" for i in range(10)))
        return self.command("scene", scene, "--between", "coin.tscn", "area:coin.tscn")

    def slide(self, steps: int, keys: str, *other: str) -> Command:
        return self.command(f"{self.setup.scratch}/ship.png@99,99,velocity=1:0{keys}", *other,
                            f"--steps={steps}")

    def picture(self, sprites: list[object]) -> Command:
        scene = self.save("json", {"sprites": sprites})
        return self.command("scene", scene, "--picture", scene.with_suffix(".png"))


def coast(points: int, radius: float) -> list[Point]:
    return [(radius + (radius + 9 * math.sin(i)) * math.cos(math.tau * i / points),
             radius + (radius + 9 * math.sin(i)) * math.sin(math.tau * i / points))
            for i in range(points)]


def held(work: str, ours: Command, against: str, control: Command, most: float) -> Row:
    for command in (ours, control):
        require(bool(output_of(command)), work)
    times = race_commands([ours, control], 5)
    return Row(work, against, times[0], times[1], most, ceiling=True)


def layer_rows(shop: Workshop) -> Iterator[Row]:
    cells = shop.packed_cells(4000)
    vast = shop.command("scene", shop.map(4000, {"ground": cells}, 1), "--between", "things", "ground")
    require(bool(output_of(vast)), "one coin")
    ours, inflating = race([silently(vast), lambda: zlib.decompress(cells)], 5)
    yield Row("one coin on 4000x4000 cells", "inflating them in Python", ours, inflating, 4, ceiling=True)
    yield Row("memory, one coin on 4000x4000 cells", "the limit", peak_bytes(vast), 200 << 20, 1,
              ceiling=True, unit="bytes")
    two = shop.map(1000, {name: shop.packed_cells(1000) for name in ("ground", "walls")}, 2000)
    in_turn = [(f"coin{i}", layer) for i in range(20) for layer in ("ground", "walls")]
    turn, swapped, by_layer = (
        shop.command("scene", two, "--rules", shop.save("json", {"rules": [{"a": a, "b": b} for a, b in rules]}))
        for rules in (in_turn, [pair[::-1] for pair in in_turn], sorted(in_turn, key=lambda pair: pair[1])))
    yield held("40 rules that take two layers in turn", turn, "sorted by layer", by_layer, 1.5)
    yield held("40 rules with layers as `a`", swapped, "as `b`", by_layer, 3)


def tenfold_rows(shop: Workshop) -> Iterator[Row]:
    rail = ("--method=exact", "--clearance=0.1", "rect:2000000x10@0,158.2")
    for work, large, small in (
            ("500 maps on a tileset of 5,000", shop.shared_tileset(500, 5000), shop.shared_tileset(50, 500)),
            ("10,000 rules of three terms", shop.selectors(10_000), shop.selectors(1000)),
            ("30,000 coins inside a polygon of 50,000 points", shop.island(50_000, 30_000), shop.island(5000, 3000)),
            ("baseline of 100,000 equal findings", shop.copies(100_000), shop.copies(10_000)),
            ("baseline of a shifted level of 100,000 coins", shop.shifted(105_000), shop.shifted(10_500)),
            ("HTML report on 3,000 coins", shop.page(3000), shop.page(300)),
            ("100,000 nested Godot instances", shop.nested(5), shop.nested(4)),
            ("exact slide beside a rail, 100,000 steps", shop.slide(100_000, ",rotate=5", *rail),
             shop.slide(10_000, ",rotate=5", *rail))):
        yield held(work, large, "a tenth of it", small, 14)


def other_rows(shop: Workshop) -> Iterator[Row]:
    corridor = ("rect:2000000x1000", "--expect=inside")
    yield held("a turned sprite inside a corridor, 100,000 steps", shop.slide(100_000, ",rotate=30", *corridor),
               "upright", shop.slide(100_000, "", *corridor), 5)
    plain, jagged = (shop.picture([{"polygon": coast(points, 600)}, "ship.png@500,500"]) for points in (5, 2000))
    yield held("picture of a polygon of 2,000 points", jagged, "of 5 points", plain, 2)
    pile = shop.picture([f"ship.png@{i % 20},{i // 20}" for i in range(300)])
    times = race_commands([pile, pile[:-2], plain], 5)
    yield Row("picture of 300 sprites in a pile", "their check and a plain picture", times[0],
              times[1] + times[2], 5, ceiling=True)
    backdrop = shop.command(f"{shop.setup.scratch}/ship.png@4000,-30", f"{shop.setup.scratch}/wall.png@size=8192x2160")
    yield held("--measure against a backdrop of 8192x2160", [*backdrop, "--measure"], "no --measure", backdrop, 2)
    sheet = shop.setup.shared / "data/sheets/tiles.png" if shop.setup.shared else "walk.png"
    batches = (shop.command("batch", shop.save("txt", "".join(
        f"{sheet}@threshold={i},crop=9x9+0+0 ship.png\n" for i in range(count)))) for count in (100, 1))
    yield held("one sheet at 100 thresholds", next(batches), "at one", next(batches), 50)
    bloated = shop.save("json", '{"sprites": [], "meta": [' + "{}," * 20_000_000 + "0]}")
    yield Row("memory, refusing 60 MB of empty objects", "the limit", peak_bytes(shop.command("scene", bloated)),
              1 << 30, 1, ceiling=True, unit="bytes")


def jobs_row(work: str, command: Command) -> Row:
    commands: list[Command] = [[*command, "--jobs", jobs] for jobs in "21"]
    outputs = [[line.split('"check_ns"')[0] for line in output_of(each).splitlines()] for each in commands]
    require(outputs[0] == outputs[1], f"{work} on two threads")
    two, one = race_commands(commands, 15)
    return Row(f"{work}, --jobs 2", "--jobs 1", two, one, 1.6)


def rows(setup: Setup) -> Iterator[Row]:
    shop = Workshop(setup)
    yield from layer_rows(shop)
    yield from tenfold_rows(shop)
    yield from other_rows(shop)
    maps = [level(setup, 5 + i % 20, 50 + i)[3] for i in range(100)]
    yield jobs_row("100 maps of mixed sizes", shop.command("scene", *maps, "--between", "things", "ground"))
    yield jobs_row("lint over 2,000 images", shop.command("lint", setup.many_images()))
