"""Large levels as LDtk and Godot save them: rows of 1,000 cells, with things strewn over them."""

import base64
import json
import random
import re
import struct

from common import ROOT, Command, Setup


def places(chance: random.Random, rows_of_cells: int, count: int) -> list[list[int]]:
    return [[chance.randrange(32_000), chance.randrange(32 * rows_of_cells)] for _ in range(count)]


def ldtk(setup: Setup, rows_of_cells: int, things: int) -> Command:
    chance = random.Random(6)
    project = json.loads((ROOT / "testdata/ldtk/world.ldtk").read_text())
    level = project["levels"][0]
    entities, ground = level["layerInstances"]
    level.update(pxWid=32_000, pxHei=32 * rows_of_cells)
    ground.update(__cWid=1000, __cHei=rows_of_cells, intGridCsv=[1] * 1000 * rows_of_cells,
                  autoLayerTiles=[{"px": [32 * x, 32 * y], "src": [32, 0], "f": chance.randrange(4), "t": 1}
                                  for y in range(rows_of_cells) for x in range(1000)])
    entities["entityInstances"] = [{**entities["entityInstances"][0], "px": place}
                                   for place in places(chance, rows_of_cells, things)]
    path = setup.scratch / f"ldtk/{things}.ldtk"
    path.write_text(json.dumps(project))
    return [setup.spritehit, "scene", "--json", path, "--between", "Mob", "Ground"]


def godot(setup: Setup, rows_of_cells: int, things: int) -> Command:
    chance = random.Random(7)
    cells = b"".join(struct.pack("<6h", x, y, 0, chance.randrange(3), 0, 0)
                     for y in range(rows_of_cells) for x in range(1000))
    head = (ROOT / "testdata/godot/hill.tscn").read_text().split('[node name="Hero"')[0]
    data = f'PackedByteArray("{base64.b64encode(bytes(2) + cells).decode()}")'
    path = setup.scratch / f"godot/{things}.tscn"
    path.write_text(re.sub(r"PackedByteArray\(.*\)", data, head) + "".join(
        f'[node name="Coin{i}" parent="." instance=ExtResource("2")]\nposition = Vector2({x}, {y})\n'
        for i, (x, y) in enumerate(places(chance, rows_of_cells, things))))
    return [setup.spritehit, "scene", "--json", path, "--between", "coin.tscn", "shape:Ground"]
