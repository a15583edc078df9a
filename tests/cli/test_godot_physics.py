"""Godot's physics: what selects a shape, where the engine puts it, and its rarer kinds."""

import struct

from harness import Case
from test_godot import HEAD, ROCK, node, sub

BOX = 'shape = SubResource("box")'
BOX_AT = "rect:20x20@{},origin=center"


def body(name, *lines, parent=".", kind="StaticBody2D", shape=()):
    path = name if parent == "." else f"{parent}/{name}"
    return node(name, kind, *lines, parent=parent) + node("S", "CollisionShape2D", BOX, *shape, parent=path)


def tile_map(source, tile_set=(), lines=(), kind="TileSetAtlasSource", alternative=0):
    cells = b"".join(struct.pack("<2h4H", x, 0, 0, x, 0, alternative) for x in (0, 1))
    words = ", ".join(map(str, struct.unpack("<6i", cells)))
    return (sub("a", kind, 'texture = ExtResource("tiles")', "texture_region_size = Vector2i(32, 32)", *source)
            + sub("t", "TileSet", 'sources/0 = SubResource("a")', *tile_set)
            + node("Map", "TileMap", 'tile_set = SubResource("t")', f"layer_0/tile_data = PackedInt32Array({words})", *lines))


class GodotPhysics(Case):
    def scene(self, *sections):
        root = '[node name="Root" type="Node2D"]\nmood = "calm"\n'
        return self.write("s.tscn", HEAD + sub("box", "RectangleShape2D") + root + "".join(sections))

    def selects(self, file, **names):
        for selector, wanted in names.items():
            if wanted:
                self.assertEqual(self.covered(file, selector, "a"), [f"shape:{name}" for name in wanted], selector)
            else:
                self.refused("", "scene", file, "--between", selector, "shape:*")

    def test_properties_reach_down_from_a_thing_only(self):
        file = self.scene(
            node("Folder", "Node2D", "floor = 2"), body("B", shape=["one_way_collision = true"]),
            body("A", 'key = &"red"', "open = true", "size = Vector2(1.5, 2)", 'to = NodePath("../B")',
                 'list = Array[bool]([true, false])', 'art = ExtResource("rock")', "raw = PackedInt32Array(1)", parent="Folder"))
        for term in ("key=red", "open=true", "size=1.5,2", "to=../B", "list=true,false", "art=res://rock.png", "!one_way=true"):
            self.selects(file, **{f"shape:* & {term}": ["Folder/A/S"]})
        self.selects(file, **{"shape:floor=2": [], "shape:mood=calm": [], "shape:raw=*": [], "shape:one_way=true": ["B/S"]})

    def test_layers_by_number_and_name(self):
        self.write("project.godot", 'config_version=5\n[layer_names]\n2d_physics/layer_3="walls"\n[odd-one]\n')
        file = self.scene(body("A"), body("B", "collision_layer = 6", "collision_mask = 0"), body("C", parent="B"))
        self.selects(file, **{"shape:collision_layer=1": ["A/S", "B/C/S"], "shape:collision_layer=2": ["B/S"],
                              "shape:collision_layer=walls": ["B/S"], "shape:collision_mask=none": ["B/S"],
                              "shape:collision_layer=6": []})

    def test_each_polygon_of_a_tile_has_its_own_labels(self):
        points = "polygon_0/points = PackedVector2Array(0, 0, 4, 0, 4, 4)"
        file = self.scene(tile_map(
            ["0:0/0 = 0", f"0:0/0/physics_layer_0/{points}", f"0:0/0/physics_layer_1/{points}", "0:0/0/custom_data_0 = true",
             "1:0/0 = 0", f"1:0/0/physics_layer_0/{points}", "1:0/0/physics_layer_0/polygon_0/one_way = true"],
            ["physics_layer_1/collision_layer = 2", 'custom_data_layer_0/name = "hot"', "custom_data_layer_0/type = 1"],
            ["z_index = 3"]))
        self.selects(file, **{"shape:collision_layer=2 & hot=true": ["Map/Layer0/0,0+1"]})
        for term in ("one_way=true", "hot=false", "tile:0/1:0"):
            self.selects(file, **{f"shape:z_index=3 & {term}": ["Map/Layer0/1,0"]})

    def test_an_animated_tile_covers_all_its_frames(self):
        frames = [f"0:0/animation_frame_{i}/duration = 1.0" for i in (0, 1)]
        small = "texture_region_size = Vector2i(32, 32)"
        still, moving = (self.covered(self.scene(tile_map(["0:0/0 = 0", *more]).replace('"tiles"', '"rock"').replace(
            small, small.replace("32", "12"))), "Map", "pixels")[0] for more in ([], frames))
        self.assertGreater(moving, still)

    def test_proxies_clipping_and_disabled_scene_tiles(self):
        for words, section in (("proxies", tile_map([], ["tile_proxies/source_level = [0, 1]"])),
                               ("clip_children", node("Map", "Node2D", "clip_children = 1") + node("S", "Sprite2D", ROCK, parent="Map"))):
            self.refused(words, "scene", self.scene(section), "--between", "Map", "Map")
        file = self.scene(tile_map(['scenes/1/scene = ExtResource("coin")'], [], ["layer_0/enabled = false"],
                                   "TileSetScenesCollectionSource", 1), node("C", "coin"))
        self.assertEqual(len(self.covered(file, "area:coin.tscn")), 1)

    def test_where_the_engine_puts_a_body(self):
        curve = sub("c", "Curve2D", '_data = {"points": PackedVector2Array(0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 5, 90)}')
        path = curve + node("P", "Path2D", 'curve = SubResource("c")')
        remote = ("position = Vector2(30, 40)", "scale = Vector2(3, 3)", "update_scale = false")
        for place, sections in (
                ("3,30", path + node("F", "PathFollow2D", "progress = 30", "v_offset = 2", parent="P") + body("B", parent="P/F")),
                ("30,40", body("B") + node("R", "RemoteTransform2D", 'remote_path = NodePath("../B")', *remote)),
                ("30,40", node("R", "RemoteTransform2D", 'remote_path = NodePath("%B")', *remote)
                 + node("N", "Node2D", "position = Vector2(7, 7)") + body("B", "unique_name_in_owner = true", parent="N")),
                ("8,9", node("C", "ColorRect", "offset_left = 8.0", "offset_top = 9.0") + body("B", parent="C"))):
            self.assertEqual(self.covered(self.scene(sections), "shape:*"), self.typed(BOX_AT.format(place)), sections)

    def test_a_renamed_node_is_found_by_its_id(self):
        self.scene('[node name="New" type="StaticBody2D" parent="." unique_id=7]\n')
        file = self.write("level.tscn", '[gd_scene format=3]\n[ext_resource path="s.tscn" id="s"]\n' + sub("box", "RectangleShape2D")
                          + '[node name="L" type="Node2D"]\n[node name="P" parent="." unique_id=5 instance=ExtResource("s")]\n'
                          '[node name="Old" parent="P" unique_id=7]\nposition = Vector2(50, 0)\n'
                          f'[node name="S" type="CollisionShape2D" parent="P/Old" parent_id_path=PackedInt32Array(5, 7)]\n{BOX}\n')
        self.assertEqual(self.covered(file, "shape:*"), self.typed(BOX_AT.format("50,0")))

    def test_a_uid_wins_over_a_path(self):
        self.write("coin.png.import", '[remap]\nuid="uid://c"\n')
        file = self.scene('[ext_resource path="rock.png" uid="uid://c" id="x"]\n', node("It", "Sprite2D", 'texture = ExtResource("x")'))
        self.assertEqual(self.covered(file, "It"), self.typed("coin.png@0,0,origin=center"))

    def test_a_stopped_body_is_out_of_physics(self):
        file = self.scene(node("Off", "Node2D", "process_mode = 4"), body("A", parent="Off"),
                          body("B", "disable_mode = 1", parent="Off"), body("C", "process_mode = 3", parent="Off"))
        self.selects(file, **{"shape:*": ["Off/B/S", "Off/C/S"]})

    def test_lines_boundaries_and_extents(self):
        outline = node("B", "StaticBody2D") + node(
            "S", "CollisionPolygon2D", "build_mode = 1", "polygon = PackedVector2Array(0, 0, 40, 0, 40, 40)", parent="B")

        def shape(*words):
            return sub("x", *words) + body("B").replace('"box"', '"x"')

        for sections, hit, missed in (
                (shape("SeparationRayShape2D"), "0,19", "0,24"), (shape("SegmentShape2D"), "0,9", "0,14"),
                (shape("ConcavePolygonShape2D", "segments = PackedVector2Array(0, 0, 9, 0, 30, 0, 40, 0)"), "35,0", "20,0"),
                (shape("WorldBoundaryShape2D", "distance = -50.0"), "90000,70000", "0,47"),
                (shape("RectangleShape2D", "extents = Vector2(30, 30)"), "28,28", "33,0"), (outline, "20,20", "30,10")):
            for place, status in ((hit, 1), (missed, 0)):
                self.run_command("scene", self.scene(sections), "--add", f"rect:4x4@{place},origin=center",
                                 "--between", "shape:*", "added", status=status)
