"""A picture of a Godot scene shows in front what Godot draws last."""

import pngs
from harness import Case
from test_godot import node

HEAD = """[gd_scene format=3]
[ext_resource path="red.png" id="red"]
[ext_resource path="blue.png" id="blue"]
[ext_resource path="dot.png" id="dot"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("red")
0:0/0 = 0
0:0/0/{tile}
[sub_resource type="TileSet" id="set"]
sources/0 = SubResource("atlas")
[node name="Root" type="Node2D"]
{root}
"""
SORTS = "y_sort_enabled = true"


def sprite(colour, *lines, y=8, parent="."):
    return node(colour, "Sprite2D", f'texture = ExtResource("{colour}")', f"position = Vector2(0, {y})",
                *lines, parent=parent)


class DrawOrder(Case):
    def front(self, *nodes, root="", tile="z_index = 0"):
        """Both colours cover almost the same square, so the one in front has more pixels."""
        self.write("red.png", pngs.encode([[(255, 0, 0, 255)] * 16] * 16))
        self.write("blue.png", pngs.encode([[(0, 0, 255, 255)] * 16] * 16))
        self.write("dot.png", pngs.from_mask([[1]]))
        marks = (node(name, "Sprite2D", 'texture = ExtResource("dot")', f"position = Vector2({x}, 0)")
                 for name, x in (("A", -20), ("B", 40)))
        self.write("s.tscn", HEAD.format(root=root, tile=tile) + "".join((*nodes, *marks)))
        self.records("scene", "s.tscn", "--between", "A", "B", "--picture", "out.png", status=0)
        lead = sum((pixel[0] > pixel[2] + 60) - (pixel[2] > pixel[0] + 60)
                   for row in pngs.decode(self.read("out.png")) for pixel in row)
        return "red" if lead > 0 else "blue"

    def test_z_index_is_added_to_the_parents_while_it_is_relative(self):
        holder = node("H", "Node2D", "z_index = 2")
        for line, front in (("z_index = -1", "red"), ("z_index = -2", "blue"), ("z_as_relative = false", "blue")):
            self.assertEqual(self.front(holder, sprite("red", line, parent="H"), sprite("blue")), front, line)

    def test_a_new_node_goes_to_its_index(self):
        def at(index, section):
            return section.replace("]", f' index="{index}"]', 1)

        for index, front in ((0, "red"), (1, "red"), (2, "blue"), (9, "blue"), (-1, "blue")):
            self.assertEqual(self.front(node("H", "Node2D"), sprite("red"), at(index, sprite("blue"))), front, index)
        self.assertEqual(self.front(sprite("red"), sprite("blue"), at(0, node("blue", ""))), "blue")

    def test_a_child_can_be_behind_its_parent(self):
        for line, front in (("", "blue"), ("show_behind_parent = true", "red")):
            self.assertEqual(self.front(sprite("red"), sprite("blue", line, y=0, parent="red")), front)

    def test_only_a_holder_that_sorts_joins_its_parents_sorting(self):
        for line, front in (("", "blue"), (SORTS, "red")):
            nodes = node("H", "Node2D", line), sprite("red", y=9, parent="H"), sprite("blue")
            self.assertEqual(self.front(*nodes, root=SORTS), front)

    def test_cells(self):
        tiles = 'tile_set = SubResource("set")'
        for kind, data, prefix in (("TileMapLayer", f"tile_map_data = PackedByteArray({', '.join('0' * 14)})", ""),
                                   ("TileMap", f"{SORTS}\nlayer_0/tile_data = PackedInt32Array(0, 0, 0)", "layer_0/")):
            for lines, tile, front in (([SORTS], "z_index = 0", "blue"), ([], "z_index = 1", "red"),
                                       (["z_index = 1"], "z_index = 0", "red"),
                                       ([SORTS], "y_sort_origin = 2", "red"), ([], "y_sort_origin = 20", "blue"),
                                       ([SORTS, "y_sort_origin = 2"], "z_index = 0", "red")):
                layer = node("L", kind, tiles, data, *(prefix + line for line in lines))
                blue = sprite("blue", "offset = Vector2(8, 0)", y=9)
                self.assertEqual(self.front(layer, blue, root=SORTS, tile=tile), front, (kind, lines, tile))
