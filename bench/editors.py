"""Large levels as editors save them. Those of LDtk and Godot are rows of 1,000 cells, with things strewn over them."""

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


def gamemaker(setup: Setup, things: int) -> Command:
    """Each instance has all the keys that the editor saves, so that the file has its true size."""
    chance = random.Random(8)
    side = int(60 * things**0.5)
    usual = {"$GMRInstance": "v1", "%Name": "inst_00000000", "colour": 4294967295, "frozen": False,
             "hasCreationCode": False, "ignore": False, "imageIndex": 0, "imageSpeed": 1.0, "inheritCode": False,
             "inheritedItemId": None, "inheritItemSettings": False, "isDnd": False, "properties": [],
             "resourceType": "GMRInstance", "resourceVersion": "2.0", "rotation": 0.0, "scaleX": 1.0, "scaleY": 1.0}
    instances = [{**usual, "name": f"inst_{i:08X}", "x": chance.randrange(side), "y": chance.randrange(side),
                  "objectId": {"name": kind, "path": f"objects/{kind}/{kind}.yy"}}
                 for i, kind in enumerate(("oCoin", "oHero") * (things // 2))]
    path = setup.scratch / f"gamemaker/rooms/rHall/{things}.yy"
    path.write_text(json.dumps({"resourceType": "GMRoom", "roomSettings": {"Width": side, "Height": side}, "layers": [
        {"resourceType": "GMRInstanceLayer", "name": "Instances", "instances": instances}]}, separators=(",", ":")))
    return [setup.spritehit, "scene", "--json", path, "--between", "shape:oCoin", "shape:oHero"]
