"""Whole runs of `check` on a generated platformer, with its jump against without."""

import json
import random
from collections.abc import Iterator

from common import Command, Row, Setup, output_of, peak_bytes, require, silently
from walking import TILE, race_on_the_processor


def course(columns: int, rows: int) -> str:
    """Ground that steps up and down, with gaps, and above it floors of planks that a jump can climb."""
    chance = random.Random(columns)
    walls = [[2 * (x in (0, columns - 1)) for x in range(columns)] for _ in range(rows)]
    planks = [[2 * (y % 2 == 0 and 1 < y < rows - 6 and (x + 3 * y) % 9 < 3) for x in range(columns)] for y in range(rows)]
    things = []
    ground = rows - 4
    for x in range(columns):
        ground = min(rows - 2, max(rows - 5, ground + chance.choice((-1, 1)) * (x % 4 == 0)))
        is_a_gap = x % 23 > 20 and x < columns - 3
        for y in range(ground, 0 if is_a_gap else rows):
            walls[y][x] = 2
        kind = {1: "start", columns - 2: "goal"}.get(x, "coin")
        if 0 < x < columns - 1 and not is_a_gap and (kind != "coin" or x % 5 == 0):
            things.append(f'<object type="{kind}" x="{x * TILE + 6}" y="{ground * TILE - 20}" width="20" height="20"/>')
    size = f'width="{columns}" height="{rows}"'
    layers = "".join(f'<layer name="{name}" {size}><data encoding="csv">{",".join(str(cell) for row in cells for cell in row)}</data></layer>'
                     for name, cells in (("walls", walls), ("planks", planks)))
    return (f'<map orientation="orthogonal" {size} tilewidth="{TILE}" tileheight="{TILE}"><tileset firstgid="1" source="../maps/tiles.tsx"/>'
            f'{layers}<objectgroup name="things">{"".join(things)}</objectgroup></map>')


def run(setup: Setup, columns: int, rows: int, jumps: bool) -> Command:
    folder = setup.scratch / f"course{columns}x{rows}-{jumps}"
    folder.mkdir()
    (folder / "level.tmx").write_text(course(columns, rows))
    game: dict[str, object] = {"walls": "layer:walls", "platforms": "layer:planks", "starts": "start", "goals": "goal", "body": "rect:20x28"}
    if jumps:
        game["jump"] = {"height": 3 * TILE, "distance": 5 * TILE}
    (folder / "spritehit.json").write_text(json.dumps({"spritehit": 2, "game": game, "checks": {"leak": "off"}}))
    command: Command = [setup.spritehit, "check", "--json", folder]
    summary = json.loads(output_of(command).splitlines()[-1])
    checked = {rule["name"] for rule in summary["rules"] if rule["things"]}
    require(not summary["failed"] and "unreachable" in checked and ("trap" in checked) == jumps, "the walks of the platformer")
    return command


def rows(setup: Setup) -> Iterator[Row]:
    commands = [run(setup, 200, 20, False), run(setup, 200, 20, True), run(setup, 2000, 20, True)]
    flying, jumping, longer = race_on_the_processor(*map(silently, commands))
    yield Row("check with jumps, 200x20 cells", "without", jumping, flying, 10, ceiling=True)
    yield Row("check with jumps, 2,000x20 cells", "a tenth of it", longer, jumping, 14, ceiling=True)
    require(peak_bytes(run(setup, 1000, 100, True)) < 300 << 20, "the memory of a platformer of 1000x100 cells")
