"""Each node of a Godot scene covers what the same sprite, typed, does."""

import struct

from harness import Case, capped, pick

HEAD = '''[gd_scene format=3]
[ext_resource path="res://rock.png" id="rock"]
[ext_resource path="godot/coin.tscn" id="coin"]
[ext_resource path="maps/tiles.png" id="tiles"]
'''
ROCK = 'texture = ExtResource("rock")'


def node(name, kind, *lines, parent="."):
    made = f'type="{kind}"' if kind[:1].isupper() else f'instance=ExtResource("{kind}")' * bool(kind)
    return "\n".join([f'[node name="{name}" {made} parent="{parent}"]', *lines, ""])


def sub(name, kind, *lines):
    return "\n".join([f'[sub_resource type="{kind}" id="{name}"]', *lines, ""])


class Godot(Case):
    def scene(self, *sections, root='type="StaticBody2D"'):
        return self.write("s.tscn", f'{HEAD}[node name="Root" {root}]\n' + "".join(sections))

    def test_a_finding_has_its_line_and_node_path(self):
        found = self.records("scene", "godot", "--between", "coin.tscn", "shape:Ground", status=1)
        self.assertEqual(pick(found, "line", "a", "b"), [(37, "Coins/Coin2/Sprite2D", "shape:Ground/4,1")])
        self.assertIn("coin.tscn (2)", self.run_command("scene", "godot/hill.tscn", status=2).stderr)

    def test_a_node_is_found_at_a_whole_position(self):
        file = self.scene(node("A", "Sprite2D", ROCK, "position = Vector2(-0.2, 11.6)"), node("B", "Sprite2D", ROCK))
        self.assertIn("node A, at 0,12", self.run_command("scene", file, "--between", "A", "B", "--format=html", status=1).stdout)

    def test_sprites(self):
        for lines, keys in (
                (["position = Vector2(9, 7)", "rotation = 1.5708", "scale = Vector2(2, 1)"], "9,7,origin=center,scale=2:1,rotate=90"),
                (["centered = false", "offset = Vector2(3, 4)", "flip_h = true"], "3,4,flip=x"),
                (["skew = 0.7853981633974483"], "0,0,origin=center,matrix=1:0:-0.7071067811865475:0.7071067811865476:0:0"),
                (["region_enabled = true", "region_rect = Rect2(2, 2, 40, 20)", "hframes = 2", "vframes = 2",
                  "frame = 3"], "0,0,crop=20x10+22+12,origin=center")):
            self.assertEqual(self.covered(self.scene(node("It", "Sprite2D", ROCK, *lines)), "It"),
                             self.typed(f"rock.png@{keys}"), lines)

    def test_a_region_that_leaves_its_texture(self):
        for repeat, pixels in ((1, 3 * 32 * 32), (2, 2 * 32 * 32), (3, 2 * 32 * 32)):
            file = self.scene(node("It", "Sprite2D", 'texture = ExtResource("tiles")', "region_enabled = true",
                                   f"region_rect = Rect2(32, -32, 32, {pixels // 32})", f"texture_repeat = {repeat}"))
            self.assertEqual(self.covered(file, "It", "pixels"), [pixels])

    def test_an_animation_shows_one_frame_of_an_atlas(self):
        frames = '[{"name": &"a", "frames": []}, {"name": &"b;]", "frames": [{}, {"texture": SubResource("t")}]}]'
        file = self.scene(sub("t", "AtlasTexture", 'atlas = ExtResource("rock")', "region = Rect2(5, 6, 20, 10)",
                              "margin = Rect2(1, 2, 4, 6)"), sub("f", "SpriteFrames", f"animations = {frames}"),
                          node("It", "AnimatedSprite2D", 'sprite_frames = SubResource("f")', 'animation = &"b;]"', "frame = 9"))
        self.assertEqual(self.covered(file, "It"), self.typed("rock.png@-11,-6,crop=20x10+5+6"))

    def test_instances_overrides_and_the_kinds_of_thing(self):
        self.scene(node("A", "coin", "position = Vector2(50, 0)"), node("Sprite2D", "", "visible = false", parent="A"),
                   node("N", "Node", parent="A"), node("Loose", "Sprite2D", ROCK, parent="A/N"),
                   node("Hud", "CanvasLayer"), node("B", "coin", parent="Hud"), sub("c", "CapsuleShape2D"),
                   node("Body", "CollisionShape2D", 'shape = SubResource("c")'),
                   node("Off", "CollisionShape2D", 'shape = SubResource("c")', "disabled = true"))
        heir = self.write("heir.tscn", '[gd_scene format=3]\n[ext_resource path="s.tscn" id="s"]\n'
                          '[node name="H" instance=ExtResource("s")]\n' + node("A", "", "position = Vector2(0, 9)"))
        for glob, name, sprite in (("*", "A/N/Loose", "rock.png@0,0,origin=center"),
                                   ("hidden:s.tscn", "hidden:A/Sprite2D", "coin.png@0,9,origin=center"),
                                   ("area:coin.tscn", "area:A/CollisionShape2D", "circle:14@0,9"),
                                   ("shape:.", "shape:Body", "capsule:20x30"), ("disabled:*", "disabled:Off", "capsule:20x30")):
            self.assertEqual(self.covered(heir, glob, "a"), [name])
            self.assertEqual(self.covered(heir, glob), self.typed(sprite), glob)
        self.refused("'shape:Body' would", "scene", heir, "--between", "Body", "*")

    def test_the_parts_of_one_instance_are_not_held_against_each_other(self):
        for x, status in ((99, 0), (9, 1)):
            self.scene(node("A", "coin"), node("B", "coin", f"position = Vector2({x}, 0)"))
            self.run_command("scene", "s.tscn", "--between", "coin.tscn", "area:coin.tscn", status=status)

    def test_tile_maps(self):
        def layer(flags, *tile_set, source="a"):
            words = ", ".join(map(str, struct.unpack("<3i", struct.pack("<2h4H", -1, 1, 0, 3, 0, flags))))
            return self.scene(
                sub("a", "TileSetAtlasSource", 'texture = ExtResource("tiles")', "texture_region_size = Vector2i(32, 32)", "3:0/0 = 0"),
                sub("s", "TileSetScenesCollectionSource", 'scenes/1/scene = ExtResource("coin")'),
                sub("t", "TileSet", f'sources/0 = SubResource("{source}")', *tile_set),
                node("It", "TileMap", 'tile_set = SubResource("t")', "format = 2", f"layer_0/tile_data = PackedInt32Array({words})"))

        for flags, tile_set, keys in ((0x1000, [], "-8,24,flip=x"), (0x5000, [], "-8,24,rotate=90"),
                                      (0, ["tile_shape = 3"], "0,20"), (0, ["tile_shape = 1", "tile_layout = 5"], "-8,8")):
            self.assertEqual(self.covered(layer(flags, *tile_set), "It/Layer0/-1,1"),
                             self.typed(f"maps/tiles.png#3@{keys},grid=32x32,origin=center"))
        self.assertEqual(self.covered(layer(1, source="s"), "coin.tscn"), self.typed("coin.png@-8,24,origin=center"))

    def test_a_moved_file_is_found_by_its_uid(self):
        (self.folder / "godot/coin.tscn").rename(self.folder / "money.tscn")
        self.assertEqual(len(self.covered("godot/hill.tscn", "money.tscn")), 2)

    def test_what_is_not_read_is_refused_by_name_only_if_selected(self):
        self.write("lfs.png", "version https://git-lfs.github.com/spec/v1\n")
        self.write("old.tscn", "[gd_scene format=2]")
        self.write("packed.scn", b"RSRC\0\0")

        def outside(path, *lines):
            return f'[ext_resource path="{path}" id="x"]\n' + node("It", *lines)

        picture = ("Sprite2D", 'texture = ExtResource("x")')
        for words, section in (
                ("LFS", outside("lfs.png", *picture)), ("SVG", outside("a.svg", *picture)),
                ("mesh", node("It", "MeshInstance2D")),
                ("Control", node("It", "Control", "anchor_left = 0.5") + node("S", "Sprite2D", ROCK, parent="It")),
                ("ViewportTexture", sub("n", "ViewportTexture") + node("It", "Sprite2D", 'texture = SubResource("n")')),
                ("bones", node("It", "Polygon2D", "bones = [1]")), ("transform", node("It", "Sprite2D", ROCK, "transform = 1"))):
            file = self.scene(node("Fine", "Sprite2D", ROCK), section)
            self.assertEqual(len(self.covered(file, "Fine")), 1)
            self.refused(words, "scene", file, "--between", "It", "Fine")
        for words, name in (("Godot 3", "old.tscn"), ("binary", "packed.scn"), ("no such file", "gone.tscn")):
            self.refused(words, "scene", self.scene(node("Fine", "Sprite2D", ROCK), outside(name, "x")),
                         "--between", "Fine", "Fine")
        self.refused("s.tscn:7", "scene", self.scene(node("It", "Node", "a = Vector2(1 2)")))

    def test_cycles_and_bombs_are_refused_quickly(self):
        for depth in range(40):
            self.write(f"{depth}.tscn", f'[gd_scene format=3]\n[ext_resource path="{depth + 1}.tscn" id="x"]\n'
                       '[node name="R" type="Node2D"]\n' + node("A", "x") + node("B", "x"))
        limits = capped(mebibytes=100, cpu_seconds=2)
        self.refused("limit", "scene", "0.tscn", "--between", "A", "B", preexec_fn=limits)
        self.write("40.tscn", self.read("0.tscn"))
        self.refused("itself", "scene", "0.tscn", "--between", "A", "B", preexec_fn=limits)

    def test_own_and_inside_look_at_every_frame_of_an_animation(self):
        def knight(*sizes):
            textures = [sub(f"t{size}", "PlaceholderTexture2D", f"size = Vector2({size}, {size})") for size in set(sizes)]
            frames = ", ".join(f'{{"texture": SubResource("t{size}")}}' for size in sizes)
            return self.write("k.tscn", "".join([
                HEAD, *textures, sub("box", "RectangleShape2D", "size = Vector2(16, 16)"),
                sub("f", "SpriteFrames", f'animations = [{{"name": &"default", "frames": [{frames}]}}]'),
                '[node name="Knight" type="Area2D"]\n', node("Art", "AnimatedSprite2D", 'sprite_frames = SubResource("f")'),
                node("Box", "CollisionShape2D", 'shape = SubResource("box")')]))

        def inside(file, a, b, status):
            return self.records("scene", file, "--between", a, b, "--own", "--expect=inside", status=status)
        inside(knight(16, 10, 12), "Knight", "area:Knight", 0)
        self.assertEqual(pick(inside(knight(16, 10, 20), "Knight", "area:Knight", 1), "a_about"), ["frame 2"])
        inside(knight(16, 20, 18), "area:Knight", "Knight", 0)
        inside(knight(16, 20, 10), "area:Knight", "Knight", 1)
