"""Writes GameMaker projects, and tells slowly how the engine's instances collide."""

import json
import math
import re
import uuid

import pngs

PRECISE, RECTANGLE, ELLIPSE, DIAMOND, PER_FRAME, TURNING = range(6)


def saved(resource):
    """The editor puts a comma after the last item too."""
    return re.sub(r"([^\[{\s])(\n *[\]}])", r"\1,\2", json.dumps(resource, indent=1))


def reference(folder, name):
    return name and {"name": name, "path": f"{folder}/{name}/{name}.yy"}


def instance(name, kind, x, y, scale=(1, 1), rotation=0, frame=0, variables=None, **more):
    return {"resourceType": "GMRInstance", "name": name, "objectId": reference("objects", kind), "x": x, "y": y,
            "scaleX": scale[0], "scaleY": scale[1], "rotation": rotation, "imageIndex": frame,
            "properties": overrides(variables), **more}


def overrides(variables):
    return [{"propertyId": {"name": name}, "value": value} for name, value in (variables or {}).items()]


def instances(name, *items, **more):
    return {"resourceType": "GMRInstanceLayer", "name": name, "depth": 0, "instances": list(items), **more}


def tiles(name, tileset, columns, rows, runs, **more):
    return {"resourceType": "GMRTileLayer", "name": name, "depth": 100, "x": 0, "y": 0,
            "tilesetId": reference("tilesets", tileset), **more,
            "tiles": {"SerialiseWidth": columns, "SerialiseHeight": rows, "TileDataFormat": 1, "TileCompressedData": runs}}


class Project:
    """`write` takes a path within the project, and a text or bytes."""

    def __init__(self, write, compatible=False):
        self.write, self.listed, self.compatible = write, {}, compatible
        write("options/main/options_main.yy", saved({"option_collision_compatibility": compatible}))

    def add(self, folder, name, kind, resource):
        self.listed[name] = reference(folder, name)
        resource = {"resourceType": kind, "name": name, **resource}
        self.write(self.listed[name]["path"], saved(resource))
        self.write("game.yyp", saved({"resourceType": "GMProject",
                                      "resources": [{"id": each} for each in self.listed.values()]}))
        return resource

    def sprite(self, name, frames, kind=RECTANGLE, box=None, origin=(0, 0), tolerance=0, **more):
        """Each frame is rows of alphas, and the box has the last pixels that count."""
        width, height = len(frames[0][0]), len(frames[0])
        ids = [str(uuid.uuid5(uuid.NAMESPACE_OID, f"{name}{i}")) for i in range(len(frames))]
        for id_, rows in zip(ids, frames):
            self.write(f"sprites/{name}/{id_}.png", pngs.encode([[(200, 90, 40, alpha) for alpha in row] for row in rows]))
        edges = dict(zip(("bbox_left", "bbox_top", "bbox_right", "bbox_bottom"), box or (0, 0, width - 1, height - 1)))
        return {"alphas": frames, **self.add("sprites", name, "GMSprite", {
            "type": 0, "width": width, "height": height, "collisionKind": kind, "collisionTolerance": tolerance, **edges,
            "sequence": {"xorigin": origin[0], "yorigin": origin[1]}, "frames": [{"name": id_} for id_ in ids], **more})}

    def block(self, name, width, height, **more):
        return self.sprite(name, [[[255] * width] * height], **more)

    def object(self, name, sprite=None, parent=None, mask=None, variables=None, changes=None):
        self.add("objects", name, "GMObject", {
            "spriteId": reference("sprites", sprite), "spriteMaskId": reference("sprites", mask),
            "parentObjectId": reference("objects", parent), "overriddenProperties": overrides(changes),
            "properties": [{"name": key, "value": value} for key, value in (variables or {}).items()]})

    def tileset(self, name, sprite, side):
        self.add("tilesets", name, "GMTileSet", {
            "spriteId": reference("sprites", sprite), "tileWidth": side, "tileHeight": side,
            "tilexoff": 0, "tileyoff": 0, "tilehsep": 0, "tilevsep": 0})

    def room(self, name, *layers, size=(320, 240)):
        self.add("rooms", name, "GMRoom", {"roomSettings": {"Width": size[0], "Height": size[1]}, "layers": list(layers)})
        return self.listed[name]["path"]


def edges_of(sprite):
    return sprite["bbox_left"], sprite["bbox_top"], sprite["bbox_right"] + 1, sprite["bbox_bottom"] + 1


def turn_of(placed):
    angle = math.radians(placed["rotation"])
    return round(math.cos(angle), 12), round(math.sin(angle), 12)


def box_of(placed, sprite, compatible):
    left, top, right, bottom = edges_of(sprite)
    cos, sin = turn_of(placed)
    offsets = [((u - sprite["sequence"]["xorigin"]) * placed["scaleX"], (v - sprite["sequence"]["yorigin"]) * placed["scaleY"])
               for u in (left, right) for v in (top, bottom)]
    spans = [[placed["x"] + a * cos + b * sin for a, b in offsets], [placed["y"] - a * sin + b * cos for a, b in offsets]]
    if compatible:
        spans = [[round(span[0]), round(round(span[0]) + span[3] - span[0])] for span in spans]
    return [(min(span), max(span)) for span in spans]


def is_set(placed, sprite, compatible, x, y):
    cos, sin = turn_of(placed)
    x, y = x - round(placed["x"]), y - round(placed["y"])
    u = math.floor((x * cos - y * sin) / placed["scaleX"] + sprite["sequence"]["xorigin"])
    v = math.floor((x * sin + y * cos) / placed["scaleY"] + sprite["sequence"]["yorigin"])
    left, top, right, bottom = edges_of(sprite)
    in_box, in_image = left <= u < right and top <= v < bottom, 0 <= u < sprite["width"] and 0 <= v < sprite["height"]
    kind = sprite["collisionKind"]
    if kind in (RECTANGLE, TURNING):
        return in_image if compatible else in_box
    if not (in_box and in_image):
        return False
    p, q = (2 * u + 1 - left - right) / (right - left), (2 * v + 1 - top - bottom) / (bottom - top)
    if kind in (ELLIPSE, DIAMOND):
        return p * p + q * q < 1 if kind == ELLIPSE else abs(p) + abs(q) < 1
    frames = sprite["alphas"] if kind == PRECISE else [sprite["alphas"][placed["imageIndex"] % len(sprite["alphas"])]]
    return any(frame[v][u] > sprite["collisionTolerance"] for frame in frames)


def collide(pair, compatible):
    """Each of the two is an instance and its sprite. In compatibility mode, neither may be turned."""
    boxes = [box_of(*each, compatible) for each in pair]
    shared = [(max(a[0], b[0]), min(a[1], b[1])) for a, b in zip(*boxes)]
    if any(low >= high for low, high in shared):
        return False
    if all(sprite["collisionKind"] == RECTANGLE for _, sprite in pair):
        return all(math.floor(low + 0.5) != math.floor(high + 0.5) for low, high in shared)
    start = 0 if compatible else 0.5
    xs, ys = ([i + start for i in range(math.floor(low), math.ceil(high - start))] for low, high in shared)
    return any(all(is_set(*each, compatible, x, y) for each in pair) for x in xs for y in ys)
