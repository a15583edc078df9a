"""Pictures show what the check found."""

import collections
import fcntl
import os
import re
import struct
import subprocess
import termios

import pngs
from harness import SPRITEHIT, Case
from maps import FLOOR, box, level, tile_layer

MARK = (0xff, 0xf2, 0x1a)


class Pictures(Case):
    def draw(self, *arguments, status=1):
        (self.folder / "out.png").unlink(missing_ok=True)
        self.found = self.records(*arguments, "--picture", "out.png", status=status)
        return pngs.decode(self.read("out.png"))

    def marks(self, rows):
        return [(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel == MARK]

    def test_the_shared_pixels_are_marked_at_a_whole_zoom(self):
        marks = self.marks(self.draw("ship.png@9.5,3,rotate=20", "rock.png@30,25"))
        record, = self.found
        xs = [x for x, _ in marks]
        zoom, rest = divmod(max(xs) - min(xs) + 1, record["bounds"]["w"])
        self.assertEqual((rest, len(marks)), (0, record["pixels"] * zoom**2))
        self.assertGreater(zoom, 1)

    def test_an_overlap_between_pixels_is_marked(self):
        self.assertTrue(self.marks(self.draw("circle:0.4@30,30", "ship.png")))
        self.assertTrue(self.marks(self.draw("polyline:-9:30/99:30", "ship.png")))

    def test_a_clear_pair_has_its_own_colours_and_no_mark(self):
        rows = self.draw("ring.png", "coin.png@38,38", status=0)
        self.assertEqual(self.marks(rows), [])
        hues = collections.Counter(pixel.index(max(pixel)) for row in rows for pixel in row)
        self.assertGreater(min(hues[0], hues[1]), 5000)

    def test_huge_and_distant_sprites_are_fitted(self):
        for status, pair in enumerate((("wall.png@-8e6,0", "wall.png@8e6,0"),
                                       ("wall.png@scale=2e5", "rect:1x1"))):
            rows = self.draw(*pair, status=status)
            self.assertTrue(50 <= min(len(rows), len(rows[0])) and max(len(rows), len(rows[0])) <= 800)
        self.assertTrue(self.marks(rows))

    def test_one_pixel_in_a_vast_scene_can_be_found(self):
        self.write("vast.json", {"sprites": ["wall.png", "wall.png@15,63", "wall.png@900000,90000"]})
        self.assertGreater(len(self.marks(self.draw("scene", "vast.json"))), 40)

    def test_a_miss_and_a_near_pair_are_marked_in_a_scene(self):
        self.write("apart.json", {"sprites": ["coin.png", "coin.png@30,0"]})
        self.assertFalse(self.marks(self.draw("scene", "apart.json", status=0)))
        for option in ("--expect=hit", "--clearance=20"):
            self.assertTrue(self.marks(self.draw("scene", "apart.json", option)))

    def test_what_sticks_out_is_marked(self):
        marks = self.marks(self.draw("rect:4x4@-1,0", "rect:9x9", "--expect=inside"))
        self.assertEqual(len(marks), 4 * 24 * 24)

    def test_failing_frames_stand_side_by_side(self):
        rows = self.draw("walk.png@grid=50x50", "wall.png@35,0")
        self.assertEqual({x * 2 // len(rows[0]) for x, _ in self.marks(rows)}, {0, 1})

    def test_motion_is_drawn_at_its_first_contact(self):
        rows = self.draw("rect:4x4@0,0,velocity=500:0", "wall.png@200,0", "--steps=3")
        self.assertTrue(self.marks(rows))
        self.assertLess(len(rows[0]), len(rows))

    def test_info_marks_the_faint_pixels(self):
        self.write("halo.png", pngs.encode([[(0, 0, 0, alpha) for alpha in (0, 16, 17)]]))
        self.assertEqual(len(self.marks(self.draw("info", "halo.png", status=0))), 24 * 24)

    def test_lint_names_and_rings_each_stray_pixel(self):
        mask = [[500 <= x < 520 and 500 <= y < 520 for x in range(1024)] for y in range(1024)]
        mask[31][21] = mask[991][1001] = True
        self.write("big.png", pngs.from_mask(mask))
        self.assertRegex(self.run_command("lint", "big.png", status=1).stdout, r"2 stray pixels.*21, ?31.*1001, ?991")
        rows = self.draw("lint", "big.png")
        corners = collections.Counter((x * 2 // len(rows[0]), y * 2 // len(rows)) for x, y in self.marks(rows))
        self.assertEqual(set(corners), {(0, 0), (1, 1)})
        self.assertGreater(min(corners.values()), 20)

    def test_a_hidden_layer_is_left_out_and_a_faint_one_is_a_veil(self):
        def drawn(more):
            layers = tile_layer("ground", FLOOR) + tile_layer("roof", ["..##", "....", "...."], more=more)
            self.write("l.tmx", level(box(5, 5), layers=layers))
            rows = self.draw("scene", "l.tmx", "--between", "coin", "ground", status=0)
            return sum(rows[len(rows) // 5][len(rows[0]) * 3 // 4])

        hidden, faint, plain = map(drawn, ('visible="0"', 'opacity="0.3"', ""))
        self.assertTrue(hidden < faint < plain, (hidden, faint, plain))

    def test_walls_show_where_there_is_no_art(self):
        self.write("l.tscn", """[gd_scene format=3]
[ext_resource path="gone.png" id="art"]
[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(40, 40)
[node name="Root" type="Node2D"]
[node name="Art" type="Sprite2D" parent="."]
texture = ExtResource("art")
""" + "".join(f"""[node name="{name}" type="StaticBody2D" parent="."]
position = Vector2({x}, 0)
[node name="Shape" type="CollisionShape2D" parent="{name}"]
shape = SubResource("box")
""" for name, x in (("Coin", 0), ("Wall", 80))))
        rows = self.draw("scene", "l.tscn", "--between", "shape:Coin", "shape:Wall", "--expect=hit")
        coin, gap, wall = (rows[len(rows) // 2][len(rows[0]) * quarters // 4] for quarters in (1, 2, 3))
        self.assertTrue(coin[0] - coin[2] + 20 < gap[0] - gap[2] < wall[0] - wall[2] - 20, (coin, gap, wall))

    def test_show_fits_the_window(self):
        screen, terminal = os.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 20, 30, 0, 0))
        with open(screen, "rb", buffering=0) as reader, subprocess.Popen(
                [SPRITEHIT, "-q", "--show", "ship.png", "rock.png@40,25"], cwd=self.folder,
                stdout=terminal, env={**os.environ, "NO_COLOR": "", "TERM": "xterm"}):
            os.close(terminal)
            drawn = b""
            try:
                while part := reader.read(4096):
                    drawn += part
            except OSError:  # how Linux says that the terminal has closed
                pass
        self.assertIn("2;255;242;26m", drawn.decode())
        lines = re.sub(r"\x1b\[[0-9;]*m", "", drawn.decode()).split()
        self.assertTrue(5 < len(lines) < 20 and all(re.fullmatch("▀{9,30}", line) for line in lines))

    def test_show_keeps_out_of_a_report(self):
        result = self.run_command("ship.png", "rock.png@40,25", "--show", "--json", status=1)
        self.assertEqual(len(result.stdout.splitlines()), 1)
        self.assertRegex(result.stderr, r"\A[ ▀▄█#\n]*#[ ▀▄█#\n]*\Z")
