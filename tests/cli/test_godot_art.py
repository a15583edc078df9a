"""Godot's textures, regions and frames cover what the same sprite, typed, does."""

import pngs
from harness import Case, pick
from test_godot import HEAD, ROCK, node, sub

OWN = 'texture = SubResource("t")'
DOT = 'texture = ExtResource("dot")'
SQUARE = "polygon = PackedVector2Array(0, 0, 8, 0, 8, 8, 0, 8)"


def region(numbers):
    return f"centered = false\nregion_enabled = true\nregion_rect = Rect2({numbers})"


class GodotArt(Case):
    def setUp(self):
        super().setUp()
        self.write("dot.png", pngs.from_mask([[x == 1 and y == 1 for x in range(4)] for y in range(4)]))

    def scene(self, *sections):
        return self.write("s.tscn", f'{HEAD}[ext_resource path="dot.png" id="dot"]\n'
                          '[node name="Root" type="Node2D"]\n' + "".join(sections))

    def draws(self, sprite, *sections):
        self.assertEqual(self.covered(self.scene(*sections), "It"), self.typed(sprite), sections)

    def refuses(self, words, *sections):
        self.refused(words, "scene", self.scene(*sections), "--between", "It", "It")

    def test_a_fractional_region_or_frame_cuts_texels(self):
        self.draws("rect:4x6@0,0", node("It", "Sprite2D", DOT, "scale = Vector2(8, 8)", region("1.5, 1.25, 2, 2")))
        self.draws("rect:2x6@6,6", node("It", "Sprite2D", DOT, "scale = Vector2(6, 6)", "centered = false", "hframes = 3"))
        self.draws("rect:4x8@0,8", node("It", "Sprite2D", DOT, "scale = Vector2(8, 8)", "texture_repeat = 3",
                                        region("6.5, 0, 1, 4")))

    def test_frame_coords(self):
        sheet = (ROCK, region("2, 2, 40, 20"), "hframes = 2", "vframes = 2", "frame_coords = Vector2i(1, 1)")
        self.draws("rock.png@0,0,crop=20x10+22+12", node("It", "Sprite2D", *sheet))
        self.refuses("frame_coords", node("It", "Sprite2D", *sheet, "frame = 1"))

    def test_textured_polygons(self):
        self.draws("dot.png@0,0", node("It", "Polygon2D", DOT, SQUARE))
        self.draws("dot.png@-1,0", node("It", "Polygon2D", DOT, SQUARE, "texture_offset = Vector2(1, 0)"))
        self.draws("rect:2x2@4,2", node("It", "Polygon2D", DOT, SQUARE, "uv = PackedVector2Array(4, 0, 0, 0, 0, 4, 4, 4)"))
        for words, lines in (("upright rectangle", ["polygon = PackedVector2Array(0, 0, 8, 0, 8, 8)"]),
                             ("uv", [SQUARE, "uv = PackedVector2Array(0, 0, 0, 4, 4, 4, 4, 0)"]),
                             ("texture_rotation", [SQUARE, "texture_rotation = 1.0"])):
            self.refuses(words, node("It", "Polygon2D", DOT, *lines))

    def test_textures_that_are_no_image(self):
        for sprite, *texture in (("rect:64x6@0,0", "GradientTexture2D", "height = 6"), ("rect:256x1@0,0", "GradientTexture1D"),
                                 ("rect:5x7@0,0", "NoiseTexture2D", "width = 5", "height = 7"),
                                 ("rect:3x9@0,0", "PlaceholderTexture2D", "size = Vector2(3, 9)"),
                                 ("rock.png@0,0", "AnimatedTexture", f"frame_0/{ROCK}", f"frame_1/{DOT}")):
            self.draws(sprite, sub("t", *texture), node("It", "Sprite2D", OWN, "centered = false"))
        self.refuses("ViewportTexture", sub("t", "ViewportTexture"), node("It", "Sprite2D", OWN))

    def test_a_margin_without_a_region_adds_no_size(self):
        self.draws("dot.png@-2,-2", sub("t", "AtlasTexture", 'atlas = ExtResource("dot")', "margin = Rect2(0, 0, 8, 8)"),
                   node("It", "Sprite2D", OWN))

    def test_a_canvas_texture_or_the_project_sets_the_repeat(self):
        second_copy = region("4, 0, 4, 4")
        self.draws("dot.png@0,0", sub("t", "CanvasTexture", f"diffuse_{DOT}", "texture_repeat = 2"),
                   node("It", "Sprite2D", OWN, second_copy, "texture_repeat = 1"))
        self.write("project.godot", "config_version=5\n[rendering]\ntextures/canvas_textures/default_texture_repeat=2\n")
        self.draws("dot.png@0,0,flip=x", node("It", "Sprite2D", DOT, second_copy))

    def test_the_old_key_frames_and_a_missing_animation(self):
        frames = sub("f", "SpriteFrames", 'animations = [{"name": &"a", "frames": [{"texture": ExtResource("dot")}]}]')
        self.draws("dot.png@-2,-2", frames, node("It", "AnimatedSprite2D", 'frames = SubResource("f")'))
        self.draws("rock.png@0,0", frames, node("It", "Sprite2D", ROCK, "centered = false"),
                   node("Gone", "AnimatedSprite2D", 'sprite_frames = SubResource("f")', 'animation = &"b"', parent="It"))

    def test_a_remote_takes_the_mirror_with_the_scale(self):
        mirror = "scale = Vector2(1, -1)"
        for remote, own, keys in ((["update_scale = false"], [mirror], "flip=y"),
                                  (["update_scale = false", "use_global_coordinates = false"], [mirror], "flip=y"),
                                  (["update_rotation = false", mirror], [], "flip=y"),
                                  (["update_rotation = false", "update_scale = false"], [mirror], "flip=y"),
                                  ([mirror], [], "flip=y"), ([], [mirror], "scale=1")):
            self.draws(f"dot.png@-2,-2,{keys}", node("It", "Sprite2D", DOT, *own),
                       node("R", "RemoteTransform2D", 'remote_path = NodePath("../It")', *remote))

    def test_a_scene_tile_turns_about_the_centre_of_its_cell(self):
        for root, flags, sprite in (("Node2D", 0, "4x2@9,10"), ("Node2D", 0x10, "4x2@3,10"), ("Node2D", 0x20, "4x2@9,4"),
                                    ("Node2D", 0x40, "2x4@10,9"), ("Node2D", 0x50, "2x4@4,9"), ("Control", 0x50, "4x2@9,10")):
            moved = "position = Vector2(1, 2)" if root == "Node2D" else "offset_left = 1\noffset_top = 2"
            self.write("part.tscn", f'{HEAD}[node name="Part" type="{root}"]\n{moved}\n'
                       + node("P", "Polygon2D", "polygon = PackedVector2Array(0, 0, 4, 0, 4, 2, 0, 2)"))
            self.draws(f"rect:{sprite}", '[ext_resource path="part.tscn" id="part"]\n',
                       sub("a", "TileSetScenesCollectionSource", 'scenes/1/scene = ExtResource("part")'),
                       sub("t", "TileSet", 'sources/0 = SubResource("a")'),
                       node("It", "TileMapLayer", 'tile_set = SubResource("t")',
                            f"tile_map_data = PackedByteArray({'0, ' * 12}1, {flags})"))

    def test_refusals_say_what_to_do(self):
        self.write("a.res", b"RSRC\0\0")
        for name in ("a.svg", "a.res"):
            self.refuses(["`shape:`", "`as`"], f'[ext_resource path="{name}" id="x"]\n',
                         node("It", "Sprite2D", 'texture = ExtResource("x")'))
        self.write("dot.png.import", "[params]\nprocess/channel_remap/alpha=3\n")
        self.draws("dot.png@-2,-2", node("It", "Sprite2D", DOT))
        self.write("dot.png.import", "[params]\nprocess/channel_remap/alpha=10\n")
        self.refuses("channel_remap/alpha", node("It", "Sprite2D", DOT))

    def sprite_frames(self, *sections, kind="SpriteFrames", **animations):
        listed = ", ".join(f'{{"name": &"{name}", "frames": [{frames}]}}' for name, frames in animations.items())
        return self.write("art/f.tres", f'[gd_resource type="{kind}" format=3]\n[ext_resource path="res://rock.png" id="rock"]\n'
                          f'[ext_resource path="../dot.png" id="dot"]\n{"".join(sections)}[resource]\nanimations = [{listed}]\n')

    def test_sprite_frames_are_a_sprite_whose_tags_are_its_animations(self):
        self.write("art/cut.tres", '[gd_resource type="AtlasTexture" format=3]\n[ext_resource path="res://rock.png" id="1"]\n'
                   '[resource]\natlas = ExtResource("1")\nregion = Rect2(9, 8, 20, 10)\nmargin = Rect2(3, 4, 6, 6)\n')
        file = self.sprite_frames('[ext_resource path="cut.tres" id="cut"]\n', default="", old='ExtResource("rock")',
                                  walk='{"texture": ExtResource("dot")}, {"texture": null}, {"texture": ExtResource("cut")}')
        found = self.records("info", file, status=0)
        self.assertEqual(pick(found, "frame"), ["old/0", "walk/0", "walk/1", "walk/2"])
        self.assertEqual((found[2]["solid"], found[3]["w"], found[3]["h"], found[3]["tags"]), (0, 26, 16, ["old", "walk"]))
        self.assert_same_pixels(f"{file}#tag:old", "rock.png")
        self.assert_same_pixels(f"{file}#walk/2", "rock.png@3,4,crop=20x10+9+8")
        self.assertEqual(pick(self.records(f"{file}#tag:walk", "rect:99x99", status=1), "a_frame"), ["walk/0", "walk/2"])

    def test_what_is_no_sprite_is_refused_by_name(self):
        own = '{"texture": SubResource("t")}'
        for words, section, frames in (("generated", sub("t", "NoiseTexture2D"), own), ("none of its frames", "", ""),
                                       ("does not list", "", own),
                                       ("between pixels", sub("t", "AtlasTexture", 'atlas = ExtResource("dot")', "region = Rect2(0.5, 0, 2, 2)"), own),
                                       ("outside", sub("t", "AtlasTexture", 'atlas = ExtResource("dot")', "region = Rect2(8, 0, 2, 2)"), own)):
            self.refused(["f.tres", words], "info", self.sprite_frames(section, walk=frames))
        self.refused("type TileSet", "info", self.sprite_frames(kind="TileSet"))
        self.refused("spritehit scene", "info", "godot/hill.tscn")
