"""Whole runs of `check` and `init` on a generated game, against only reading its levels."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from common import Command, Row, Setup, output_of, require, silently
from walking import FLOOR, PLOT, TILE, WALL, dungeon, race_on_the_processor

SIDE = 4 * PLOT
ROOMS = [(x, y) for y in range(6, SIDE, PLOT) for x in range(6, SIDE, PLOT)]
COINS, CHESTS = 30, 5
# These cells are floor in every level, so that a door may lead to any level.
START, LANDING, DOORS = ROOMS[0], ROOMS[1], ROOMS[2:4]


def box(kind: str, cell: tuple[int, int], **properties: str | int) -> str:
    listed = "".join(f'<property name="{key}" value="{value}"/>' for key, value in properties.items())
    return (f'<object type="{kind}" x="{cell[0] * TILE + 6}" y="{cell[1] * TILE + 6}" width="20" '
            f'height="20"><properties>{listed}</properties></object>')


def level(number: int, count: int) -> str:
    """Two layers of art, a collision layer that is painted over the walls, and things on the floor."""
    cells = dungeon(SIDE, SIDE, number)
    kept_free = [START, LANDING, *DOORS]
    # With all rooms joined, init leaves the walks on.
    for line in range(6, SIDE, PLOT):
        for along in range(6, SIDE - 5):
            cells[line][along] = cells[along][line] = FLOOR
    size = f'width="{SIDE}" height="{SIDE}"'
    tile = f'tilewidth="{TILE}" tileheight="{TILE}"'
    parts = [f'<tileset firstgid="{gid}" name="{name}" {tile}><image source="../../keep/stones.png"/></tileset>'
             for gid, name in ((1, "stones"), (4, "marks"))]
    for name, kind, gid in (("grass", FLOOR, 1), ("scenery", WALL, 2), ("collision", WALL, 5)):
        data = ",\n".join(",".join(str(gid * (cell == kind)) for cell in row) for row in cells)
        parts.append(f'<layer name="{name}" {size}><data encoding="csv">{data}</data></layer>')
    free = [(x, y) for y in range(SIDE) for x in range(SIDE)
            if cells[y][x] == FLOOR and (x, y) not in kept_free]
    places = random.Random(number).sample(free, COINS + CHESTS)
    things = [box("start", START), *map(box, ["coin"] * COINS + ["chest"] * CHESTS, places)]
    things += [box("door", door, map=f"level{(number + step) % count}", x=LANDING[0], y=LANDING[1])
               for door, step in zip(DOORS, (-1, 1))]
    parts.append(f'<objectgroup name="things">{"".join(things)}</objectgroup>')
    return f'<map orientation="orthogonal" {size} {tile}>{"".join(parts)}</map>'


def game(setup: Setup, count: int) -> Path:
    folder = setup.scratch / f"game{count}"
    (folder / "maps").mkdir(parents=True)
    for number in range(count):
        (folder / f"maps/level{number}.tmx").write_text(level(number, count))
    return folder


def runs(setup: Setup, count: int) -> list[Command]:
    """Reading, `check` and `init`. A game with fewer checks would be quicker, so those are verified."""
    folder = game(setup, count)
    read: Command = [setup.spritehit, "scene", "--json", "--jobs", "1", "--between", "start", "door", folder]
    check: Command = [setup.spritehit, "check", "--json", "--jobs", "1", folder]
    init: Command = [setup.spritehit, "init", "--force", "--jobs", "1", folder]
    output_of(init)
    checks = {"buried", "no-collision", "outside", "copy", "door", "unreachable", "pocket", "leak"}
    for command, wanted in (read, {"start with door"}), (check, checks):
        summary = json.loads(output_of(command).splitlines()[-1])
        require(wanted <= {rule["name"] for rule in summary["rules"] if rule["levels"] == count}, "what was checked")
    return [read, check, init]


def rows(setup: Setup) -> Iterator[Row]:
    commands = [*runs(setup, 100), *runs(setup, 1000)[1:]]
    read, check, init, large_check, large_init = race_on_the_processor(*map(silently, commands))
    yield Row("check, 100 maps", "reading them", check, read, 5, ceiling=True)
    yield Row("init, 100 maps", "reading them", init, read, 30, ceiling=True)
    yield Row("check, 1,000 maps", "a tenth of it", large_check, check, 14, ceiling=True)
    yield Row("init, 1,000 maps", "a tenth of it", large_init, init, 14, ceiling=True)
