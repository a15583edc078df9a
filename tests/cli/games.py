"""Small games without a fault, in which a test can plant one. A cell is 32 pixels wide."""

import json

from maps import box, properties, room, tile_layer
from test_godot import node, sub

COINS = [(x, 1) for x in range(2, 8)]
ROWS = ["############",
        "#..........#",
        "#..........#",
        "#..........#",
        "#..........#",
        "############"]
# A closed cell in the bottom right corner.
WITH_A_POCKET = [*ROWS[:3], "#........###", "#........#.#", ROWS[5]]
WITH_A_LEAK = [*ROWS[:2], "...........#", *ROWS[3:]]
LEVELS = range(4)


def thing(kind, x, y, /, **values):
    """It stands on the bottom of its cell."""
    return box(32 * x + 8, 32 * y + 16, 16, 16, f'class="{kind}"', properties(**values) if values else "")


def tiled(rows, things, art="", walls="walls"):
    return room(rows, *things, inside=art).replace("maps/", "../maps/").replace('"walls"', f'"{walls}"')


def top_down(number, *more, rows=ROWS, art=None, lands=(3, 3), coin="coin", walls="collision"):
    """The walls are painted apart from the art, and each level has a door to the next."""
    door = thing("door", 9, 1, map=f"{(number + 1) % len(LEVELS)}.tmx", tx=lands[0], ty=lands[1])
    picture = tile_layer("art", [row.replace("#", "1") for row in art or rows])
    return tiled(rows, [thing("player", 1, 2), door, *(thing(coin, *at) for at in COINS), *more], picture, walls)


def platformer(_, *more, rows=ROWS):
    """Tile 2 of solid.tsx has a shape, and tile 1 has none."""
    things = [thing("player", 1, 4), *(thing("spike", x, 4) for x, _ in COINS), *more]
    return tiled(rows, things, walls="terrain").replace("tiles.tsx", "solid.tsx")


SOLID_TILESET = ('<tileset name="solid" tilewidth="32" tileheight="32" tilecount="4" columns="4">'
                 '<image source="tiles.png" width="128" height="32"/>'
                 '<tile id="1"><objectgroup><object x="0" y="0" width="32" height="32"/></objectgroup></tile></tileset>')


def ldtk(*more, rows=ROWS):
    """What is given goes into the first level."""
    def level(number, rows, more):
        grid = {"__cWid": len(rows[0]), "__cHei": len(rows), "__gridSize": 32, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0}
        things = [("Player", 1, 2), *(("Coin", *at) for at in COINS), *more]
        entities = [{"__identifier": kind, "__pivot": [0, 0], "iid": f"{number}-{index}", "width": 16, "height": 16,
                     "defUid": 3 + (kind == "Coin"), "px": [32 * x + 8, 32 * y + 8], "fieldInstances": []}
                    for index, (kind, x, y) in enumerate(things)]
        return {"identifier": f"L{number}", "uid": 10 + number, "pxWid": 32 * len(rows[0]), "pxHei": 32 * len(rows),
                "layerInstances": [
                    {"__identifier": "Entities", "__type": "Entities", "layerDefUid": 1, "entityInstances": entities, **grid},
                    {"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 2, **grid,
                     "intGridCsv": [int(cell == "#") for cell in "".join(rows)]}]}
    values = [{"value": 1, "identifier": "walls"}]
    return json.dumps({"jsonVersion": "1.5.3", "defs": {
        "layers": [{"identifier": "Entities", "uid": 1}, {"identifier": "Collisions", "uid": 2, "intGridValues": values}],
        "entities": [{"identifier": "Player", "uid": 3}, {"identifier": "Coin", "uid": 4}], "tilesets": []},
        "levels": [level(0, rows, more), *(level(number, ROWS, ()) for number in LEVELS[1:])]}, indent=1)


def godot_actor(name, kind, *lines):
    return ("[gd_scene format=3]\n" + sub("s", "RectangleShape2D", "size = Vector2(16, 16)")
            + "\n".join([f'[node name="{name}" type="{kind}"]', *lines, ""])
            + node("S", "CollisionShape2D", 'shape = SubResource("s")'))


def placed(name, kind, x, y, *lines):
    return node(name, kind, f"position = Vector2({32 * x + 16}, {32 * y + 16})", *lines)


def block(x, y, layer=2):
    return (placed(f"Block{x}_{y}", "StaticBody2D", x, y, f"collision_layer = {layer}")
            + node("S", "CollisionShape2D", 'shape = SubResource("s")', parent=f"Block{x}_{y}"))


def godot(_, *more, rows=ROWS):
    return "".join([
        "[gd_scene format=3]\n", *(f'[ext_resource path="res://{name}.tscn" id="{name}"]\n' for name in ("player", "coin")),
        sub("s", "RectangleShape2D", "size = Vector2(32, 32)"), '[node name="Level" type="Node2D"]\n',
        *(block(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"),
        placed("Player", "player", 1, 2), *(placed(f"Coin{x}", "coin", x, y) for x, y in COINS), *more])
