"""A game with one level for each check, named after the one mistake in it.

Run as a script, this draws the pictures of docs/checks.md.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from games import block, godot_actor, placed
from harness import ROOT, SPRITEHIT
from maps import properties, tile_layer
from test_godot import node, sub

ROOM = ["########",
        "#......#",
        "#..#...#",
        "#......#",
        "#......#",
        "########"]
CLOSET = [*ROOM[:2], "#..#.###", "#....#.#", "#....#.#", ROOM[5]]
GAME = {"walls": ["box:layer:walls", "shape:class:StaticBody2D"], "starts": ["name:start", "player.tscn"],
        "goals": ["class:goal", "goal.tscn"], "body": "rect:20x20",
        "doors": [{"a": "class:door", "to": {"level": "map", "x": "x", "y": "y", "unit": "cell"}}]}
CHECKS = {"no-collision": {"for": "tile:stones/2"}, "stray-wall": {"for": "tile:stones/1"}, "afloat": {"for": "class:chest"}}
TILESETS = ('<tileset firstgid="1" name="stones" tilewidth="32" tileheight="32"><image source="tower/art/stones.png"/></tileset>'
            '<tileset firstgid="4" name="things" columns="0"><tile id="0" type="coin"><image source="tower/art/coin.png"/></tile>'
            '<tile id="1" type="gem"><image source="gem.png" width="20" height="20"/></tile></tileset>')


def mark(kind, x, y, /, **values):
    """It stands on the bottom of its cell."""
    label = "name" if kind == "start" else "class"
    return f'<object {label}="{kind}" x="{32 * x + 6}" y="{32 * y + 12}" width="20" height="20">{properties(**values)}</object>'


def coin(x, y, gid=4):
    return f'<object gid="{gid}" x="{32 * x + 6}" y="{32 * y + 26}" width="20" height="20"/>'


START, GOAL = mark("start", 1, 4), mark("goal", 6, 1)


def level(*more, rows=ROOM, things=(START, GOAL), walls="walls", decor=None):
    floor = tile_layer("floor", ["1" * len(row) for row in rows])
    cells = ["".join(str(decor[2]) if decor and decor[:2] == (x, y) else "." for x in range(len(row))) for y, row in enumerate(rows)]
    return (f'<map orientation="orthogonal" width="{len(rows[0])}" height="{len(rows)}" tilewidth="32" tileheight="32">\n{TILESETS}\n{floor}\n'
            + tile_layer("decor", cells) + "\n" + (tile_layer(walls, rows) if walls else "")
            + '\n<objectgroup name="things">\n' + "\n".join([*things, coin(2, 1), *more]) + "\n</objectgroup></map>")


def scene(*more, player=()):
    return "".join([
        "[gd_scene format=3]\n", *(f'[ext_resource path="res://{name}.tscn" id="{name}"]\n' for name in ("player", "goal", "pickup")),
        sub("s", "RectangleShape2D", "size = Vector2(32, 32)"), '[node name="Level" type="Node2D"]\n',
        *(block(x, y, layer=1) for y, row in enumerate(ROOM) for x, cell in enumerate(row) if cell == "#"),
        placed("Player", "player", 1, 4, *player), placed("Goal", "goal", 6, 1), *more])


def pickup(shape_at):
    return ('[gd_scene format=3]\n[ext_resource type="Texture2D" path="res://tower/art/coin.png" id="art"]\n'
            + sub("s", "RectangleShape2D", "size = Vector2(16, 16)") + '[node name="Pickup" type="Area2D"]\n'
            + node("Art", "Sprite2D", 'texture = ExtResource("art")')
            + node("Shape", "CollisionShape2D", 'shape = SubResource("s")', f"position = Vector2({shape_at}, 0)"))


PARTS = {"player.tscn": godot_actor("Player", "CharacterBody2D"), "goal.tscn": godot_actor("Goal", "Area2D"), "pickup.tscn": pickup(30)}
SLIPS = {
    "unreadable.tmx": level(coin(4, 3, gid=5)),
    "no-walls.tmx": level(walls=None),
    "no-start.tmx": level(things=[GOAL]),
    "no-goal.tmx": level(things=[START]),
    "door.tmx": level(mark("door", 5, 4, map="door", x=3, y=2)),
    "unreachable.tmx": level(coin(6, 3), rows=CLOSET),
    "leak.tmx": level(rows=[*ROOM[:5], "####.###"]),
    "physics.tscn": scene(player=["collision_mask = 4"]),
    "buried.tmx": level(coin(3, 2)),
    "outside.tmx": level(coin(8, 2)),
    "bounce.tmx": level(mark("door", 5, 4, map="bounce", x=5, y=4)),
    "no-collision.tmx": level(decor=(5, 3, 3)),
    "stray-wall.tmx": level(decor=(5, 3, 2)),
    "hit-box.tscn": scene(placed("Pickup", "pickup", 4, 3)),
    "afloat.tmx": level(mark("chest", 4, 4), mark("chest", 5, 3)),
    "copy.tmx": level(coin(2, 1)),
    "pocket.tmx": level(rows=CLOSET),
}


# These two are seen from the side.
JUMP = {"height": 70, "distance": 128}
PIT = ["########", "#......#", "#......#", "##.#.###", "####.###", "####.###", "########"]
CLIFF = ["########", "#......#", *["#.....##"] * 3, "#.##..##", "########"]
SIDE_SLIPS = {"trap.tmx": level(rows=PIT, things=[mark("start", 1, 2), mark("goal", 6, 2)]),
              "jump.tmx": level(rows=CLIFF, things=[mark("start", 1, 5), mark("goal", 6, 1)]).replace(coin(2, 1), "")}


def save(folder, levels, game=GAME, checks=CHECKS, **more):
    """The folder must have `tower` and `project.godot` of testdata."""
    project = {"spritehit": 2, "exclude": [f"{each.name}/*" for each in (ROOT / "testdata").iterdir() if each.is_dir()] + ["*.json"],
               "game": game, "checks": checks, **more}
    for name, text in {**PARTS, **levels, "spritehit.json": json.dumps(project, indent=1)}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)


def draw():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(ROOT / "testdata", Path(scratch, "game")))
        for levels, game in ((SLIPS, GAME), (SIDE_SLIPS, {**GAME, "jump": JUMP})):
            save(folder, levels, game)
            for name in levels:
                picture = ROOT / "docs/images/checks" / Path(name).with_suffix(".png")
                subprocess.run([SPRITEHIT, "check", name, "--picture", picture], cwd=folder)


if __name__ == "__main__":
    draw()
